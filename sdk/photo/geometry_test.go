package photo_test

import (
	"fmt"
	"math"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/descry-project/descry/sdk/photo"
)

func ExampleRecord_Measure() {
	record := photo.Record{Regions: make([]photo.Region, 3), Mask: photo.NewMask(4, 4, []int32{
		1, 1, 1, 1,
		2, 2, 2, 2,
		2, 3, 3, 2,
		2, 2, 2, 2,
	})}
	record.Regions[0].Labels = []photo.Label{{Concept: "blue_sky", Score: 1}}
	record.Measure()
	sky := record.Regions[0]
	fmt.Println(sky.Area, sky.Centre, sky.Box, sky.Frame, sky.Shape)
	fmt.Println(record.JointBoundary(1, 2), record.Adjacent(1, 3), record.Within(3, 2), record.Within(2, 3))
	fmt.Printf("%.2f %.2f\n", record.Distance(1, 3), record.Pyramids()["blue_sky"].Fifths)
	// Output:
	// 0.25 [0.5 0.125] [0 0 1 0.25] [0.25 1 0.25 0] {0.75 0 0.64 1}
	// 0.4 false true false
	// 0.35 [0.67 0.67 0.00 0.00 0.00]
}

func TestGridsShareOutEveryCellAndEveryRegion(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		width, height := rapid.IntRange(1, 20).Draw(t, "width"), rapid.IntRange(1, 20).Draw(t, "height")
		ids := rapid.SliceOfN(rapid.Int32Range(1, 3), width*height, width*height).Draw(t, "ids")
		record := photo.Record{Mask: photo.NewMask(width, height, ids), Regions: make([]photo.Region, 3)}
		if !slices.Equal(record.Mask.Pixels(), ids) {
			t.Fatal("the mask does not decode to its pixels")
		}
		record.Measure()
		grids := record.Grids()
		for i, grid := range grids {
			if whole := grid.Pyramid().Whole; math.Abs(float64(whole-record.Regions[i].Area)) > 1e-4 {
				t.Fatalf("region %d fills %v of the grid, and %v of the photo", i+1, whole, record.Regions[i].Area)
			}
		}
		for cell := range grids[0] {
			if sum := grids[0][cell] + grids[1][cell] + grids[2][cell]; math.Abs(float64(sum-1)) > 1e-4 {
				t.Fatalf("cell %d sums to %v", cell, sum)
			}
		}
	})
}
