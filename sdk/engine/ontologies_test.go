package engine_test

import (
	"bytes"
	"testing"

	"github.com/descry-project/descry/sdk/engine"
	"github.com/descry-project/descry/sdk/ontology/depict"
	"github.com/descry-project/descry/sdk/ontology/dl"
	"github.com/descry-project/descry/sdk/plugin/manifest"
)

func definingOntology(name string, meaning *dl.Expr) *dl.Ontology {
	return &dl.Ontology{Axioms: []dl.Axiom{dl.Define(name, meaning)}}
}

func TestOntologyWordsSurviveASavedIndex(t *testing.T) {
	e, store := stocked(halves("a", "sea", 1), halves("b", "grass", 2))
	call[engine.Change](e, "addOntology", engine.OntologyRequest{Name: "mine", Ontology: definingOntology("WetShot", dl.Some(depict.Depicts, dl.Atom("Water")))})
	var saved bytes.Buffer
	must(0, e.SaveIndex(&saved))

	later := engine.New(store)
	must(0, later.LoadIndex(saved.Bytes()))
	expect(t, later, "WetShot", "a")
	if later.Unsaved() != 0 {
		t.Error("the index was built again")
	}
	must(e.AddOntology(engine.OntologyRequest{Name: "mine", Ontology: definingOntology("WetShot", dl.Some(depict.Depicts, dl.Atom("Grass")))}))
	expect(t, later, "wet shot", "b")
}

func TestAnOntologyMayUseTheAxiomsOfAPlugin(t *testing.T) {
	e, _ := stocked(halves("a", "sea", 1), halves("b", "grass", 2))
	e.UsePlugins(func() ([]manifest.Plugin, error) {
		axioms := definingOntology("OpenWater", dl.And(dl.Atom("Water"), dl.Some(dl.Role{Name: "below"}, dl.Atom("Sky"))))
		return []manifest.Plugin{{SHA256: "1", Manifest: manifest.Manifest{Name: "waters", Kind: manifest.Vocabulary, Ontology: axioms}}}, nil
	})
	expect(t, e, "OpenWater in the bottom half", "a")
	must(e.AddOntology(engine.OntologyRequest{Name: "mine", Ontology: definingOntology("DryShot", dl.Not(dl.Some(depict.Depicts, dl.Atom("OpenWater"))))}))
	expect(t, e, "DryShot", "b")
}
