package search

import (
	"fmt"
	"strings"

	"github.com/descry-project/descry/sdk/oquel"
)

// A Failure says why a search found nothing.
type Failure struct {
	// Clause is the smallest part of the request that no photo fits.
	Clause string     `json:"clause"`
	Span   oquel.Span `json:"span"`
	// Best is the highest score of any photo for that clause, or 0 if it is under a tenth of the cut-off.
	Best    float32 `json:"best"`
	Message string  `json:"message"`
}

func (ix *Index) failure(c *clause, floor float32) *Failure {
	if ix.size() == 0 {
		return &Failure{Clause: c.text(), Span: c.Span, Message: "the library has no photos"}
	}
	if c.Op == oquel.Macro && len(ix.top(c.args[0], 1, floor)) == 0 {
		f := ix.failure(c.args[0], floor)
		f.Message += `, in the definition of "` + c.text() + `"`
		return f
	}
	var met []string
	for _, part := range c.needs() {
		if len(ix.top(part, 1, floor)) == 0 {
			return ix.failure(part, floor)
		}
		if part.Op != oquel.Anything {
			met = append(met, `"`+part.text()+`"`)
		}
	}
	f := &Failure{Clause: c.text(), Span: c.Span, Message: `no photo fits "` + c.text() + `"`}
	if c.Op == oquel.And {
		f.Message = "some photos fit each of " + strings.Join(met, " and ") + ", but none fits them together"
	} else if len(met) > 0 {
		f.Message += ", though some fit " + strings.Join(met, " and some fit ")
	}
	if nearest := ix.top(c, 1, floor/10); len(nearest) > 0 {
		f.Best = nearest[0].score
		f.Message += fmt.Sprintf(" (the best scores %.2f, and the cut-off is %.2f)", f.Best, floor)
	}
	return f
}
