package search_test

import (
	"math/rand/v2"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/descry-project/descry/sdk/oquel"
	"github.com/descry-project/descry/sdk/search"
)

// TestManual runs the queries in the tables of docs/language.md.
func TestManual(t *testing.T) {
	s := &script{index: randomLibrary(rand.New(rand.NewPCG(11, 12))).index}
	vocabulary, code := s.vocabulary(), regexp.MustCompile("`([^`]+)`")
	var heading []string
	var read strings.Builder
	for line := range strings.Lines(string(must(os.ReadFile("../../docs/language.md")))) {
		cells := strings.Split(strings.Trim(line, "| \r\n"), " | ")
		if len(cells) < 2 && !strings.HasPrefix(line, "|---") || heading == nil {
			heading = map[bool][]string{true: cells}[cells[0] == "Query"]
			continue
		}
		for _, match := range code.FindAllStringSubmatch(cells[0], -1) {
			outcomes := map[string]string{}
			if query, err := oquel.Compile(match[1], vocabulary); err != nil {
				outcomes["Error"] = err.Error()
			} else {
				must(s.index.Search(search.Request{Query: query, Explain: true}))
				outcomes["Read as"] = "`" + query.Canonical + "`"
				for _, note := range query.Notes {
					outcomes["Note"] += note.Message
				}
				read.WriteString(" " + strings.ReplaceAll(query.Canonical, "(", " ") + " ")
			}
			exact := heading[1] == "Error" || heading[1] == "Note" || heading[1] == "Read as"
			if exact && outcomes[heading[1]] != cells[1] || !exact && outcomes["Error"] != "" {
				t.Errorf("%s: the manual says %q, but got %q", match[1], cells[1], outcomes)
			}
		}
	}
	for _, word := range evaluatedKeywords() {
		if !strings.Contains(read.String(), " "+word+" ") {
			t.Errorf("the manual has no query with %q", word)
		}
	}
}

// evaluatedKeywords lists the words that the evaluator must know.
func evaluatedKeywords() (words []string) {
	class, evaluated := "", strings.Fields("[amount] [extreme] [relation] [place] [colour] [texture] [shape] [feature]")
	for line := range strings.Lines(string(must(os.ReadFile("../oquel/keywords.txt")))) {
		word, _, _ := strings.Cut(strings.TrimSpace(line), ", ")
		if strings.HasPrefix(word, "[") {
			class = word
		} else if word != "" && word != "some" && slices.Contains(evaluated, class) {
			words = append(words, word)
		}
	}
	return words
}
