package engine

import (
	"fmt"
	"slices"

	"github.com/descry-project/descry/sdk/annotate"
	"github.com/descry-project/descry/sdk/photo"
	"github.com/descry-project/descry/sdk/scene"
	"github.com/descry-project/descry/sdk/search"
)

// networks returns the Bayesian networks that this library's photos are put through.
func (e *Engine) networks() []scene.Network {
	return slices.Concat(scene.Builtin(), e.plugins.Networks())
}

func (e *Engine) reasoner(recogniser photo.Recogniser) (*scene.Reasoner, error) {
	if reasoner := e.reasoners[recogniser]; reasoner != nil {
		return reasoner, nil
	}
	reasoner, err := scene.NewReasoner(e.networks(), e.plugins.Ontology(), recogniser, slices.Concat(annotate.Concepts(recogniser), e.plugins.Detected()))
	e.reasoners[recogniser] = reasoner
	return reasoner, err
}

// put indexes a photo with what the networks and the axioms infer from its record.
func (e *Engine) put(document search.Document) error {
	reasoner, err := e.reasoner(document.Record.Recogniser)
	if err != nil {
		return err
	}
	document.Inferred = reasoner.Infer(document.Record)
	e.axioms.apply(&document)
	return e.index.Put(document)
}

func conceptsOf(networks []scene.Network) []string {
	concepts := make([]string, len(networks))
	for i, n := range networks {
		concepts[i] = n.Concept
	}
	return concepts
}

// A SceneRequest names a photo, and a concept by its id or by any word for it.
type SceneRequest struct {
	ID      string `json:"id"`
	Concept string `json:"concept"`
}

// Scene returns a concept's network with one photo's evidence and posteriors on it.
func (e *Engine) Scene(request SceneRequest) (scene.Diagram, error) {
	return serve(e, func() (scene.Diagram, error) {
		sense, known := e.words.Lookup(request.Concept)
		if !known {
			return scene.Diagram{}, fmt.Errorf("%.60q is not a word that this library knows", request.Concept)
		}
		_, record, err := e.load(request.ID)
		if err != nil {
			return scene.Diagram{}, err
		}
		reasoner, err := e.reasoner(record.Recogniser)
		if err != nil {
			return scene.Diagram{}, err
		}
		return reasoner.Diagram(record, sense.Concept)
	})
}

// Scenes returns a photo's score under each network, best first, as a search would give it.
func (e *Engine) Scenes(request PhotoRequest) ([]photo.Label, error) {
	return serve(e, func() ([]photo.Label, error) {
		_, record, err := e.load(request.ID)
		if err != nil {
			return nil, err
		}
		reasoner, err := e.reasoner(record.Recogniser)
		if err != nil {
			return nil, err
		}
		return reasoner.Scores(record), nil
	})
}
