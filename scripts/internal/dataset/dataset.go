// Package dataset reads the labelled photos that models are trained and measured on.
package dataset

import (
	"cmp"
	"encoding/csv"
	"errors"
	"fmt"
	"hash/fnv"
	"image"
	"image/draw"
	_ "image/jpeg" // The photos.
	_ "image/png"  // The region maps.
	"io/fs"
	"os"
	"path/filepath"
	"strconv"
	"strings"

	"github.com/descry-project/descry/sdk/photo"
)

// An Example is a photo with whatever its set says about it.
type Example struct {
	// Set is the folder under the data root, and Name the file's stem.
	Set, Name string
	Image     *image.RGBA
	// Map gives each pixel an index into Regions. Region 0 is unlabelled.
	Map     *image.Gray
	Regions []Region
	Boxes   []Box
	Tags    []string
	// Class is the folder, in a set that is sorted into folders.
	Class string
}

// A Region is an outlined part of a photo.
type Region struct{ Name, Material string }

// A Box bounds an object.
type Box struct {
	Name string
	Box  photo.Box
	// Doubtful boxes count neither for nor against a model.
	Doubtful bool
}

// RegionAt returns the number of the region under a point, or 0.
func (e *Example) RegionAt(x, y float32) int {
	if e.Map == nil {
		return 0
	}
	size := e.Map.Rect.Size()
	return int(e.Map.GrayAt(min(int(x*float32(size.X)), size.X-1), min(int(y*float32(size.Y)), size.Y-1)).Y)
}

// HeldOut picks one photo in five to tune on.
func (e *Example) HeldOut() bool {
	hash := fnv.New32a()
	_, _ = hash.Write([]byte(e.Name))
	return hash.Sum32()>>8%5 == 0
}

// Load reads a set such as "scenes/train", or one sorted into folders such as "places".
func Load(root, set string) ([]*Example, error) {
	folder := filepath.Join(root, set)
	paths, _ := filepath.Glob(filepath.Join(folder, "*", "*.jpg"))
	if len(paths) == 0 {
		return nil, fmt.Errorf("%s holds no photos", folder)
	}
	examples, byName := make([]*Example, len(paths)), map[string]*Example{}
	kind, _, _ := strings.Cut(set, "/")
	for i, path := range paths {
		img, err := ReadImage(path)
		if err != nil {
			return nil, err
		}
		e := &Example{Set: kind, Name: strings.TrimSuffix(filepath.Base(path), ".jpg"), Image: image.NewRGBA(img.Bounds())}
		draw.Draw(e.Image, e.Image.Rect, img, image.Point{}, draw.Src)
		if class := filepath.Base(filepath.Dir(path)); class != "images" {
			e.Class, e.Name = class, class+"-"+e.Name
		}
		examples[i], byName[e.Name] = e, e
	}
	return examples, errors.Join(
		Rows(filepath.Join(folder, "regions.tsv"), func(row []string) error { return byName[row[0]].addRegion(folder, row[1:]) }),
		Rows(filepath.Join(folder, "boxes.tsv"), func(row []string) error {
			e := byName[row[0]]
			box, err := ParseBox(row[2:6], e.Image.Rect.Size())
			e.Boxes = append(e.Boxes, Box{row[1], box, row[6] != "0"})
			return err
		}),
		Rows(filepath.Join(folder, "scenes.tsv"), func(row []string) error {
			byName[row[0]].Tags = strings.Fields(row[1])
			return nil
		}),
	)
}

func (e *Example) addRegion(folder string, fields []string) (err error) {
	if e.Map == nil {
		if e.Map, err = ReadMap(filepath.Join(folder, "regions", e.Name+".png")); err != nil {
			return err
		}
	}
	number, err := strconv.Atoi(fields[0])
	e.Regions = append(e.Regions, make([]Region, max(number+1-len(e.Regions), 0))...)
	e.Regions[number] = Region{fields[1], strings.TrimPrefix(fields[2], "-")}
	return err
}

// ParseBox reads left, top, right and bottom, out of size.
func ParseBox(fields []string, size image.Point) (box photo.Box, err error) {
	for i, field := range fields {
		v, bad := strconv.ParseFloat(field, 32)
		box[i], err = float32(v)/float32([2]int{size.X, size.Y}[i%2]), cmp.Or(err, bad)
	}
	return box.Intersect(photo.Box{0, 0, 1, 1}), err
}

// Rows visits the rows under the header of a tab-separated file. A missing file has none.
func Rows(path string, visit func(row []string) error) error {
	file, err := os.Open(path)
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	} else if err != nil {
		return err
	}
	defer file.Close()
	reader := csv.NewReader(file)
	reader.Comma = '\t'
	rows, err := reader.ReadAll()
	for i := 1; i < len(rows) && err == nil; i++ {
		err = visit(rows[i])
	}
	if err != nil {
		return fmt.Errorf("%s: %w", path, err)
	}
	return nil
}

// ReadImage decodes a JPEG or PNG file.
func ReadImage(path string) (image.Image, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	img, _, err := image.Decode(file)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return img, nil
}

// ReadMap decodes a PNG file of region numbers.
func ReadMap(path string) (*image.Gray, error) {
	img, err := ReadImage(path)
	if err != nil {
		return nil, err
	}
	grey, ok := img.(*image.Gray)
	if !ok {
		return nil, fmt.Errorf("%s is not 8-bit grey", path)
	}
	return grey, nil
}
