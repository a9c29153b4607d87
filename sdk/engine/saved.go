package engine

import (
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/descry-project/descry/sdk/search"
)

const maxSearchName = 200

// A SavedSearch is kept under a name, and finds whatever fits it at the time.
type SavedSearch struct {
	Name     string           `json:"name"`
	Query    string           `json:"query"`
	Examples []search.Example `json:"examples,omitempty"`
	Sketch   []search.Area    `json:"sketch,omitempty"`
}

// Searches lists the saved searches, oldest first.
func (e *Engine) Searches() ([]SavedSearch, error) {
	vocabulary, err := e.store.Vocabulary()
	return orEmpty(vocabulary.Searches), err
}

// SaveSearch keeps a search, in place of any other of its name.
func (e *Engine) SaveSearch(saved SavedSearch) (Change, error) {
	if saved.Name = strings.TrimSpace(saved.Name); saved.Name == "" || utf8.RuneCountInString(saved.Name) > maxSearchName {
		return Change{}, fmt.Errorf("give the search a name of up to %d characters", maxSearchName)
	}
	return serve(e, func() (Change, error) {
		if _, err := e.compile(SearchRequest{Query: saved.Query, Examples: saved.Examples, Sketch: saved.Sketch}); err != nil {
			return Change{}, err
		}
		return e.reword("", func(v *Vocabulary) error {
			v.Version, v.Searches = vocabularyVersion, append(v.searchesBut(saved.Name), saved)
			return nil
		})
	})
}

// ForgetSearch removes the saved search of the request's name, if there is one.
func (e *Engine) ForgetSearch(request SavedSearch) (Change, error) {
	return serve(e, func() (Change, error) {
		return e.reword("", func(v *Vocabulary) error {
			v.Searches = v.searchesBut(request.Name)
			return nil
		})
	})
}

func (v Vocabulary) searchesBut(name string) []SavedSearch {
	return slices.DeleteFunc(slices.Clone(v.Searches), func(s SavedSearch) bool { return s.Name == name })
}
