package photo_test

import (
	"fmt"
	"math"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/descry-project/descry/sdk/photo"
)

func blank(width, height int) *photo.Record {
	return &photo.Record{Mask: photo.NewMask(width, height, make([]int32, width*height))}
}

// rows prints a mask with a digit for each pixel, and a space between rows.
func rows(mask photo.Mask) string {
	var text strings.Builder
	for p, id := range mask.Pixels() {
		if p > 0 && p%mask.Width == 0 {
			text.WriteByte(' ')
		}
		fmt.Fprint(&text, id)
	}
	return text.String()
}

func TestDraw(t *testing.T) {
	for want, drawing := range map[string]photo.Drawing{
		"00000000 00111100 00111100 00000000": {Tool: photo.Rectangle, Points: [][2]float64{{0.75, 0.25}, {0.25, 0.75}}},
		"11110000 11110000 00000000 00000000": {Tool: photo.Rectangle, Points: [][2]float64{{-0.5, -0.5}, {0.5, 0.5}}},
		"11111110 11111000 11100000 10000000": {Tool: photo.Polygon, Points: [][2]float64{{0, 0}, {1, 0}, {0, 1}}},
		"00011000 00111100 00111100 00011000": {Tool: photo.Brush, Points: [][2]float64{{0.5, 0.5}}, Radius: 0.25},
		"00000000 11111111 00000000 00000000": {Tool: photo.Brush, Points: [][2]float64{{0, 0.375}, {1, 0.375}}, Radius: 0.0001},
		"11000000 11000000 11000000 11000000": {Tool: photo.Knife, Points: [][2]float64{{0.25, 0.4}, {0.25, 0.5}}},
	} {
		if area, err := blank(8, 4).Draw(drawing); err != nil {
			t.Errorf("%v: %v", drawing, err)
		} else if got := rows(*area); got != want {
			t.Errorf("%v: got %s, want %s", drawing, got, want)
		}
	}
}

func TestDrawRefuses(t *testing.T) {
	for cause, drawing := range map[string]photo.Drawing{
		"unknown tool":   {Tool: "lasso"},
		"needs 3 points": {Tool: photo.Polygon, Points: [][2]float64{{0, 0}, {1, 1}}},
		"outside":        {Tool: photo.Rectangle, Points: [][2]float64{{0, 0}, {math.NaN(), 480}}},
		"radius":         {Tool: photo.Brush, Points: [][2]float64{{0, 0}}},
		"at most 10000":  {Tool: photo.Polygon, Points: make([][2]float64, photo.MaxPoints+1)},
	} {
		if _, err := blank(8, 4).Draw(drawing); err == nil || !strings.Contains(err.Error(), cause) {
			t.Errorf("got %v, want an error with %q", err, cause)
		}
	}
}

// marked makes an area one pixel high from ones and zeros.
func marked(digits string) *photo.Mask {
	return strip(strings.ReplaceAll(digits, "0", "2"), "in", "out").Select(1)
}

func TestOutlinesFitALaterAnalysis(t *testing.T) {
	// The dog gave up its third and fourth pixels.
	trim := photo.Edit{Verdict: photo.Outline, Like: "dog", Area: marked("110000"), Trimmed: marked("001100")}
	// The dog took more than it had.
	grow := photo.Edit{Verdict: photo.Outline, Like: "dog", Area: marked("111110")}
	for _, c := range []struct {
		regions string
		edit    photo.Edit
		want    string
	}{
		{"111122", trim, "dog dog sky sky sky sky"},
		{"112222", trim, "dog dog sky sky sky sky"},
		{"122222", trim, "dog dog sky sky sky sky"},
		{"111112", trim, "dog dog - - dog sky"},
		{"122222", grow, "dog dog dog dog dog sky"},
	} {
		after := strip(c.regions, "dog", "sky").Edited([]photo.Edit{c.edit}, isA)
		if got := strings.Join(namesOfPixels(after), " "); got != c.want {
			t.Errorf("%s: got %s, want %s", c.regions, got, c.want)
		}
		if score := after.Regions[after.Mask.Runs[0]-1].Labels[0].Score; score != 0.8 {
			t.Errorf("%s: an outline changed the name's score to %g", c.regions, score)
		}
	}
}

func TestAMergedRegionTakesItsNameFromThePhoto(t *testing.T) {
	after := strip("1123", "dog", "cat", "sky").Edited([]photo.Edit{{Verdict: photo.Outline, Like: "dog", Area: marked("1110")}}, isA)
	if len(after.Regions) != 2 || photo.ScoreOf(after.Concepts, "cat") != 0 || photo.ScoreOf(after.Concepts, "dog") != 0.9 {
		t.Errorf("got the regions %s and the concepts %v", rows(after.Mask), after.Concepts)
	}
}

func TestAnOutlinedAreaIsExactlyOneRegion(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		before := anyRecord(t)
		width, height := before.Mask.Width, before.Mask.Height
		edit := photo.Edit{
			Verdict: rapid.SampledFrom([]photo.Verdict{photo.Outline, photo.Split}).Draw(t, "verdict"), Like: anyConcept.Draw(t, "like"),
			Area: new(anyMask(t, width, height, 0, 1)), Trimmed: new(anyMask(t, width, height, 0, 1)),
		}
		if err := edit.Validate(); err != nil {
			t.Fatal(err)
		}
		original, after := fmt.Sprint(*before), before.Edited([]photo.Edit{edit}, isA)
		if fmt.Sprint(*before) != original {
			t.Fatal("the record itself was changed")
		}
		found := edit.Area.Empty()
		for _, region := range after.Regions {
			found = found || rows(*after.Select(region.ID)) == rows(*edit.Area)
		}
		if !found {
			t.Fatalf("no region of %s is the area %s", rows(after.Mask), rows(*edit.Area))
		}
	})
}
