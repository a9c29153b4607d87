package oquel

import (
	_ "embed"
	"strings"
	"sync"
)

// A class is a token's part in the grammar.
type class string

// Classes of keyword, named as in keywords.txt.
const (
	classAnd         class = "and"
	classComma       class = "comma"
	classOr          class = "or"
	classXor         class = "xor"
	classNo          class = "no"
	classNot         class = "not"
	classOpen        class = "open"
	classClose       class = "close"
	classFiller      class = "filler"
	classAction      class = "action"
	classColourWord  class = "colourword"
	classMadeOf      class = "madeof"
	classPreposition class = "preposition"
	classAnything    class = "anything"
	classAmount      class = "amount"
	classExtreme     class = "extreme"
	classRelation    class = "relation"
	classPlace       class = "place"
	classColour      class = "colour"
	classTexture     class = "texture"
	classShape       class = "shape"
	classFeature     class = "feature"
	classSize        class = "size"
	classRange       class = "range"
	classSeveral     class = "several"
	classFact        class = "fact"
)

// Classes that only tokens have.
const (
	classNoun     class = "noun"
	classProperty class = "property"
	classCount    class = "count"
	classUnknown  class = "unknown"
)

// A role narrows what a connective or bracket applies to.
const (
	ofProperties class = "property_"
	// After the phrase or clause that it measures.
	ofTrailing class = "trailing_"
	ofPlaces   class = "place_"
	// Among the objects of a relation.
	ofObjects class = "object_"
)

type keyword struct {
	class class
	// word is the printed spelling.
	word string
}

//go:embed keywords.txt
var keywordTable string

// keywords maps each spelling, with underscores for spaces, to its keyword.
var keywords = sync.OnceValue(func() map[string]keyword {
	table := map[string]keyword{",": {classComma, ","}}
	var current class
	for line := range strings.Lines(keywordTable) {
		switch line = strings.TrimSpace(line); {
		case line == "" || line[0] == '#':
		case line[0] == '[':
			current = class(strings.Trim(line, "[]"))
		default:
			spellings := strings.Split(line, ", ")
			for _, spelling := range spellings {
				table[strings.ReplaceAll(spelling, " ", "_")] = keyword{current, spellings[0]}
			}
		}
	}
	return table
})

// skinColour is spelt apart from the material.
const skinColour = "skin coloured"

// IsTone reports whether a colour word says how light or strong a colour is, and not which.
func IsTone(word string) bool {
	return word == "bright" || word == "dark" || word == "faded" || word == "vivid"
}
