package detect

import (
	"errors"
	"fmt"
	"maps"
	"slices"

	"github.com/descry-project/descry/sdk/plugin"
)

// Limits on a detector's answer for one photo.
const (
	MaxReplySize  = 1 << 20
	MaxLabels     = 4096
	MaxNewRegions = 100
	maxShapeSide  = 1024
)

// ErrFlood is the fault of a detector that writes past [MaxReplySize].
var ErrFlood = fmt.Errorf("its reply is over the limit of %d MiB", MaxReplySize>>20)

// faint is the score under which a label is not worth storing.
const faint = 0.01

// checked returns a detection without its faint labels, or what is wrong with it.
func checked(d plugin.Detection, concepts []string, regions int) (plugin.Detection, error) {
	if len(d.Scenes)+len(d.Labels) > MaxLabels || len(d.Regions) > MaxNewRegions {
		return d, fmt.Errorf("it gave over %d labels or %d new regions", MaxLabels, MaxNewRegions)
	}
	fault := checkGeometry(d, regions)
	isFaint := func(concept string, score float32) bool {
		if !slices.Contains(concepts, concept) {
			fault = fmt.Errorf("it gave the concept %.80q, which is not one of its own", concept)
		} else if !(score >= 0 && score <= 1) {
			fault = fmt.Errorf("it gave %s the score %v, which is not from 0 to 1", concept, score)
		}
		return score < faint
	}
	maps.DeleteFunc(d.Scenes, isFaint)
	d.Labels = slices.DeleteFunc(d.Labels, func(l plugin.RegionLabel) bool { return isFaint(l.Concept, l.Score) })
	d.Regions = slices.DeleteFunc(d.Regions, func(r plugin.NewRegion) bool { return isFaint(r.Concept, r.Score) })
	return d, fault
}

func checkGeometry(d plugin.Detection, regions int) error {
	for _, label := range d.Labels {
		if label.Region < 1 || label.Region > regions {
			return fmt.Errorf("it labelled region %d, which does not exist", label.Region)
		}
	}
	for _, region := range d.Regions {
		left, top, right, bottom := region.Box[0], region.Box[1], region.Box[2], region.Box[3]
		if !(0 <= left && left < right && right <= 1 && 0 <= top && top < bottom && bottom <= 1) {
			return fmt.Errorf("it gave the box %v, which is empty or outside the photo", region.Box)
		}
		if region.Shape != nil && !fills(region.Shape) {
			return errors.New("it gave a shape whose runs do not fill a grid of up to 1024 by 1024")
		}
	}
	return nil
}

func fills(shape *plugin.Shape) bool {
	if min(shape.Width, shape.Height) < 1 || max(shape.Width, shape.Height) > maxShapeSide {
		return false
	}
	left := shape.Width * shape.Height
	for _, run := range shape.Runs {
		if run < 0 || run > left {
			return false
		}
		left -= run
	}
	return left == 0
}
