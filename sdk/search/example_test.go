package search_test

import (
	"fmt"

	"github.com/descry-project/descry/sdk/ontology"
	"github.com/descry-project/descry/sdk/oquel"
	"github.com/descry-project/descry/sdk/photo"
	"github.com/descry-project/descry/sdk/search"
)

func Example() {
	record := &photo.Record{
		Mask: photo.NewMask(2, 2, []int32{1, 1, 2, 2}),
		Regions: []photo.Region{
			{Labels: []photo.Label{{Concept: "blue_sky", Score: 0.95}}},
			{Labels: []photo.Label{{Concept: "sea", Score: 0.6}, {Concept: "lake", Score: 0.3}}},
		},
	}
	record.Measure()
	index := search.New(ontology.Builtin())
	if err := index.Put(search.Document{ID: "coast", Record: record}); err != nil {
		panic(err)
	}

	query, err := oquel.Compile("sky above water", index.Vocabulary(nil))
	if err != nil {
		panic(err)
	}
	results, err := index.Search(search.Request{Query: query, MinScore: search.DefaultMinScore, Explain: true})
	if err != nil {
		panic(err)
	}
	fmt.Println(results.Hits[0].ID)
	fmt.Println(results.Hits[0].Explanation)
	// Output:
	// coast
	// 0.87  sky above water  [region 1, 2; 50% of the photo]
	//   0.92  sky  [region 1; 50% of the photo]
	//     0.95  labelled blue sky, a kind of sky  [region 1]
	//   0.87  water  [region 2; 50% of the photo]
	//     0.60  labelled sea, a kind of water  [region 2]
	//     0.30  labelled lake, a kind of water  [region 2]
}
