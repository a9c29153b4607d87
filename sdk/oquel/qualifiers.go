package oquel

import "strings"

// Qualifier says whether a phrase, in lower case, is one of the language's colours,
// textures, places or relations. It returns that kind of clause, and the usual spelling.
func Qualifier(phrase string) (op Op, word string, found bool) {
	k := keywords()[strings.ReplaceAll(phrase, " ", "_")]
	op, found = qualifiers[k.class]
	return op, k.word, found
}

var qualifiers = map[class]Op{classColour: Colour, classTexture: Texture, classPlace: Place, classRelation: Relation}
