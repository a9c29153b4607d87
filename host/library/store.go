package library

import (
	"database/sql"
	"encoding/json"
	"errors"
	"fmt"

	"github.com/descry-project/descry/sdk/engine"
	"github.com/descry-project/descry/sdk/photo"
)

// Photo implements [engine.Store].
func (l *Library) Photo(id string) (engine.Photo, error) {
	p := engine.Photo{ID: id}
	var facts []byte
	err := l.db.QueryRow("SELECT facts, record FROM analyses WHERE photo = ?", id).Scan(&facts, &p.Record)
	if errors.Is(err, sql.ErrNoRows) {
		return p, engine.ErrNoPhoto
	} else if err != nil {
		return p, err
	}
	if p.Paths, err = l.Paths(id); err != nil {
		return p, err
	}
	if p.Findings, err = readFindings(l.db, id); err != nil {
		return p, err
	}
	if p.Text, err = readText(l.db, id); err != nil {
		return p, err
	}
	if p.Edits, err = readEdits(l.db, id); err != nil {
		return p, err
	}
	return p, json.Unmarshal(facts, &p.Facts)
}

// Page implements [engine.Store].
func (l *Library) Page(offset, limit int) (ids []string, total int, err error) {
	if err := l.db.QueryRow("SELECT count(DISTINCT photo) FROM files").Scan(&total); err != nil {
		return nil, 0, err
	}
	ids, err = column(l.db, `SELECT photo FROM files f WHERE path = (SELECT min(path) FROM files WHERE photo = f.photo)
		ORDER BY path LIMIT ? OFFSET ?`, limit, offset)
	return ids, total, err
}

// Edited implements [engine.Store].
func (l *Library) Edited() ([]string, error) {
	return column(l.db, "SELECT photo FROM edits ORDER BY photo")
}

// Changes implements [engine.Store].
func (l *Library) Changes(since int64) (ids []string, revision int64, err error) {
	if err := l.db.QueryRow("SELECT coalesce(max(revision), 0) FROM changes").Scan(&revision); err != nil {
		return nil, 0, err
	}
	ids, err = column(l.db, "SELECT photo FROM changes WHERE revision > ? ORDER BY revision", since)
	return ids, revision, err
}

// UpdateEdits implements [engine.Store].
func (l *Library) UpdateEdits(id string, update func([]photo.Edit) []photo.Edit) error {
	return l.write(func(tx *sql.Tx) error {
		edits, err := readEdits(tx, id)
		if err != nil {
			return err
		}
		if edits = update(edits); len(edits) == 0 {
			_, err = tx.Exec("DELETE FROM edits WHERE photo = ?", id)
		} else {
			err = execJSON(tx, "REPLACE INTO edits (edits, photo) VALUES (?, ?)", edits, id)
		}
		return errors.Join(err, touch(tx, id))
	})
}

func readEdits(q querier, id string) (edits []photo.Edit, err error) {
	var text []byte
	if err := q.QueryRow("SELECT coalesce((SELECT edits FROM edits WHERE photo = ?), '[]')", id).Scan(&text); err != nil {
		return nil, err
	}
	if err = json.Unmarshal(text, &edits); err == nil {
		err = engine.ValidateEdits(edits)
	}
	if err != nil {
		return nil, fmt.Errorf("photo %s: %w: %w", id, photo.ErrDamaged, err)
	}
	return edits, nil
}

// Vocabulary implements [engine.Store].
func (l *Library) Vocabulary() (engine.Vocabulary, error) { return readVocabulary(l.db) }

// UpdateVocabulary implements [engine.Store].
func (l *Library) UpdateVocabulary(update func(*engine.Vocabulary) error) error {
	return l.write(func(tx *sql.Tx) error {
		vocabulary, err := readVocabulary(tx)
		if err != nil {
			return err
		}
		if err := update(&vocabulary); err != nil {
			return err
		}
		return execJSON(tx, "UPDATE vocabulary SET vocabulary = ?", vocabulary)
	})
}

func readVocabulary(q querier) (vocabulary engine.Vocabulary, err error) {
	var text []byte
	if err := q.QueryRow("SELECT vocabulary FROM vocabulary").Scan(&text); err != nil {
		return vocabulary, err
	}
	if err := json.Unmarshal(text, &vocabulary); err != nil {
		return vocabulary, fmt.Errorf("the library's words are damaged: %w", err)
	}
	return vocabulary, vocabulary.Validate()
}

// execJSON runs a statement whose first parameter is a value as JSON.
func execJSON(tx *sql.Tx, statement string, value any, rest ...any) error {
	text, err := json.Marshal(value)
	if err == nil {
		_, err = tx.Exec(statement, append([]any{string(text)}, rest...)...)
	}
	return err
}
