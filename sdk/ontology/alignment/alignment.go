// Package alignment holds links between the concepts of different vocabularies, as plain data.
package alignment

import (
	"errors"
	"fmt"
	"net/url"
	"strings"

	"github.com/descry-project/descry/sdk/ontology"
)

// A Term is a concept of one vocabulary.
type Term struct {
	Source string `json:"source"`
	Name   string `json:"name"`
	// IRI is set where a file gave the term one of its own.
	IRI string `json:"iri,omitempty"`
}

const ownScheme = "urn:descry:"

// Identifier is the term's IRI. One is made from its source and name if it has none.
func (t Term) Identifier() string {
	if t.IRI != "" {
		return t.IRI
	}
	return ownScheme + url.QueryEscape(t.Source) + "#" + strings.ReplaceAll(url.QueryEscape(t.Name), "+", "%20")
}

// Split parts an IRI into its namespace and its local name.
func Split(iri string) (namespace, local string) {
	cut := strings.LastIndexAny(iri, "#/:") + 1
	return iri[:cut], iri[cut:]
}

// TermOf undoes [Term.Identifier].
func TermOf(iri string) Term {
	namespace, local := Split(iri)
	t := Term{Source: strings.TrimRight(namespace, "#/:"), Name: local, IRI: iri}
	if name, err := url.PathUnescape(local); err == nil {
		t.Name = name
	}
	if escaped, own := strings.CutPrefix(t.Source, ownScheme); own {
		if source, err := url.QueryUnescape(escaped); err == nil {
			t.Source, t.IRI = source, ""
		}
	}
	return t
}

// A Relation says how the first term of a link stands to the second.
type Relation string

// The relations. Related ones are kept, but never widen a query.
const (
	Same     Relation = "="
	Narrower Relation = "<"
	Broader  Relation = ">"
	Related  Relation = "~"
)

// A Verdict is a person's word on a link. It is empty for one that is only proposed.
type Verdict string

// The verdicts.
const (
	Accepted Verdict = "accepted"
	Rejected Verdict = "rejected"
)

// A Link joins two terms.
type Link struct {
	From     Term     `json:"from"`
	To       Term     `json:"to"`
	Relation Relation `json:"relation"`
	// Confidence is from 0 to 1.
	Confidence float64 `json:"confidence"`
	Verdict    Verdict `json:"verdict,omitempty"`
}

// The limits on links.
const (
	MaxLinks = 20_000
	// MaxName is in bytes, and holds for sources too.
	MaxName = 300
)

// Validate checks a link from a file or a request.
func (l Link) Validate() error {
	for _, t := range []Term{l.From, l.To} {
		if ontology.ID(t.Name) == "" || max(len(t.Name), len(t.Source), len(t.IRI)/4) > MaxName {
			return fmt.Errorf("%.60q is no name for a concept: it needs a letter or a digit, and at most %d bytes", t.Name, MaxName)
		}
	}
	switch {
	case l.Relation != Same && l.Relation != Narrower && l.Relation != Broader && l.Relation != Related:
		return fmt.Errorf("the relation %.40q is not =, <, > or ~", l.Relation)
	case !(l.Confidence >= 0 && l.Confidence <= 1):
		return fmt.Errorf("the confidence %g is not from 0 to 1", l.Confidence)
	case l.Verdict != "" && l.Verdict != Accepted && l.Verdict != Rejected:
		return errors.New("a verdict is accepted or rejected")
	}
	return nil
}

// Pair identifies the two terms, whichever comes first.
func (l Link) Pair() [2]string {
	from, to := l.From.Identifier(), l.To.Identifier()
	return [2]string{min(from, to), max(from, to)}
}
