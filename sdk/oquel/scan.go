package oquel

import (
	"slices"
	"strings"
	"unicode"

	"github.com/descry-project/descry/sdk/ontology"
)

// A word is a run of letters, a number, a quotation or a sign.
type word struct {
	Span
	// key is the word in the form of a concept id, or a number or sign as typed, or what a quotation holds.
	key    string
	quoted bool
}

const (
	openingQuotes = "\"“„«'‘"
	doubleQuotes  = "\"”“»"
	singleQuotes  = "'’"
)

func scan(text []rune) ([]word, *Diagnostic) {
	var words []word
	for start := 0; start < len(text); {
		r, end := text[start], start+1
		switch {
		case strings.ContainsRune(openingQuotes, r):
			quotation, d := scanQuotation(text, start)
			if d != nil {
				return words, d
			}
			words, end = append(words, quotation), quotation.end()
		case numberEnd(text, start) > start:
			end = numberEnd(text, start)
			words = append(words, word{Span: Span{start, end - start}, key: string(text[start:end])})
		case ontology.InWord(r) || r == '#':
			end = wordEnd(text, end)
			key := ontology.ID(string(text[start:end]))
			if r == '#' {
				key = "#" + key
			}
			words = append(words, word{Span: Span{start, end - start}, key: key})
		case unicode.IsControl(r) && !unicode.IsSpace(r):
			return words, controlCharacter(text, start)
		case !isBlank(text, start):
			words = append(words, word{Span: Span{start, 1}, key: string(r)})
		}
		start = end
	}
	return spellRanges(words), nil
}

// spellRanges turns 10-20% and 2018-2020 into "between ... and ...". 2018-07 is a month.
func spellRanges(words []word) []word {
	var spelt []word
	for i, w := range words {
		from, to, _ := strings.Cut(w.key, "-")
		share, years := i+1 < len(words) && words[i+1].key == "%", len(from) == 4 && len(to) == 4
		if w.quoted || from == "" || to == "" || !share && !years {
			spelt = append(spelt, w)
			continue
		}
		for _, key := range []string{"between", from, "and", to} {
			spelt = append(spelt, word{Span: w.Span, key: key})
		}
	}
	return spelt
}

func isBlank(text []rune, i int) bool {
	r := text[i]
	if r == '-' { // A hyphen joins words, but one that leads a word negates it.
		return i > 0 && ontology.InWord(text[i-1]) || i+1 == len(text) || unicode.IsSpace(text[i+1])
	}
	return unicode.IsSpace(r) || unicode.Is(unicode.Cf, r) || strings.ContainsRune("_.?:°", r)
}

func wordEnd(text []rune, i int) int {
	for i < len(text) && (ontology.InWord(text[i]) || isApostrophe(text, i)) {
		i++
	}
	return i
}

func isApostrophe(text []rune, i int) bool {
	return strings.ContainsRune(singleQuotes, text[i]) && i+1 < len(text) && ontology.InWord(text[i-1]) && ontology.InWord(text[i+1])
}

// numberEnd returns the end of a number, a date or a signed coordinate, or start if there is none.
func numberEnd(text []rune, start int) int {
	digit := func(i int) bool { return i < len(text) && text[i] >= '0' && text[i] <= '9' }
	end := start
	for digit(end) || end < len(text) && strings.ContainsRune(".-", text[end]) && digit(end+1) {
		end++
	}
	hyphenated := text[start] == '-' && start > 0 && ontology.InWord(text[start-1])
	if rest := string(text[end:wordEnd(text, max(end, 1))]); hyphenated || rest != "" && rest != "km" {
		return start
	}
	return end
}

func scanQuotation(text []rune, start int) (word, *Diagnostic) {
	closers := doubleQuotes
	if slices.Contains([]rune("'‘"), text[start]) {
		closers = singleQuotes
	}
	var held []rune
	for i := start + 1; i < len(text); i++ {
		closes := strings.ContainsRune(closers, text[i]) && !isApostrophe(text, i)
		if closes && i+1 < len(text) && text[i+1] == text[i] { // A doubled mark stands for itself.
			i++
		} else if closes {
			return word{Span{start, i + 1 - start}, string(held), true}, nil
		}
		if unicode.IsControl(text[i]) {
			return word{}, controlCharacter(text, i)
		}
		held = append(held, text[i])
	}
	return word{}, fault(Syntax, Span{start, len(text) - start}, "this quotation is never closed")
}

func controlCharacter(text []rune, i int) *Diagnostic {
	return fault(Syntax, Span{i, 1}, "the control character %U cannot stand here", text[i])
}

func quote(text string) string {
	var quoted strings.Builder
	for _, r := range text {
		if strings.ContainsRune(doubleQuotes, r) {
			quoted.WriteRune(r)
		}
		quoted.WriteRune(r)
	}
	return `"` + quoted.String() + `"`
}
