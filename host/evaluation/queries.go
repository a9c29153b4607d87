// Package evaluation measures search against a file of queries and their right answers.
package evaluation

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"strings"

	"github.com/descry-project/descry/sdk/search"
)

// MaxFileSize is the most bytes that a file of queries may have.
const MaxFileSize = 64 << 20

// A Query is one line of the file. Photos are given by name: see [Names].
type Query struct {
	// Kind groups queries in the summary and the plot.
	Kind   string        `json:"kind"`
	Text   string        `json:"query"`
	Like   []string      `json:"like"`
	Unlike []string      `json:"unlike"`
	Sketch []search.Area `json:"sketch"`

	// Relevant is empty where nothing should be found.
	Relevant []string `json:"relevant"`
	// Unsure photos count neither way. Decoys hold the same things in the wrong place or size.
	Unsure []string `json:"unsure"`
	Decoys []string `json:"decoys"`

	Line int `json:"-"`
}

// ReadQueries reads JSON Lines. It refuses unknown fields, so that a misspelt one cannot skew a figure.
func ReadQueries(file []byte) ([]Query, error) {
	if len(file) > MaxFileSize {
		return nil, fmt.Errorf("the file is over the limit of %d MB", MaxFileSize>>20)
	}
	file = bytes.TrimPrefix(file, []byte("\ufeff"))
	decoder := json.NewDecoder(bytes.NewReader(file))
	decoder.DisallowUnknownFields()
	var queries []Query
	line, counted := 1, 0
	for {
		rest := bytes.TrimLeft(file[decoder.InputOffset():], " \t\r\n")
		if len(rest) == 0 {
			break
		}
		line, counted = line+bytes.Count(file[counted:len(file)-len(rest)], []byte("\n")), len(file)-len(rest)
		q := Query{Line: line}
		if err := decoder.Decode(&q); err != nil {
			return nil, fmt.Errorf(`line %d: %w; each line is UTF-8 JSON, such as {"query": "dog", "relevant": ["rex.jpg"]}`, line, err)
		}
		if q.Relevant == nil {
			return nil, fmt.Errorf(`line %d has no list of "relevant" photos`, line)
		}
		queries = append(queries, q)
	}
	if len(queries) == 0 {
		return nil, errors.New("the file holds no queries")
	}
	return queries, nil
}

// Title is the query's text, with its examples and its sketch.
func (q Query) Title() string {
	parts := []string{q.Text}
	for _, name := range q.Like {
		parts = append(parts, "--like "+name)
	}
	for _, name := range q.Unlike {
		parts = append(parts, "--unlike "+name)
	}
	for _, area := range q.Sketch {
		parts = append(parts, fmt.Sprintf("--sketch %s=%g,%g,%g,%g", area.Concept, area.Box[0], area.Box[1], area.Box[2], area.Box[3]))
	}
	return strings.TrimSpace(strings.Join(parts, " "))
}
