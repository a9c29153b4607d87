package gallery

import (
	"errors"
	"path"
	"slices"
	"strings"

	"github.com/descry-project/descry/host/library"
	"github.com/descry-project/descry/sdk/engine"
	"github.com/descry-project/descry/sdk/oquel"
)

// publicCopy holds the chosen photos, less all that the options do not ask for.
func publicCopy(l *library.Library, e *engine.Engine, options Options) (*engine.Memory, error) {
	ids, err := chosen(e, options.Only)
	if err != nil {
		return nil, err
	}
	if len(ids) == 0 {
		return nil, errors.New("there is no photo to publish")
	}
	photos, paths := make([]engine.Photo, len(ids)), make([]string, len(ids))
	for i, id := range ids {
		if photos[i], err = l.Photo(id); err != nil {
			return nil, err
		}
		paths[i] = strings.ReplaceAll(photos[i].Paths[0], `\`, "/")
	}
	store, shared := new(engine.Memory), sharedFolder(paths)
	for i, p := range photos {
		p.Paths = []string{path.Base(paths[i])}
		if options.Folders {
			p.Paths[0] = strings.TrimPrefix(paths[i], shared)
		}
		for i, passage := range p.Text {
			p.Text[i].From = path.Base(passage.From)
		}
		if !options.Positions {
			p.Facts.Latitude, p.Facts.Longitude = nil, nil
		}
		if err := store.Put(p); err != nil {
			return nil, err
		}
	}
	vocabulary, err := l.Vocabulary()
	if err != nil {
		return nil, err
	}
	vocabulary.Searches, vocabulary.Links = nil, nil
	vocabulary.Macros = slices.DeleteFunc(vocabulary.Macros, func(m engine.Macro) bool {
		reply, err := e.Search(engine.SearchRequest{Query: m.Query, Limit: 1})
		return err != nil || options.betrays(reply.Reading.Root)
	})
	return store, store.UpdateVocabulary(func(v *engine.Vocabulary) error {
		*v = vocabulary
		return nil
	})
}

func chosen(e *engine.Engine, only string) (ids []string, err error) {
	if only == "" {
		all, err := e.Browse(engine.BrowseRequest{})
		return all.IDs, err
	}
	found, err := e.Search(engine.SearchRequest{Query: only})
	if err != nil {
		return nil, err
	}
	for _, hit := range found.Hits {
		ids = append(ids, hit.ID)
	}
	return ids, nil
}

// sharedFolder ends in a slash, unless it is empty.
func sharedFolder(paths []string) string {
	shared, _ := path.Split(slices.Min(paths))
	for !strings.HasPrefix(slices.Max(paths), shared) {
		shared, _ = path.Split(strings.TrimSuffix(shared, "/"))
	}
	return shared
}

// betrays reports whether a query names a folder, or a position that is not to be published.
func (o Options) betrays(n *oquel.Node) bool {
	return n.Op == oquel.Folder || n.Op == oquel.Within && !o.Positions || slices.ContainsFunc(n.Args, o.betrays)
}
