package fuzzy_test

import (
	"fmt"
	"math"
	"testing"

	"pgregory.net/rapid"

	"github.com/descry-project/descry/sdk/fuzzy"
)

func TestDegreesCrossOneHalfWhereTheirDocsSay(t *testing.T) {
	for name, degree := range map[string]float32{
		"Some": fuzzy.Some(0.006), "ALot": fuzzy.ALot(0.25), "ALittle": fuzzy.ALittle(0.1), "Mostly": fuzzy.Mostly(0.5),
		"AsMuchAsPossible": fuzzy.AsMuchAsPossible(0.05), "Towards": fuzzy.Towards(0.3, 0.3), "Near": fuzzy.Near(0.15), "Far": fuzzy.Far(0.25),
		"Surrounded": fuzzy.Surrounded(0.45), "Aligned": fuzzy.Aligned(0.6, -0.05), "Larger": fuzzy.Larger(0.2, 0.2), "SimilarSize": fuzzy.SimilarSize(0.3, 0.5),
	} {
		if math.Abs(float64(degree)-0.5) > 0.03 {
			t.Errorf("%s is %.3f", name, degree)
		}
	}
}

func TestMoreAreaNeverScoresLess(t *testing.T) {
	for i, quantifier := range []fuzzy.Quantifier{fuzzy.Some, fuzzy.Noticeable, fuzzy.ALot, fuzzy.Mostly, fuzzy.AsMuchAsPossible} {
		var last float32
		for step := range 1001 {
			degree := quantifier(float32(step) / 1000)
			if degree < last || degree > 1 {
				t.Fatalf("quantifier %d gives %v after %v", i, degree, last)
			}
			last = degree
		}
	}
}

func TestCountBetweenEqualsEnumeration(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		chances := rapid.SliceOfN(rapid.Float32Range(0, 1), 0, 7).Draw(t, "chances")
		least, most := rapid.IntRange(0, 8).Draw(t, "least"), rapid.IntRange(0, 8).Draw(t, "most")
		var want float64
		for world := range 1 << len(chances) {
			likelihood, count := 1.0, 0
			for i, chance := range chances {
				present := world >> i & 1
				likelihood *= math.Abs(float64(1-present) - float64(chance))
				count += present
			}
			if count >= least && count <= most {
				want += likelihood
			}
		}
		if got := fuzzy.CountBetween(chances, least, most); math.Abs(float64(got)-want) > 1e-5 {
			t.Fatalf("got %v, want %v", got, want)
		}
	})
}

func Example() {
	const sky, people = 0.9, 0.25
	fmt.Println(fuzzy.And(sky, fuzzy.Not(people)))
	// Output: 0.75
}
