package oquel

import (
	"fmt"
	"strings"
	"unicode"
)

// A Span is a stretch of a query's text, counted in code points.
type Span struct {
	Start  int `json:"start"`
	Length int `json:"length"`
}

func (s Span) end() int { return s.Start + s.Length }

func (s Span) through(o Span) Span {
	if s.Length == 0 {
		return o
	}
	if o.Length == 0 {
		return s
	}
	start := min(s.Start, o.Start)
	return Span{start, max(s.end(), o.end()) - start}
}

// A Code is a kind of fault in a query.
type Code string

// The kinds of fault.
const (
	Syntax      Code = "syntax"       // The words do not fit together.
	UnknownWord Code = "unknown_word" // A word is in neither the vocabulary nor the thesaurus.
	BadValue    Code = "bad_value"    // A number, date or colour is out of range.
	Meaning     Code = "meaning"      // The query asks what cannot be: the size of a date.
	Cycle       Code = "cycle"        // A macro is defined through itself.
	Limit       Code = "limit"        // The query is past MaxLength, MaxDepth or MaxNodes.
)

// A Diagnostic says why a query was refused, and where.
type Diagnostic struct { //nolint:errname // It is data for an editor first.
	Span
	Code    Code   `json:"code"`
	Message string `json:"message"`
	// Suggestions could each replace the span, best first.
	Suggestions []string `json:"suggestions,omitempty"`
}

func fault(code Code, span Span, format string, args ...any) *Diagnostic {
	return &Diagnostic{Span: span, Code: code, Message: fmt.Sprintf(format, args...)}
}

// Error returns the message with its suggestions.
func (d *Diagnostic) Error() string {
	if len(d.Suggestions) == 0 {
		return d.Message
	}
	return d.Message + `; did you mean "` + strings.Join(d.Suggestions, `" or "`) + `"?`
}

// Caret returns two lines for a terminal: the text around the fault, and carets under it.
func (d *Diagnostic) Caret(text string) string {
	const context = 60
	runes := []rune(strings.Map(func(r rune) rune {
		if unicode.IsGraphic(r) {
			return r
		}
		return ' '
	}, text))
	start := min(d.Start, len(runes))
	from, length := max(start-context, 0), min(max(d.Length, 1), context)
	line := runes[from:min(start+length+context, len(runes))]
	return string(line) + "\n" + strings.Repeat(" ", start-from) + strings.Repeat("^", length)
}

// A Note says that a word was not searched as it stands: "puppy: searched as dog".
type Note struct {
	Span
	Message string `json:"message"`
}
