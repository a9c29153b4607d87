package engine

import (
	"encoding/binary"
	"encoding/json"
	"errors"
	"io"
	"strings"

	"github.com/descry-project/descry/sdk/ontology"
	"github.com/descry-project/descry/sdk/photo"
	"github.com/descry-project/descry/sdk/scene"
	"github.com/descry-project/descry/sdk/search"
)

// indexVersion changes whenever the same photo would be indexed differently.
const indexVersion = 1

// indexState says what a search index was built from.
type indexState struct {
	Version     int
	Revision    int64
	Lessons     uint32
	Networks    uint32
	Plugins     string
	Recognisers map[photo.Recogniser]bool
	// Damaged holds a message for each photo whose record cannot be read.
	Damaged map[string]string
}

// headerAlignment keeps the index's columns aligned, so that they can be used in place.
const headerAlignment = 64

// SaveIndex writes the search index, for [Engine.LoadIndex] to spare a later engine from building it.
func (e *Engine) SaveIndex(w io.Writer) error {
	_, err := serve(e, func() (int64, error) {
		header, err := json.Marshal(e.state)
		if err != nil {
			return 0, err
		}
		header = append(header, strings.Repeat(" ", headerAlignment-(4+len(header))%headerAlignment)...)
		if _, err := w.Write(append(binary.LittleEndian.AppendUint32(nil, uint32(len(header))), header...)); err != nil {
			return 0, err
		}
		e.unsaved = 0
		return e.index.WriteTo(w)
	})
	return err
}

// LoadIndex takes up an index saved from the same store, and goes on using data.
// After an error the engine still works: it builds the index anew.
func (e *Engine) LoadIndex(data []byte) error { return e.loadIndex(data, search.Open) }

func (e *Engine) loadIndex(data []byte, open func([]byte, *ontology.Ontology) (*search.Index, error)) error {
	if len(data) < 4 || int64(binary.LittleEndian.Uint32(data)) > int64(len(data)-4) {
		return errors.New("the saved index is cut short")
	}
	end := 4 + binary.LittleEndian.Uint32(data)
	var state indexState
	if err := json.Unmarshal(data[4:end], &state); err != nil || state.Version != indexVersion || state.Networks != scene.BuiltinDigest() || state.Recognisers == nil || state.Damaged == nil {
		return errors.New("the saved index is of another version")
	}
	e.mu.Lock()
	defer e.mu.Unlock()
	if e.readPlugins(); state.Plugins != e.plugins.digest {
		return errors.New("the saved index was built with other plugins")
	}
	index, err := open(data[end:], e.plugins.Ontology())
	if err != nil {
		return err
	}
	e.index, e.state, e.unsaved, e.words, e.taught = index, state, 0, nil, nil
	return nil
}

// Unsaved counts the photos indexed since the index was last loaded or saved.
func (e *Engine) Unsaved() int {
	e.mu.Lock()
	defer e.mu.Unlock()
	return e.unsaved
}
