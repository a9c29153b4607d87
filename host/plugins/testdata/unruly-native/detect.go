package main

import (
	"math"
	"os"
	"slices"
	"time"

	"github.com/descry-project/descry/sdk/plugin"
)

// detect misbehaves in a way that the photo's width chooses, and calls any other photo tamed.
func detect(photo *plugin.Photo) (found plugin.Detection, err error) {
	found.Scenes = map[string]float32{"tamed": 1}
	switch photo.Width {
	case 101:
		time.Sleep(time.Hour)
	case 102:
		// The runtime ends the process, before it has taken any of this.
		found.Labels = make([]plugin.RegionLabel, 1<<42)
	case 103:
		os.Exit(3)
	case 104:
		found.Labels = slices.Repeat([]plugin.RegionLabel{{Region: 1, Concept: "tamed"}}, 1<<16)
	case 105:
		found.Scenes["tamed"] = float32(math.NaN())
	case 106:
		found.Labels = []plugin.RegionLabel{{Region: 9999, Concept: "tamed", Score: 1}}
	case 107:
		panic("on purpose")
	}
	return found, nil
}
