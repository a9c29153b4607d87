package evaluation

import (
	"cmp"
	"math"
	"slices"

	"github.com/descry-project/descry/sdk/learn"
)

// An Answer is what the file says of a photo.
type Answer int

// The answers. A decoy is also irrelevant.
const (
	Irrelevant Answer = iota
	Decoy
	Relevant
	unsure
)

// A Result is one photo's score under a query.
type Result struct {
	Score  float32
	Answer Answer
}

// Settings say where a ranking is cut.
type Settings struct {
	// MinScore is the cut-off for precision and recall, and Depth the number of results in NDCG.
	MinScore float32
	Depth    int
}

// CurveSteps is the number of equal steps of recall in a curve.
const CurveSteps = 20

// Figures measure one query, or several. A figure is nil where it is undefined, as recall is with nothing to find.
type Figures struct {
	Queries int `json:"queries"`
	// Found counts the photos that reach the cut-off, and Right those of them that are relevant.
	Relevant  int      `json:"relevant"`
	Found     int      `json:"found"`
	Right     int      `json:"right"`
	Precision *float64 `json:"precision"`
	Recall    *float64 `json:"recall"`

	AveragePrecision *float64 `json:"averagePrecision"`
	// Rank is the normalised average rank: 0 is perfect, and about 0.5 is chance.
	Rank *float64 `json:"rank"`
	NDCG *float64 `json:"ndcg"`
	// Arrangement is how often a relevant photo beats a decoy.
	Arrangement *float64 `json:"arrangement"`
	// Curve is the interpolated precision at each step of recall, from 0 to 1.
	Curve []float64 `json:"curve,omitempty"`
}

// Measure scores a ranking, which it sorts. No figure depends on the order of ties: they count
// half in the rank and the arrangement, and elsewhere the irrelevant photos come first.
func (s Settings) Measure(results []Result) Figures {
	slices.SortFunc(results, func(a, b Result) int { return cmp.Or(cmp.Compare(b.Score, a.Score), cmp.Compare(a.Answer, b.Answer)) })
	f, outcomes := Figures{Queries: 1}, make([]learn.Outcome, len(results))
	for i, r := range results {
		outcomes[i] = learn.Outcome{Score: r.Score, Right: r.Answer == Relevant}
		right := int(learn.Target(outcomes[i].Right))
		if f.Relevant += right; r.Score >= s.MinScore && r.Score > 0 {
			f.Found, f.Right = f.Found+1, f.Right+right
		}
	}
	f.divide()
	if f.Relevant == 0 {
		return f
	}
	f.AveragePrecision, f.NDCG, f.Curve = new(learn.AveragePrecision(outcomes)), new(ndcg(outcomes, f.Relevant, s.Depth)), curve(outcomes, f.Relevant)
	// Town and Sinclair's equation 4, with ranks from 0, is the mean share of the photos that wrongly come first.
	ahead, _ := overtakings(results, func(a Answer) bool { return a != Relevant })
	f.Rank = ratio(ahead, f.Relevant*len(results))
	if ahead, decoys := overtakings(results, func(a Answer) bool { return a == Decoy }); decoys > 0 {
		f.Arrangement = new(1 - *ratio(ahead, f.Relevant*decoys))
	}
	return f
}

func (f *Figures) divide() {
	f.Precision, f.Recall = ratio(float64(f.Right), f.Found), ratio(float64(f.Right), f.Relevant)
}

func ratio(part float64, whole int) *float64 {
	if whole == 0 {
		return nil
	}
	return new(part / float64(whole))
}

// overtakings counts the pairs in which a rival comes before a relevant photo, and the rivals.
func overtakings(results []Result, rival func(Answer) bool) (pairs float64, rivals int) {
	tied := 0
	for i, r := range results {
		if i > 0 && r.Score != results[i-1].Score {
			tied = 0
		}
		if rival(r.Answer) {
			rivals, tied = rivals+1, tied+1
		} else if r.Answer == Relevant {
			pairs += float64(rivals) - float64(tied)/2
		}
	}
	return pairs, rivals
}

// ndcg is Belkhatir's equation 4, with two grades of relevance.
func ndcg(ranked []learn.Outcome, relevant, depth int) float64 {
	var gain, ideal float64
	for i, outcome := range ranked[:min(depth, len(ranked))] {
		discount := 1 / math.Log2(float64(i+2))
		if outcome.Right {
			gain += discount
		}
		if i < relevant {
			ideal += discount
		}
	}
	return gain / ideal
}

func curve(ranked []learn.Outcome, relevant int) []float64 {
	points, found := make([]float64, CurveSteps+1), 0
	for i, outcome := range ranked {
		if outcome.Right {
			found++
			for step := range found*CurveSteps/relevant + 1 {
				points[step] = max(points[step], float64(found)/float64(i+1))
			}
		}
	}
	return points
}

// Summarise pools the counts behind precision and recall, and takes the mean of each other figure where it is defined.
func Summarise(each []Figures) Figures {
	var sum Figures
	var curves [][]float64
	for _, f := range each {
		sum.Queries, sum.Relevant, sum.Found, sum.Right = sum.Queries+f.Queries, sum.Relevant+f.Relevant, sum.Found+f.Found, sum.Right+f.Right
		if f.Curve != nil {
			curves = append(curves, f.Curve)
			sum.Curve = make([]float64, CurveSteps+1)
		}
	}
	sum.divide()
	for step := range sum.Curve {
		sum.Curve[step] = *mean(curves, func(c []float64) *float64 { return &c[step] })
	}
	sum.AveragePrecision = mean(each, func(f Figures) *float64 { return f.AveragePrecision })
	sum.Rank = mean(each, func(f Figures) *float64 { return f.Rank })
	sum.NDCG = mean(each, func(f Figures) *float64 { return f.NDCG })
	sum.Arrangement = mean(each, func(f Figures) *float64 { return f.Arrangement })
	return sum
}

func mean[T any](items []T, figure func(T) *float64) *float64 {
	sum, count := 0.0, 0
	for _, item := range items {
		if value := figure(item); value != nil {
			sum, count = sum+*value, count+1
		}
	}
	return ratio(sum, count)
}
