package colour_test

import (
	"fmt"
	"math"
	"testing"

	"gonum.org/v1/gonum/stat/combin"
	"pgregory.net/rapid"

	"github.com/descry-project/descry/sdk/photo"
	"github.com/descry-project/descry/sdk/vision/colour"
)

func ExampleSignature_Distance() {
	grey := colour.NewSignature([]photo.RGB{{119, 119, 119}})
	chequered := colour.NewSignature([]photo.RGB{{0, 0, 0}, {255, 255, 255}})
	fmt.Printf("%.0f %.0f", grey.Distance(&grey), grey.Distance(&chequered))
	// Output: 0 25
}

func TestDistanceIsTheCheapestPairing(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		var a, b colour.Signature
		for i := range 12 {
			a[i/3][i%3], b[i/3][i%3] = rapid.Float32Range(-90, 90).Draw(t, "a"), rapid.Float32Range(-90, 90).Draw(t, "b")
		}
		want := float32(math.MaxFloat32)
		for _, pairing := range combin.Permutations(4, 4) {
			cost := float32(0)
			for i, j := range pairing {
				p, q := colour.Signature{a[i], a[i], a[i], a[i]}, colour.Signature{b[j], b[j], b[j], b[j]}
				cost += p.Distance(&q) / 4
			}
			want = min(want, cost)
		}
		if got := a.Distance(&b); math.Abs(float64(got-want)) > 1e-3 {
			t.Fatalf("got %v, want %v", got, want)
		}
	})
}
