package bif

import (
	"strings"
	"sync"

	"github.com/alecthomas/participle/v2"
	"github.com/alecthomas/participle/v2/lexer"
)

// Files in the wild have states such as "<7.5" and "Asy/Patch", so a word is any
// run of characters that mean nothing else.
const wordPattern = `[^\s\p{Z}{}()\[\],;|"]+`

var parser = sync.OnceValue(func() *participle.Parser[document] {
	return participle.MustBuild[document](
		participle.Lexer(lexer.MustSimple([]lexer.SimpleRule{
			{Name: "space", Pattern: `[\s\p{Z}]+`},
			{Name: "Mark", Pattern: `[{}()\[\],;|]`},
			{Name: "comment", Pattern: `//[^\r\n]*|/\*(?s:.*?)(?:\*/|$)`},
			{Name: "Word", Pattern: wordPattern},
			{Name: "Quoted", Pattern: `"[^"]*"`},
		})),
		participle.CaseInsensitive("Word"),
		participle.UseLookahead(0),
	)
})

// Commas are optional throughout, as in the oldest files.
type document struct {
	Name          name          `parser:"('network' @(Word | Quoted)? '{' ('property' ~';'* ';')* '}')?"`
	Declarations  []declaration `parser:"( 'variable' @@"`
	Probabilities []probability `parser:"| 'probability' @@ )*"`
}

type declaration struct {
	Pos    lexer.Position
	Name   name  `parser:"@(Word | Quoted) '{' ('property' ~';'* ';')*"`
	Count  int   `parser:"'type' 'discrete' '[' @Word ']'"`
	States names `parser:"'{' (@(Word | Quoted) ','?)+ '}' ';'? ('property' ~';'* ';')* '}'"`
}

type probability struct {
	Pos     lexer.Position
	Name    name    `parser:"'(' @(Word | Quoted) ('|' | ',')?"`
	Parents names   `parser:"(@(Word | Quoted) ','?)* ')'"`
	Entries []entry `parser:"'{' ('property' ~';'* ';' | @@)* '}'"`
}

type entry struct {
	Pos     lexer.Position
	Table   bool      `parser:"( @'table'"`
	Default bool      `parser:"| @'default'"`
	States  names     `parser:"| '(' (@(Word | Quoted) ','?)* ')' )"`
	Values  []float64 `parser:"(@Word ','?)+ ';'"`
}

// Quotes stay on tokens until they are captured, so that ";" is never taken for a mark.
type (
	name  string
	names []string
)

func (n *name) Capture(tokens []string) error {
	*n = name(strings.Trim(tokens[0], `"`))
	return nil
}

func (n *names) Capture(tokens []string) error {
	*n = append(*n, strings.Trim(tokens[0], `"`))
	return nil
}
