package engine

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"sync"

	"github.com/descry-project/descry/sdk/photo"
)

// Memory is a [Store] for a caller that does its own saving, as the browser does. The zero value is empty.
type Memory struct {
	mu         sync.Mutex
	photos     map[string]Photo
	vocabulary Vocabulary
	// changes holds the id changed by each revision.
	changes []string
}

// Put adds a photo, or replaces the one with its id.
func (m *Memory) Put(p Photo) error {
	if err := ValidateEdits(p.Edits); err != nil {
		return fmt.Errorf("%s: %w", p.name(), err)
	}
	m.mu.Lock()
	defer m.mu.Unlock()
	if m.photos == nil {
		m.photos = map[string]Photo{}
	}
	m.photos[p.ID], m.changes = p, append(m.changes, p.ID)
	return nil
}

// Remove forgets a photo and its edits.
func (m *Memory) Remove(id string) {
	m.mu.Lock()
	defer m.mu.Unlock()
	delete(m.photos, id)
	m.changes = append(m.changes, id)
}

// Photo implements [Store].
func (m *Memory) Photo(id string) (Photo, error) {
	m.mu.Lock()
	defer m.mu.Unlock()
	p, found := m.photos[id]
	if !found {
		return p, ErrNoPhoto
	}
	return p, nil
}

// Page implements [Store].
func (m *Memory) Page(offset, limit int) (ids []string, total int, err error) {
	ids = m.sorted(func(p Photo) bool { return len(p.Paths) > 0 }, Photo.name)
	rest := ids[min(offset, len(ids)):]
	return rest[:min(limit, len(rest))], len(ids), nil
}

// Edited implements [Store].
func (m *Memory) Edited() ([]string, error) {
	return m.sorted(func(p Photo) bool { return len(p.Edits) > 0 }, func(p Photo) string { return p.ID }), nil
}

func (m *Memory) sorted(keep func(Photo) bool, key func(Photo) string) []string {
	m.mu.Lock()
	defer m.mu.Unlock()
	ids := slices.DeleteFunc(slices.Collect(maps.Keys(m.photos)), func(id string) bool { return !keep(m.photos[id]) })
	slices.SortFunc(ids, func(a, b string) int {
		return cmp.Or(cmp.Compare(key(m.photos[a]), key(m.photos[b])), cmp.Compare(a, b))
	})
	return ids
}

// Changes implements [Store].
func (m *Memory) Changes(since int64) (ids []string, revision int64, err error) {
	m.mu.Lock()
	defer m.mu.Unlock()
	revision = int64(len(m.changes))
	return slices.Compact(slices.Sorted(slices.Values(m.changes[min(since, revision):]))), revision, nil
}

// UpdateEdits implements [Store].
func (m *Memory) UpdateEdits(id string, update func([]photo.Edit) []photo.Edit) error {
	m.mu.Lock()
	defer m.mu.Unlock()
	p, found := m.photos[id]
	if !found {
		return ErrNoPhoto
	}
	p.Edits = update(slices.Clone(p.Edits))
	m.photos[id], m.changes = p, append(m.changes, id)
	return nil
}

// Vocabulary implements [Store].
func (m *Memory) Vocabulary() (Vocabulary, error) {
	m.mu.Lock()
	defer m.mu.Unlock()
	return m.vocabulary, nil
}

// UpdateVocabulary implements [Store].
func (m *Memory) UpdateVocabulary(update func(*Vocabulary) error) error {
	m.mu.Lock()
	defer m.mu.Unlock()
	next := m.vocabulary
	next.Macros, next.Lessons = slices.Clone(next.Macros), maps.Clone(next.Lessons)
	if err := update(&next); err != nil {
		return err
	}
	m.vocabulary = next
	return nil
}
