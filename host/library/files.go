package library

import (
	"crypto/sha256"
	"database/sql"
	"encoding/hex"
	"errors"
	"path/filepath"
	"strings"

	"github.com/descry-project/descry/host/walk"
	"github.com/descry-project/descry/sdk/photo"
	"github.com/descry-project/descry/sdk/plugin/detect"
)

// ID returns the id of the photo in a file.
func ID(content []byte) string {
	sum := sha256.Sum256(content)
	return hex.EncodeToString(sum[:])
}

// A Maker says what made a record. It is zero for a photo that has none.
type Maker struct {
	Recogniser photo.Recogniser
	Model      string
}

// A Known is a file as it was when it was last indexed.
type Known struct {
	walk.Stamp
	Maker
	Photo string
}

// Files returns the files at or under an absolute path, by path.
func (l *Library) Files(root string) (map[string]Known, error) {
	var (
		path  string
		known Known
	)
	files, folder := map[string]Known{}, strings.TrimSuffix(root, string(filepath.Separator))
	err := each(l.db, `SELECT path, size, modified, device, photo, recogniser, model FROM files JOIN photos ON id = photo
		WHERE path = ? OR path > ? AND path < ?`,
		[]any{root, folder + string(filepath.Separator), folder + string(filepath.Separator+1)},
		[]any{&path, &known.Size, &known.Modified, &known.Device, &known.Photo, &known.Recogniser, &known.Model},
		func() { files[path] = known })
	return files, err
}

// Paths returns the files that hold a photo, in order.
func (l *Library) Paths(id string) ([]string, error) {
	return column(l.db, "SELECT path FROM files WHERE photo = ? ORDER BY path", id)
}

// Maker returns what made a photo's record. A record that cannot be read counts as none.
func (l *Library) Maker(id string) (Maker, error) {
	var (
		encoded []byte
		record  photo.Record
	)
	err := l.db.QueryRow("SELECT record FROM analyses WHERE photo = ?", id).Scan(&encoded)
	if err != nil && !errors.Is(err, sql.ErrNoRows) {
		return Maker{}, err
	}
	// A failure leaves the record zero.
	_ = record.UnmarshalBinary(encoded)
	return Maker{record.Recogniser, record.Model}, nil
}

// An Analysis is what indexing derives from a photo's content.
type Analysis struct {
	Maker
	Facts             photo.Facts
	Record, Thumbnail []byte
	Findings          detect.Findings
}

// An Update says what a file now holds.
type Update struct {
	walk.File
	// Photo is empty for a file that is gone, or is no longer a photo.
	Photo string
	// Analysis is nil where the library's record of the photo stands.
	Analysis *Analysis
}

// Apply stores updates, all or none. A photo that loses its last file keeps its record and edits.
func (l *Library) Apply(updates []Update) error {
	return l.write(func(tx *sql.Tx) error {
		for _, update := range updates {
			if err := update.apply(tx); err != nil {
				return err
			}
		}
		return nil
	})
}

func (u Update) apply(tx *sql.Tx) error {
	former, err := unlink(tx, u.Path)
	if err != nil || u.Photo == "" {
		return err
	}
	if u.Analysis != nil {
		if err := u.Analysis.store(tx, u.Photo); err != nil {
			return err
		}
	}
	// A new rating or keyword makes a new file of the same pixels, which the edits still fit.
	if _, err := tx.Exec(`INSERT OR IGNORE INTO edits SELECT ?2, edits FROM edits WHERE photo = ?1
		AND (SELECT thumbnail FROM analyses WHERE photo = ?1) = (SELECT thumbnail FROM analyses WHERE photo = ?2)`, former, u.Photo); err != nil {
		return err
	}
	if _, err := tx.Exec("DELETE FROM files WHERE photo = ? AND size = ?", u.Photo, unseenSize); err != nil {
		return err
	}
	if _, err := tx.Exec("INSERT INTO files VALUES (?, ?, ?, ?, ?)", u.Path, u.Photo, u.Size, u.Modified, u.Device); err != nil {
		return err
	}
	return touch(tx, u.Photo)
}

func (a *Analysis) store(tx *sql.Tx, id string) error {
	if _, err := tx.Exec(`INSERT INTO photos VALUES (?1, ?2, ?3) ON CONFLICT DO UPDATE SET recogniser = ?2, model = ?3`,
		id, string(a.Recogniser), a.Model); err != nil {
		return err
	}
	if err := execJSON(tx, "REPLACE INTO analyses (facts, photo, record, thumbnail) VALUES (?, ?, ?, ?)", a.Facts, id, a.Record, a.Thumbnail); err != nil {
		return err
	}
	return writeFindings(tx, id, a.Record, a.Findings)
}

// Remove takes files out of the library, and returns how many it held.
func (l *Library) Remove(paths []string) (removed int, err error) {
	err = l.write(func(tx *sql.Tx) error {
		for _, path := range paths {
			if former, err := unlink(tx, path); err != nil {
				return err
			} else if former != "" {
				removed++
			}
		}
		return nil
	})
	return removed, err
}

// unlink returns the photo that the path held, if any.
func unlink(tx *sql.Tx, path string) (former string, err error) {
	ids, err := column(tx, "DELETE FROM files WHERE path = ? RETURNING photo", path)
	if err != nil || len(ids) == 0 {
		return "", err
	}
	return ids[0], touch(tx, ids[0])
}

// Invalidate marks records as stale, so that their photos are analysed again.
func (l *Library) Invalidate(ids []string) error {
	for _, id := range ids {
		if _, err := l.db.Exec("UPDATE photos SET recogniser = '', model = '' WHERE id = ?", id); err != nil {
			return err
		}
	}
	return nil
}

// Prune deletes the records and thumbnails of photos that have neither a file nor an edit.
func (l *Library) Prune() error {
	return l.write(func(tx *sql.Tx) error {
		_, err := tx.Exec("DELETE FROM photos WHERE id NOT IN (SELECT photo FROM files UNION SELECT photo FROM edits)")
		return err
	})
}
