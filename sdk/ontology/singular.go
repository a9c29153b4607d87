package ontology

import "strings"

// Singular returns a word in the form of an id, and in the singular where it is a regular plural: "Puppies" becomes puppy.
func (o *Ontology) Singular(word string) string {
	key := ID(word)
	sense, _ := o.Lookup(key)
	for _, rule := range singulars {
		if stem, found := strings.CutSuffix(key, rule[0]); found && sense.Plural {
			if one, _ := o.Lookup(stem + rule[1]); one.Concept == sense.Concept && !one.Plural {
				return stem + rule[1]
			}
		}
	}
	return key
}
