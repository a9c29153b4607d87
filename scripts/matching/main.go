// Command matching measures how often a concept, with its name hidden, is paired first with its
// counterpart in another set. It exits 1 if the defaults miss the target.
package main

import (
	"fmt"
	"log"
	"os"
	"slices"

	"github.com/alecthomas/kong"

	"github.com/descry-project/descry/host/analyser"
	"github.com/descry-project/descry/scripts/internal/batch"
	"github.com/descry-project/descry/sdk/ontology"
	"github.com/descry-project/descry/sdk/ontology/match"
	"github.com/descry-project/descry/sdk/photo"
)

const target = 0.85

type evaluation struct {
	Data    string `default:"../shared/data" type:"existingdir" help:"The labelled data."`
	Records string `type:"existingdir" help:"A folder to keep the photos' records in, for the next run."`
	Tuning  bool   `help:"Use the photos that the method is tuned on, and not those that it is measured on."`
	Verbose bool   `short:"v" help:"Also print each miss."`
}

func main() {
	log.SetFlags(0)
	var e evaluation
	kong.Parse(&e, kong.Name("scripts/eval match"))
	a := batch.Must(analyser.New(photo.Deep, func(notice string) { log.Print(notice) }))
	var sources []match.Source
	for _, p := range map[bool][]part{false: testParts, true: tuningParts}[e.Tuning] {
		sources = append(sources, e.load(a, p))
	}
	a.Close()

	var chosen *match.Comparison
	fmt.Printf("%-12s", "")
	for _, measure := range match.Measures {
		fmt.Printf("%10s", measure)
	}
	for _, representation := range match.Representations {
		c := batch.Must(match.Compare(sources, match.Options{Representation: representation, HideNames: true}))
		fmt.Printf("\n%-12s", representation)
		for _, measure := range match.Measures {
			fmt.Printf("%10.3f", share(pairings(c.By(measure)), pairing.right))
		}
		if representation == match.Defaults.Representation {
			chosen = c
		}
	}
	fmt.Print("\n\n")
	if !e.report(sources, pairings(chosen)) {
		os.Exit(1)
	}
}

func (e *evaluation) report(sources []match.Source, all []pairing) (met bool) {
	for i, a := range sources {
		for _, b := range sources[:i] {
			between := batch.Where(all, func(p pairing) bool {
				return p.sets == [2]string{a.Name, b.Name} || p.sets == [2]string{b.Name, a.Name}
			})
			if len(between) > 0 {
				fmt.Printf("%.3f  of %d, between %s and %s\n", share(between, pairing.right), len(between), b.Name, a.Name)
			}
		}
	}
	for _, p := range all {
		if e.Verbose && !p.right() {
			fmt.Printf("    %s %s: %s %s\n", p.sets[0], p.name, p.sets[1], p.first)
		}
	}
	fmt.Printf("%.3f  also counting a kind of the concept, such as mare for horse\n", share(all, pairing.kindred))
	named := pairings(batch.Must(match.Compare(sources, match.Options{})))
	fmt.Printf("%.3f  with names shown\n", share(named, pairing.right))
	figure, verdict := share(all, pairing.right), ""
	if met = figure >= target; !met {
		verdict = "  MISSED"
	}
	fmt.Printf("%.3f  of %d shared concepts paired first, names hidden (target: at least %g)%s\n", figure, len(all), target, verdict)
	return met
}

// A pairing is a concept that two sets share, with the first choice among all the concepts of the second set.
type pairing struct {
	sets        [2]string
	name, first string
}

// meaning is the built-in concept that a name or its synonym stands for, or else the name.
func meaning(name string) string {
	if sense, known := ontology.Builtin().Lookup(name); known && !sense.Thesaurus {
		return sense.Concept
	}
	return ontology.ID(name)
}

func (p pairing) right() bool { return meaning(p.name) == meaning(p.first) }

func (p pairing) kindred() bool {
	sense, known := ontology.Builtin().Lookup(p.first)
	return p.right() || known && ontology.Builtin().IsA(sense.Concept, meaning(p.name))
}

// pairings asks in both directions.
func pairings(c *match.Comparison) (all []pairing) {
	ask := func(from, to match.Vocabulary, s match.Similarity) {
		for i, first := range s.Firsts() {
			name := from.Concepts[i].Name
			if slices.ContainsFunc(to.Concepts, func(other match.Concept) bool { return meaning(other.Name) == meaning(name) }) {
				all = append(all, pairing{[2]string{from.Name, to.Name}, name, to.Concepts[first].Name})
			}
		}
	}
	for _, t := range c.Tables() {
		ask(c.Vocabularies[t.From], c.Vocabularies[t.To], t.Similarity)
		ask(c.Vocabularies[t.To], c.Vocabularies[t.From], t.Similarity.Turned())
	}
	return all
}

func share(all []pairing, holds func(pairing) bool) float64 {
	return float64(len(batch.Where(all, holds))) / float64(len(all))
}
