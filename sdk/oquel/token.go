package oquel

import (
	"cmp"
	"slices"
	"strings"

	"github.com/descry-project/descry/sdk/ontology"
)

// A token is a phrase with one meaning.
type token struct {
	class class
	// Node is what the token adds to the tree, less any arguments.
	Node
	typed string
	// sense is set for the vocabulary's words.
	sense ontology.Sense
	// trails marks the start of properties that follow their noun.
	trails bool
}

// longestPhrase is the most words in one keyword or name, unless it is quoted.
const longestPhrase = 6

type tokeniser struct {
	vocabulary *ontology.Ontology
	text       []rune
	words      []word
	// at is the next word to read.
	at    int
	fault *Diagnostic
}

// tokenise reads the whole text, even past a fault, and returns the first fault.
func tokenise(text string, vocabulary *ontology.Ontology) ([]token, *Diagnostic) {
	t := &tokeniser{vocabulary: vocabulary, text: []rune(text)}
	words, unclosed := scan(t.text)
	t.words = words
	var tokens []token
	for t.at < len(words) {
		first := t.at
		next := t.next()
		t.at = max(t.at, first+1)
		next.Span = t.spanFrom(first)
		next.typed = t.typed(next.Span)
		tokens = append(tokens, next)
	}
	return tokens, cmp.Or(unclosed, t.fault)
}

func (t *tokeniser) typed(s Span) string { return string(t.text[s.Start:s.end()]) }

func (t *tokeniser) spanFrom(first int) Span {
	return t.words[first].through(t.words[max(t.at-1, first)].Span)
}

// fail records a fault in the words read since first.
func (t *tokeniser) fail(code Code, first int, format string, args ...any) token {
	if t.fault == nil {
		t.fault = fault(code, t.spanFrom(first), format, args...)
	}
	return token{class: classUnknown}
}

func (t *tokeniser) next() token {
	first := t.at
	if w := t.words[first]; w.quoted {
		t.at++
		if sense, known := t.vocabulary.Lookup(w.key); known {
			return senseToken(sense)
		}
		return t.unknown(first)
	}
	key, keyLength := t.keywordAt(first)
	sense, nameLength := t.nameAt(first, keyLength > 0 && key.class != classPlace && key.class != classShape)
	if nameLength > keyLength {
		t.at += nameLength
		return senseToken(sense)
	}
	for _, literal := range []func() (token, bool){t.fact, t.numericColour, t.measure} {
		if found, ok := literal(); ok {
			return found
		}
		t.at = first
	}
	if keyLength == 0 {
		t.at++
		return t.unknown(first)
	}
	t.at += keyLength
	return keywordToken(key)
}

func senseToken(sense ontology.Sense) token {
	found := token{class: classNoun, Node: Node{Op: Concept, Word: sense.Concept, Plural: sense.Plural}, sense: sense}
	if sense.Adjective {
		found.class = classProperty
	}
	return found
}

func keywordToken(k keyword) token {
	switch {
	case k.word == skinColour:
		return token{class: classProperty, Node: Node{Op: Colour, Word: "skin"}}
	case k.class == classColour || k.class == classTexture || k.class == classShape:
		return token{class: classProperty, Node: Node{Op: Op(k.class), Word: k.word}}
	case k.class == classAnything:
		return token{class: classNoun, Node: Node{Op: Anything}}
	}
	return token{class: k.class, Node: Node{Op: Op(k.class), Word: k.word}}
}

// phrasesAt returns the keys of the phrases that start at a word, shortest first.
func (t *tokeniser) phrasesAt(first int) []string {
	var keys, parts []string
	for _, w := range t.words[first:min(first+longestPhrase, len(t.words))] {
		if w.quoted {
			break
		}
		parts = append(parts, w.key)
		keys = append(keys, strings.Join(parts, "_"))
	}
	return keys
}

// keywordAt returns the longest keyword that starts at a word, and its length in words.
func (t *tokeniser) keywordAt(first int) (keyword, int) {
	keys := t.phrasesAt(first)
	for length := len(keys); length > 0; length-- {
		k, found := keywords()[strings.ReplaceAll(keys[length-1], "_the_", "_")]
		if found && (k.class != classRelation || !t.namesPhoto(first+length)) {
			return k, length
		}
	}
	return keyword{}, 0
}

// namesPhoto tells "on the left of the photo", which is a place, from a relation.
func (t *tokeniser) namesPhoto(i int) bool {
	if t.keyAt(i) == "the" {
		i++
	}
	return slices.Contains([]string{"photo", "photograph", "picture", "image", "frame"}, t.keyAt(i)) && t.keyAt(i+1) != "of"
}

// nameAt returns the longest name of a concept that starts at a word, and its length in words.
func (t *tokeniser) nameAt(first int, startsWithKeyword bool) (ontology.Sense, int) {
	keys := t.phrasesAt(first)
	for length := len(keys); length > 0; length-- {
		key := keys[length-1]
		if ontology.ID(key) != key || length == 1 && key[0] <= '9' && numberEnd([]rune(key), 0) > 0 {
			continue
		}
		sense, found := t.vocabulary.Lookup(key)
		if found && (!sense.Thesaurus || !t.readsApart(first, length, startsWithKeyword)) {
			return sense, length
		}
	}
	return ontology.Sense{}, 0
}

// readsApart reports whether a phrase of the thesaurus is better read word by word:
// to WordNet, a black cat is a kind of marten.
func (t *tokeniser) readsApart(first, length int, startsWithKeyword bool) bool {
	last := t.words[first+length-1].key
	if _, reserved := keywords()[last]; reserved && length > 1 {
		_, known := t.vocabulary.Lookup(t.words[first].key)
		return known || startsWithKeyword
	}
	_, known := t.vocabulary.Lookup(last)
	if !startsWithKeyword || known {
		return startsWithKeyword
	}
	_, following := t.nameAt(first+1, false)
	return following > 0
}

func (t *tokeniser) unknown(first int) token {
	if t.fault != nil {
		return token{class: classUnknown}
	}
	w := t.words[first]
	failed := t.fail(UnknownWord, first, "%q is not a word that Descry knows", strings.Trim(t.typed(w.Span), `"“”`))
	t.fault.Suggestions = nearMisses(ontology.ID(w.key), t.vocabulary)
	if _, reserved := keywords()[w.key]; w.quoted && !reserved {
		t.fault.Suggestions = append(t.fault.Suggestions, "tagged "+quote(w.key))
	}
	return failed
}

// keyAt returns the key of a word, or "" for a quotation or past the end.
func (t *tokeniser) keyAt(i int) string {
	if i >= len(t.words) || t.words[i].quoted {
		return ""
	}
	return t.words[i].key
}

// accept reads the next word if it is one of these.
func (t *tokeniser) accept(keys ...string) bool {
	for _, key := range keys {
		if t.keyAt(t.at) == key {
			t.at++
			return true
		}
	}
	return false
}

// acceptKeyword reads the next keyword if it is of this class, and returns its printed spelling.
func (t *tokeniser) acceptKeyword(c class) string {
	k, length := t.keywordAt(t.at)
	if k.class != c {
		return ""
	}
	t.at += length
	return k.word
}
