package archive

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/descry-project/descry/sdk/ontology"
	"github.com/descry-project/descry/sdk/oquel"
	"github.com/descry-project/descry/sdk/photo"
	"github.com/descry-project/descry/sdk/plugin/manifest"
	"github.com/descry-project/descry/sdk/scene"
)

// With returns the installed plugins with one more, which replaces any of its name.
// It is an error if the newcomer does not fit, or would put another out of use.
func With(installed []manifest.Plugin, p manifest.Plugin) ([]manifest.Plugin, error) {
	after := append(others(installed, p.Name), p)
	before, _ := manifest.NewSet(installed)
	set, faults := manifest.NewSet(after)
	for _, fault := range faults {
		if _, worked := before.Plugin(fault.Plugin); worked || fault.Plugin == p.Name {
			return nil, fault
		}
	}
	for _, member := range set.Plugins() {
		if err := checkLanguage(member.Manifest, set); err != nil && (member.Name == p.Name || checkLanguage(member.Manifest, before) == nil) {
			return nil, manifest.Fault{Plugin: member.Name, Cause: err}
		}
	}
	if _, err := scene.NewReasoner(slices.Concat(scene.Builtin(), set.Networks()), set.Ontology(), photo.Classic, nil); err != nil {
		return nil, manifest.Fault{Plugin: p.Name, Cause: err}
	}
	return after, nil
}

// Without returns the installed plugins less one, which no other may require.
func Without(installed []manifest.Plugin, name string) ([]manifest.Plugin, error) {
	after := others(installed, name)
	if len(after) == len(installed) {
		return nil, fmt.Errorf("no plugin named %.64q is installed", name)
	}
	for _, p := range after {
		if p.Requires[name] != "" {
			return nil, fmt.Errorf("the plugin %q requires %q: remove it first", p.Name, name)
		}
	}
	return after, nil
}

func others(plugins []manifest.Plugin, name string) []manifest.Plugin {
	return slices.DeleteFunc(slices.Clone(plugins), func(p manifest.Plugin) bool { return p.Name == name })
}

// checkLanguage makes sure that a plugin's words can be searched for, with only the plugins that it requires.
func checkLanguage(m manifest.Manifest, set manifest.Set) error {
	alone, faults := manifest.NewSet(set.Needs(m))
	if len(faults) > 0 {
		return faults[0].Cause
	}
	words := alone.Ontology()
	for _, c := range m.Concepts {
		if err := checkWords(c, words); err != nil {
			return err
		}
	}
	for _, n := range m.Networks {
		for _, cue := range n.Cues {
			for _, id := range cue.Concepts {
				if _, known := words.Concept(id); !known {
					return fmt.Errorf("the network for %s reads %.80q, which is not a concept", n.Concept, id)
				}
			}
		}
	}
	return nil
}

func checkWords(c ontology.Concept, words *ontology.Ontology) error {
	for _, word := range slices.Concat([]string{words.Name(c.ID)}, c.Words, c.Plurals, c.Adjectives) {
		if oquel.Reserved(word) {
			return fmt.Errorf("the word %q is part of the query language", word)
		}
	}
	if c.Definition == "" {
		return nil
	}
	// Compiling the word itself finds a definition that leads back to it.
	_, err := oquel.Compile(c.Definition, words)
	_, circular := oquel.Compile(words.Name(c.ID), words)
	if err := cmp.Or(err, circular); err != nil {
		return fmt.Errorf("the definition of %s: %w", c.ID, err)
	}
	return nil
}
