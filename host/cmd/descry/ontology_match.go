package main

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/descry-project/descry/sdk/ontology/alignment"
	"github.com/descry-project/descry/sdk/ontology/match"
)

type matchOptions struct {
	Sources        []string             `arg:"" name:"source" help:"Two or more: a COCO file, a VOC folder, a keyword table, a folder of folders named by class, or a library's labels:, keywords: or folders:."`
	Representation match.Representation `placeholder:"detectors|descriptors|words" help:"What a photo is compared by. The default is the first."`
	Measure        match.Measure        `placeholder:"pearson|spearman|kendall|ktf" help:"How concepts are compared. The default is the first."`
	HideNames      bool                 `help:"Go by the photos alone."`
	MinPhotos      int                  `placeholder:"5" help:"The fewest photos that a concept needs."`
	Threshold      float64              `placeholder:"0.5" help:"The lowest similarity of a link."`
	Radius         float64              `placeholder:"1" help:"How near photos must be to count as shared, in typical distances."`
	Force          bool                 `help:"Replace the output if it exists."`
	recogniserOption
	libraryOption
	jsonOption
}

func (o *matchOptions) compare(ctx context.Context, out *terminal, output string) (*match.Comparison, error) {
	options := match.Options{
		Representation: o.Representation, Measure: o.Measure, HideNames: o.HideNames, MinPhotos: o.MinPhotos, Threshold: o.Threshold, Radius: o.Radius,
	}
	// Analysing photos takes a while, so whatever can be refused is refused first.
	if err := errors.Join(options.Validate(len(o.Sources)), mayWrite(output, o.Force)); err != nil {
		return nil, err
	}
	sources, err := o.populate(ctx, out)
	if err != nil {
		return nil, err
	}
	c, err := match.Compare(sources, options)
	if err != nil {
		return nil, err
	}
	for _, v := range c.Vocabularies {
		out.note("%s: %s in %s; %d too rare or too common to match.", v.Name, count(len(v.Concepts), "concept"), count(v.Photos, "photo"), len(v.Skipped))
	}
	return c, nil
}

type ontologyMatchCommand struct {
	matchOptions
	Output string `short:"o" placeholder:"FILE" help:"Also write the links: Alignment API RDF, or SSSOM for a name that ends in .tsv."`
}

func (*ontologyMatchCommand) Help() string {
	return `Examples:

    descry ontology match keywords: labels: -o links.sssom.tsv
    descry ontology match VOC2007 instances_val.json ~/Pictures/Sorted --hide-names`
}

func (c *ontologyMatchCommand) Run(ctx context.Context, out *terminal) error {
	comparison, err := c.compare(ctx, out, c.Output)
	if err != nil {
		return err
	}
	report, err := comparison.Report()
	if err != nil {
		return err
	}
	var links []alignment.Link
	for _, table := range report.Tables {
		links = append(links, table.Links...)
	}
	if c.JSON {
		err = out.printJSON(report)
	} else {
		printLinks(out, links)
		printOverlap(out, report)
	}
	if err != nil || c.Output == "" {
		return err
	}
	return writeLinks(out, links, c.Output)
}

func printOverlap(out *terminal, r match.Report) {
	out.print("")
	for _, e := range r.Graph.Edges {
		out.print("%s and %s have %.0f%% of their kinds of photo in common.", r.Vocabularies[e.From].Name, r.Vocabularies[e.To].Name, 100*e.Weight)
	}
	for i, module := range r.Graph.Modules {
		var members []string
		for _, s := range module {
			members = append(members, fmt.Sprintf("%s (importance %.2f)", r.Vocabularies[s].Name, r.Graph.Nodes[s].Importance))
		}
		out.print("Module %d: %s", i+1, strings.Join(members, ", "))
	}
}

type ontologyMergeCommand struct {
	matchOptions
	Minimal bool   `help:"Keep only what the sources' shared photos show."`
	Links   string `placeholder:"FILE" help:"An alignment whose rejected pairs are kept apart."`
	Output  string `short:"o" placeholder:"FILE" help:"Also write the ontology as OWL 2: .owl, .ttl, .owx or .ofn."`
}

func (c *ontologyMergeCommand) Run(ctx context.Context, out *terminal) (err error) {
	var decided []alignment.Link
	if c.Links != "" {
		if decided, err = readLinks(c.Links); err != nil {
			return err
		}
	}
	comparison, err := c.compare(ctx, out, c.Output)
	if err != nil {
		return err
	}
	var merged *match.Merged
	if !c.Minimal {
		merged = comparison.Merge(decided)
	} else if merged, err = comparison.Minimal(decided); err != nil {
		return err
	}
	if c.JSON {
		err = out.printJSON(merged)
	} else {
		printGroups(out, merged.Groups)
	}
	if err != nil || c.Output == "" {
		return err
	}
	return writeOntology(out, merged.Ontology(), c.Output, "", c.Force)
}

func printGroups(out *terminal, groups []match.Group) {
	for _, group := range slices.SortedStableFunc(slices.Values(groups), func(a, b match.Group) int { return len(b.Terms) - len(a.Terms) }) {
		var names []string
		for _, term := range group.Terms {
			names = append(names, showTerm(term))
		}
		parts := []string{strings.Join(names, " = ")}
		for _, parent := range group.Parents {
			parts = append(parts, "a kind of "+groups[parent].Terms[0].Name)
		}
		out.print("%s", strings.Join(parts, ", "))
	}
}
