package dataset

import (
	"image"
	"image/draw"
	"slices"

	"github.com/descry-project/descry/sdk/photo"
	"github.com/descry-project/descry/sdk/vision/raster"
)

// Reframed returns the part of the example inside window, mirrored on request, with its labels moved to match.
func (e *Example) Reframed(window photo.Box, mirror bool) *Example {
	out, part := *e, raster.Crop(e.Image, window)
	width, height := window[2]-window[0], window[3]-window[1]
	out.Image, out.Boxes = image.NewRGBA(part.Rect), nil
	if e.Map != nil {
		out.Map = image.NewGray(part.Rect)
	}
	size := part.Rect.Size()
	for y := range size.Y {
		for x := range size.X {
			to := x
			if mirror {
				to = size.X - 1 - x
			}
			out.Image.SetRGBA(to, y, part.RGBAAt(x, y))
			if e.Map != nil {
				out.Map.Pix[y*size.X+to] = uint8(e.RegionAt(window[0]+width*(float32(x)+0.5)/float32(size.X), window[1]+height*(float32(y)+0.5)/float32(size.Y)))
			}
		}
	}
	for _, box := range e.Boxes {
		b := box.Box.Intersect(window)
		if b.Area() == 0 {
			continue
		}
		box.Doubtful = box.Doubtful || b.Area() < 0.4*box.Box.Area()
		box.Box = photo.Box{(b[0] - window[0]) / width, (b[1] - window[1]) / height, (b[2] - window[0]) / width, (b[3] - window[1]) / height}
		if mirror {
			box.Box[0], box.Box[2] = 1-box.Box[2], 1-box.Box[0]
		}
		out.Boxes = append(out.Boxes, box)
	}
	return &out
}

// Mosaic tiles side × side examples into one, which shows their boxes smaller. It takes the first one's name.
func Mosaic(tiles []*Example, side int, tileSize image.Point) *Example {
	out := &Example{Set: tiles[0].Set, Name: tiles[0].Name, Image: image.NewRGBA(image.Rectangle{Max: tileSize.Mul(side)})}
	for i, tile := range tiles {
		corner := image.Pt(i%side*tileSize.X, i/side*tileSize.Y)
		draw.Draw(out.Image, image.Rectangle{corner, corner.Add(tileSize)}, raster.Resize(tile.Image, tileSize), image.Point{}, draw.Src)
		for _, box := range tile.Boxes {
			for j, v := range box.Box {
				box.Box[j] = (v + float32([2]int{i % side, i / side}[j%2])) / float32(side)
			}
			out.Boxes = append(out.Boxes, box)
		}
	}
	return out
}

// textureWords are Belkhatir's words for the DTD classes that go by other names.
var textureWords = map[string]string{
	"fibrous": "disordered", "matted": "disordered", "woven": "interlaced", "banded": "lined", "meshed": "netlike",
	"grid": "netlike", "dotted": "spotted", "polka-dotted": "spotted", "swirly": "whirly", "spiralled": "whirly",
}

// Textures returns one split of the texture set under Belkhatir's eleven words. The
// patches for "uniform" are cut from clear skies and bare walls in the same split of the scenes.
func Textures(root, split string) ([]*Example, error) {
	const side, dtdClasses = 72, 16
	examples, err := Load(root, "textures/"+split)
	if err != nil {
		return nil, err
	}
	for _, e := range examples {
		if word, renamed := textureWords[e.Class]; renamed {
			e.Class = word
		}
	}
	scenes, err := Load(root, "scenes/"+split)
	wanted := len(examples) + len(examples)/dtdClasses
	for _, e := range scenes {
		if window, found := e.plainWindow(side); found && len(examples) < wanted {
			examples = append(examples, &Example{Set: "textures", Name: "uniform-" + e.Name, Class: "uniform", Image: e.Reframed(window, false).Image})
		}
	}
	return examples, err
}

func (e *Example) plainWindow(side int) (photo.Box, bool) {
	size := e.Image.Rect.Size()
	for top := 0; e.Map != nil && top+side <= size.Y; top += side / 4 {
		for left := 0; left+side <= size.X; left += side / 4 {
			number := e.Map.GrayAt(left, top).Y
			plain := e.Regions[number] == Region{Name: "blue_sky"} || e.Regions[number] == Region{Name: "wall"}
			for y := top; plain && y < top+side; y++ {
				plain = !slices.ContainsFunc(e.Map.Pix[e.Map.PixOffset(left, y):][:side], func(n uint8) bool { return n != number })
			}
			if plain {
				w, h := float32(size.X), float32(size.Y)
				return photo.Box{float32(left) / w, float32(top) / h, float32(left+side) / w, float32(top+side) / h}, true
			}
		}
	}
	return photo.Box{}, false
}
