package annotate

import (
	"fmt"
	"testing"

	"github.com/descry-project/descry/sdk/ontology/mined"
	"github.com/descry-project/descry/sdk/photo"
)

func boxed(concept string, instance int, box photo.Box) photo.Region {
	return photo.Region{
		Labels: []photo.Label{{Concept: concept, Score: 0.9}}, Instance: instance,
		Geometry: photo.Geometry{Area: box.Area(), Box: box, Centre: mined.PlaceOf(box).Centre},
	}
}

func ExampleDescribe() {
	fmt.Println(Describe(&photo.Record{Regions: []photo.Region{
		boxed("grass", 0, photo.Box{0, 0.5, 1, 1}), boxed("blue_sky", 0, photo.Box{0, 0, 1, 0.3}), boxed("tree", 0, photo.Box{0.7, 0.2, 1, 0.5}),
		boxed("person", 1, photo.Box{0.1, 0.3, 0.3, 0.8}), boxed("sheep", 2, photo.Box{0.5, 0.6, 0.7, 0.8}),
	}}))
	// Output: A person to the left of a sheep, on grass, with trees on the right, under a blue sky.
}

func TestSentencesFollowTheArrangement(t *testing.T) {
	top, bottom, small := photo.Box{0, 0, 1, 0.5}, photo.Box{0, 0.5, 1, 1}, photo.Box{0.4, 0.4, 0.6, 0.7}
	doubtful := boxed("lake", 0, bottom)
	doubtful.Labels = []photo.Label{{Concept: "lake", Score: 0.4}, {Concept: "sea", Score: 0.35}}
	for want, record := range map[string]photo.Record{
		"Nothing recognised with confidence.": {},
		"A cloudy sky.":                       {Regions: []photo.Region{boxed("cloudy_sky", 0, top), boxed("sky", 0, bottom)}},
		"The sea above sand.":                 {Regions: []photo.Region{boxed("sea", 0, top), boxed("sand", 0, bottom)}},
		"The sea below sand.":                 {Regions: []photo.Region{boxed("sea", 0, bottom), boxed("sand", 0, top)}},
		"A boat on water.":                    {Regions: []photo.Region{doubtful, boxed("boat", 1, small)}},
		"A person on a horse.":                {Regions: []photo.Region{boxed("person", 1, photo.Box{0, 0, 1, 0.6}), boxed("horse", 2, bottom)}},
		"Émile on snow.":                      {Regions: []photo.Region{boxed("émile", 1, small), boxed("snow", 0, bottom)}},
		"Two cats in a kitchen.": {
			Regions: []photo.Region{boxed("cat", 1, top), boxed("cat", 2, bottom)}, Concepts: []photo.Label{{Concept: "kitchen", Score: 0.9}},
		},
	} {
		if got := Describe(&record); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}
