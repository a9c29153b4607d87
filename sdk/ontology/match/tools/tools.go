// Package tools holds the requests that match vocabularies in a browser, where every photo is in the library.
package tools

import (
	"encoding/json"
	"errors"
	"fmt"
	"path"
	"strings"

	"github.com/descry-project/descry/sdk/exchange"
	"github.com/descry-project/descry/sdk/ontology/alignment"
	"github.com/descry-project/descry/sdk/ontology/formats"
	"github.com/descry-project/descry/sdk/ontology/match"
	"github.com/descry-project/descry/sdk/photo"
)

// A Session keeps the last comparison, to merge it. It is for one caller at a time.
type Session struct{ comparison *match.Comparison }

// A request has the fields of every method.
type request struct {
	Kind    string            `json:"kind"`
	Name    string            `json:"name"`
	Photos  []match.File      `json:"photos"`
	Files   []string          `json:"files"`
	Sources []match.Source    `json:"sources"`
	Records map[string][]byte `json:"records"`
	Options match.Options     `json:"options"`
	Minimal bool              `json:"minimal"`
	Links   []alignment.Link  `json:"links"`
	Syntax  formats.Syntax    `json:"syntax"`
}

// A Listing is a source without its records, and the number of its photos that the library lacks.
type Listing struct {
	Source  match.Source `json:"source"`
	Missing int          `json:"missing"`
}

// Handle answers a request in JSON, as the engine does.
//
//	method   request                       buffers    reply
//	list     {kind, name, photos, files}   the files  Listing
//	compare  {sources, records, options}              match.Report
//	merge    {minimal, links}                         {}, and a buffer of Turtle
//	read     {}                            the file   []alignment.Link
//	write    {links, syntax}                          {}, and a buffer with the file
//
// A kind is one of [match.LibrarySources], or "files": a COCO file, VOC files or a keyword table.
func (s *Session) Handle(method string, text []byte, buffers [][]byte) (reply []byte, replyBuffers [][]byte, err error) {
	var r request
	if err := json.Unmarshal(text, &r); err != nil {
		return nil, nil, fmt.Errorf("malformed request: %w", err)
	}
	var result any = struct{}{}
	var file []byte
	switch {
	case method == "list":
		result, err = r.list(buffers)
	case method == "compare":
		result, err = s.compare(r)
	case method == "merge":
		file, err = s.merge(r)
	case method == "read" && len(buffers) == 1:
		result, err = formats.ReadAlignment(buffers[0])
	case method == "write":
		file, err = formats.WriteAlignment(r.Links, r.Syntax)
	default:
		err = fmt.Errorf("there is no method %.40q with %d buffers", method, len(buffers))
	}
	if err != nil {
		return nil, nil, err
	}
	reply, err = json.Marshal(result)
	return reply, [][]byte{file}, err
}

func (r request) list(buffers [][]byte) (l Listing, err error) {
	if from, ofLibrary := match.LibrarySources[r.Kind]; ofLibrary {
		l.Source = from(r.Name, r.Photos)
	} else if len(buffers) != len(r.Files) {
		return l, errors.New("the request needs a buffer for each file")
	} else {
		var photos []exchange.Photo
		for i, name := range r.Files {
			read, err := readAnnotations(name, buffers[i])
			if err != nil {
				return l, fmt.Errorf("%s: %w", name, err)
			}
			photos = append(photos, read...)
		}
		l.Source = match.FromAnnotations(r.Name, photos)
		if l.Missing = len(l.Source.Locate(r.Photos)); len(l.Source.Instances) == 0 {
			return l, fmt.Errorf("none of the photos that %s labels is in the library: add them first", r.Name)
		}
	}
	l.Source.Instances = match.Sample(l.Source.Instances, match.MaxInstances)
	return l, nil
}

func readAnnotations(name string, text []byte) ([]exchange.Photo, error) {
	switch strings.ToLower(path.Ext(name)) {
	case ".json":
		return exchange.ReadCOCO(text)
	case ".xml":
		p, err := exchange.ReadVOC(text)
		return []exchange.Photo{p}, err
	default:
		return exchange.ReadKeywordTable(text)
	}
}

func (s *Session) compare(r request) (match.Report, error) {
	records := map[string]*photo.Record{}
	for id, encoded := range r.Records {
		records[id] = new(photo.Record)
		if err := records[id].UnmarshalBinary(encoded); err != nil {
			return match.Report{}, err
		}
	}
	for i := range r.Sources {
		r.Sources[i].Populate(records)
	}
	c, err := match.Compare(r.Sources, r.Options)
	if err != nil {
		return match.Report{}, err
	}
	s.comparison = c
	return c.Report()
}

func (s *Session) merge(r request) (file []byte, err error) {
	if s.comparison == nil {
		return nil, errors.New("match the vocabularies first")
	}
	var merged *match.Merged
	if !r.Minimal {
		merged = s.comparison.Merge(r.Links)
	} else if merged, err = s.comparison.Minimal(r.Links); err != nil {
		return nil, err
	}
	file, _, err = formats.Write(merged.Ontology(), formats.Turtle)
	return file, err
}
