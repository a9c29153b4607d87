package teach_test

import (
	"fmt"
	"testing"

	"github.com/descry-project/descry/sdk/photo"
	"github.com/descry-project/descry/sdk/teach"
)

func Example() {
	foxes, wolf, wall := []photo.Embedding{{100, 30, 0, 0}, {100, 0, 30, 0}}, photo.Embedding{70, 0, 0, 70}, photo.Embedding{0, 40, -90, 0}
	first, _ := teach.Learn(foxes, nil)
	corrected, _ := teach.Learn(foxes, []photo.Embedding{wolf})
	fox := photo.Embedding{100, 10, 10, 0}
	fmt.Println(first.Score(fox) > 0.5, first.Score(wall) > 0.5)
	fmt.Println(corrected.Score(fox) > 0.5, corrected.Score(wolf) < first.Score(wolf)/2)
	// Output:
	// true false
	// true true
}

func TestLearnRefusesWhatItCannotCompare(t *testing.T) {
	for _, examples := range [][]photo.Embedding{nil, {nil}, {{1, 2}, {1, 2, 3}}} {
		if _, err := teach.Learn(examples, nil); err == nil {
			t.Errorf("%v was accepted", examples)
		}
	}
}
