package main

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/descry-project/descry/host/internal/atomicfile"
	"github.com/descry-project/descry/sdk/engine"
	"github.com/descry-project/descry/sdk/ontology"
	"github.com/descry-project/descry/sdk/ontology/alignment"
	"github.com/descry-project/descry/sdk/ontology/formats"
)

type ontologyLinksCommand struct {
	File   string   `arg:"" optional:"" help:"Alignment API RDF or SSSOM. Without one, the links are the library's."`
	Accept []string `sep:"none" placeholder:"WORD|WORD=WORD|all" help:"Keep these links in the library, where they widen queries. 'all' passes over rejected ones."`
	Reject []string `sep:"none" placeholder:"WORD|WORD=WORD|all" help:"Keep these as wrong."`
	Forget []string `sep:"none" placeholder:"WORD|WORD=WORD|all" help:"Take these out of the library."`
	Output string   `short:"o" placeholder:"FILE" help:"Write the links: Alignment API RDF, or SSSOM for a name that ends in .tsv."`
	Force  bool     `help:"Replace the output if it exists."`
	libraryOption
	jsonOption
}

func (*ontologyLinksCommand) Help() string {
	return `Examples:

    descry ontology links links.rdf --accept all --reject jet=bird
    descry ontology links -o accepted.sssom.tsv`
}

func (c *ontologyLinksCommand) Run(out *terminal) (err error) {
	if err := mayWrite(c.Output, c.Force); err != nil {
		return err
	}
	var links []alignment.Link
	if c.File != "" {
		if links, err = readLinks(c.File); err != nil {
			return err
		}
	}
	if c.File == "" || len(c.Accept)+len(c.Reject)+len(c.Forget) > 0 {
		if err := c.withSession(out, func(s session) (err error) {
			links, err = c.decide(s, links)
			return err
		}); err != nil {
			return err
		}
	}
	if c.Output != "" {
		return writeLinks(out, links, c.Output)
	}
	if !c.JSON {
		printLinks(out, links)
		return nil
	}
	for _, link := range links {
		err = errors.Join(err, out.printJSON(link))
	}
	return err
}

// decide returns the library's links, once the verdicts are kept.
func (c *ontologyLinksCommand) decide(s session, links []alignment.Link) (_ []alignment.Link, err error) {
	held, err := s.Links()
	if err != nil {
		return nil, err
	}
	if c.File == "" {
		links = held
	}
	rejected := map[[2]string]bool{}
	for _, link := range slices.Concat(held, links) {
		rejected[link.Pair()] = rejected[link.Pair()] || link.Verdict == alignment.Rejected
	}
	var decided []alignment.Link
	verdicts := []alignment.Verdict{alignment.Accepted, alignment.Rejected, ""}
	for i, choices := range [][]string{c.Accept, c.Reject, c.Forget} {
		for _, choice := range choices {
			if !slices.ContainsFunc(links, func(l alignment.Link) bool { return chooses(choice, l) }) {
				return nil, fmt.Errorf("no link fits %.80q", choice)
			}
			for _, link := range links {
				if link.Verdict = verdicts[i]; choice == "all" && link.Verdict == alignment.Accepted && rejected[link.Pair()] {
					link.Verdict = alignment.Rejected
				}
				if chooses(choice, link) {
					decided = append(decided, link)
				}
			}
		}
	}
	if len(decided) > 0 {
		if _, err := s.Decide(engine.DecideRequest{Links: decided}); err != nil {
			return nil, err
		}
	}
	return s.Links()
}

func chooses(choice string, link alignment.Link) bool {
	from, to := ontology.ID(link.From.Name), ontology.ID(link.To.Name)
	first, second, pair := strings.Cut(choice, "=")
	first, second = ontology.ID(first), ontology.ID(second)
	return choice == "all" || first == from && (!pair || second == to) || first == to && (!pair || second == from)
}

func showTerm(t alignment.Term) string { return fmt.Sprintf("%s (%s)", t.Name, t.Source) }

func printLinks(out *terminal, links []alignment.Link) {
	for _, l := range links {
		out.print("%s", strings.TrimSpace(fmt.Sprintf("%.2f  %s %s %s  %s", l.Confidence, showTerm(l.From), l.Relation, showTerm(l.To), l.Verdict)))
	}
	if len(links) == 0 {
		out.note("There are no links.")
	}
}

func readLinks(path string) ([]alignment.Link, error) {
	return parseFile(path, formats.MaxSize, formats.ReadAlignment)
}

func mayWrite(path string, replace bool) error {
	if _, err := os.Lstat(path); err == nil && !replace {
		return fmt.Errorf("%s exists: use --force to replace it", path)
	}
	return nil
}

func writeLinks(out *terminal, links []alignment.Link, path string) error {
	syntax := formats.AlignmentAPI
	if strings.EqualFold(filepath.Ext(path), ".tsv") {
		syntax = formats.SSSOM
	}
	file, err := formats.WriteAlignment(links, syntax)
	if err == nil {
		err = atomicfile.Write(path, file, 0o644)
	}
	if err == nil {
		out.note("Wrote %s.", path)
	}
	return err
}
