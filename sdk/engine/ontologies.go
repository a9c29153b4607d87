package engine

import (
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/descry-project/descry/sdk/ontology"
	"github.com/descry-project/descry/sdk/ontology/dl"
)

// A StoredOntology is one that a person imported.
type StoredOntology struct {
	Name string `json:"name"`
	// Content is a [dl.Ontology]. Every request reads the vocabulary, so it is decoded only when Checksum changes.
	Content  json.RawMessage `json:"content"`
	Checksum uint32          `json:"checksum"`
}

// Decode returns the ontology.
func (s StoredOntology) Decode() (*dl.Ontology, error) {
	o := new(dl.Ontology)
	if err := json.Unmarshal(s.Content, o); err != nil {
		return nil, fmt.Errorf("the ontology %q is damaged: %w", s.Name, err)
	}
	return o, o.Validate()
}

// ontologyDigest is empty where there are none.
func (v Vocabulary) ontologyDigest() string {
	var digest strings.Builder
	for _, o := range v.Ontologies {
		fmt.Fprintf(&digest, "%q %x ", o.Name, o.Checksum)
	}
	return digest.String()
}

// An OntologyRequest names an imported ontology. To add one, it also holds it.
type OntologyRequest struct {
	Name     string       `json:"name"`
	Ontology *dl.Ontology `json:"ontology,omitempty"`
}

const maxOntologyName = 100

// AddOntology makes an ontology's concepts into query words, in place of any earlier one of that name.
func (e *Engine) AddOntology(request OntologyRequest) (Change, error) {
	if request.Ontology == nil {
		return Change{}, errors.New("the request holds no ontology")
	}
	if ontology.ID(request.Name) == "" || len(request.Name) > maxOntologyName {
		return Change{}, fmt.Errorf("an ontology's name needs a letter or a digit, and at most %d bytes", maxOntologyName)
	}
	content, err := json.Marshal(request.Ontology)
	if err := errors.Join(request.Ontology.Validate(), err); err != nil {
		return Change{}, err
	}
	stored := StoredOntology{request.Name, content, checksum(json.RawMessage(content))}
	return serve(e, func() (Change, error) {
		return e.reword("", func(v *Vocabulary) error {
			v.Version, v.Ontologies = vocabularyVersion, slices.Clone(v.Ontologies)
			if i := v.ontology(request.Name); i >= 0 {
				v.Ontologies[i] = stored
			} else {
				v.Ontologies = append(v.Ontologies, stored)
			}
			return nil
		})
	})
}

// RemoveOntology takes an imported ontology and its words away.
func (e *Engine) RemoveOntology(request OntologyRequest) (Change, error) {
	return serve(e, func() (Change, error) {
		return e.reword("", func(v *Vocabulary) error {
			i := v.ontology(request.Name)
			if i < 0 {
				return errNoOntology(request.Name)
			}
			v.Ontologies = slices.Concat(v.Ontologies[:i], v.Ontologies[i+1:])
			return nil
		})
	})
}

func (v Vocabulary) ontology(name string) int {
	return slices.IndexFunc(v.Ontologies, func(o StoredOntology) bool { return o.Name == name })
}

func errNoOntology(name string) error {
	return fmt.Errorf("the library has no ontology named %.100q", name)
}

// Ontology returns an imported ontology.
func (e *Engine) Ontology(request OntologyRequest) (*dl.Ontology, error) {
	vocabulary, err := e.store.Vocabulary()
	if err != nil {
		return nil, err
	}
	i := vocabulary.ontology(request.Name)
	if i < 0 {
		return nil, errNoOntology(request.Name)
	}
	return vocabulary.Ontologies[i].Decode()
}

// An OntologySummary says what an ontology brings to queries.
type OntologySummary struct {
	Name string `json:"name"`
	// Plugin marks one that came with the plugin of that name.
	Plugin bool `json:"plugin,omitempty"`
	Axioms int  `json:"axioms"`
	// Words are the concepts that its axioms find in photos.
	Words    []string `json:"words"`
	Warnings []string `json:"warnings"`
}

// Ontologies lists those in use: the plugins', then the library's own. Each may use the words of those before it.
func (e *Engine) Ontologies() ([]OntologySummary, error) {
	return serve(e, func() ([]OntologySummary, error) { return orEmpty(slices.Clone(e.axioms.summaries)), nil })
}
