package main

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"github.com/descry-project/descry/host/decode"
	"github.com/descry-project/descry/sdk/engine"
	"github.com/descry-project/descry/sdk/oquel"
	"github.com/descry-project/descry/sdk/photo"
	"github.com/descry-project/descry/sdk/search"
)

type searchCommand struct {
	Query []string `arg:"" optional:"" help:"What to find."`
	libraryOption
	jsonOption
	Limit    int      `default:"50" placeholder:"N" help:"The most photos to list: ${default} unless you say, or 0 for all."`
	MinScore *float32 `placeholder:"S" help:"The lowest score to list, from 0 to 1."`
	Explain  bool     `help:"Show each clause's degree, and the regions behind it."`
	Like     []string `sep:"none" placeholder:"PHOTO[#REGION]" help:"Prefer photos like this one. Repeat it for more."`
	Unlike   []string `sep:"none" placeholder:"PHOTO[#REGION]" help:"Prefer photos unlike this one."`
	Sketch   []string `sep:"none" placeholder:"LABEL=L,T,R,B" help:"Want a label in a box, given as fractions of the photo."`
}

func (*searchCommand) Help() string {
	return `Results come best first, one line for each file. ` + targetHelp + `

Examples:

    descry search "two dogs on grass, taken in 2019"
    descry search "sky above water and no boats" --explain
    descry search --like harbour.jpg#boat --unlike ferry.jpg
    descry search --sketch sky=0,0,1,0.4 --sketch sand=0,0.7,1,1`
}

// A result is one line of JSON.
type result struct {
	Path        string         `json:"path"`
	Score       float32        `json:"score"`
	ID          string         `json:"id"`
	Regions     []int          `json:"regions,omitempty"`
	Explanation *search.Clause `json:"explanation,omitempty"`
}

func (c *searchCommand) Run(ctx context.Context, out *terminal) error {
	return c.withSession(out, func(s session) error {
		request, err := c.request(ctx, s, out)
		if err != nil {
			return err
		}
		reply, err := s.Search(request)
		if err != nil {
			return out.diagnose(request.Query, err)
		}
		for _, warning := range reply.Warnings {
			out.note("warning: %s", warning)
		}
		if reply.Reading != nil {
			for _, note := range reply.Reading.Notes {
				out.note("%s", note.Message)
			}
			if c.Explain {
				out.note("Read as: %s", reply.Reading.Canonical)
			}
		}
		return c.list(reply, out)
	})
}

func (c *searchCommand) list(reply engine.SearchReply, out *terminal) error {
	var results []result
	for _, hit := range reply.Hits {
		for _, path := range hit.Paths {
			results = append(results, result{path, hit.Score, hit.ID, hit.Regions, hit.Explanation})
		}
	}
	if c.Limit > 0 && len(results) > c.Limit {
		results, reply.More = results[:c.Limit], true
	}
	for _, r := range results {
		if c.JSON {
			if err := out.printJSON(r); err != nil {
				return err
			}
			continue
		}
		if out.print("%.2f  %s", r.Score, r.Path); r.Explanation != nil {
			for line := range strings.Lines(r.Explanation.String()) {
				out.print("      %s", strings.TrimSuffix(line, "\n"))
			}
		}
	}
	if err := out.flush(); err != nil {
		return err
	}
	switch {
	case len(results) == 0 && reply.Failure != nil:
		out.note("No match among %s: %s", count(reply.Searched, "photo"), reply.Failure.Message)
		return errNoMatch
	case len(results) == 0:
		out.note("No match among %s.", count(reply.Searched, "photo"))
		return errNoMatch
	case reply.More:
		out.note("There are more; --limit 0 lists them all.")
	}
	return nil
}

func (c *searchCommand) request(ctx context.Context, s session, out *terminal) (engine.SearchRequest, error) {
	request := engine.SearchRequest{Query: strings.Join(c.Query, " "), Limit: c.Limit, MinScore: c.MinScore, Explain: c.Explain}
	for i, text := range append(c.Like, c.Unlike...) {
		example, err := s.example(ctx, text, out)
		if err != nil {
			return request, err
		}
		if example.Weight = 1; i >= len(c.Like) {
			example.Weight = -1
		}
		request.Examples = append(request.Examples, example)
	}
	for _, text := range c.Sketch {
		label, corners, _ := strings.Cut(text, "=")
		box, err := fractions(corners, 4)
		if err != nil {
			return request, fmt.Errorf("--sketch %s: %w; write it as sky=0,0,1,0.4", text, err)
		}
		request.Sketch = append(request.Sketch, search.Area{Concept: label, Box: photo.Box(box)})
	}
	return request, nil
}

// example analyses a photo that is not in the library, without adding it.
func (s session) example(ctx context.Context, text string, out *terminal) (example search.Example, err error) {
	target, err := s.target(text)
	if !errors.Is(err, engine.ErrNoPhoto) {
		return search.Example{ID: target.ID, Regions: target.Regions}, err
	}
	a, err := recogniserOption{}.analyser(out.notice)
	if err != nil {
		return example, err
	}
	defer a.Close()
	path, regions := splitTarget(text)
	content, err := decode.ReadFile(path)
	if err == nil {
		example.Record, _, err = a.File(ctx, content)
	}
	if err != nil {
		return example, fmt.Errorf("%s: %w", path, err)
	}
	if path != text {
		example.Regions, err = pickRegions(engine.View{Path: path, Record: example.Record}, regions)
	}
	return example, err
}

// diagnose shows where a query is at fault. Other errors pass through.
func (t *terminal) diagnose(query string, err error) error {
	diagnostic, ok := errors.AsType[*oquel.Diagnostic](err)
	if !ok {
		return err
	}
	t.note("descry: %v", err)
	for line := range strings.Lines(diagnostic.Caret(query)) {
		t.note("    %s", strings.TrimSuffix(line, "\n"))
	}
	return errReported
}
