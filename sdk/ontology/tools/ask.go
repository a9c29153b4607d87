package tools

import (
	"cmp"
	"context"
	"errors"
	"math"
	"time"

	"github.com/descry-project/descry/sdk/ontology/dl"
	"github.com/descry-project/descry/sdk/ontology/formats"
	"github.com/descry-project/descry/sdk/ontology/reason"
)

// The time that all the queries of a file share, in seconds.
const (
	DefaultSeconds = 10
	MaxSeconds     = 86400
)

// An AskRequest comes with a file. One that has no queries, such as any OWL file, is asked whether it is consistent.
type AskRequest struct {
	// Seconds is [DefaultSeconds] where 0.
	Seconds float64 `json:"seconds,omitempty"`
	// Explain asks for the axioms behind each answer.
	Explain bool `json:"explain,omitempty"`
}

// An Answer has bounds, or Consistent, or Unsupported. Any query of an inconsistent ontology is answered with Consistent.
type Answer struct {
	Query       string   `json:"query,omitempty"`
	Lower       *float64 `json:"lower,omitempty"`
	Upper       *float64 `json:"upper,omitempty"`
	Consistent  *bool    `json:"consistent,omitempty"`
	Unsupported string   `json:"unsupported,omitempty"`
	// Open says why the bounds have not met, or why the ontology is not known to be consistent.
	Open    string   `json:"open,omitempty"`
	Because []string `json:"because,omitempty"`
	// Individual names a member. For a query about all individuals, the bounds are those of the best.
	Individual string   `json:"individual,omitempty"`
	Members    []Answer `json:"members,omitempty"`
}

// Ask answers each query in a file.
func Ask(ctx context.Context, request AskRequest, file []byte) ([]Answer, error) {
	if !(request.Seconds >= 0 && request.Seconds <= MaxSeconds) {
		return nil, errors.New("the time limit must be from 0 seconds to a day")
	}
	limited, cancel := context.WithTimeout(ctx, time.Duration(cmp.Or(request.Seconds, DefaultSeconds)*float64(time.Second)))
	defer cancel()
	d, err := formats.Read(file)
	if err != nil {
		return nil, err
	}
	if len(d.Queries) == 0 {
		d.Queries = []dl.Query{{Goal: dl.Consistent, Text: "(sat?)"}}
	}
	r := reason.New(d.Ontology)
	r.Explain = request.Explain
	answers := make([]Answer, len(d.Queries))
	for i, q := range d.Queries {
		share, cancel := reason.Share(limited, len(d.Queries)-i)
		answers[i] = ask(share, r, q)
		answers[i].Query = q.Text
		cancel()
	}
	return answers, ctx.Err()
}

func ask(ctx context.Context, r *reason.Reasoner, q dl.Query) Answer {
	if q.Goal != dl.Members {
		return report(r.Ask(ctx, q), q.Goal)
	}
	var members []Answer
	for _, m := range r.Instances(ctx, q.Concept) {
		member := report(m.Answer, q.Goal)
		if m.Consistent == reason.No {
			return member
		}
		member.Individual = m.Individual
		members = append(members, member)
	}
	if len(members) == 0 {
		return Answer{Unsupported: "the file names no individual"}
	}
	best := members[0]
	best.Members = members
	return best
}

func report(a reason.Answer, goal dl.Goal) (answer Answer) {
	switch {
	case a.Consistent == reason.No, a.Consistent == reason.Yes && goal == dl.Consistent:
		answer.Consistent = new(a.Consistent == reason.Yes)
	case goal == dl.Consistent || math.IsInf(a.Lower, 0) || math.IsInf(a.Upper, 0):
		answer.Unsupported = "undecided: " + a.Obstacle
	default:
		answer.Lower, answer.Upper, answer.Open = &a.Lower, &a.Upper, a.Obstacle
	}
	for _, axiom := range a.Because {
		answer.Because = append(answer.Because, axiom.String())
	}
	return answer
}
