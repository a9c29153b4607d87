package main

import (
	"bufio"
	"compress/gzip"
	"encoding/json"
	"fmt"
	"maps"
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/descry-project/descry/scripts/internal/batch"
	"github.com/descry-project/descry/scripts/internal/dataset"
	"github.com/descry-project/descry/sdk/learn"
	"github.com/descry-project/descry/sdk/photo"
	"github.com/descry-project/descry/sdk/vision/colour"
)

// colourWords lists the words of the XKCD survey that each of our colours covers.
var colourWords = map[string]string{
	"black": "black", "blue": "blue navy", "brown": "brown tan beige chocolate", "cyan": "cyan teal turquoise aqua",
	"green": "green olive lime", "grey": "grey silver", "magenta": "magenta fuchsia", "orange": "orange", "pink": "pink",
	"purple": "purple violet lavender lilac", "red": "red maroon crimson burgundy", "white": "white ivory", "yellow": "yellow gold mustard",
}

// basicColour reads a survey name by its last word, so that "greyish blue" is blue.
func basicColour(name string) string {
	words := strings.Fields(name)
	for basic, covered := range colourWords {
		// "Pale grey" is the survey's name for a near white, and "blue grey" is as much one as the other.
		if slices.Contains(strings.Fields(covered), words[len(words)-1]) && name != "pale grey" && (len(words) == 1 || colourWords[words[len(words)-2]] == "") {
			return basic
		}
	}
	return ""
}

// fitPalette clusters the colours that people gave each name, and the skin in the outlined people.
func (t *trainer) fitPalette(random *rand.Rand) (palette colour.Palette) {
	named, saturated := t.surveyColours(), t.saturatedColours(random)
	for _, e := range batch.Must(dataset.Load(t.Data, "people")) {
		for i := 0; i < len(e.Map.Pix); i += 97 {
			if c := photo.RGB(e.Image.Pix[4*i:]); e.Regions[e.Map.Pix[i]].Name == "skin" && c[0] > c[2]+15 {
				saturated[colour.Skin] = append(saturated[colour.Skin], c)
			}
		}
	}
	for _, name := range append(slices.Sorted(maps.Keys(colourWords)), colour.Skin) {
		for _, group := range slices.Concat(clusters(random, named[name], 18), clusters(random, saturated[name], 8)) {
			template := colour.Template{Name: name, Signature: colour.NewSignature(group)}
			for i := range template.Signature {
				for j, v := range template.Signature[i] {
					template.Signature[i][j] = float32(math.Round(float64(v)))
				}
			}
			palette = append(palette, template)
		}
	}
	return palette
}

func clusters(random *rand.Rand, colours []photo.RGB, most int) [][]photo.RGB {
	if len(colours) == 0 {
		return nil
	}
	var points learn.Matrix
	for _, c := range colours {
		lab := colour.Lab(c)
		points.Append(lab[:])
	}
	groups := make([][]photo.RGB, min(most, len(colours)))
	_, nearest := learn.KMeans(random, points, len(groups))
	for i, group := range nearest {
		groups[group] = append(groups[group], colours[i])
	}
	return batch.Where(groups, func(group []photo.RGB) bool { return len(group) > 0 })
}

func (t *trainer) surveyColours() map[string][]photo.RGB {
	var survey struct{ Colors []struct{ Color, Hex string } }
	batch.Check(json.Unmarshal(batch.Must(os.ReadFile(filepath.Join(t.Data, "colours", "xkcd.json"))), &survey))
	named := map[string][]photo.RGB{}
	for _, entry := range survey.Colors {
		var c photo.RGB
		batch.Must(fmt.Sscanf(entry.Hex, "#%02x%02x%02x", &c[0], &c[1], &c[2]))
		// On a screen a faint tint has a name, but in a photo it is the light's: keep greys plain and colours clear.
		name, lab := basicColour(entry.Color), colour.Lab(c)
		if plain := math.Hypot(float64(lab[1]), float64(lab[2])) < 14; plain == (name == "black" || name == "grey" || name == "white") {
			named[name] = append(named[name], c)
		}
	}
	return named
}

func (t *trainer) saturatedColours(random *rand.Rand) map[string][]photo.RGB {
	file := batch.Must(os.Open(filepath.Join(t.Data, "colours", "satfaces.txt.gz")))
	defer file.Close()
	named, lines := map[string][]photo.RGB{}, bufio.NewScanner(batch.Must(gzip.NewReader(file)))
	for lines.Scan() {
		if random.IntN(10) == 0 {
			var c photo.RGB
			batch.Must(fmt.Sscan(lines.Text(), &c[0], &c[1], &c[2]))
			name := basicColour(strings.SplitN(lines.Text(), " ", 4)[3])
			named[name] = append(named[name], c)
		}
	}
	batch.Check(lines.Err())
	return named
}
