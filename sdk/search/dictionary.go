package search

import (
	"errors"
	"math"
)

// A dictionary numbers the labels that rows mention.
type dictionary struct {
	names   []string
	numbers map[string]uint16
	uses    []use
}

// use counts the times that a label names a region or a photo, by a model and by a person or their text.
type use struct{ scored, confirmed int32 }

// noLabel is the number of a label that no row has.
const noLabel = math.MaxUint16

var errTooManyLabels = errors.New("the library has 65,535 different labels already")

func (d *dictionary) intern(name string) (uint16, error) {
	if number, known := d.numbers[name]; known {
		return number, nil
	}
	if len(d.names) == noLabel {
		return 0, errTooManyLabels
	}
	d.numbers[name] = uint16(len(d.names))
	d.names, d.uses = append(d.names, name), append(d.uses, use{})
	return d.numbers[name], nil
}

func (d *dictionary) number(name string) uint16 {
	if number, known := d.numbers[name]; known {
		return number
	}
	return noLabel
}

// ofWholePhoto is the place of the photo's own labels in [row.naming].
const ofWholePhoto = 3

func (d *dictionary) tally(r *row, change int32) {
	for k, list := range r.naming() {
		for i := range list.count() {
			switch label, source, score := list.at(i); {
			case score == 1 || k == ofWholePhoto && isTold(source):
				d.uses[label].confirmed += change
			case score > 0:
				d.uses[label].scored += change
			}
		}
	}
}
