package analyser_test

import (
	"cmp"
	"encoding/csv"
	"image"
	"image/png"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/descry-project/descry/host/analyser"
	"github.com/descry-project/descry/host/internal/corpus"
	"github.com/descry-project/descry/sdk/photo"
)

// These catch a pipeline that has come apart from its weights. Their floors are far under the figures in docs/models.md.

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// sample visits about twenty photos of a set, each with its rows of a table.
func sample(t *testing.T, recogniser photo.Recogniser, set, table string, visit func(*photo.Record, [][]string)) {
	t.Setenv("DESCRY_RUNTIME", must(filepath.Abs(cmp.Or(os.Getenv("DESCRY_RUNTIME"), "../../bin"))))
	paths := must(filepath.Glob(filepath.Join(corpus.Path(t, set), "images", "*.jpg")))
	a, err := analyser.New(recogniser, func(string) {})
	corpus.Require(t, err)
	defer a.Close()
	reader := csv.NewReader(strings.NewReader(string(must(os.ReadFile(corpus.Path(t, set+"/"+table))))))
	reader.Comma = '\t'
	rows := must(reader.ReadAll())
	for i := 0; i < len(paths); i += len(paths) / 20 {
		record, _, err := a.File(t.Context(), must(os.ReadFile(paths[i])))
		if err != nil {
			t.Fatal(err)
		}
		visit(record, slices.DeleteFunc(slices.Clone(rows), func(row []string) bool { return row[0]+".jpg" != filepath.Base(paths[i]) }))
	}
}

func TestSkyTreesAndRoadsAreNamed(t *testing.T) {
	kinds := map[string]string{"sky": "blue_sky cloudy_sky sunset_sky night_sky", "tree": "tree bush", "road": "road pavement dirt sand gravel"}
	for recogniser, floor := range map[photo.Recogniser]float64{photo.Classic: 0.75, photo.Deep: 0.85} {
		t.Run(string(recogniser), func(t *testing.T) {
			var right, total float64
			sample(t, recogniser, "stanford/test", "regions.tsv", func(record *photo.Record, rows [][]string) {
				file := must(os.Open(corpus.Path(t, "stanford/test/regions/"+rows[0][0]+".png")))
				defer file.Close()
				drawn, mask := must(png.Decode(file)).(*image.Gray), record.Mask
				for i, id := range mask.Pixels() {
					number := drawn.GrayAt(i%mask.Width*drawn.Rect.Dx()/mask.Width, i/mask.Width*drawn.Rect.Dy()/mask.Height).Y
					at := slices.IndexFunc(rows, func(row []string) bool { return row[1] == strconv.Itoa(int(number)) })
					if at < 0 || kinds[rows[at][2]] == "" {
						continue
					}
					total++
					if labels := record.Regions[id-1].Labels; len(labels) > 0 && strings.Contains(kinds[rows[at][2]], labels[0].Concept) {
						right++
					}
				}
			})
			if !(right/total >= floor) {
				t.Errorf("%.3f of their pixels are right, want %v", right/total, floor)
			}
		})
	}
}

func TestFacesAreFoundOnSeparatePeople(t *testing.T) {
	var drawn, found, reported, owned int
	sample(t, photo.Deep, "faces/test", "boxes.tsv", func(record *photo.Record, rows [][]string) {
		drawn, reported = drawn+len(rows), reported+len(record.Faces)
		people, pixels := map[int]bool{}, record.Mask.Pixels()
		for _, row := range rows {
			var box photo.Box
			for i := range box {
				box[i] = float32(must(strconv.ParseFloat(row[2+i], 32))) / float32([2]int{record.Width, record.Height}[i%2])
			}
			if !slices.ContainsFunc(record.Faces, func(face photo.Face) bool { return face.Box.Overlap(box) >= 0.4 }) {
				continue
			}
			found++
			x, y := int((box[0]+box[2])/2*float32(record.Mask.Width)), int((box[1]+box[3])/2*float32(record.Mask.Height))
			if region := record.Regions[pixels[y*record.Mask.Width+x]-1]; region.Instance > 0 && region.Names()[0].Concept == "person" {
				people[region.Instance] = true
			}
		}
		owned += len(people)
	})
	if 2*found < drawn || reported > found+3 || 10*owned < 8*found {
		t.Errorf("of %d faces, %d were found among %d reported, on %d people", drawn, found, reported, owned)
	}
}
