package engine

import (
	"errors"
	"fmt"

	"github.com/descry-project/descry/sdk/pagetext"
	"github.com/descry-project/descry/sdk/photo"
	"github.com/descry-project/descry/sdk/plugin/detect"
)

// A Photo is all that is stored of one photo.
type Photo struct {
	// ID is the SHA-256 of the file, in lower-case hex.
	ID string `json:"id"`
	// Paths are the files with this content. With none, the photo is kept for its edits but never found.
	Paths []string `json:"paths"`
	// Record is an encoded [photo.Record], as the recogniser made it.
	Record []byte       `json:"record"`
	Facts  photo.Facts  `json:"facts"`
	Edits  []photo.Edit `json:"edits"`
	// Findings are what plugins' detectors made of this record.
	Findings detect.Findings `json:"findings,omitempty"`
	// Text is what pages and sidecars say of it.
	Text []pagetext.Passage `json:"text,omitempty"`

	// mentions are what its text did to the record that was loaded with it.
	mentions []photo.Mention
}

func (p Photo) name() string {
	if len(p.Paths) > 0 {
		return p.Paths[0]
	}
	return p.ID
}

// ErrNoPhoto is a store's answer for an id that it does not hold.
var ErrNoPhoto = errors.New("no such photo in the library")

// A Store holds a library. Each update is atomic, and is kept before it returns.
type Store interface {
	// Photo returns one photo, or [ErrNoPhoto].
	Photo(id string) (Photo, error)
	// Page returns some ids of the photos that have a path, in path order, and how many there are in all.
	Page(offset, limit int) (ids []string, total int, err error)
	// Edited returns the ids of the photos that have edits, in order.
	Edited() ([]string, error)
	// Changes returns the photos added, changed or removed after a revision, and the present revision.
	Changes(since int64) (ids []string, revision int64, err error)
	UpdateEdits(id string, update func([]photo.Edit) []photo.Edit) error
	Vocabulary() (Vocabulary, error)
	UpdateVocabulary(update func(*Vocabulary) error) error
}

// ValidateEdits checks edits read from storage.
func ValidateEdits(edits []photo.Edit) error {
	for i, edit := range edits {
		if err := edit.Validate(); err != nil {
			return fmt.Errorf("edit %d: %w", i+1, err)
		}
	}
	return nil
}
