package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/descry-project/descry/host/evaluation"
	"github.com/descry-project/descry/sdk/search"
)

type evalCommand struct {
	File string `arg:"" help:"Queries and their answers, as JSON Lines."`
	libraryOption
	jsonOption
	Each     bool     `help:"Also print each query's figures."`
	MinScore *float32 `placeholder:"S" help:"The cut-off for precision and recall. The default is that of a search."`
	Depth    int      `default:"10" placeholder:"N" help:"The number of results in NDCG: ${default} unless you say."`
	Plot     string   `placeholder:"FILE.svg" help:"Draw precision against recall, with a line for each kind."`
}

func (*evalCommand) Help() string {
	return `Each line of the file holds a query and the photos that it should find, named by the ends of their paths:

    {"kind": "pets", "query": "dog on grass", "relevant": ["rex.jpg", "2019/park"], "unsure": ["blur.jpg"]}

Example:

    descry eval queries.jsonl --each --plot curves.svg`
}

// An evalRow is one line of JSON: a query's figures, a kind's, or with neither, the whole file's.
type evalRow struct {
	Kind  string `json:"kind,omitempty"`
	Query string `json:"query,omitempty"`
	evaluation.Figures
}

func (c *evalCommand) Run(ctx context.Context, out *terminal) error {
	settings := evaluation.Settings{MinScore: *cmp.Or(c.MinScore, new(float32(search.DefaultMinScore))), Depth: c.Depth}
	if settings.Depth < 1 || !(settings.MinScore >= 0 && settings.MinScore <= 1) {
		return errors.New("--depth must be at least 1, and --min-score from 0 to 1")
	}
	if c.Plot != "" && !strings.EqualFold(filepath.Ext(c.Plot), ".svg") {
		return fmt.Errorf("--plot %s: the plot is SVG, so its name must end in .svg", c.Plot)
	}
	queries, err := readQueries(c.File)
	if err != nil {
		return err
	}
	return c.withSession(out, func(s session) error {
		rows, err := c.measure(ctx, s, settings, queries, out)
		if err != nil {
			return err
		}
		summaries := summarise(rows)
		if !c.Each {
			rows = nil
		}
		if err := c.list(append(rows, summaries...), out); err != nil || c.Plot == "" {
			return err
		}
		var series []evaluation.Series
		for _, row := range summaries {
			series = append(series, evaluation.Series{Name: row.title(), Figures: row.Figures})
		}
		// The whole file's line would only blur those of its kinds.
		return os.WriteFile(c.Plot, evaluation.Plot(series[:max(len(series)-1, 1)]), 0o666)
	})
}

func readQueries(path string) ([]evaluation.Query, error) {
	return parseFile(path, evaluation.MaxFileSize, evaluation.ReadQueries)
}

func (c *evalCommand) measure(ctx context.Context, s session, settings evaluation.Settings, queries []evaluation.Query, out *terminal) (rows []evalRow, err error) {
	files, err := s.library.Photos()
	if err != nil {
		return nil, err
	}
	trial := evaluation.Trial{Engine: s.Engine, Names: evaluation.NewNames(files), Settings: settings}
	progress, said := out.progress("queries"), map[string]bool{}
	for i, q := range queries {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		figures, reply, err := trial.Run(q)
		if err != nil {
			return nil, out.diagnose(q.Text, fmt.Errorf("%s: line %d: %w", c.File, q.Line, err))
		}
		notes := reply.Warnings
		if reply.Reading != nil {
			for _, note := range reply.Reading.Notes {
				notes = append(notes, note.Message)
			}
		}
		for _, note := range notes {
			if !said[note] {
				said[note] = true
				out.note("line %d: %s", q.Line, note)
			}
		}
		rows = append(rows, evalRow{q.Kind, q.Title(), figures})
		progress(i+1, len(queries))
	}
	return rows, nil
}

// summarise returns a row for each kind, in the file's order, and then one for the whole file.
func summarise(rows []evalRow) (summaries []evalRow) {
	var all []evaluation.Figures
	byKind := map[string][]evaluation.Figures{}
	for _, row := range rows {
		kind := cmp.Or(strings.TrimSpace(row.Kind), "other")
		key := strings.ToLower(kind)
		if byKind[key] == nil {
			summaries = append(summaries, evalRow{Kind: kind})
		}
		byKind[key], all = append(byKind[key], row.Figures), append(all, row.Figures)
	}
	for i := range summaries {
		summaries[i].Figures = evaluation.Summarise(byKind[strings.ToLower(summaries[i].Kind)])
	}
	if !slices.ContainsFunc(rows, func(row evalRow) bool { return row.Kind != "" }) {
		summaries = nil
	}
	return append(summaries, evalRow{Figures: evaluation.Summarise(all)})
}

func (row evalRow) title() string { return cmp.Or(row.Query, row.Kind, "all") }

func (c *evalCommand) list(rows []evalRow, out *terminal) error {
	const layout = "%9s %6s %6s %6s %7s %11s  %s"
	if !c.JSON {
		out.print(layout, "precision", "recall", "AP", "rank", fmt.Sprint("NDCG@", c.Depth), "arrangement", "queries")
	}
	for _, row := range rows {
		if c.JSON {
			if err := out.printJSON(row); err != nil {
				return err
			}
			continue
		}
		var cells []any
		for _, figure := range []*float64{row.Precision, row.Recall, row.AveragePrecision, row.Rank, row.NDCG, row.Arrangement} {
			if cells = append(cells, "-"); figure != nil {
				cells[len(cells)-1] = fmt.Sprintf("%.3f", *figure)
			}
		}
		title := row.title()
		if row.Query == "" {
			title = fmt.Sprintf("%s (%d)", title, row.Queries)
		}
		out.print(layout, append(cells, title)...)
	}
	return nil
}
