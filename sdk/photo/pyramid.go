package photo

// GridSide is the number of cells along each side of the pyramid's finest level.
const GridSide = 8

// A Grid holds a share from 0 to 1 for each cell of the 8×8 grid, row by row.
type Grid [GridSide * GridSide]float32

// A Pyramid is the share of each part of a photo that one concept fills (Town and Sinclair, figure 4).
type Pyramid struct {
	Whole float32
	// Fifths are the top left, top right, bottom left and bottom right corners,
	// less the centre, and then the centre: the middle quarter by area.
	Fifths [5]float32
	Grid   Grid
}

// Grids returns the share of each cell that each region fills, indexed like Regions.
func (r *Record) Grids() []Grid {
	grids := make([]Grid, len(r.Regions))
	width, height := r.Mask.Width, r.Mask.Height
	// Measured in eighths of a pixel, cells have whole sizes.
	for s := range r.Mask.Spans() {
		left, right, top, bottom := s.Left*GridSide, s.Right*GridSide, s.Y*GridSide, (s.Y+1)*GridSide
		for row := top / height; row*height < bottom; row++ {
			high := min(bottom, (row+1)*height) - max(top, row*height)
			for column := left / width; column*width < right; column++ {
				wide := min(right, (column+1)*width) - max(left, column*width)
				grids[s.Region-1][row*GridSide+column] += float32(high*wide) / float32(width*height)
			}
		}
	}
	return grids
}

// Pyramids returns a pyramid for each name, material and colour in the photo,
// with each region weighted by its score, and one for "face".
func (r *Record) Pyramids() map[string]Pyramid {
	sums := map[string]*Grid{}
	add := func(concept string, weight float32, grid *Grid) {
		if sums[concept] == nil {
			sums[concept] = new(Grid)
		}
		for cell, share := range grid {
			sums[concept][cell] = min(sums[concept][cell]+weight*share, 1)
		}
	}
	for i, grid := range r.Grids() {
		region, best := &r.Regions[i], map[string]float32{}
		for _, labels := range [][]Label{region.Names(), region.Materials, region.ColourNames, region.Taught} {
			for _, label := range labels {
				best[label.Concept] = max(best[label.Concept], label.Score)
			}
		}
		for concept, score := range best {
			add(concept, score, &grid)
		}
	}
	for _, face := range r.Faces {
		grid := face.Box.Grid()
		add("face", face.Score, &grid)
	}
	pyramids := make(map[string]Pyramid, len(sums))
	for concept, grid := range sums {
		pyramids[concept] = grid.Pyramid()
	}
	return pyramids
}

// Pyramid sums the grid into the two coarser levels.
func (g *Grid) Pyramid() Pyramid {
	const centreCells, cornerCells = 16, 12
	pyramid := Pyramid{Grid: *g}
	for cell, share := range g {
		row, column := cell/GridSide, cell%GridSide
		pyramid.Whole += share / float32(len(g))
		if row >= 2 && row < 6 && column >= 2 && column < 6 {
			pyramid.Fifths[4] += share / centreCells
		} else {
			pyramid.Fifths[row/4*2+column/4] += share / cornerCells
		}
	}
	return pyramid
}

// Grid returns the share of each cell that the box covers.
func (b Box) Grid() (grid Grid) {
	for cell := range grid {
		x, y := float32(cell%GridSide), float32(cell/GridSide)
		bounds := Box{x / GridSide, y / GridSide, (x + 1) / GridSide, (y + 1) / GridSide}
		grid[cell] = b.Intersect(bounds).Area() / bounds.Area()
	}
	return grid
}
