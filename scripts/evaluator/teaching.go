package main

import (
	_ "embed"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/descry-project/descry/scripts/internal/batch"
	"github.com/descry-project/descry/scripts/internal/dataset"
	"github.com/descry-project/descry/sdk/learn"
	"github.com/descry-project/descry/sdk/photo"
	"github.com/descry-project/descry/sdk/teach"
)

// examples holds five photos, drawn at random, for each of ten common Corel keywords
// that no head was trained on. The point on each is model-labelled, and stands for a user's click.
//
//go:embed examples.tsv
var examples string

// alike are keywords whose photos count neither way, since Corel gives at most five words to a photo.
var alike = map[string]string{
	"coral": "reefs anemone", "tiger": "bengal", "statue": "sculpture buddha sphinx relief", "ruins": "pyramid", "sun": "sunset",
	"deer": "antlers white-tailed mule elk caribou moose", "pillar": "column", "frost": "ice frozen crystals",
}

type lesson struct {
	keyword    string
	photos     []string
	embeddings []photo.Embedding
}

// teaching teaches each keyword from its five regions, and ranks the other photos by their best region.
func (e *evaluator) teaching() {
	results, keywords := e.load("corel"), map[string][]string{}
	batch.Check(dataset.Rows(filepath.Join(e.Data, "corel", "keywords.tsv"), func(row []string) error {
		keywords[row[0]] = strings.Fields(row[1])
		return nil
	}))
	lessons, mean := readLessons(results), 0.0
	for _, l := range lessons {
		concept := batch.Must(teach.Learn(l.embeddings, nil))
		var outcomes []learn.Outcome
		for _, r := range results {
			outcome := learn.Outcome{Right: slices.Contains(keywords[r.Name], l.keyword)}
			unsure := slices.ContainsFunc(strings.Fields(alike[l.keyword]), func(word string) bool { return slices.Contains(keywords[r.Name], word) })
			if slices.Contains(l.photos, r.Name) || unsure && !outcome.Right {
				continue
			}
			for _, region := range r.Record.Regions {
				outcome.Score = max(outcome.Score, concept.Score(region.Embedding))
			}
			outcomes = append(outcomes, outcome)
		}
		e.detail(learn.AveragePrecision(outcomes), "%s", l.keyword)
		mean += learn.AveragePrecision(outcomes) / float64(len(lessons))
	}
	e.atLeast(fmt.Sprintf("is the mean average precision of %d concepts taught from five examples", len(lessons)), mean, 0.75)
}

func readLessons(results []result) (lessons []*lesson) {
	for _, line := range strings.Split(strings.TrimSpace(examples), "\n")[1:] {
		var keyword, name string
		var x, y float32
		batch.Must(fmt.Sscan(line, &keyword, &name, &x, &y))
		if len(lessons) == 0 || lessons[len(lessons)-1].keyword != keyword {
			lessons = append(lessons, &lesson{keyword: keyword})
		}
		r, l := results[slices.IndexFunc(results, func(r result) bool { return r.Name == name })], lessons[len(lessons)-1]
		id := r.Mask.Pixels()[int(y*float32(r.Mask.Height))*r.Mask.Width+int(x*float32(r.Mask.Width))]
		l.photos, l.embeddings = append(l.photos, name), append(l.embeddings, r.Record.Regions[id-1].Embedding)
	}
	return lessons
}
