package oquel

import (
	"slices"
	"strings"

	"github.com/descry-project/descry/sdk/ontology"
)

// A sentence is a list of tokens whose roles are being settled.
type sentence struct {
	tokens     []token
	vocabulary *ontology.Ontology
}

// settle gives each ambiguous token the role that its neighbours imply, so that
// the grammar needs to look only one token ahead.
func settle(tokens []token, vocabulary *ontology.Ontology) []token {
	s := &sentence{spellOutNobody(tokens, vocabulary), vocabulary}
	for _, pass := range []func(int){
		s.colourWords, s.trailingComma, s.preposition, s.material, s.attachment, s.placeConnective, s.propertyRun, s.leadingMeasure, s.objectConnective,
	} {
		for i := range s.tokens {
			pass(i)
		}
		s.tokens = slices.DeleteFunc(s.tokens, func(t token) bool { return t.class.public() == FillerWord })
	}
	return s.tokens
}

// spellOutNobody returns a copy of the tokens, with "nobody" as "no people".
func spellOutNobody(tokens []token, vocabulary *ontology.Ontology) (spelt []token) {
	for _, t := range tokens {
		spelt = append(spelt, t)
		if t.class == classNo && t.Word == "nobody" {
			sense, _ := vocabulary.Lookup("people")
			people := senseToken(sense)
			people.Span, people.typed = t.Span, t.typed
			spelt = append(spelt, people)
		}
	}
	return spelt
}

func (s *sentence) is(i int, classes ...class) bool {
	return i >= 0 && i < len(s.tokens) && slices.Contains(classes, s.tokens[i].class)
}

func (s *sentence) hasRole(i int, role class) bool {
	return i >= 0 && i < len(s.tokens) && strings.HasPrefix(string(s.tokens[i].class), string(role))
}

func (s *sentence) kind(i int) ontology.Kind {
	if !s.is(i, classNoun) {
		return ""
	}
	c, _ := s.vocabulary.Concept(s.tokens[i].Word)
	return c.Kind
}

// endsPhrase reports whether a token can be the last of a phrase.
func (s *sentence) endsPhrase(i int) bool {
	return s.is(i, classNoun, classProperty, classPlace, classSize, ofTrailing+classSize, classClose)
}

// colourWords runs while "coloured" and "colours" are still there: the first pass drops them.
func (s *sentence) colourWords(i int) {
	s.orange(i)
	s.colours(i)
}

// orange is the fruit unless it describes something, or stands among colours.
func (s *sentence) orange(i int) {
	t := &s.tokens[i]
	if t.Op != Colour || t.Word != "orange" {
		return
	}
	colourAt := func(i int) bool { return s.is(i, classProperty) && s.tokens[i].Op == Colour }
	connective := []class{classAnd, classOr, classXor}
	describes := s.is(i+1, classNoun, classProperty, classColourWord) || colourAt(i-1) ||
		s.is(i+1, connective...) && colourAt(i+2) || s.is(i-1, connective...) && colourAt(i-2) ||
		i > 0 && slices.Contains([]string{"is", "are"}, strings.ToLower(s.tokens[i-1].typed))
	if sense, known := s.vocabulary.Lookup(t.Word); known && !describes {
		t.class, t.Op, t.sense = classNoun, Concept, sense
	}
}

// colours makes two demands of "vivid colours and straight lines": the noun ends the first.
func (s *sentence) colours(i int) {
	if s.is(i, classColourWord) && strings.HasSuffix(ontology.ID(s.tokens[i].typed), "s") && s.is(i+1, classAnd) && s.is(i+2, classProperty) {
		s.tokens[i+1].class = classComma
	}
}

// trailingComma forgives a list that ends in a comma, and a comma before a connective.
func (s *sentence) trailingComma(i int) {
	if s.is(i, classComma) && i > 0 && (i+1 == len(s.tokens) || s.is(i+1, classComma)) {
		s.tokens[i].class = classFiller
	}
	if s.is(i, classComma, classAnd) && s.is(i+1, classAnd, classOr, classXor) && i > 0 && (s.is(i, classComma) || s.is(i+1, classAnd)) {
		s.tokens[i].class = classFiller
	}
	if i == 0 && s.is(0, classAnd) && ontology.ID(s.tokens[0].typed) != "and" && ontology.ID(s.tokens[0].typed) != "" {
		s.tokens[0].class = classFiller // "Photos with dogs".
	}
}

