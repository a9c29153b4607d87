// Package presence measures how well scores say which concepts are in a photo.
package presence

import (
	"fmt"

	"github.com/descry-project/descry/sdk/learn"
	"github.com/descry-project/descry/sdk/search"
)

// leastPhotos is how many photos must have a concept for it to be measured.
const leastPhotos = 3

// A Sheet holds, for each concept, an outcome for each photo where the truth is known.
type Sheet [][]learn.Outcome

// Figures are in points, from 0 to 100. F1 is at the cut-off of a search.
type Figures struct {
	Concepts int
	// AP and F1 are means over the concepts. PooledF1 counts all decisions together.
	AP, F1, PooledF1 float64
	// Calibration is the calibration error of the scores from 0.05.
	Calibration float64
}

func (f Figures) String() string {
	return fmt.Sprintf("%7.1f %7.1f %9.1f %11.1f", f.AP, f.F1, f.PooledF1, f.Calibration)
}

// Headings name the columns of Figures.
const Headings = "mean AP mean F1 pooled F1 calibration"

// Figures measures the sheet.
func (s Sheet) Figures() (f Figures) {
	var allFound, allMentions float64
	var notable []learn.Outcome
	for _, outcomes := range s {
		var present, said, found float64
		var own []learn.Outcome
		for _, o := range outcomes {
			says := o.Score >= search.DefaultMinScore
			present, said, found = present+one(o.Right), said+one(says), found+one(says && o.Right)
			if o.Score >= 0.05 {
				own = append(own, o)
			}
		}
		if notable = append(notable, own...); present >= leastPhotos {
			f.Concepts++
			f.AP, f.F1 = f.AP+learn.AveragePrecision(outcomes), f.F1+2*found/(present+said)
			allFound, allMentions = allFound+found, allMentions+present+said
		}
	}
	f.AP, f.F1 = 100*f.AP/float64(f.Concepts), 100*f.F1/float64(f.Concepts)
	f.PooledF1, f.Calibration = 200*allFound/allMentions, 100*learn.CalibrationError(notable)
	return f
}

func one(truth bool) float64 { return float64(learn.Target(truth)) }
