package manifest

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/descry-project/descry/sdk/ontology"
	"github.com/descry-project/descry/sdk/scene"
)

// A Plugin is a manifest, pinned to the package that it came in.
type Plugin struct {
	Manifest
	SHA256 string `json:"sha256"`
}

// A Set holds plugins that work together, each after those that it requires. The zero value is empty.
type Set struct {
	plugins []Plugin
	words   *ontology.Ontology
	// authors holds the plugin that gave each word its meaning.
	authors map[string]string
}

// A Fault is why a plugin does not fit.
type Fault struct { //nolint:errname // It is listed as well as returned.
	Plugin string
	Cause  error
}

func (f Fault) Error() string { return fmt.Sprintf("plugin %q: %v", f.Plugin, f.Cause) }

// NewSet gathers plugins. One that does not fit is left out with a fault, as may
// happen when a later Descry takes one of its words.
func NewSet(plugins []Plugin) (set Set, faults []Fault) {
	set.authors = map[string]string{}
	waiting := slices.Clone(plugins)
	for len(waiting) > 0 {
		// In a cycle none is ready, and the first is refused for what it lacks.
		next := max(0, slices.IndexFunc(waiting, func(p Plugin) bool {
			return !slices.ContainsFunc(waiting, func(other Plugin) bool { return p.Requires[other.Name] != "" })
		}))
		if err := set.admit(waiting[next]); err != nil {
			faults = append(faults, Fault{waiting[next].Name, err})
		}
		waiting = slices.Delete(waiting, next, next+1)
	}
	return set, faults
}

func (s *Set) admit(p Plugin) error {
	for _, name := range slices.Sorted(maps.Keys(p.Requires)) {
		required, installed := s.Plugin(name)
		if !installed {
			return fmt.Errorf("it requires the plugin %q, which is not installed", name)
		}
		if slices.Compare(versionNumbers(required.Version), versionNumbers(p.Requires[name])) < 0 {
			return fmt.Errorf("it requires version %s of the plugin %q, and not %s", p.Requires[name], name, required.Version)
		}
	}
	claimed, err := s.claims(p.Manifest)
	if err != nil {
		return err
	}
	wider, err := s.Ontology().With(p.Concepts...)
	if err != nil {
		return err
	}
	for _, word := range claimed {
		s.authors[word] = p.Name
	}
	s.plugins, s.words = append(s.plugins, p), wider
	return nil
}

// claims lists the words that a plugin gives a meaning to. It may add synonyms and
// links to our concepts and to those of the plugins that it requires, but no more.
func (s *Set) claims(m Manifest) (claimed []string, err error) {
	senses, detects := maps.Collect(s.Ontology().Words()), m.Detects()
	for _, c := range m.Concepts {
		known, exists := s.Ontology().Concept(c.ID)
		author := s.authors[c.ID]
		switch redefines := m.defines(c) || slices.Contains(detects, c.ID); {
		case exists && author != "" && (redefines || m.Requires[author] == "" && !isBuiltin(c.ID)):
			return nil, fmt.Errorf("the word %q is already defined by the plugin %q", c.ID, author)
		case exists && c.Definition != "" && known.Definition == "":
			return nil, fmt.Errorf("the word %q is one of Descry's labels, and cannot be given a definition", c.ID)
		case !exists || redefines:
			claimed = append(claimed, c.ID)
		}
		words := slices.Concat(c.Words, c.Plurals, c.Adjectives)
		if !exists {
			words = append(words, c.ID)
		}
		for _, word := range words {
			key := ontology.ID(word)
			if sense, taken := senses[key]; !taken {
				claimed = append(claimed, key)
			} else if sense.Concept != c.ID {
				return nil, fmt.Errorf("the word %q is already defined by %s, as %s", word, s.authorOf(key), sense.Concept)
			}
		}
	}
	return claimed, nil
}

func isBuiltin(id string) bool {
	_, builtin := ontology.Builtin().Concept(id)
	return builtin
}

func (s Set) authorOf(word string) string {
	if author := s.authors[word]; author != "" {
		return fmt.Sprintf("the plugin %q", author)
	}
	return "Descry"
}

// Plugins lists the set, each after those that it requires. The list must not be changed.
func (s Set) Plugins() []Plugin { return s.plugins }

// Plugin finds a plugin by name.
func (s Set) Plugin(name string) (Plugin, bool) {
	i := slices.IndexFunc(s.plugins, func(p Plugin) bool { return p.Name == name })
	if i < 0 {
		return Plugin{}, false
	}
	return s.plugins[i], true
}

// Detectors is like Plugins, without the vocabularies.
func (s Set) Detectors() []Plugin {
	return slices.DeleteFunc(slices.Clone(s.plugins), func(p Plugin) bool { return p.Kind == Vocabulary })
}

// Sources lists the detectors whose labels a plugin is shown: those that it requires.
func (s Set) Sources(p Plugin) []Plugin {
	return slices.DeleteFunc(s.Detectors(), func(other Plugin) bool { return p.Requires[other.Name] == "" })
}

// Needs lists those of the set that a plugin requires, directly or not, and then itself.
func (s Set) Needs(m Manifest) (needs []Plugin) {
	needed := map[string]bool{m.Name: true}
	for name := range m.Requires {
		needed[name] = true
	}
	for _, p := range slices.Backward(s.plugins) {
		if needed[p.Name] {
			needs = slices.Insert(needs, 0, p)
			for name := range p.Requires {
				needed[name] = true
			}
		}
	}
	return needs
}

// Stamp names all that a detector's findings depend on, but the photo: its package, and those of the detectors that it needs.
func (s Set) Stamp(p Plugin) string {
	var sums []string
	for _, needed := range s.Needs(p.Manifest) {
		if needed.Kind != Vocabulary {
			sums = append(sums, fmt.Sprintf("%.16s", needed.SHA256))
		}
	}
	slices.Sort(sums)
	return strings.Join(sums, "+")
}

// Ontology returns the built-in concepts with those of the plugins.
func (s Set) Ontology() *ontology.Ontology { return cmp.Or(s.words, ontology.Builtin()) }

// Detected lists the concepts that the plugins' detectors may give.
func (s Set) Detected() (ids []string) {
	for _, p := range s.plugins {
		ids = append(ids, p.Detects()...)
	}
	return ids
}

// Networks returns the plugins' Bayesian networks.
func (s Set) Networks() (networks []scene.Network) {
	for _, p := range s.plugins {
		networks = append(networks, p.Networks...)
	}
	return networks
}
