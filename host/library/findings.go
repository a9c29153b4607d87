package library

import (
	"database/sql"
	"encoding/json"

	"github.com/descry-project/descry/sdk/plugin/detect"
	"github.com/descry-project/descry/sdk/plugin/manifest"
)

// readFindings passes over a damaged finding, which costs only that plugin's labels.
func readFindings(q querier, id string) (findings detect.Findings, err error) {
	var (
		name, stamp string
		text        []byte
	)
	findings = detect.Findings{}
	err = each(q, "SELECT plugin, stamp, detection FROM findings WHERE photo = ?", []any{id}, []any{&name, &stamp, &text}, func() {
		finding := detect.Finding{Stamp: stamp}
		if json.Unmarshal(text, &finding.Detection) == nil {
			findings[name] = finding
		}
	})
	return findings, err
}

// writeFindings writes nothing if the photo's record is no longer the one that the detectors saw.
func writeFindings(tx *sql.Tx, id string, record []byte, findings detect.Findings) error {
	for name, finding := range findings {
		if err := execJSON(tx, `REPLACE INTO findings (detection, plugin, stamp, photo)
			SELECT ?, ?, ?, photo FROM analyses WHERE photo = ? AND record = ?`, finding.Detection, name, finding.Stamp, id, record); err != nil {
			return err
		}
	}
	return nil
}

// A Sighting is what detectors found in one record of a photo.
type Sighting struct {
	Photo    string
	Record   []byte
	Findings detect.Findings
}

// AddFindings stores sightings, all or none.
func (l *Library) AddFindings(sightings []Sighting) error {
	return l.write(func(tx *sql.Tx) error {
		for _, s := range sightings {
			if err := writeFindings(tx, s.Photo, s.Record, s.Findings); err != nil {
				return err
			}
			if err := touch(tx, s.Photo); err != nil {
				return err
			}
		}
		return nil
	})
}

// Undetected returns the ids of the photos that some detector has yet to see.
func (l *Library) Undetected(set manifest.Set) (map[string]bool, error) {
	var id string
	ids := map[string]bool{}
	for _, p := range set.Detectors() {
		if err := each(l.db, `SELECT photo FROM files f WHERE NOT EXISTS
			(SELECT 1 FROM findings WHERE photo = f.photo AND plugin = ? AND stamp = ?)`,
			[]any{p.Name, set.Stamp(p)}, []any{&id}, func() { ids[id] = true }); err != nil {
			return nil, err
		}
	}
	return ids, nil
}

// DropFindings erases all that a plugin found.
func (l *Library) DropFindings(plugin string) error {
	return l.write(func(tx *sql.Tx) error {
		_, err := tx.Exec("REPLACE INTO changes (photo) SELECT photo FROM findings WHERE plugin = ?", plugin)
		if err == nil {
			_, err = tx.Exec("DELETE FROM findings WHERE plugin = ?", plugin)
		}
		return err
	})
}
