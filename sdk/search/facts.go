package search

import (
	"bytes"
	"math"
	"strings"
	"time"

	"golang.org/x/text/unicode/norm"

	"github.com/descry-project/descry/sdk/oquel"
)

// A fileEntry is a photo's day as yyyymmdd or 0, its latitude and longitude or NaN, its time of day
// as hhmmss, its aspect, and then as texts its id, its number of paths, the paths and the keywords.
type fileEntry []byte

const fileTexts = 20

func encodeFile(d Document) []byte {
	var day uint32
	if taken, err := time.Parse(time.DateOnly, d.Facts.Taken[:min(len(d.Facts.Taken), len(time.DateOnly))]); err == nil {
		day = uint32(taken.Year()*10000 + int(taken.Month())*100 + taken.Day())
	}
	data := order.AppendUint32(nil, day)
	for _, coordinate := range []*float64{d.Facts.Latitude, d.Facts.Longitude} {
		value := math.NaN()
		if coordinate != nil {
			value = *coordinate
		}
		data = order.AppendUint32(data, math.Float32bits(float32(value)))
	}
	var clock uint32
	if taken, err := time.Parse("2006-01-02T15:04:05", d.Facts.Taken); err == nil {
		clock = uint32(taken.Hour()*10000 + taken.Minute()*100 + taken.Second())
	}
	aspect := float32(max(d.Record.Width, 1)) / float32(max(d.Record.Height, 1))
	data = order.AppendUint32(order.AppendUint32(data, clock), math.Float32bits(aspect))
	data = appendNumbers(appendText(data, d.ID), uint64(len(d.Paths)))
	for _, texts := range [][]string{d.Paths, d.Facts.Keywords} {
		for _, text := range texts {
			data = appendText(data, text)
		}
	}
	return data
}

func (f fileEntry) day() float64 { return float64(order.Uint32(f)) }

func (f fileEntry) clock() uint32 { return order.Uint32(f[12:]) }

func (f fileEntry) aspect() float32 { return math.Float32frombits(order.Uint32(f[16:])) }

func (f fileEntry) position() (latitude, longitude float64) {
	return float64(math.Float32frombits(order.Uint32(f[4:]))), float64(math.Float32frombits(order.Uint32(f[8:])))
}

func (f fileEntry) id() []byte {
	rest := cursor(f[fileTexts:])
	return rest.text()
}

// any reports whether one of the paths, or else one of the keywords, passes a test.
func (f fileEntry) any(ofPaths bool, test func(text []byte) bool) bool {
	rest := cursor(f[fileTexts:])
	rest.text()
	for i, paths := uint64(0), rest.number(); len(rest) > 0; i++ {
		if text := rest.text(); (i < paths) == ofPaths && test(text) {
			return true
		}
	}
	return false
}

func (f fileEntry) paths() []string {
	paths := []string{}
	f.any(true, func(path []byte) bool {
		paths = append(paths, string(path))
		return false
	})
	return paths
}

// factTest returns the test for a fact about the file, or nil if the node is not one.
func factTest(n *oquel.Node) func(fileEntry) bool {
	switch n.Op {
	case oquel.Taken:
		return func(f fileEntry) bool { return f.day() >= n.Min && f.day() <= n.Max }
	case oquel.Month:
		return func(f fileEntry) bool { return int(f.day())/100%100 == int(n.Min) }
	case oquel.Geotagged:
		return func(f fileEntry) bool { return !math.IsNaN(f.kilometresFrom(0, 0)) }
	case oquel.Within:
		return func(f fileEntry) bool { return f.kilometresFrom(n.Values[0], n.Values[1]) <= n.Max }
	case oquel.Folder, oquel.Named, oquel.Tagged:
		return textTest(n.Op, n.Word)
	default:
		return nil
	}
}

// textTest ignores letter case, and how accents are encoded. Folders and keywords match by whole levels, and names by any part.
func textTest(op oquel.Op, wanted string) func(fileEntry) bool {
	separators := map[oquel.Op]string{oquel.Folder: `\`, oquel.Named: `\`, oquel.Tagged: "|"}[op]
	fold := func(text []byte) []byte {
		return bytes.ReplaceAll(norm.NFC.Bytes(bytes.ToLower(text)), []byte(separators), []byte("/"))
	}
	part := fold([]byte(wanted))
	if op != oquel.Named {
		part = []byte("/" + strings.Trim(string(part), "/") + "/")
	}
	return func(f fileEntry) bool {
		return f.any(op != oquel.Tagged, func(text []byte) bool {
			text = fold(text)
			if op == oquel.Named {
				return bytes.Contains(text[bytes.LastIndexByte(text, '/')+1:], part)
			}
			if op == oquel.Tagged {
				text = append(text, '/')
			}
			return bytes.HasPrefix(text, part[1:]) || bytes.Contains(text, part)
		})
	}
}

// kilometresFrom uses the haversine formula. It is NaN for a photo with no position.
func (f fileEntry) kilometresFrom(latitude, longitude float64) float64 {
	const earthDiameter, radians = 12742, math.Pi / 180
	ownLatitude, ownLongitude := f.position()
	north, east := math.Sin((ownLatitude-latitude)*radians/2), math.Sin((ownLongitude-longitude)*radians/2)
	return earthDiameter * math.Asin(min(math.Sqrt(north*north+east*east*math.Cos(latitude*radians)*math.Cos(ownLatitude*radians)), 1))
}
