//go:build js && wasm

package main

import (
	"encoding/json"
	"fmt"
	"syscall/js"

	"github.com/descry-project/descry/sdk/engine"
	"github.com/descry-project/descry/sdk/photo"
	"github.com/descry-project/descry/sdk/plugin/manifest"
	"github.com/descry-project/descry/wasm/glue"
)

// A store is an [engine.Store] that a JavaScript object keeps: see web/src/engine/backing.ts.
// The app lets one edit through at a time, which makes each update atomic.
type store struct {
	js.Value
	// Every request asks for these, and they seldom change.
	vocabulary parsed[engine.Vocabulary]
	plugins    parsed[[]manifest.Plugin]
}

type parsed[Value any] struct {
	text  string
	value Value
}

func (p *parsed[Value]) parse(result js.Value, err error) (value Value, _ error) {
	if err != nil {
		return value, err
	}
	if text := stringify(result); text != p.text {
		if err := json.Unmarshal([]byte(text), &value); err != nil {
			return value, err
		}
		p.text, p.value = text, value
	}
	return p.value, nil
}

func stringify(value js.Value) string {
	return js.Global().Get("JSON").Call("stringify", value).String()
}

func (s *store) await(method string, args ...any) (js.Value, error) {
	return glue.Await(s.Call(method, args...))
}

func (s *store) get(target any, method string, args ...any) error {
	result, err := s.await(method, args...)
	if err != nil {
		return err
	}
	return json.Unmarshal([]byte(stringify(result)), target)
}

func (s *store) put(value any, method string, args ...any) error {
	text, err := json.Marshal(value)
	if err == nil {
		_, err = s.await(method, append(args, js.Global().Get("JSON").Call("parse", string(text)))...)
	}
	return err
}

func (s *store) Photo(id string) (p engine.Photo, err error) {
	found, err := s.await("photo", id)
	if err != nil {
		return p, err
	} else if !found.Truthy() {
		return p, engine.ErrNoPhoto
	}
	if err = json.Unmarshal([]byte(stringify(found.Get("row"))), &p); err == nil {
		err = engine.ValidateEdits(p.Edits)
	}
	if err != nil {
		return p, fmt.Errorf("photo %s: %w: %w", id, photo.ErrDamaged, err)
	}
	if record := found.Get("record"); record.Truthy() {
		p.Record = glue.Bytes(record)
	}
	return p, nil
}

func (s *store) Page(offset, limit int) ([]string, int, error) {
	var page struct {
		IDs   []string
		Total int
	}
	err := s.get(&page, "page", offset, limit)
	return page.IDs, page.Total, err
}

func (s *store) Edited() (ids []string, err error) {
	err = s.get(&ids, "edited")
	return ids, err
}

func (s *store) Changes(since int64) ([]string, int64, error) {
	var changes struct {
		IDs      []string
		Revision int64
	}
	err := s.get(&changes, "changes", since)
	return changes.IDs, changes.Revision, err
}

func (s *store) UpdateEdits(id string, update func([]photo.Edit) []photo.Edit) error {
	p, err := s.Photo(id)
	if err != nil {
		return err
	}
	return s.put(append([]photo.Edit{}, update(p.Edits)...), "putEdits", id)
}

func (s *store) Vocabulary() (engine.Vocabulary, error) {
	vocabulary, err := s.vocabulary.parse(s.await("vocabulary"))
	if err != nil {
		return vocabulary, err
	}
	return vocabulary, vocabulary.Validate()
}

func (s *store) UpdateVocabulary(update func(*engine.Vocabulary) error) error {
	var vocabulary engine.Vocabulary
	if err := s.get(&vocabulary, "vocabulary"); err != nil {
		return err
	}
	if err := vocabulary.Validate(); err != nil {
		return err
	}
	if err := update(&vocabulary); err != nil {
		return err
	}
	return s.put(vocabulary, "putVocabulary")
}

func (s *store) installedPlugins() ([]manifest.Plugin, error) {
	return s.plugins.parse(s.await("plugins"))
}

func (s *store) indexPage(page int) ([]byte, error) {
	content, err := s.await("indexPage", page)
	if err != nil {
		return nil, err
	}
	return glue.Bytes(content), nil
}
