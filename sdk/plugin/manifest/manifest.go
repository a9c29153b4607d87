// Package manifest describes plugins: what each is, which words it brings, and
// whether several can be installed together.
package manifest

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/descry-project/descry/sdk/ontology"
	"github.com/descry-project/descry/sdk/ontology/dl"
	"github.com/descry-project/descry/sdk/plugin"
	"github.com/descry-project/descry/sdk/scene"
)

// FileName is the manifest's name, in a project and in a package.
const FileName = "plugin.json"

// MaxSize is the limit on a manifest, in bytes.
const MaxSize = 1 << 20

// A Kind says what a plugin holds.
type Kind string

// The kinds of plugin.
const (
	Vocabulary Kind = "vocabulary"
	Wasm       Kind = "wasm"
	ONNX       Kind = "model"
	Native     Kind = "native"
)

// A Manifest is the content of a plugin.json.
type Manifest struct {
	Contract    int    `json:"contract"`
	Name        string `json:"name"`
	Version     string `json:"version"`
	Kind        Kind   `json:"kind"`
	Description string `json:"description,omitempty"`
	Licence     string `json:"licence,omitempty"`
	// Requires gives the least version of each plugin whose words or labels this one uses.
	Requires map[string]string `json:"requires,omitempty"`

	// Concepts are new, or add words and links to known ones.
	Concepts []ontology.Concept `json:"concepts,omitempty"`
	Networks []scene.Network    `json:"networks,omitempty"`
	// Ontology holds axioms, as "descry ontology export FILE axioms.json" writes them.
	Ontology *dl.Ontology `json:"ontology,omitempty"`

	// File is the module, model or program. Extras are packed beside it: notices, or a program's libraries.
	File   string   `json:"file,omitempty"`
	Extras []string `json:"extras,omitempty"`
	Model  *Model   `json:"model,omitempty"`
	// Guided lets the ontology skip the photos in which the detector's concepts are most unlikely.
	Guided bool `json:"guided,omitempty"`
	// Seconds is the time that one photo may take. It defaults to [DefaultSeconds].
	Seconds float64 `json:"seconds,omitempty"`
	// Build is for the author's machine. Packing leaves it out.
	Build *Build `json:"build,omitempty"`
	// Platform is where a native plugin runs, as linux/amd64. Packing fills it in.
	Platform string `json:"platform,omitempty"`
}

// A Build is a command, run in the project's folder, that makes the plugin's file.
type Build struct {
	Command     []string          `json:"command"`
	Environment map[string]string `json:"environment,omitempty"`
}

// The time that a detector has for one photo.
const (
	DefaultSeconds = 10
	MaxSeconds     = 60
)

// Deadline returns the time that one photo may take.
func (m Manifest) Deadline() time.Duration {
	return time.Duration(cmp.Or(m.Seconds, DefaultSeconds) * float64(time.Second))
}

// Files lists what a package holds beside its manifest.
func (m Manifest) Files() []string {
	if m.File == "" {
		return m.Extras
	}
	return append([]string{m.File}, m.Extras...)
}

// Detects lists the concepts that the plugin's detector may give: those that
// are not built in, have no definition or network, and are not marked general.
func (m Manifest) Detects() (ids []string) {
	if m.Kind == Vocabulary {
		return nil
	}
	for _, c := range m.Concepts {
		if _, builtin := ontology.Builtin().Concept(c.ID); !builtin && !c.General && !m.defines(c) {
			ids = append(ids, c.ID)
		}
	}
	return ids
}

func (m Manifest) defines(c ontology.Concept) bool {
	return c.Definition != "" || slices.ContainsFunc(m.Networks, func(n scene.Network) bool { return n.Concept == c.ID })
}

// Parse reads and checks a manifest. An unknown field is an error, so that a misspelt one is never dropped in silence.
func Parse(text []byte) (Manifest, error) {
	if len(text) > MaxSize {
		return Manifest{}, fmt.Errorf("%s is over the limit of %d bytes", FileName, MaxSize)
	}
	text = bytes.TrimPrefix(text, []byte("\uFEFF"))
	// Another contract's fields may well differ, so its version is read alone.
	var head struct {
		Contract int
		Name     string
	}
	if err := json.Unmarshal(text, &head); err != nil {
		return Manifest{}, malformed(text, err)
	}
	if head.Contract != plugin.Contract {
		return Manifest{}, fmt.Errorf("plugin %.64q follows version %d of the plugin contract, and this Descry follows version %d", head.Name, head.Contract, plugin.Contract)
	}
	var m Manifest
	decoder := json.NewDecoder(bytes.NewReader(text))
	decoder.DisallowUnknownFields()
	if err := decoder.Decode(&m); err != nil {
		return Manifest{}, fmt.Errorf("plugin %.64q: %w", head.Name, malformed(text, err))
	}
	if err := m.validate(); err != nil {
		return Manifest{}, fmt.Errorf("plugin %.64q: %w", m.Name, err)
	}
	return m, nil
}

func malformed(text []byte, err error) error {
	if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
		return fmt.Errorf("%s, line %d: %w", FileName, 1+bytes.Count(text[:max(syntax.Offset-1, 0)], []byte("\n")), err)
	}
	return fmt.Errorf("%s: %w", FileName, err)
}
