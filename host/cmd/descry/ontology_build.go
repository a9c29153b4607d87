package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"strings"

	"github.com/descry-project/descry/host/analyser"
	"github.com/descry-project/descry/host/annotations"
	"github.com/descry-project/descry/host/decode"
	"github.com/descry-project/descry/sdk/engine"
	"github.com/descry-project/descry/sdk/exchange"
	"github.com/descry-project/descry/sdk/ontology/formats"
	"github.com/descry-project/descry/sdk/ontology/mine"
	"github.com/descry-project/descry/sdk/ontology/mined"
)

type ontologyBuildCommand struct {
	Sets    []string       `arg:"" optional:"" name:"set" help:"COCO files, or folders of VOC files. The default is the library."`
	Shipped bool           `help:"Take the ontology that comes with Descry, and mine nothing."`
	Output  string         `short:"o" placeholder:"FILE" help:"Also write it as OWL 2: .owl or .rdf, .ttl, .owx, .ofn, or .json for a plugin."`
	Syntax  formats.Syntax `placeholder:"rdfxml|turtle|owlxml|functional|json" help:"The default follows the file's name."`
	Force   bool           `help:"Replace the file if it exists."`
	recogniserOption
	libraryOption
	jsonOption
}

func (*ontologyBuildCommand) Help() string {
	return `Prints the hierarchy and the proposed concepts. The file and --json also hold every role.

Examples:

    descry ontology build --output mine.ttl
    descry ontology build VOC2012 coco/annotations/instances_val2017.json --json`
}

func (c *ontologyBuildCommand) Run(ctx context.Context, out *terminal) error {
	if c.Shipped && len(c.Sets) > 0 {
		return errors.New("give either sets or --shipped")
	}
	roles, err := c.mine(ctx, out)
	if err != nil {
		return err
	}
	if c.Output != "" {
		if err := writeOntology(out, mine.Axioms(roles), c.Output, c.Syntax, c.Force); err != nil {
			return err
		}
	}
	if c.JSON {
		return out.printJSON(mine.Describe(roles))
	}
	printReport(out, mine.Describe(roles))
	return nil
}

func (c *ontologyBuildCommand) mine(ctx context.Context, out *terminal) (roles *mined.Roles, err error) {
	var miner mine.Miner
	switch {
	case c.Shipped:
		return mined.Shipped(), nil
	case len(c.Sets) > 0:
		err = c.mineSets(ctx, out, &miner)
	default:
		err = c.withSession(out, func(s session) error { return mineLibrary(ctx, s, &miner) })
	}
	if err != nil {
		return nil, err
	}
	o, err := miner.Ontology()
	if err != nil {
		return nil, err
	}
	if miner.Concepts() > o.Leaves {
		out.note("Only the commonest %d of %d concepts are kept.", o.Leaves, miner.Concepts())
	}
	return o.Roles(), nil
}

func mineLibrary(ctx context.Context, s session, miner *mine.Miner) error {
	for offset := 0; ; offset += engine.MaxPage {
		page, err := s.Records(engine.RecordsRequest{Offset: offset, Limit: engine.MaxPage})
		if err = errors.Join(err, miner.AddRecords(page.Records), ctx.Err()); err != nil || offset+engine.MaxPage >= page.Total {
			return err
		}
	}
}

func (c *ontologyBuildCommand) mineSets(ctx context.Context, out *terminal, miner *mine.Miner) error {
	sampled := map[string]int{}
	for _, set := range c.Sets {
		photos, err := annotations.Read(set)
		if err != nil {
			return err
		}
		var samples []exchange.Photo
		for _, p := range photos {
			if isSample(p, sampled) {
				samples = append(samples, p)
			} else {
				miner.Add(set, mine.FromSet(p, nil))
			}
		}
		if len(samples) > 0 {
			err = c.mineSamples(ctx, out, miner, set, samples)
		} else if len(sampled) == 0 {
			out.note("No photo of %s lies beside it, so its hierarchy follows WordNet alone.", set)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// isSample picks the first few photos of each label that are at hand, to learn how the label looks.
func isSample(p exchange.Photo, sampled map[string]int) (wanted bool) {
	const enough = 12
	for _, object := range p.Objects {
		wanted = wanted || sampled[object.Name] < enough
	}
	if !wanted {
		return false
	}
	if info, err := os.Stat(p.File); err != nil || !info.Mode().IsRegular() {
		return false
	}
	for _, object := range p.Objects {
		sampled[object.Name]++
	}
	return true
}

func (c *ontologyBuildCommand) mineSamples(ctx context.Context, out *terminal, miner *mine.Miner, set string, samples []exchange.Photo) error {
	a, err := c.analyser(out.notice)
	if err != nil {
		return err
	}
	defer a.Close()
	out.note("Looking at %s of %s.", count(len(samples), "photo"), set)
	type sample struct {
		mine.Photo
		err error
	}
	for s := range analyser.Parallel(ctx, samples, func(ctx context.Context, p exchange.Photo) sample {
		content, err := decode.ReadFile(p.File)
		if err != nil {
			return sample{mine.FromSet(p, nil), fmt.Errorf("%s: %w", p.File, err)}
		}
		record, _, err := a.File(ctx, content)
		if err != nil {
			return sample{mine.FromSet(p, nil), fmt.Errorf("%s: %w", p.File, err)}
		}
		return sample{mine.FromSet(p, record), nil}
	}) {
		if errors.Is(s.err, analyser.ErrNoDeep) {
			return s.err
		} else if s.err != nil {
			out.note("Only the labels count of %v", s.err)
		}
		miner.Add(set, s.Photo)
	}
	return ctx.Err()
}

func printReport(out *terminal, report mine.Report) {
	kinds := map[string][]mine.Concept{}
	for _, concept := range report.Concepts {
		kinds[concept.Parent] = append(kinds[concept.Parent], concept)
	}
	var show func(parent, indent string)
	show = func(parent, indent string) {
		for _, concept := range kinds[parent] {
			if kinds[concept.ID] == nil {
				out.print("%s%s (%d)", indent, concept.ID, concept.Photos)
			} else {
				out.print("%s%s", indent, concept.ID)
				show(concept.ID, indent+"  ")
			}
		}
	}
	out.print("The hierarchy of %s:", count(report.Photos, "photo"))
	show("", "  ")
	if len(report.Proposals) > 0 {
		out.print("Proposed concepts:")
	}
	for _, p := range report.Proposals {
		parts := []string{count(p.Photos, "photo")}
		for _, pair := range p.Above {
			parts = append(parts, pair[0]+" above "+pair[1])
		}
		out.print("  %.2f  %s (%s)", p.Degree, p.ID, strings.Join(parts, ", "))
	}
}
