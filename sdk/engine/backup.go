package engine

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strings"

	"github.com/descry-project/descry/sdk/photo"
)

const (
	backupFormat  = "descry-backup"
	backupVersion = 1
)

// ErrNotBackup is the answer for any other kind of file.
var ErrNotBackup = errors.New("it is not a Descry backup")

// A BackupHeader is the first line of a backup, which is gzipped JSON Lines. A [BackupPhoto] is each later one.
type BackupHeader struct {
	Format  string `json:"format"`
	Version int    `json:"version"`
	// Vocabulary is raw, so that the version can be checked whatever a later one holds here.
	Vocabulary json.RawMessage `json:"vocabulary"`
}

// A BackupPhoto is a photo with its thumbnail.
type BackupPhoto struct {
	Photo
	Thumbnail []byte `json:"thumbnail"`
}

// BackupHeader begins a backup of the library.
func (e *Engine) BackupHeader() (BackupHeader, error) {
	vocabulary, err := e.store.Vocabulary()
	if err != nil {
		return BackupHeader{}, err
	}
	text, err := json.Marshal(vocabulary)
	return BackupHeader{backupFormat, backupVersion, text}, err
}

// RestoreHeader checks a backup's first line, and adds its words to the library's. Where both have a word, the library's stays.
func (e *Engine) RestoreHeader(line []byte) error {
	var header BackupHeader
	if json.Unmarshal(line, &header) != nil || header.Format != backupFormat {
		return ErrNotBackup
	}
	if header.Version > backupVersion {
		return fmt.Errorf("its format is version %d and this Descry reads up to %d: upgrade Descry", header.Version, backupVersion)
	}
	var theirs Vocabulary
	if err := json.Unmarshal(header.Vocabulary, &theirs); err != nil {
		return fmt.Errorf("its words are damaged: %w", err)
	}
	if err := theirs.Validate(); err != nil {
		return err
	}
	return e.store.UpdateVocabulary(func(ours *Vocabulary) error { return ours.absorb(theirs) })
}

// absorb works on the JSON form, so that it covers every part of a vocabulary.
func (v *Vocabulary) absorb(other Vocabulary) error {
	var ours, theirs map[string]any
	if err := errors.Join(convert(v, &ours), convert(other, &theirs)); err != nil {
		return err
	}
	for part, value := range theirs {
		ours[part] = union(ours[part], value)
	}
	*v = Vocabulary{}
	if err := convert(ours, v); err != nil {
		return err
	}
	v.Version = vocabularyVersion
	return v.Validate()
}

func convert(from, to any) error {
	text, err := json.Marshal(from)
	if err != nil {
		return err
	}
	return json.Unmarshal(text, to)
}

// union adds the entries of a map or list that ours lacks. An entry of a list is known by its word or name, if it has one.
func union(ours, theirs any) any {
	identity := func(entry any) any {
		fields, _ := entry.(map[string]any)
		if name := cmp.Or(fields["word"], fields["name"]); name != nil {
			return name
		}
		return entry
	}
	switch ours := ours.(type) {
	case map[string]any:
		entries, _ := theirs.(map[string]any)
		for key, entry := range entries {
			if _, held := ours[key]; !held {
				ours[key] = entry
			}
		}
		return ours
	case []any:
		entries, _ := theirs.([]any)
		return appendMissing(ours, entries, identity)
	case nil:
		return theirs
	}
	return ours
}

func appendMissing[Entry any](ours, theirs []Entry, identity func(Entry) any) []Entry {
	all := slices.Clone(ours)
	for _, entry := range theirs {
		if !slices.ContainsFunc(ours, func(own Entry) bool { return reflect.DeepEqual(identity(own), identity(entry)) }) {
			all = append(all, entry)
		}
	}
	return all
}

// A RestoredPhoto is what a library should store for one line of a backup.
type RestoredPhoto struct {
	// BackupPhoto has the edits of both sides. It has no record or thumbnail where the library's own stand.
	BackupPhoto
	Recogniser photo.Recogniser `json:"recogniser"`
	Model      string           `json:"model"`
}

// RestorePhoto checks a line of a backup, and merges it with what the library has of that photo. It stores nothing.
// The library's own paths stay, and so does its record unless only the backup's is deep. Its own edits come last, and so win.
func (e *Engine) RestorePhoto(line []byte) (restored RestoredPhoto, err error) {
	if err := json.Unmarshal(line, &restored.BackupPhoto); err != nil {
		return restored, fmt.Errorf("a photo is damaged: %w", err)
	}
	theirs, record := &restored.BackupPhoto, new(photo.Record)
	if len(theirs.ID) != 64 || strings.Trim(theirs.ID, "0123456789abcdef") != "" || slices.Contains(theirs.Paths, "") {
		return restored, errors.New("a photo has no valid id or path")
	}
	if err := errors.Join(record.UnmarshalBinary(theirs.Record), ValidateEdits(theirs.Edits)); err != nil {
		return restored, fmt.Errorf("%s: %w", theirs.name(), err)
	}
	restored.Recogniser, restored.Model = record.Recogniser, record.Model
	ours, err := e.store.Photo(theirs.ID)
	if err != nil && !errors.Is(err, ErrNoPhoto) && !unreadable(err) {
		return restored, err
	}
	if len(ours.Paths) > 0 {
		theirs.Paths = ours.Paths
	}
	if len(ours.Text) > 0 {
		theirs.Text = ours.Text
	}
	added := appendMissing(ours.Edits, theirs.Edits, func(edit photo.Edit) any { return edit })[len(ours.Edits):]
	theirs.Paths, theirs.Edits = orEmpty(theirs.Paths), orEmpty(slices.Concat(added, ours.Edits))
	if own := new(photo.Record); own.UnmarshalBinary(ours.Record) == nil && (own.Recogniser == photo.Deep || record.Recogniser != photo.Deep) {
		theirs.Record, theirs.Thumbnail, theirs.Facts, theirs.Findings = nil, nil, ours.Facts, ours.Findings
		restored.Recogniser, restored.Model = own.Recogniser, own.Model
	}
	return restored, nil
}

func (e *Engine) restoreHeader(line json.RawMessage) (struct{}, error) {
	return struct{}{}, e.RestoreHeader(line)
}

func (e *Engine) restorePhoto(line json.RawMessage) (RestoredPhoto, error) {
	return e.RestorePhoto(line)
}
