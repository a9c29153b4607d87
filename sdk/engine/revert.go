package engine

import (
	"encoding/json"
	"errors"
	"hash/crc32"
	"maps"
	"reflect"
	"slices"

	"github.com/descry-project/descry/sdk/photo"
)

// A Reversal takes back one [Change], however many photos it touched. It is not meant to be stored.
type Reversal struct {
	Photos map[string]editsBefore `json:"photos"`
	Words  *wordsBefore           `json:"words,omitempty"`
}

// editsBefore holds a photo's earlier edits as the first Keep of the present ones, and then Rest.
type editsBefore struct {
	Present uint32       `json:"present"`
	Keep    int          `json:"keep"`
	Rest    []photo.Edit `json:"rest"`
}

type wordsBefore struct {
	Present uint32   `json:"present"`
	Words   ownWords `json:"words"`
}

// ownWords is the part of a vocabulary that edits cannot rebuild.
type ownWords struct {
	Macros []Macro      `json:"macros,omitempty"`
	Merges []LabelMerge `json:"merges,omitempty"`
	Taught []string     `json:"taught,omitempty"`
}

func (v Vocabulary) own() ownWords {
	return ownWords{v.Macros, v.Merges, slices.Sorted(maps.Keys(v.Lessons))}
}

func checksum(value any) uint32 {
	// Strings and lists of numbers always marshal.
	text, _ := json.Marshal(value)
	return crc32.ChecksumIEEE(text)
}

func reverseEdits(before, after []photo.Edit) editsBefore {
	keep := 0
	for keep < min(len(before), len(after)) && reflect.DeepEqual(before[keep], after[keep]) {
		keep++
	}
	return editsBefore{checksum(after), keep, before[keep:]}
}

func reverseWords(before, after Vocabulary) *wordsBefore {
	if present := checksum(after.own()); present != checksum(before.own()) {
		return &wordsBefore{present, before.own()}
	}
	return nil
}

var errChangedSince = errors.New("that can no longer be taken back: it has been edited since")

// Revert takes back a change, unless what it touched has changed again. Reverting its reply makes the change anew.
func (e *Engine) Revert(reversal Reversal) (Change, error) {
	return serve(e, func() (Change, error) {
		all := updates{}
		for id, before := range reversal.Photos {
			stored, err := e.store.Photo(id)
			if err := errors.Join(err, ValidateEdits(before.Rest)); err != nil {
				return Change{}, err
			}
			if checksum(orEmpty(stored.Edits)) != before.Present || before.Keep < 0 || before.Keep > len(stored.Edits) {
				return Change{}, errChangedSince
			}
			all[id] = func([]photo.Edit) []photo.Edit { return slices.Concat(stored.Edits[:before.Keep], before.Rest) }
		}
		if reversal.Words != nil {
			if err := e.store.UpdateVocabulary(reversal.Words.restore); err != nil {
				return Change{}, err
			}
		}
		return e.commit("", all)
	})
}

func (w *wordsBefore) restore(v *Vocabulary) error {
	if checksum(v.own()) != w.Present {
		return errChangedSince
	}
	v.Macros, v.Merges, v.Lessons = w.Words.Macros, w.Words.Merges, nil
	for _, concept := range w.Words.Taught {
		v.setLesson(concept, Lesson{})
	}
	return nil
}
