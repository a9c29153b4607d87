package formats

import (
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"
)

// A scanner reads the text syntaxes.
type scanner struct {
	budget
	text string
	at   int
	// commentMarks start a comment where a token could start.
	commentMarks string
}

func (s *scanner) lineAt(offset int) int {
	before := s.text[:offset]
	return 1 + strings.Count(before, "\n") + strings.Count(before, "\r") - strings.Count(before, "\r\n")
}

func (s *scanner) fail(format string, args ...any) {
	fail("line %d: "+format, append([]any{s.lineAt(s.at)}, args...)...)
}

// peek skips to the next token, and returns its first byte, or 0 at the end.
func (s *scanner) peek() byte {
	for s.at < len(s.text) {
		r, size := utf8.DecodeRuneInString(s.text[s.at:])
		switch {
		case unicode.IsSpace(r):
			s.at += size
		case r == 0:
			s.fail("this is not a text file")
		case strings.ContainsRune(s.commentMarks, r):
			for s.at < len(s.text) && s.text[s.at] != '\n' && s.text[s.at] != '\r' {
				s.at++
			}
		default:
			return s.text[s.at]
		}
	}
	return 0
}

func (s *scanner) accept(token string) bool {
	s.peek()
	found := strings.HasPrefix(s.text[s.at:], token)
	if found {
		s.at += len(token)
	}
	return found
}

func (s *scanner) expect(token string) {
	if !s.accept(token) {
		s.unexpected(strconv.Quote(token))
	}
}

func (s *scanner) unexpected(wanted string) {
	if s.peek() == 0 {
		s.fail("the file ends where %s should be", wanted)
	}
	s.fail("found %.20q where %s should be", s.text[s.at:], wanted)
}

// word reads up to a space or one of the stops. A backslash lets a stop through.
func (s *scanner) word(stops string) string {
	s.peek()
	start := s.at
	for s.at < len(s.text) {
		r, size := utf8.DecodeRuneInString(s.text[s.at:])
		if unicode.IsSpace(r) || strings.ContainsRune(stops, r) {
			break
		}
		if r == '\\' && s.at+1 < len(s.text) {
			size++
		}
		s.at += size
	}
	if s.at == start {
		s.unexpected("a name")
	}
	return s.text[start:s.at]
}

// until reads up to a closing mark, and undoes backslash escapes.
func (s *scanner) until(end string) string {
	var text strings.Builder
	for rest := s.text[s.at:]; rest != ""; {
		if strings.HasPrefix(rest, end) && (len(end) == 1 || !strings.HasPrefix(rest[1:], end)) {
			s.at = len(s.text) - len(rest) + len(end)
			return text.String()
		}
		if r, _, tail, err := strconv.UnquoteChar(rest, 0); err == nil {
			text.WriteRune(r)
			rest = tail
		} else if len(rest) > 1 {
			text.WriteByte(rest[1])
			rest = rest[2:]
		} else {
			break
		}
	}
	s.fail("nothing closes this with %s", end)
	return ""
}
