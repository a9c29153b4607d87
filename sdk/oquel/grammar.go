package oquel

import (
	"errors"
	"io"
	"sync"

	"github.com/alecthomas/participle/v2"
	"github.com/alecthomas/participle/v2/lexer"
)

// The grammar matches the classes of settled tokens.

type orRule struct {
	Operands []*xorRule `parser:"@@ ('or' @@)*"`
}

type xorRule struct {
	Operands []*andRule `parser:"@@ ('xor' @@)*"`
}

type andRule struct {
	Operands []*clauseRule `parser:"@@ (('and' | 'comma') @@ | @@)*"`
}

type clauseRule struct {
	Negations []*leaf     `parser:"((?= 'no' | 'not') @@)*"`
	Subject   *phraseRule `parser:"@@"`
	Links     []*linkRule `parser:"@@*"`
}

type linkRule struct {
	Size     *leaf         `parser:"(?= 'trailing_size') @@"`
	Relation *leaf         `parser:"| (?= 'relation') @@"`
	Objects  []*objectRule `parser:"@@ ('object_or' @@)*"`
}

type objectRule struct {
	Operands []*phraseRule `parser:"@@ ('object_and' @@)*"`
}

type phraseRule struct {
	Measures   []*leaf       `parser:"((?= 'amount' | 'count' | 'extreme') @@)*"`
	Properties *propertyRule `parser:"( @@"`
	Described  *headRule     `parser:"  ((?! 'fact') @@)?"`
	Head       *headRule     `parser:"| @@ )"`
	Suffixes   []*suffixRule `parser:"@@*"`
}

type headRule struct {
	Word    *leaf   `parser:"(?= 'noun' | 'fact') @@"`
	Bracket *orRule `parser:"| 'open' @@ 'close'"`
}

type suffixRule struct {
	Properties *propertyRule `parser:"'which' @@"`
	Measure    *leaf         `parser:"| (?= 'size' | 'trailing_amount') @@"`
	Place      *placeRule    `parser:"| @@"`
}

// In properties and places, the builder gives the connectives their precedence.

type propertyRule struct {
	Connective *leaf         `parser:"((?= 'property_and' | 'property_or' | 'property_xor') @@)?"`
	Negations  []*leaf       `parser:"((?= 'property_not') @@)*"`
	Word       *leaf         `parser:"( (?= 'property') @@"`
	Bracket    *propertyRule `parser:"| 'property_open' @@ 'property_close' )"`
	Next       *propertyRule `parser:"@@?"`
}

type placeRule struct {
	Negation   *leaf      `parser:"((?= 'place_not') @@)?"`
	Word       *leaf      `parser:"(?= 'place') @@"`
	Connective *leaf      `parser:"( (?= 'place_and' | 'place_or' | 'place_xor') @@"`
	Next       *placeRule `parser:"  @@ )?"`
}

// A leaf is the index of one token.
type leaf struct{ index int }

// Parse implements participle.Parseable.
func (l *leaf) Parse(tokens *lexer.PeekingLexer) error {
	l.index = tokens.Next().Pos.Offset
	return nil
}

// A feed hands participle the tokens' classes, with their indexes for offsets.
type feed struct{ rest []lexer.Token }

const classToken lexer.TokenType = lexer.EOF - 1

func (*feed) Symbols() map[string]lexer.TokenType {
	return map[string]lexer.TokenType{"EOF": lexer.EOF, "Class": classToken}
}

func (f *feed) Lex(string, io.Reader) (lexer.Lexer, error) { return f, nil }

func (f *feed) Next() (lexer.Token, error) {
	next := f.rest[0]
	f.rest = f.rest[1:]
	return next, nil
}

var parser = sync.OnceValue(func() *participle.Parser[orRule] {
	return participle.MustBuild[orRule](participle.Lexer(new(feed)), participle.UseLookahead(0))
})

func parse(tokens []token, length int) (*orRule, *Diagnostic) {
	if d := checkBrackets(tokens); d != nil {
		return nil, d
	}
	var classes []lexer.Token
	for i, t := range tokens {
		if t.trails {
			classes = append(classes, lexer.Token{Type: classToken, Value: "which", Pos: lexer.Position{Offset: i}})
		}
		classes = append(classes, lexer.Token{Type: classToken, Value: string(t.class), Pos: lexer.Position{Offset: i}})
	}
	peeker, err := lexer.Upgrade(&feed{append(classes, lexer.EOFToken(lexer.Position{Offset: len(tokens)}))})
	if err != nil {
		return nil, fault(Syntax, Span{0, length}, "%v", err)
	}
	parsed, err := parser().ParseFromLexer(peeker)
	if failure, failed := errors.AsType[participle.Error](err); failed {
		return nil, misplaced(tokens, failure.Position().Offset, length)
	} else if err != nil {
		return nil, fault(Syntax, Span{0, length}, "%v", err)
	}
	return parsed, nil
}

// checkBrackets also bounds the parser's recursion.
func checkBrackets(tokens []token) *Diagnostic {
	var open []token
	for _, t := range tokens {
		switch t.class {
		case classOpen, ofProperties + classOpen:
			if open = append(open, t); len(open) > MaxDepth {
				return tooDeep(t.Span)
			}
		case classClose, ofProperties + classClose:
			if len(open) == 0 {
				return fault(Syntax, t.Span, "%q closes no bracket", t.typed)
			}
			opener := open[len(open)-1].typed
			if pair := opener + t.typed; pair != "()" && pair != "[]" && pair != "{}" {
				return fault(Syntax, t.Span, "%q does not close %q", t.typed, opener)
			}
			open = open[:len(open)-1]
		}
	}
	if len(open) > 0 {
		return fault(Syntax, open[len(open)-1].Span, "%q is never closed", open[len(open)-1].typed)
	}
	return nil
}

// misplaced words the failure to parse tokens[i].
func misplaced(tokens []token, i, length int) *Diagnostic {
	s := sentence{tokens: tokens}
	switch {
	case len(tokens) == 0:
		return fault(Syntax, Span{0, length}, `the query names nothing to look for; try "sky above water"`)
	case s.is(i, classRelation, classPlace, classSize, classAnd, classOr, classXor, classComma) && !s.endsPhrase(i-1) && !s.is(i-1, classFact, classRelation):
		return fault(Syntax, tokens[i].Span, "%q needs something to look for before it", tokens[i].typed)
	case i > 0 && !s.endsPhrase(i-1) && !s.is(i-1, classFact):
		return fault(Syntax, tokens[i-1].Span, "%q needs something to look for after it", tokens[i-1].typed)
	}
	last := tokens[min(i, len(tokens)-1)]
	return fault(Syntax, last.Span, "%q does not fit here", last.typed)
}
