package main

import (
	"fmt"
	"maps"
	"slices"

	"github.com/descry-project/descry/scripts/internal/batch"
	"github.com/descry-project/descry/scripts/internal/dataset"
	"github.com/descry-project/descry/sdk/learn"
	"github.com/descry-project/descry/sdk/photo"
)

// textures takes a photo's texture to be the one that scores most over its regions, by area.
func (e *evaluator) textures() {
	var all tally
	byWord := map[string]tally{}
	for _, r := range e.recognise(batch.Must(dataset.Textures(e.Data, "test"))) {
		sums, best := map[string]float32{}, ""
		for _, region := range r.Record.Regions {
			for _, texture := range region.Textures {
				if sums[texture.Concept] += texture.Score * region.Area; sums[texture.Concept] > sums[best] {
					best = texture.Concept
				}
			}
		}
		all.count(best == r.Class)
		word := byWord[r.Class]
		word.count(best == r.Class)
		byWord[r.Class] = word
	}
	e.atLeast(fmt.Sprintf("of %d textures are right", all.total), all.share(), 0.55)
	for _, word := range slices.Sorted(maps.Keys(byWord)) {
		t := byWord[word]
		e.detail(t.share(), "%s", word)
	}
}

// calibration compares the score of each region's name with how often exactly that name is right.
func (e *evaluator) calibration() {
	var names, tags []learn.Outcome
	results := e.load("scenes/test")
	var tagWords, nameWords []string
	for _, r := range results {
		tagWords = append(tagWords, r.Tags...)
		for _, region := range r.Example.Regions {
			nameWords = append(nameWords, region.Name)
		}
	}
	tagWords, nameWords = batch.Distinct(tagWords), batch.Distinct(nameWords)[1:]
	for _, r := range results {
		for i, truth := range r.Under(r.Record) {
			if labels := r.Record.Regions[i].Labels; len(labels) > 0 && truth.Name != "" {
				names = append(names, learn.Outcome{Score: labels[0].Score, Right: labels[0].Concept == truth.Name})
			}
		}
		for _, tag := range tagWords {
			// The many tags that are plainly absent would flatter the figure.
			if score := photo.ScoreOf(r.Concepts, tag); score >= 0.05 {
				tags = append(tags, learn.Outcome{Score: score, Right: slices.Contains(r.Tags, tag)})
			}
		}
	}
	e.under(fmt.Sprintf("is the calibration error of %d region names", len(names)), learn.CalibrationError(names), 0.05)
	e.under(fmt.Sprintf("is the calibration error of %d scene tags", len(tags)), learn.CalibrationError(tags), 0.05)
	for _, word := range slices.Concat(nameWords, tagWords) {
		var outcomes []learn.Outcome
		var shown tally
		for _, r := range results {
			right := slices.Contains(r.Tags, word) || slices.ContainsFunc(r.Example.Regions, func(region dataset.Region) bool { return region.Name == word })
			outcomes = append(outcomes, learn.Outcome{Score: photo.ScoreOf(r.Concepts, word), Right: right})
			shown.count(right)
		}
		e.detail(learn.AveragePrecision(outcomes), "average precision of %s, in %d photos", word, shown.right)
	}
}
