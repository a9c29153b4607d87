package main

import (
	"image"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strconv"

	"github.com/descry-project/descry/scripts/internal/batch"
	"github.com/descry-project/descry/scripts/internal/dataset"
	"github.com/descry-project/descry/sdk/photo"
)

// sureTeacher is the score from which the teacher's box is taken as a label.
const sureTeacher = 0.85

// load reads the sets, and adds the teacher's boxes. Where people boxed a kind
// of object, the teacher's further boxes of that kind are only doubtful.
func (t *trainer) load(sets ...string) (examples []*dataset.Example) {
	byName, boxed := map[[2]string]*dataset.Example{}, map[[2]string]bool{}
	for _, set := range sets {
		examples = append(examples, batch.Must(dataset.Load(t.Data, set))...)
	}
	for _, e := range examples {
		byName[[2]string{e.Set, e.Name}] = e
		for _, box := range e.Boxes {
			boxed[[2]string{e.Set, box.Name}] = true
		}
	}
	path := filepath.Join(t.Cache, "teacher.tsv")
	batch.Must(os.Stat(path))
	batch.Check(dataset.Rows(path, func(row []string) error {
		e, name := byName[[2]string{row[0], row[1]}], row[2]
		box, err := dataset.ParseBox(row[3:7], image.Pt(1, 1))
		if e == nil || slices.ContainsFunc(e.Boxes, func(b dataset.Box) bool {
			return b.Box.Overlap(box) > 0.75 || b.Name == name && b.Box.Overlap(box) > 0.45
		}) {
			return err
		}
		doubtful := boxed[[2]string{e.Set, name}] || batch.Must(strconv.ParseFloat(row[7], 64)) < sureTeacher
		e.Boxes = append(e.Boxes, dataset.Box{Name: name, Box: box, Doubtful: doubtful})
		return err
	}))
	return examples
}

// A view is one framing of an example, as a recogniser sees it.
type view struct {
	*dataset.Example
	// number is 0 for the photo as it was taken.
	number int
	// inputsAt appends the classifier's inputs for a point.
	inputsAt func(dst []float32, x, y float32) []float32
	tokens   tokens
}

// frame returns each example, followed by random crops of it, every other one mirrored.
func (t *trainer) frame(examples []*dataset.Example, counts map[string]int) (views []*view) {
	for _, e := range examples {
		views = append(views, &view{Example: e})
		for number := 1; number < counts[e.Set]; number++ {
			random := t.random(e.Name + strconv.Itoa(number))
			width, height := 1-0.3*random.Float32(), 1-0.25*random.Float32()
			left, top := (1-width)*random.Float32(), (1-height)*random.Float32()
			views = append(views, &view{Example: e.Reframed(photo.Box{left, top, left + width, top + height}, number%2 == 1), number: number})
		}
	}
	return views
}

func from(views []*view, sets ...string) []*view {
	return batch.Where(views, func(v *view) bool { return slices.Contains(sets, v.Set) })
}

func heldOut(views []*view) []*view { return batch.Where(views, (*view).HeldOut) }

func heldIn(views []*view) []*view {
	return batch.Where(views, func(v *view) bool { return !v.HeldOut() })
}

func uncropped(views []*view) []*view {
	return batch.Where(views, func(v *view) bool { return v.number == 0 })
}

func pick[T any](random *rand.Rand, items []T) T { return items[random.IntN(len(items))] }

// cellAt returns the cell of a grid under a point.
func cellAt(grid image.Point, x, y float32) int {
	return min(int(y*float32(grid.Y)), grid.Y-1)*grid.X + min(int(x*float32(grid.X)), grid.X-1)
}

// mosaics tile views that have a box of the given name, to show it as small as it is in group photos.
func (t *trainer) mosaics(views []*view, name string, sides ...int) (mosaics []*view) {
	random := t.random(name + "-mosaics")
	views = batch.Where(views, func(v *view) bool { return v.has(name) })
	for _, pool := range [][]*view{heldIn(views), heldOut(views)} {
		for i := range len(pool) / 3 {
			side := sides[i%len(sides)]
			tiles := make([]*dataset.Example, side*side)
			for j := range tiles {
				tiles[j] = pick(random, pool).Example
			}
			mosaics = append(mosaics, &view{Example: dataset.Mosaic(tiles, side, image.Pt(448, 420).Div(side)), number: 1})
		}
	}
	return mosaics
}

func (v *view) has(name string) bool {
	return slices.ContainsFunc(v.Boxes, func(b dataset.Box) bool { return b.Name == name })
}
