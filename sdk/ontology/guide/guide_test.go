package guide_test

import (
	"fmt"
	"testing"

	"github.com/descry-project/descry/sdk/ontology"
	"github.com/descry-project/descry/sdk/ontology/guide"
	"github.com/descry-project/descry/sdk/ontology/mined"
	"github.com/descry-project/descry/sdk/photo"
)

func Example() {
	inPhoto := map[string][]photo.Box{"sea": {{0, 0.4, 1, 0.7}}, "blue_sky": {{0, 0, 1, 0.4}}, "sand": {{0, 0.7, 1, 1}}}
	search, ran, found := guide.Start(mined.Shipped(), nil), 0, 0
	for step, more := search.Next(); more; step, more = search.Next() {
		search.Report(step.Concept, inPhoto[step.Concept])
		ran, found = ran+1, found+len(inPhoto[step.Concept])
	}
	fmt.Println("found", found, "with under half the detectors:", 2*ran < mined.Shipped().Leaves)
	// Output: found 3 with under half the detectors: true
}

func TestAdvice(t *testing.T) {
	words, err := ontology.Builtin().With(
		ontology.Concept{ID: "beagle", Parents: []string{"dog"}}, ontology.Concept{ID: "azure", Parents: []string{"blue_sky"}}, ontology.Concept{ID: "blurry"},
	)
	if err != nil {
		t.Fatal(err)
	}
	sea := photo.Region{Labels: []photo.Label{{Concept: "sea", Score: 0.9}}, Geometry: photo.Geometry{Box: photo.Box{0, 0.4, 1, 0.7}}}
	whole := photo.Box{0, 0, 1, 1}
	for _, c := range []struct {
		seen, sought string
		zone         photo.Box
	}{
		{"dog", "beagle", whole}, {"sand", "beagle", photo.Box{}}, {"sand", "blurry", whole}, {"blue_sky", "azure", photo.Box{0, 0, 1, 0.7}},
	} {
		record := &photo.Record{Recogniser: photo.Deep, Regions: []photo.Region{sea}, Concepts: []photo.Label{{Concept: "sea", Score: 0.9}, {Concept: c.seen, Score: 0.3}}}
		if zone, worth := guide.Advise(mined.Shipped(), words, record, []string{c.sought}); worth != (c.zone.Area() > 0) || worth && zone != c.zone {
			t.Errorf("with %s, %s is worth seeking: %t, in %v", c.seen, c.sought, worth, zone)
		}
	}
}
