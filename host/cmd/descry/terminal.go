package main

import (
	"bufio"
	"encoding/json"
	"fmt"
	"io"
	"os"
	"strconv"
	"strings"
	"sync"
	"time"
	"unicode"

	"golang.org/x/term"
)

// A terminal takes results to standard output, and messages and progress to standard error.
type terminal struct {
	results *bufio.Writer

	mu          sync.Mutex
	messages    io.Writer
	interactive bool
	// status is the progress line on the screen, if any.
	status string
}

func newTerminal() *terminal {
	return &terminal{results: bufio.NewWriter(os.Stdout), messages: os.Stderr, interactive: term.IsTerminal(int(os.Stderr.Fd()))}
}

// inert spells out control characters, so that a file's name can neither drive the terminal nor forge a line.
func inert(text string) string {
	var out strings.Builder
	for _, r := range text {
		if unicode.IsControl(r) || unicode.Is(unicode.Bidi_Control, r) {
			out.WriteString(strings.Trim(strconv.QuoteRune(r), "'"))
		} else {
			out.WriteRune(r)
		}
	}
	return out.String()
}

// print writes one line of results.
func (t *terminal) print(format string, args ...any) {
	fmt.Fprintln(t.results, inert(fmt.Sprintf(format, args...)))
}

func (t *terminal) printJSON(value any) error {
	encoder := json.NewEncoder(t.results)
	encoder.SetEscapeHTML(false)
	return encoder.Encode(value)
}

// flush reports any failure to write results.
func (t *terminal) flush() error { return t.results.Flush() }

// note writes one line of message.
func (t *terminal) note(format string, args ...any) {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.setStatus("")
	fmt.Fprintln(t.messages, inert(fmt.Sprintf(format, args...)))
}

func (t *terminal) notice(line string) { t.note("%s", line) }

func (t *terminal) setStatus(line string) {
	if t.status != "" || line != "" {
		fmt.Fprintf(t.messages, "\r%*s\r%s", len(t.status), "", line)
	}
	t.status = line
}

// progress returns a function that shows how far a job has come: in place on a screen, and as occasional lines in a log.
func (t *terminal) progress(unit string) func(done, total int) {
	interval := 5 * time.Second
	if t.interactive {
		interval = 100 * time.Millisecond
	}
	start := time.Now()
	shown := start
	return func(done, total int) {
		t.mu.Lock()
		defer t.mu.Unlock()
		if done >= total {
			t.setStatus("")
			return
		}
		if done == 0 || time.Since(shown) < interval {
			return
		}
		shown = time.Now()
		left := time.Duration(float64(time.Since(start)) * float64(total-done) / float64(done)).Round(time.Second)
		if line := fmt.Sprintf("%d of %d %s (%d%%), about %s left", done, total, unit, 100*done/total, left); t.interactive {
			t.setStatus(line)
		} else {
			fmt.Fprintln(t.messages, line)
		}
	}
}

func count(n int, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return fmt.Sprintf("%d %s", n, noun)
}
