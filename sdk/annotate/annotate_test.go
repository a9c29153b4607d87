package annotate

import (
	"fmt"
	"image"
	"math"
	"math/rand/v2"
	"reflect"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/descry-project/descry/sdk/annotate/recognise"
	"github.com/descry-project/descry/sdk/learn"
	"github.com/descry-project/descry/sdk/ontology"
	"github.com/descry-project/descry/sdk/photo"
)

func paint(width, height int, colour func(x, y int) photo.RGB) *image.RGBA {
	img := image.NewRGBA(image.Rect(0, 0, width, height))
	for i := range width * height {
		c := colour(i%width, i/width)
		copy(img.Pix[4*i:], append(c[:], 255))
	}
	return img
}

func ExampleClassic() {
	random := rand.New(rand.NewPCG(1, 1))
	meadow := paint(320, 240, func(_, y int) photo.RGB {
		if blade := uint8(random.IntN(50)); y > 140 {
			return photo.RGB{70 + blade, 110 + blade, 30 + blade/2}
		}
		return photo.RGB{uint8(90 + y/3), uint8(140 + y/3), 230}
	})
	fmt.Println(Describe(Classic(meadow)))
	// Output: Grass, under a blue sky.
}

// madeUpOutputs runs the heads over random tokens, as the graph would over real ones.
func madeUpOutputs(random *rand.Rand, img *image.RGBA) map[string][]float32 {
	grid := recognise.PatchGrid(img.Rect.Size())
	tokens := learn.NewMatrix(1+grid.X*grid.Y, recognise.TokenSize)
	for i := range tokens.Data {
		tokens.Data[i] = 4 * float32(random.NormFloat64())
	}
	outputs := map[string][]float32{recognise.TokensOutput: tokens.Data}
	tokens.Data = tokens.Data[recognise.TokenSize:]
	for _, head := range GraphHeads() {
		outputs[head.Output] = (&learn.Network{Layers: head.Layers}).Forward(tokens, grid.X).Data
	}
	return outputs
}

func TestAnyPixelsGiveASoundRecord(t *testing.T) {
	random := rand.New(rand.NewPCG(2, 2))
	for _, size := range []image.Point{{1, 1}, {2, 3}, {448, 1}, {1, 448}, {5000, 9}, {17, 17}, {448, 448}, {300, 700}} {
		for _, grain := range []int{1, 9, 10000} {
			img := paint(size.X, size.Y, func(x, y int) photo.RGB {
				v := rand.NewPCG(uint64(x/grain), uint64(y/grain)).Uint64()
				return photo.RGB{uint8(v), uint8(v >> 8), uint8(v >> 16)}
			})
			deep, err := Deep(img, madeUpOutputs(random, img))
			if err != nil {
				t.Fatal(err)
			}
			classic := Classic(img)
			if !reflect.DeepEqual(classic, Classic(img)) {
				t.Errorf("%v: two runs differ", size)
			}
			for _, record := range []*photo.Record{classic, deep} {
				if fault := faultIn(record); fault != "" {
					t.Errorf("%s, %v, grain %d: %s", record.Recogniser, size, grain, fault)
				}
			}
		}
	}
}

func faultIn(record *photo.Record) string {
	if _, err := record.MarshalBinary(); err != nil {
		return err.Error()
	}
	if record.Model != Model(record.Recogniser) {
		return "the model is " + record.Model
	}
	labels, area := slices.Clone(record.Concepts), float32(0)
	for _, region := range record.Regions {
		sum := float32(0)
		for _, label := range region.Names() {
			sum += label.Score
		}
		if area += region.Area; sum > 1.0001 || region.Area == 0 || strings.Contains(fmt.Sprint(region), "NaN") {
			return fmt.Sprintf("%+v", region)
		}
		labels = slices.Concat(labels, region.Names(), region.Materials, region.ColourNames, region.Textures)
	}
	known := Concepts(record.Recogniser)
	for _, label := range labels {
		if label.Score < 0 || label.Score > 1 || !slices.Contains(known, label.Concept) {
			return fmt.Sprintf("%+v", label)
		}
	}
	if math.Abs(float64(area-1)) > 1e-4 {
		return fmt.Sprint("the regions fill ", area)
	}
	return ""
}