// preposition tells "in the centre" from "in winter" and "in water".
func (s *sentence) preposition(i int) {
	t := &s.tokens[i]
	if t.class == classRelation && (t.Word == "inside" || t.Word == "outside") && !s.startsPhrase(i+1) {
		sense, _ := s.vocabulary.Lookup(map[string]string{"inside": "indoor", "outside": "outdoor"}[t.Word])
		t.class, t.Op, t.Word, t.sense = classNoun, Concept, sense.Concept, sense
	}
	if t.class == classRelation && t.Word == "near" && (s.is(i+1, classPlace) || s.is(i+1, classProperty) && strings.HasSuffix(s.tokens[i+1].Word, " edge")) {
		t.class = classFiller
	}
	if t.class == classRelation && t.Word == "in front of" && s.is(i+1, classSize) && !s.startsPhrase(i+2) {
		t.class = classFiller // "Sky covering at least half".
	}
	if t.class != classPreposition {
		return
	}
	next := i + 1
	for s.is(next, classProperty) {
		next++
	}
	subject := s.endsPhrase(i-1) || s.is(i-1, classNot) && s.endsPhrase(i-2)
	switch {
	case s.is(i+1, classPlace, classRelation, classPreposition, classFact) || s.is(i+1, classProperty) && !s.is(next, classNoun):
		t.class = classFiller
	case s.kind(next) == ontology.Scene && s.endsPhrase(i-1):
		t.class = classComma
	case s.kind(next) == ontology.Scene || !subject && s.startsPhrase(i+1):
		t.class = classFiller
	case t.Word != "to":
		t.class, t.Op, t.Word = classRelation, Relation, map[string]string{"in": "inside", "on": "on top of", "at": "near"}[t.Word]
	}
}

func (s *sentence) startsPhrase(i int) bool {
	return s.is(i, classNoun, classProperty, classAmount, classCount, classExtreme, classOpen, ofProperties+classOpen, ofProperties+classNot)
}

// material makes "brick wall" one phrase, and leaves "brick sky" as two.
func (s *sentence) material(i int) {
	if s.is(i, classMadeOf) && s.kind(i+1) != "" {
		s.tokens[i].class, s.tokens[i+1].class = classFiller, classProperty
	}
	if t := &s.tokens[i]; t.class == classProperty && t.Op == Concept {
		if c, _ := s.vocabulary.Concept(t.Word); c.Definition != "" || c.Kind == ontology.Scene {
			t.class = classNoun // No region is labelled with it.
		}
	}
	if s.kind(i) != ontology.Material || !s.is(i+1, classNoun) || s.kind(i+1) == ontology.Material || s.tokens[i].Plural {
		return
	}
	if noun := s.tokens[i+1].Word; s.vocabulary.IsA(noun, "artificial") || noun == "ground" {
		s.tokens[i].class = classProperty
	}
}

// attachment drops the connective in "sky, size at least 10%" and "dog on grass and near trees".
func (s *sentence) attachment(i int) {
	if !s.is(i, classAnd, classComma) || !s.endsPhrase(i-1) {
		return
	}
	next := i + 1
	if s.is(next, classNot) {
		next++
	}
	if s.is(next, classRelation) || s.is(next, classPlace) && !s.is(i-1, classPlace) {
		s.tokens[i].class = classFiller
	}
	if s.is(i+1, classSize) && !s.startsPhrase(i+2) {
		s.tokens[i].class, s.tokens[i+1].class = classFiller, ofTrailing+classSize
	}
}

