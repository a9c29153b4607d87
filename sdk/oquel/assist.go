package oquel

import (
	"cmp"
	"slices"
	"strings"

	"github.com/descry-project/descry/sdk/ontology"
)

// A Class is a kind of word, for colouring a search box.
type Class string

// The classes of word.
const (
	ConceptWord  Class = "concept"
	PropertyWord Class = "property"
	PlaceWord    Class = "place"
	RelationWord Class = "relation"
	MeasureWord  Class = "measure"
	FactWord     Class = "fact"
	OperatorWord Class = "operator"
	FillerWord   Class = "filler"
	Unknown      Class = "unknown"
)

func (c class) public() Class {
	switch c {
	case classNoun, classAnything:
		return ConceptWord
	case classProperty, classColour, classTexture, classShape, classFeature, classMadeOf:
		return PropertyWord
	case classPlace:
		return PlaceWord
	case classRelation, classPreposition:
		return RelationWord
	case classAmount, classCount, classExtreme, classSize, classRange, classSeveral:
		return MeasureWord
	case classFact:
		return FactWord
	case classFiller, classAction, classColourWord:
		return FillerWord
	case classUnknown:
		return Unknown
	default:
		return OperatorWord
	}
}

// A Token is a word or phrase of a query.
type Token struct {
	Span
	Class Class `json:"class"`
}

// Highlight classes each phrase of a query, even one that does not compile.
func Highlight(text string, vocabulary *ontology.Ontology) []Token {
	runes := []rune(text)
	tokens, _ := tokenise(string(runes[:min(len(runes), MaxLength)]), vocabulary)
	classed := make([]Token, len(tokens))
	for i, t := range tokens {
		classed[i] = Token{t.Span, t.class.public()}
	}
	return classed
}

// A Completion offers words for the cursor's place.
type Completion struct {
	// Span is what a chosen option replaces.
	Span
	Options []Option `json:"options"`
}

// An Option is a word or phrase that could come next.
type Option struct {
	Text  string `json:"text"`
	Class Class  `json:"class"`
}

// MaxOptions is the most that Complete offers.
const MaxOptions = 50

// Complete offers the words that begin with what has been typed before the
// cursor, those that fit the grammar there first. It offers only concepts that
// can be seen. The cursor counts code points.
func Complete(text string, cursor int, vocabulary *ontology.Ontology) Completion {
	runes := []rune(text)
	cursor = min(max(cursor, 0), len(runes))
	none := Completion{Span{cursor, 0}, []Option{}}
	if cursor > MaxLength {
		return none
	}
	words, unclosed := scan(runes[:cursor])
	if unclosed != nil {
		return none
	}
	// The longest start of a phrase wins: "hot d" is completed whole.
	starts := []int{}
	for _, w := range words[max(len(words)-longestPhrase+1, 0):] {
		if starts = append(starts, w.Start); !ontology.InWord(runes[w.Start]) {
			starts = nil
		}
	}
	between := cursor == 0 || !ontology.InWord(runes[cursor-1])
	var phrases []Option
	for _, start := range starts {
		prefix := ontology.ID(string(runes[start:cursor]))
		if between {
			prefix += "_"
		}
		options := offer(prefix, string(runes[:start]), vocabulary)
		if len(options) > 0 && !between {
			return Completion{Span{start, wordEnd(runes, cursor) - start}, options}
		}
		for _, option := range options {
			phrases = append(phrases, Option{option.Text[len(prefix):], option.Class})
		}
	}
	if !between {
		return none
	}
	options := slices.Concat(phrases, offer("", string(runes[:cursor]), vocabulary))
	return Completion{Span{cursor, wordEnd(runes, max(cursor, 1)) - max(cursor, 1)}, options[:min(len(options), MaxOptions)]}
}

// offer lists the words that begin with prefix, best first, to follow the text before.
func offer(prefix, before string, vocabulary *ontology.Ontology) []Option {
	fitting := expectedAfter(before, vocabulary)
	var options []Option
	rank := map[string]int{}
	add := func(key string, class Class, usual bool) {
		text, fit := strings.ReplaceAll(key, "_", " "), slices.Index(fitting, class)
		if _, met := rank[text]; met || !strings.HasPrefix(key, prefix) || ontology.ID(key) != key || prefix == "" && (!usual || fit < 0) {
			return
		}
		if fit < 0 {
			fit = 2 * len(fitting)
		} else if !usual {
			fit += len(fitting)
		}
		options, rank[text] = append(options, Option{text, class}), fit
	}
	for word, sense := range vocabulary.Words() {
		if c, _ := vocabulary.Concept(sense.Concept); strings.HasPrefix(word, prefix) && (c.Definition != "" || vocabulary.Visible(c.ID)) {
			add(word, senseToken(sense).class.public(), word == sense.Concept || sense.Plural)
		}
	}
	for key, k := range keywords() {
		usual := ontology.ID(k.word) == key
		if k.class == classPlace && usual {
			add("in_the_"+key, PlaceWord, true)
		}
		if k.class.public() != FillerWord {
			add(key, k.class.public(), usual && k.class != classPlace && k.class != classPreposition)
		}
	}
	slices.SortFunc(options, func(a, b Option) int { return cmp.Or(rank[a.Text]-rank[b.Text], cmp.Compare(a.Text, b.Text)) })
	return options[:min(len(options), MaxOptions)]
}

// expectedAfter lists the classes that can follow a text, likeliest first.
func expectedAfter(text string, vocabulary *ontology.Ontology) []Class {
	tokens, _ := tokenise(text, vocabulary)
	tokens = slices.DeleteFunc(tokens, func(t token) bool { return t.class.public() == FillerWord })
	s, last := sentence{tokens: tokens}, len(tokens)-1
	switch {
	case s.is(last, classPreposition):
		return []Class{PlaceWord, ConceptWord}
	case s.is(last, classFact):
		return []Class{OperatorWord, ConceptWord, FactWord}
	case s.is(last, classProperty):
		return []Class{ConceptWord, PropertyWord, OperatorWord}
	case s.endsPhrase(last):
		return []Class{OperatorWord, RelationWord, PlaceWord, ConceptWord, MeasureWord}
	case s.is(last, classRelation, classAmount, classCount, classExtreme):
		return []Class{ConceptWord, PropertyWord, MeasureWord}
	}
	return []Class{ConceptWord, PropertyWord, MeasureWord, FactWord, OperatorWord}
}
