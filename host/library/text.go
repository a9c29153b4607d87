package library

import (
	"database/sql"
	"encoding/json"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/descry-project/descry/sdk/pagetext"
	"github.com/descry-project/descry/sdk/photo"
)

// A TextFile is a page or sidecar, with what it says of the file at each path.
type TextFile struct {
	Path string
	// Stamp changes when it must be read again. It is empty for a file that is gone.
	Stamp string
	Said  map[string][]pagetext.Passage
}

// TextFiles returns the stamps of the pages and sidecars at or under a path, and of those that speak of a file there.
func (l *Library) TextFiles(root string) (map[string]string, error) {
	var path, stamp string
	stamps, folder := map[string]string{}, strings.TrimSuffix(root, string(filepath.Separator))
	err := each(l.db, `SELECT path, stamp FROM text_files WHERE path = ?1 OR path > ?2 AND path < ?3
		OR path IN (SELECT source FROM texts WHERE path = ?1)`,
		[]any{root, folder + string(filepath.Separator), folder + string(filepath.Separator+1)},
		[]any{&path, &stamp}, func() { stamps[path] = stamp })
	return stamps, err
}

// ApplyText replaces all that some files said, or none of it.
func (l *Library) ApplyText(files []TextFile) error {
	return l.write(func(tx *sql.Tx) error {
		for _, file := range files {
			if err := file.apply(tx); err != nil {
				return err
			}
		}
		return nil
	})
}

func (f TextFile) apply(tx *sql.Tx) error {
	const described = "SELECT photo FROM texts JOIN files USING (path) WHERE source = ?"
	before, err := column(tx, described, f.Path)
	if err == nil {
		_, err = tx.Exec("DELETE FROM text_files WHERE path = ?", f.Path)
	}
	if err == nil && f.Stamp != "" {
		_, err = tx.Exec("INSERT INTO text_files VALUES (?, ?)", f.Path, f.Stamp)
	}
	for path, passages := range f.Said {
		if err == nil {
			err = execJSON(tx, "INSERT INTO texts (passages, path, source) VALUES (?, ?, ?)", passages, path, f.Path)
		}
	}
	after, listErr := column(tx, described, f.Path)
	err = errors.Join(err, listErr)
	for _, id := range slices.Concat(before, after) {
		if err == nil {
			err = touch(tx, id)
		}
	}
	return err
}

func readText(q querier, id string) (passages []pagetext.Passage, err error) {
	lists, err := column(q, "SELECT passages FROM files JOIN texts USING (path) WHERE photo = ? ORDER BY source, path", id)
	for _, list := range lists {
		var read []pagetext.Passage
		if err := json.Unmarshal([]byte(list), &read); err != nil {
			return nil, fmt.Errorf("photo %s: %w: %w", id, photo.ErrDamaged, err)
		}
		passages = append(passages, slices.DeleteFunc(read, func(p pagetext.Passage) bool { return slices.Contains(passages, p) })...)
	}
	return passages[:min(len(passages), pagetext.MaxPassages)], err
}

// restoreText keeps what the library has from the same page or sidecar.
func restoreText(tx *sql.Tx, id string, passages []pagetext.Passage) error {
	bySource := map[string][]pagetext.Passage{}
	for _, p := range passages {
		bySource[p.From] = append(bySource[p.From], p)
	}
	for source, said := range bySource {
		if _, err := tx.Exec("INSERT OR IGNORE INTO text_files VALUES (?, 'restored')", source); err != nil {
			return err
		}
		if err := execJSON(tx, "INSERT OR IGNORE INTO texts (passages, path, source) SELECT ?, path, ? FROM files WHERE photo = ?", said, source, id); err != nil {
			return err
		}
	}
	return nil
}
