package pagetext

import (
	"strings"
	"unicode"

	"github.com/descry-project/descry/sdk/ontology"
)

func set(words string) map[string]bool {
	members := map[string]bool{}
	for word := range strings.FieldsSeq(words) {
		members[word] = true
	}
	return members
}

var (
	// A denial holds to the end of its clause, and a ban takes all of its clause.
	denials = set("no not without never nor neither none nobody noone except lacking minus sans isnt arent wasnt werent dont doesnt didnt cannot cant instead unlike")
	bans    = set("allowed permitted prohibited forbidden banned beware absent")
	// These open a new clause.
	turns = set("but yet although though whereas however just only")
	// After these a word is a verb, and after likenesses it is a figure of speech.
	subjects   = set("to i we you they he she will would could should must may might")
	likenesses = set("like resembling resembles")
	// A thing named before one of these is not itself there: a bus stop.
	heads = set("stop station sign signs food shop store show owner owners lover lovers shaped free print pattern logo toy toys costume statue ticket tickets company industry driver line lane rack crossing")
	// These are often verbs, or mean something else, so they can only bear out the pixels.
	ambiguous = set("step steps day days glass glasses screen monitor bar stage park tie ties remote wave waves falls land country path port court sign signs book counter plant bowl sink pitch cycle office ground peak stream transport nature paper face faces ice rail gallery earth field fields interior sport orange skin surf")
	// These are never things, whatever the thesaurus says.
	idle = set("a an the and or of in on at is are was as by for it its be has have with from this that photo photos photograph picture pictures image images img view one two three four five can may who")
)

// A word is in lower case. A proper one is capitalised as part of a name.
type word struct {
	text   string
	proper bool
}

func endsSentence(r rune) bool { return strings.ContainsRune(".!?;:()[]|•–—", r) }

// clauses splits a passage into runs of words, and leaves out what it denies or bans.
func clauses(text string) (found [][]word) {
	for sentence := range strings.FieldsFuncSeq(strings.ReplaceAll(text, " - ", ";"), endsSentence) {
		var clause []word
		denied, banned := false, false
		end := func() {
			if !banned {
				found = append(found, clause)
			}
			clause, denied, banned = nil, false, false
		}
		for _, w := range wordsOf(sentence) {
			switch {
			case turns[w.text]:
				end()
			case bans[w.text]:
				banned = true
			case denials[w.text]:
				denied = true
			case !denied:
				clause = append(clause, w)
			}
		}
		end()
	}
	return found
}

// wordsOf keeps each comma as a word.
func wordsOf(sentence string) []word {
	sentence = strings.NewReplacer("'s ", " ", "’s ", " ", "'", "", "’", "", ",", " , ").Replace(sentence)
	fields := strings.FieldsFunc(sentence, func(r rune) bool { return !ontology.InWord(r) && r != ',' })
	capital := func(i int) bool { return i < len(fields) && unicode.IsUpper([]rune(fields[i])[0]) }
	// Where even "The" and "Of" have capitals, they say nothing of names.
	headline := false
	words := make([]word, len(fields))
	for i, field := range fields {
		words[i].text = strings.ToLower(field)
		headline = headline || i > 0 && capital(i) && idle[words[i].text]
	}
	for i := range words {
		words[i].proper = !headline && capital(i) && (i > 0 || capital(1))
	}
	return words
}
