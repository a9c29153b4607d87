// Command captions measures search with and without captions, and exits 1 unless fusing them with the pixels beats each rival.
// It reads the records of a set's photos from standard input, as `descry annotate --json` prints them.
package main

import (
	"encoding/json"
	"fmt"
	"log"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/alecthomas/kong"

	"github.com/descry-project/descry/scripts/internal/batch"
	"github.com/descry-project/descry/sdk/engine"
)

// An example is a photo with its captions, its record and the true names of its regions.
type example struct {
	name              string
	record            []byte
	captions, regions []string
	// words holds each caption in the singular, with a space on either side of every word.
	words []string
}

// Each of a photo's captions is given to it in one round, and judges in the others.
const rounds = 5

func main() {
	log.SetFlags(0)
	var options struct {
		Set string `arg:"" type:"existingdir" help:"A folder with captions.tsv and regions.tsv."`
	}
	kong.Parse(&options, kong.Name("scripts/eval pagetext"))
	examples := load(options.Set)
	queries := choose(examples)
	if len(queries) == 0 {
		log.Fatal("too few photos have both a record and captions")
	}
	fmt.Printf("NDCG at %d: %d photos, %d queries, the mean of %d rounds\n%-16s", depth, len(examples), len(queries), rounds, "")
	for _, method := range methods {
		fmt.Printf("%8s", method.name)
	}
	missed := false
	for _, swapped := range []bool{false, true} {
		fmt.Printf("\n%-16s", map[bool]string{false: "own captions", true: "a third swapped"}[swapped])
		means := measure(examples, queries, swapped)
		for _, mean := range means {
			fmt.Printf("%8.3f", mean)
		}
		if last := len(means) - 1; means[last] <= slices.Max(means[:last]) {
			missed = true
			fmt.Print("  MISSED")
		}
	}
	if fmt.Println(); missed {
		os.Exit(1)
	}
}

func load(set string) []*example {
	byName := map[string]*example{}
	var examples []*example
	for records := json.NewDecoder(os.Stdin); records.More(); {
		var view engine.View
		batch.Check(records.Decode(&view))
		e := &example{name: strings.TrimSuffix(filepath.Base(view.Path), ".jpg"), record: batch.Must(view.MarshalBinary())}
		examples, byName[e.name] = append(examples, e), e
	}
	gather := func(file string, add func(*example, []string)) {
		// Captions hold quotation marks that are no quoting.
		for line := range strings.Lines(string(batch.Must(os.ReadFile(filepath.Join(set, file))))) {
			if row := strings.Split(strings.TrimRight(line, "\r\n"), "\t"); byName[row[0]] != nil {
				add(byName[row[0]], row)
			}
		}
	}
	gather("captions.tsv", func(e *example, row []string) {
		e.captions, e.words = append(e.captions, row[1]), append(e.words, " "+strings.Join(wordsOf(row[1]), " ")+" ")
	})
	gather("regions.tsv", func(e *example, row []string) { e.regions = append(e.regions, row[2]) })
	slices.SortFunc(examples, func(a, b *example) int { return strings.Compare(a.name, b.name) })
	return batch.Where(examples, func(e *example) bool { return len(e.captions) >= rounds })
}

// measure returns each method's mean NDCG.
func measure(examples []*example, queries []query, swapped bool) []float64 {
	means, count := make([]float64, len(methods)), 0.0
	for round := range rounds {
		given := deal(examples, round, swapped)
		rankers := batch.Map(methods, func(_ int, m method) ranker { return m.index(examples, given) })
		for _, q := range queries {
			grades := make([]int, len(examples))
			for i, e := range examples {
				grades[i] = q.grade(e, round)
			}
			for i, rank := range rankers {
				means[i] += ndcg(rank(q), grades)
			}
			count++
		}
	}
	for i := range means {
		means[i] /= count
	}
	return means
}

// deal gives each photo a caption. If they are swapped, a third of the photos pass theirs round in a ring.
func deal(examples []*example, round int, swapped bool) []string {
	given := make([]string, len(examples))
	for i, e := range examples {
		given[i] = e.captions[round]
	}
	if swapped {
		ring := rand.New(rand.NewPCG(1, uint64(round))).Perm(len(examples))[:len(examples)/3]
		for k, i := range ring {
			given[i] = examples[ring[(k+1)%len(ring)]].captions[round]
		}
	}
	return given
}
