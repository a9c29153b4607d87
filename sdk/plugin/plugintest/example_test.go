package plugintest_test

import (
	"fmt"
	"image/color"

	"github.com/descry-project/descry/sdk/plugin"
	"github.com/descry-project/descry/sdk/plugin/plugintest"
)

func Example() {
	detector := plugin.Detector(func(photo *plugin.Photo) (plugin.Detection, error) {
		red, _, _ := photo.RGB(0, 9)
		return plugin.Detection{Labels: []plugin.RegionLabel{{Region: photo.RegionAt(0, 9), Concept: "reddish", Score: float32(red) / 255}}}, nil
	})
	found, err := plugintest.Detect(detector, plugintest.Paint(10, 10, func(int, int) color.Color { return color.White }, "sky", "grass"))
	fmt.Println(found.Labels, err)
	// Output: [{2 reddish 1}] <nil>
}
