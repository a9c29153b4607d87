package oquel

import "github.com/descry-project/descry/sdk/ontology"

// Reserved reports whether a word or phrase is part of the language, so that a vocabulary cannot have it.
func Reserved(word string) bool {
	_, reserved := keywords()[ontology.ID(word)]
	return reserved
}