func TestDeepRefusesWrongOutputs(t *testing.T) {
	img := paint(40, 30, func(int, int) photo.RGB { return photo.RGB{} })
	for want, spoil := range map[string]func(map[string][]float32){
		"another version": func(outputs map[string][]float32) { delete(outputs, recognise.BoxesOutput) },
		"NaN":             func(outputs map[string][]float32) { outputs[recognise.LabelsOutput][7] = float32(math.NaN()) },
	} {
		outputs := madeUpOutputs(rand.New(rand.NewPCG(3, 3)), img)
		spoil(outputs)
		if _, err := Deep(img, outputs); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want an error with %q", err, want)
		}
	}
}

func TestBackboneInputIsWholePatchesOfBoundedNumber(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		input := BackboneInput(image.NewRGBA(image.Rect(0, 0, rapid.IntRange(1, 448).Draw(t, "width"), rapid.IntRange(1, 448).Draw(t, "height"))))
		patches := input.Width / 14 * input.Height / 14
		if input.Width%14 != 0 || input.Height%14 != 0 || patches < 500 || patches > 650 || len(input.Pixels) != 3*input.Width*input.Height {
			t.Fatalf("%d×%d, %d bytes", input.Width, input.Height, len(input.Pixels))
		}
	})
}

func colourNames(colours ...photo.RGB) (names []string) {
	img := paint(60, 60, func(x, _ int) photo.RGB { return colours[x/5%len(colours)] })
	for _, label := range classicModel().Palette.Name(img, photo.Mask{Width: 60, Height: 60, Runs: []int32{1, 3600}}, 1)[0] {
		if label.Score >= 0.75 {
			names = append(names, label.Concept)
		}
	}
	slices.Sort(names)
	return names
}

func TestColourNames(t *testing.T) {
	for want, colours := range map[string][]photo.RGB{
		"black dark": {{22, 22, 25}}, "bright white": {{232, 232, 230}}, "grey": {{125, 125, 128}},
		"bright red vivid": {{215, 25, 30}}, "bright orange vivid": {{245, 130, 20}}, "bright vivid yellow": {{240, 220, 40}},
		"dark green": {{35, 70, 30}}, "green": {{95, 135, 55}}, "bright cyan vivid": {{20, 225, 225}},
		"blue bright vivid": {{70, 130, 220}}, "blue dark": {{15, 25, 80}}, "blue faded grey": {{110, 130, 160}},
		"purple vivid": {{110, 30, 160}}, "bright magenta vivid": {{230, 0, 210}}, "bright pink": {{250, 160, 200}},
		"brown": {{110, 70, 25}}, "bright red vivid white": {{215, 25, 30}, {240, 240, 240}},
	} {
		if got := strings.Join(colourNames(colours...), " "); got != want {
			t.Errorf("%v: got %q, want %q", colours, got, want)
		}
	}
	for _, skin := range []photo.RGB{{225, 175, 150}, {150, 100, 75}, {95, 60, 45}} {
		if got := colourNames(skin); !slices.Contains(got, "skin") {
			t.Errorf("%v: got %v, want skin among them", skin, got)
		}
	}
}

func TestClassicKnowsThePapersTwelveKindsOfStuff(t *testing.T) {
	for stuff := range strings.FieldsSeq("brick blue_sky cloth cloudy_sky grass wall skin snow road tree water wood") {
		if !slices.Contains(Concepts(photo.Classic), stuff) {
			t.Error("missing", stuff)
		}
	}
}

func TestEveryNameIsAWordOfTheLanguage(t *testing.T) {
	m := deepModel()
	for _, id := range slices.Concat(m.Names, m.Materials, m.Tags, m.Places) {
		if _, known := ontology.Builtin().Concept(id); !known && id != "" {
			t.Error("the ontology lacks", id)
		}
	}
}
