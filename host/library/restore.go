package library

import (
	"database/sql"
	"errors"
	"fmt"

	"github.com/descry-project/descry/sdk/engine"
)

// unseenSize marks a path that came from a backup. Indexing replaces it with the file that holds the photo here.
const unseenSize = -1

// Kept returns the ids of the photos that have a file or an edit.
func (l *Library) Kept() ([]string, error) {
	return column(l.db, "SELECT photo FROM files UNION SELECT photo FROM edits ORDER BY 1")
}

// Restore stores photos of a backup, all or none.
func (l *Library) Restore(photos []engine.RestoredPhoto) error {
	return l.write(func(tx *sql.Tx) error {
		for _, p := range photos {
			if err := restore(tx, p); err != nil {
				return err
			}
		}
		return nil
	})
}

func restore(tx *sql.Tx, p engine.RestoredPhoto) error {
	if p.Record != nil {
		analysis := Analysis{Maker{p.Recogniser, p.Model}, p.Facts, p.Record, append([]byte{}, p.Thumbnail...), p.Findings}
		if err := analysis.store(tx, p.ID); err != nil {
			return err
		}
	}
	if len(p.Edits) > 0 {
		if err := execJSON(tx, "REPLACE INTO edits (edits, photo) VALUES (?, ?)", p.Edits, p.ID); err != nil {
			return err
		}
	}
	for _, path := range p.Paths {
		var holder string
		err := tx.QueryRow("SELECT photo FROM files WHERE path = ?", path).Scan(&holder)
		if err != nil && !errors.Is(err, sql.ErrNoRows) {
			return err
		}
		if holder != "" && holder != p.ID {
			// A browser knows two cameras' IMG_1.jpg by the same path.
			path = fmt.Sprintf("%s (%.8s)", path, p.ID)
		}
		if _, err := tx.Exec("INSERT OR IGNORE INTO files VALUES (?, ?, ?, 0, 0)", path, p.ID, unseenSize); err != nil {
			return err
		}
	}
	return errors.Join(restoreText(tx, p.ID, p.Text), touch(tx, p.ID))
}
