package exchange

import (
	"bytes"
	"encoding/csv"
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/descry-project/descry/sdk/photo"
)

// The headings of a keyword table. A column of lists has several words in a cell.
var (
	photoHeadings = []string{"photo", "image", "file", "filename", "file name", "file_name", "path", "sourcefile"}
	listHeadings  = []string{"keywords", "tags", "labels", "subject"}
	wordHeadings  = []string{"keyword", "tag", "label", "class", "category", "name"}
)

// ReadKeywordTable reads a table with a column of photos and one of their keywords, each under a heading.
// Lists are parted by commas or semicolons or, where the table has none, by spaces. Each keyword becomes
// an object that fills its photo.
func ReadKeywordTable(text []byte) ([]Photo, error) {
	text, _, err := transform.Bytes(unicode.BOMOverride(transform.Nop), text)
	if err != nil || !utf8.Valid(text) {
		return nil, errors.New("the table is not in UTF-8: save it as that")
	}
	// Spreadsheets on a Mac may end a line with a carriage return alone.
	text = []byte(strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(string(text)))
	for _, separator := range "\t,;" {
		reader := csv.NewReader(bytes.NewReader(text))
		reader.Comma, reader.FieldsPerRecord, reader.LazyQuotes = separator, -1, separator == '\t'
		// A title may come before the headings.
		for row, err := reader.Read(); err == nil; row, err = reader.Read() {
			photos, lists, words := column(row, photoHeadings), column(row, listHeadings), column(row, wordHeadings)
			if photos < 0 || max(lists, words) < 0 {
				continue
			}
			rows, err := reader.ReadAll()
			if err != nil {
				return nil, err
			}
			if lists < 0 {
				return keywordsOf(rows, len(row), photos, words, func(cell string) []string { return []string{cell} })
			}
			return keywordsOf(rows, len(row), photos, lists, splitterFor(rows, lists))
		}
	}
	return nil, fmt.Errorf("the table needs a column headed %s, and one headed %s",
		strings.Join(photoHeadings[:3], " or "), strings.Join(slices.Concat(listHeadings[:2], wordHeadings[2:4]), " or "))
}

func column(row, headings []string) int {
	return slices.IndexFunc(row, func(cell string) bool { return slices.Contains(headings, strings.ToLower(strings.TrimSpace(cell))) })
}

func splitterFor(rows [][]string, lists int) func(string) []string {
	if !slices.ContainsFunc(rows, func(row []string) bool { return lists < len(row) && strings.ContainsAny(row[lists], ",;") }) {
		return strings.Fields
	}
	return func(cell string) []string {
		return strings.FieldsFunc(cell, func(r rune) bool { return r == ',' || r == ';' })
	}
}

func keywordsOf(rows [][]string, width, photos, keywords int, split func(string) []string) ([]Photo, error) {
	var all []Photo
	places := map[string]int{}
	for _, row := range rows {
		if len(row) <= max(photos, keywords) || strings.TrimSpace(row[photos]) == "" {
			continue
		}
		file := strings.TrimSpace(row[photos])
		if len(row) > width && strings.TrimSpace(strings.Join(row[width:], "")) != "" {
			return nil, fmt.Errorf("the row for %.80q has more cells than there are headings: put its keywords in quotes", file)
		}
		if _, listed := places[file]; !listed {
			places[file], all = len(all), append(all, Photo{File: file})
		}
		p := &all[places[file]]
		for _, word := range split(row[keywords]) {
			if word = strings.TrimSpace(word); word != "" {
				p.Objects = append(p.Objects, Object{Name: word, Box: photo.Box{0, 0, 1, 1}})
			}
		}
	}
	return all, nil
}
