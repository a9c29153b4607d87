package search

import (
	"math"
	"math/bits"

	"github.com/descry-project/descry/sdk/photo"
)

// A row is all that evaluation needs of one photo's pixels. It is read where it lies.
type row struct {
	regions []byte
	// These pair a label with a region.
	names, materials, taught, colours, textures entries
	// concepts pairs a label with a source.
	concepts entries
	// links pairs two regions, with the length that they share in place of a score.
	links entries
	// cells holds, region by region, how full each cell is that the region reaches.
	cells []byte
	// detects is set where the recogniser also scores things photo-wide.
	detects bool
}

// Sources of a whole-photo score.
const (
	recognised = iota
	inferred
	// The photo's text names the concept.
	toldAlone
	toldAndSeen
)

// How a region was found.
const (
	segmented = iota
	foundAsFace
	foundAsThing
)

// The parts of a row, in order. The row starts with the length of each, and then a flag.
const (
	partRegions = iota
	partNames
	partMaterials
	partTaught
	partConcepts
	partLinks
	partColours
	partTextures
	partCells
	parts
)

func readRow(data []byte) row {
	var part [parts][]byte
	rest := cursor(data[4*parts+1:])
	for i := range part {
		part[i] = rest.take(uint64(order.Uint32(data[4*i:])))
	}
	return row{
		regions: part[partRegions], names: part[partNames], materials: part[partMaterials], taught: part[partTaught], concepts: part[partConcepts],
		links: part[partLinks], colours: part[partColours], textures: part[partTextures], cells: part[partCells], detects: data[4*parts] == 1,
	}
}

// naming returns the lists whose labels are concepts.
func (r *row) naming() [4]entries { return [4]entries{r.names, r.materials, r.taught, r.concepts} }

// entries are triples of 16 bits: two numbers and a score.
type entries []byte

const entrySize = 6

func (e entries) count() int { return len(e) / entrySize }

func (e entries) label(i int) uint16 { return order.Uint16(e[i*entrySize:]) }

func (e entries) at(i int) (first, second int, score float32) {
	entry := (*[entrySize]byte)(e[i*entrySize:])
	return int(order.Uint16(entry[:])), int(order.Uint16(entry[2:])), fraction(entry[4:])
}

func fraction(data []byte) float32 { return float32(order.Uint16(data)) / math.MaxUint16 }

// longestOutline is the length that a stored outline of 1 stands for, in sides of the photo.
const longestOutline = 64

// Where each field of a region starts. Those from atBox on have one byte a value.
const (
	atArea      = 0
	atCentre    = 2
	atPerimeter = 6
	atObject    = 8
	atCellStart = 10
	atCells     = 14
	atBox       = 22
	atFrame     = 26
	atShape     = 30
	atColour    = 34
	atTexture   = 37
	atOrigin    = 40
	regionSize  = 41
)

// A region is one of the record's, or after those, the box of a face.
type region [regionSize]byte

func (r *row) count() int           { return len(r.regions) / regionSize }
func (r *row) region(i int) *region { return (*region)(r.regions[i*regionSize:]) }

func (r *region) share(at int) float32 { return float32(r[at]) / math.MaxUint8 }
func (r *region) area() float32        { return fraction(r[atArea:]) }
func (r *region) perimeter() float32   { return fraction(r[atPerimeter:]) * longestOutline }
func (r *region) isFace() bool         { return r[atOrigin] == foundAsFace }
func (r *region) isThing() bool        { return r[atOrigin] == foundAsThing }
func (r *region) colour() photo.RGB    { return photo.RGB(r[atColour:]) }
func (r *region) box() photo.Box       { return r.sides(atBox) }
func (r *region) frame() [4]float32    { return r.sides(atFrame) }

// object is shared by the regions of one countable thing.
func (r *region) object() int { return int(order.Uint16(r[atObject:])) }

// cells has a bit for each cell of the 8×8 grid that the region reaches.
func (r *region) cells() uint64 { return order.Uint64(r[atCells:]) }

func (r *region) centre() [2]float32 {
	return [2]float32{fraction(r[atCentre:]), fraction(r[atCentre+2:])}
}

func (r *region) sides(at int) [4]float32 {
	return [4]float32{r.share(at), r.share(at + 1), r.share(at + 2), r.share(at + 3)}
}

func (r *region) shape() photo.Shape {
	return photo.Shape{Elongation: r.share(atShape), Orientation: r.share(atShape+1) * math.Pi, Compactness: r.share(atShape + 2), Fill: r.share(atShape + 3)}
}

func (r *region) texture() photo.Texture {
	return photo.Texture{Density: r.share(atTexture), Orientation: r.share(atTexture+1) * math.Pi, Coherence: r.share(atTexture + 2)}
}

// eachCell visits the cells that a region reaches, with the share of each that it fills.
func (r *row) eachCell(i int, visit func(cell int, share float32)) {
	region := r.region(i)
	shares := r.cells[order.Uint32(region[atCellStart:]):]
	for cells, k := region.cells(), 0; cells != 0; cells, k = cells&(cells-1), k+1 {
		visit(bits.TrailingZeros64(cells), float32(shares[k])/math.MaxUint8)
	}
}
