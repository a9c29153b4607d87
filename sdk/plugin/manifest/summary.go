package manifest

// A Summary is what a list shows of a plugin.
type Summary struct {
	Name        string   `json:"name"`
	Version     string   `json:"version"`
	Kind        Kind     `json:"kind"`
	Description string   `json:"description"`
	Licence     string   `json:"licence,omitempty"`
	SHA256      string   `json:"sha256"`
	Words       []string `json:"words"`
}

// Summary describes a plugin in the set's words.
func (s Set) Summary(p Plugin) Summary {
	words := make([]string, len(p.Concepts))
	for i, c := range p.Concepts {
		words[i] = s.Ontology().Name(c.ID)
	}
	return Summary{p.Name, p.Version, p.Kind, p.Description, p.Licence, p.SHA256, words}
}
