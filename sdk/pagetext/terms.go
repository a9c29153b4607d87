package pagetext

import (
	"slices"
	"strings"

	"github.com/descry-project/descry/sdk/ontology"
	"github.com/descry-project/descry/sdk/oquel"
)

// A Term is a thing that a passage names, with what the passage says of its looks and place.
type Term struct {
	Concept string
	// Word is a narrower word for it, from WordNet or the text: rose, for flower.
	Word   string
	Plural bool
	Impact float32
	// Weak terms can bear out or narrow what the pixels show, and cannot add to it.
	Weak                      bool
	Colours, Textures, Places []string
	// Relation holds between this and the concept Other: above, water.
	Relation, Other string
	// Passage is the index of its passage.
	Passage int

	// guessed marks a concept that WordNet led to.
	guessed bool
}

const (
	longestPhrase = 4
	// WordNet's first sense of a word is not always the one meant.
	thesaurusShare = 0.9
	// Terms of less impact than this are weak.
	firmImpact = 0.6
)

// Terms returns what the passages name, in order. It leaves out what they deny: "no dogs allowed".
func Terms(passages []Passage, o *ontology.Ontology) (terms []Term) {
	for i, passage := range passages[:min(len(passages), MaxPassages)] {
		for _, clause := range clauses(Tidy(passage.Text)) {
			p := parser{o: o, words: clause}
			for _, term := range p.parse() {
				term.Passage, term.Impact = i, term.Impact*passage.Source.Impact()
				if term.Weak = term.Weak || passage.Foreign || term.Impact < firmImpact; term.Impact > 0 {
					terms = append(terms, term)
				}
			}
		}
	}
	return terms
}

// A parser matches the pattern: (colour | texture)* thing [is (colour | texture)] [place] [relation thing].
type parser struct {
	o     *ontology.Ontology
	words []word
	terms []Term
	// next gathers the adjectives of a thing yet to come.
	next Term
	// afterThing is the place of the word that follows the last thing.
	afterThing int
}

func (p *parser) parse() []Term {
	for at := 0; at < len(p.words); {
		at += p.step(at)
	}
	p.describeLast()
	return p.terms
}

func (p *parser) text(at int) string {
	if at < 0 || at >= len(p.words) {
		return ""
	}
	return p.words[at].text
}

func (p *parser) phrase(at, length int, keep func(string) bool) string {
	var kept []string
	for _, w := range p.words[at : at+length] {
		if keep(w.text) {
			kept = append(kept, w.text)
		}
	}
	return strings.Join(kept, " ")
}

// step reads the longest phrase that means something, and returns its length.
func (p *parser) step(at int) int {
	for length := min(longestPhrase, len(p.words)-at); length > 0; length-- {
		phrase := p.phrase(at, length, func(string) bool { return true })
		if strings.Contains(phrase, ",") || idle[phrase] || p.text(at) == "the" {
			continue
		}
		sense, named := p.o.Lookup(phrase)
		op, usual, qualifies := oquel.Qualifier(p.phrase(at, length, func(w string) bool { return w != "the" }))
		// "An orange" is a fruit, and "an orange cat" a colour.
		if _, beforeThing := p.o.Lookup(p.text(at + length)); qualifies && (!named || sense.Thesaurus || beforeThing) {
			p.qualify(op, usual)
			return length
		}
		if named && (!sense.Thesaurus || len(phrase) > 2 && !idle[p.text(at)]) {
			p.name(phrase, sense, at, length)
			return length
		}
	}
	if text := p.text(at); text != "and" && text != "," && idle[text] {
		p.describeLast()
	}
	return 1
}

// describeLast gives adjectives that no thing followed to the one before: "the door is red".
func (p *parser) describeLast() {
	if verb := p.text(p.afterThing); len(p.terms) > 0 && (verb == "is" || verb == "are") {
		last := &p.terms[len(p.terms)-1]
		last.Colours, last.Textures = append(last.Colours, p.next.Colours...), append(last.Textures, p.next.Textures...)
	}
	p.next = Term{}
}

func (p *parser) qualify(op oquel.Op, usual string) {
	switch last := len(p.terms) - 1; {
	case op == oquel.Colour:
		p.next.Colours = append(p.next.Colours, usual)
	case op == oquel.Texture:
		p.next.Textures = append(p.next.Textures, usual)
	case last < 0:
		p.next.Places = append(p.next.Places, usual)
	case op == oquel.Place:
		p.terms[last].Places = append(p.terms[last].Places, usual)
	case p.terms[last].Relation == "":
		p.terms[last].Relation = usual
	}
}

func (p *parser) name(phrase string, sense ontology.Sense, at, length int) {
	concept, _ := p.o.Concept(sense.Concept)
	before := []string{p.text(at - 1), p.text(at - 2)}
	if concept.General || subjects[before[0]] && before[1] != "next" && before[1] != "close" || slices.ContainsFunc(before, func(w string) bool { return likenesses[w] }) {
		return
	}
	term := Term{Concept: sense.Concept, Impact: 1}
	if !sense.Adjective {
		term, p.next = p.next, Term{}
		term.Concept, term.Impact, term.Plural = sense.Concept, 1, sense.Plural
		p.follow(&term, at)
		p.afterThing = at + length
	}
	term.Weak = p.words[at+length-1].proper || ambiguous[phrase] || heads[p.text(at+length)]
	if sense.Thesaurus {
		// It is as likely an adjective before a name: the western States.
		term.Weak = term.Weak || at+length < len(p.words) && p.words[at+length].proper
		term.Impact, term.guessed = thesaurusShare, true
	}
	if sense.Thesaurus || namesItsRegion(concept) {
		term.Word = p.o.Singular(phrase)
	}
	p.terms = append(p.terms, term)
}

// follow ties a term to the one before it.
func (p *parser) follow(term *Term, at int) {
	if len(p.terms) == 0 {
		return
	}
	last := &p.terms[len(p.terms)-1]
	if last.Relation != "" && last.Other == "" {
		last.Other = term.Concept
	}
	if at == p.afterThing {
		// The first of two nouns only describes the second: a red pizza box.
		last.Weak = true
		term.Colours, term.Textures, last.Colours, last.Textures = last.Colours, last.Textures, nil, nil
	}
}

// namesItsRegion holds for a place that is itself a narrower name for a region, as a cathedral is for a building.
func namesItsRegion(c ontology.Concept) bool {
	return c.Kind == ontology.Scene && c.Definition == "" && len(c.Like) > 0
}
