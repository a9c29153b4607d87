// Package library keeps photos' records, files and edits in SQLite. Several
// processes may read and write one library at once.
package library

import (
	"database/sql"
	_ "embed"
	"errors"
	"fmt"
	"io/fs"
	"net/url"
	"os"
	"path/filepath"
	"strings"

	"github.com/ncruces/go-sqlite3"
	"github.com/ncruces/go-sqlite3/driver"
)

const (
	// applicationID spells DSCR.
	applicationID = 0x44534352
	formatVersion = 1
	fileName      = "library.sqlite"
)

//go:embed schema.sql
var schema string

// A Library is an open library file. It implements [engine.Store].
type Library struct {
	db   *sql.DB
	path string
}

// locate gives the library's file for a path that names it, its folder, or nothing.
func locate(path string) (string, error) {
	if path == "" {
		home, err := os.UserConfigDir()
		if err != nil {
			return "", fmt.Errorf("%w: name a library with --library", err)
		}
		return filepath.Join(home, "descry", fileName), nil
	}
	if info, err := os.Stat(path); err == nil && info.IsDir() {
		path = filepath.Join(path, fileName)
	}
	return filepath.Abs(path)
}

// ErrMissing means that a library has yet to be made.
var ErrMissing = errors.New("there is no library")

// Open opens a library that exists. The path names its file or folder, and is empty for the user's own.
func Open(path string) (*Library, error) {
	path, err := locate(path)
	if err != nil {
		return nil, err
	}
	if _, err := os.Stat(path); errors.Is(err, fs.ErrNotExist) {
		return nil, fmt.Errorf("%w at %s: make one with `descry index PHOTOS`", ErrMissing, path)
	}
	return open(path)
}

// Create is like [Open], but makes the library where there is none.
func Create(path string) (*Library, error) {
	path, err := locate(path)
	if err != nil {
		return nil, err
	}
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		return nil, err
	}
	// A library holds thumbnails and positions, so it is private to its owner.
	if file, err := os.OpenFile(path, os.O_CREATE|os.O_EXCL, 0o600); err == nil {
		_ = file.Close()
	}
	return open(path)
}

func open(path string) (*Library, error) {
	options := url.Values{
		"_txlock": {"immediate"},
		"_pragma": {"busy_timeout(60000)", "synchronous(full)", "foreign_keys(on)", "cache_size(-32000)"},
		"modeof":  {path},
	}
	// SQLite reads + as itself, and not as a space.
	address := url.URL{Scheme: "file", Path: "/" + strings.TrimPrefix(filepath.ToSlash(path), "/"), RawQuery: strings.ReplaceAll(options.Encode(), "+", "%20")}
	db, err := driver.Open(address.String())
	if err != nil {
		return nil, err
	}
	l := &Library{db, path}
	if err := l.prepare(); err != nil {
		_ = db.Close()
		if errors.Is(err, sqlite3.NOTADB) {
			err = errForeign
		}
		return nil, fmt.Errorf("cannot open %s: %w", path, err)
	}
	return l, nil
}

var errForeign = errors.New("it is not a Descry library")

// prepare writes only to a file that is empty.
func (l *Library) prepare() error {
	if empty, err := checkFormat(l.db); err != nil || !empty {
		return err
	}
	if _, err := l.db.Exec("PRAGMA journal_mode = wal"); err != nil {
		return err
	}
	return l.write(func(tx *sql.Tx) error {
		// Another process may have got here first.
		if empty, err := checkFormat(tx); err != nil || !empty {
			return err
		}
		if err := os.Remove(l.indexPath()); err != nil && !errors.Is(err, fs.ErrNotExist) {
			return err
		}
		_, err := tx.Exec(fmt.Sprintf("%s; PRAGMA application_id = %d; PRAGMA user_version = %d", schema, applicationID, formatVersion))
		return err
	})
}

// A querier is the database, or a transaction in it.
type querier interface {
	Query(query string, args ...any) (*sql.Rows, error)
	QueryRow(query string, args ...any) *sql.Row
}

func checkFormat(q querier) (empty bool, err error) {
	var application, version, tables int
	err = q.QueryRow(`SELECT application_id, user_version, (SELECT count(*) FROM sqlite_schema)
		FROM pragma_application_id, pragma_user_version`).Scan(&application, &version, &tables)
	switch {
	case err != nil:
		return false, err
	case application == 0 && tables == 0:
		return true, nil
	case application != applicationID:
		return false, errForeign
	case version > formatVersion:
		return false, fmt.Errorf("its format is version %d and this Descry reads up to %d: upgrade Descry", version, formatVersion)
	}
	return false, nil
}

// Path is the library's file. The files kept beside it have names that start with this.
func (l *Library) Path() string { return l.path }

// Close releases the library.
func (l *Library) Close() error { return l.db.Close() }

func (l *Library) write(change func(*sql.Tx) error) error {
	tx, err := l.db.Begin()
	if err == nil {
		if err = change(tx); err == nil {
			err = tx.Commit()
		} else {
			_ = tx.Rollback()
		}
	}
	if _, ok := errors.AsType[*sqlite3.Error](err); ok {
		return fmt.Errorf("cannot write to %s: %w", l.path, err)
	}
	return err
}

// each calls visit after scanning every row into the targets.
func each(q querier, query string, args, targets []any, visit func()) error {
	rows, err := q.Query(query, args...)
	if err != nil {
		return err
	}
	defer rows.Close()
	for rows.Next() {
		if err := rows.Scan(targets...); err != nil {
			return err
		}
		visit()
	}
	return rows.Err()
}

func column(q querier, query string, args ...any) (values []string, err error) {
	var value string
	err = each(q, query, args, []any{&value}, func() { values = append(values, value) })
	return values, err
}

// touch notes that a photo has changed.
func touch(tx *sql.Tx, id string) error {
	_, err := tx.Exec("REPLACE INTO changes (photo) VALUES (?)", id)
	return err
}