func (s *sentence) placeConnective(i int) {
	switch {
	case s.is(i, classNot) && s.is(i+1, classRelation):
		s.tokens[i].class, s.tokens[i+1].Negated = classFiller, !s.tokens[i+1].Negated
	case s.is(i, classNot) && s.is(i+1, classPlace):
		s.tokens[i].class = ofPlaces + classNot
	case s.is(i, classAnd, classComma, classOr, classXor) && s.is(i-1, classPlace) && (s.is(i+1, classPlace) || s.is(i+1, classNot) && s.is(i+2, classPlace)):
		if s.is(i, classComma) {
			s.tokens[i].class = classAnd
		}
		s.tokens[i].class = ofPlaces + s.tokens[i].class
	}
}

// propertyRun marks the connectives and brackets in a run of properties, which all
// hold of the same regions: those of the noun after it, or else of the phrase before.
func (s *sentence) propertyRun(i int) {
	if !s.is(i, classProperty, classNot, classOpen) || s.is(i-1, classProperty) || s.hasRole(i-1, ofProperties) {
		return
	}
	end := s.runEnd(i, true)
	leadsNoun := s.is(end, classNoun, classOpen)
	if !leadsNoun {
		end = s.runEnd(i, false)
	}
	trailing := !leadsNoun && s.endsPhrase(i-1)
	if s.is(i, classNot) && !trailing && !s.is(i-1, classAmount, classCount, classExtreme, classRelation) {
		return // "Not red cars" rules out red cars.
	}
	for j := i; j < end; j++ {
		if t := &s.tokens[j]; t.class != classProperty {
			t.class = ofProperties + t.class
		}
	}
	if trailing && end > i {
		s.tokens[i].trails = true
	}
}

// runEnd returns the end of the longest well-formed run of properties that starts at i.
func (s *sentence) runEnd(i int, brackets bool) int {
	end, depth, wanted := i, 0, true
	for j := i; j < len(s.tokens); j++ {
		switch {
		case s.is(j, classProperty):
			wanted = false
		case s.is(j, classNot):
			wanted = true
		case s.is(j, classAnd, classOr, classXor) && !wanted:
			wanted = true
		case s.is(j, classOpen) && brackets:
			depth, wanted = depth+1, true
		case s.is(j, classClose) && depth > 0 && !wanted:
			depth--
		default:
			return end
		}
		if depth == 0 && !wanted {
			end = j + 1
		}
	}
	return end
}

// leadingMeasure tells "30% sky" from "sky 30%", and "a lot of sky" from "sky as much as possible".
func (s *sentence) leadingMeasure(i int) {
	if s.is(i, classSize) && s.startsPhrase(i+1) && !s.endsPhrase(i-1) {
		s.tokens[i].class = classAmount
	} else if s.is(i, classAmount) && !s.startsPhrase(i+1) && s.endsPhrase(i-1) {
		s.tokens[i].class = ofTrailing + classAmount
	}
}

// objectConnective keeps "on a sofa or a bed" and "surrounded by trees and grass" inside their relations.
func (s *sentence) objectConnective(i int) {
	if !s.is(i, classRelation) {
		return
	}
	for end := s.phraseEnd(i + 1); end > i+1; {
		joins := s.is(end, classOr) || s.is(end, classAnd) && s.tokens[i].Word == "surrounded by"
		next := s.phraseEnd(end + 1)
		if !joins || next == end+1 || s.is(next, classRelation) {
			return
		}
		s.tokens[end].class = ofObjects + s.tokens[end].class
		end = next
	}
}

// phraseEnd returns the end of the phrase about regions that starts at i, or i if there is none.
func (s *sentence) phraseEnd(i int) int {
	if !s.startsPhrase(i) {
		return i
	}
	named := false
	for end := i; ; end++ {
		switch {
		case s.is(end, classOpen) && !named && end == i:
			return i
		case s.kind(end) == ontology.Scene && !named:
			return i
		case s.is(end, classNoun) && !named:
			named = true
		case s.is(end, classAmount, classCount, classExtreme) && !named:
		case s.is(end, classProperty, classPlace, classSize):
		case s.hasRole(end, ofProperties) || s.hasRole(end, ofPlaces):
		default:
			return end
		}
	}
}
