package search

import (
	"strings"

	"github.com/descry-project/descry/sdk/oquel"
	"github.com/descry-project/descry/sdk/photo"
)

// wordMark begins the label for a narrower word that a photo's text uses. It keeps the word from being a concept.
const wordMark = "~"

// unspoken is how well a flower fits "rose" where its text does not say so, and another photo's does.
const unspoken = 0.85

func isTold(source int) bool { return source == toldAlone || source == toldAndSeen }

// mentions enters what a photo's text says of it as a whole. What it says of regions is in their labels.
func (w *rowWriter) mentions(mentions []photo.Mention) {
	for _, m := range mentions {
		if m.Region != 0 {
			continue
		}
		source := map[photo.Origin]int{photo.FromText: toldAlone, photo.FromBoth: toldAndSeen}[m.Origin]
		w.labels(partConcepts, source, []photo.Label{{Concept: m.Concept, Score: min(m.Score, 1-1e-4)}}, faintName)
		if m.Word != "" && m.Score >= DefaultMinScore {
			w.labels(partConcepts, source, []photo.Label{{Concept: wordMark + m.Word, Score: faintName}}, 0)
		}
	}
}

// narrower returns the label of the thesaurus word that was typed for a concept, if some photo's text uses it.
func (b binder) narrower(n *oquel.Node) (label int, found bool) {
	text, o := []rune(b.query.Text), b.index.ontology
	typed := string(text[min(n.Span.Start, len(text)):min(n.Span.Start+n.Span.Length, len(text))])
	if sense, _ := o.Lookup(typed); n.Op != oquel.Concept || !sense.Thesaurus {
		return 0, false
	}
	number := b.index.labels.number(wordMark + o.Singular(typed))
	return int(number), number != noLabel && b.index.labels.uses[number].confirmed > 0
}

// spoken is how well the photo's text fits a clause's narrower word.
func (e *evaluator) spoken(c *clause) float32 {
	for i := range e.concepts.count() {
		if int(e.concepts.label(i)) == c.label {
			return 1
		}
	}
	return unspoken
}

func (e *evaluator) wordEvidence(c *clause) *Clause {
	word := strings.ReplaceAll(strings.TrimPrefix(e.index.labels.names[c.label], wordMark), "_", " ")
	if e.spoken(c) < 1 {
		return &Clause{Text: "its text does not say " + word, Score: unspoken}
	}
	return &Clause{Text: "its text says " + word, Score: 1}
}

var toldFormats = map[int]string{toldAlone: "from text alone: %s", toldAndSeen: "from both text and pixels: %s"}
