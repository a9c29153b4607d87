// Package scene infers what a whole photo shows (winter, a kitchen, people) with
// small Bayesian networks over its regions, its faces and other networks' answers
// (Town and Sinclair, sections 5 to 5.3).
//
// A [Network] is plain data. A [Reasoner] runs a set of them over records.
package scene

import (
	"errors"
	"fmt"
	"slices"

	"github.com/descry-project/descry/sdk/bayes"
	"github.com/descry-project/descry/sdk/photo"
)

// MaxVariables is the most that one network may have. It bounds the cost of each photo.
const MaxVariables = 12

// A Network infers one concept.
type Network struct {
	// Concept is the id of what is inferred, and the name of its variable.
	Concept string `json:"concept"`
	// Variables have two states each: absent, then present.
	Variables []bayes.Variable `json:"variables"`
	Cues      []Cue            `json:"cues"`
	// Opposites are the concepts that mark this one down where they score high too.
	Opposites []string `json:"opposites,omitempty"`
	// Trust defaults to powers of 1, and no lean.
	Trust map[photo.Recogniser]Trust `json:"trust,omitempty"`
}

// A Cue says how a photo gives soft evidence on a variable. The cue is necessary
// where the tables give the concept no chance without it, and otherwise contingent.
type Cue struct {
	// Variable is also the cue's name in explanations, with spaces for underscores.
	Variable string `json:"variable"`
	Source   Source `json:"source"`
	// Concepts are alternatives. A region may also show a kind of one.
	Concepts []string `json:"concepts,omitempty"`
	// Area is the least share of the photo that the regions must cover, and Colour a colour or tone that they must have.
	Area   float32 `json:"area,omitempty"`
	Colour string  `json:"colour,omitempty"`
}

// A Source is where a cue's score comes from.
type Source string

// The sources.
const (
	// Regions gives the highest score at which matching regions cover the cue's area.
	Regions Source = "regions"
	// Faces gives the surest face.
	Faces Source = "faces"
	// Photo gives another network's answer or, where there is none, the recogniser's whole-photo score.
	Photo Source = "photo"
)

// Trust holds the powers that likelihoods are raised to. One recogniser's scores
// err together, and would be counted several times over if each were taken in full.
type Trust struct {
	// Own applies to the recogniser's whole-photo score for the concept itself.
	Own float64 `json:"own"`
	// Beside applies to the cues where it gives such a score, and Alone where it does not.
	Beside float64 `json:"beside"`
	Alone  float64 `json:"alone"`
	// Lean is added to the concept's log odds, for a recogniser that tends to miss cues or to imagine them.
	Lean float64 `json:"lean,omitempty"`
}

// Validate reports what is wrong with a network that came from outside the program.
func (n Network) Validate() error {
	_, _, err := n.tables()
	return err
}

// marginals holds each variable's probabilities before any evidence, and given each state of the concept.
type marginals struct {
	prior map[string][]float64
	given [2]map[string][]float64
}

func (n Network) tables() (tables *bayes.Network, m marginals, err error) {
	if err = n.check(); err == nil {
		tables, err = bayes.New(n.Concept, n.Variables...)
	}
	if err == nil {
		m.prior, err = tables.Posteriors(nil)
	}
	for state, likelihood := range [][]float64{{1, 0}, {0, 1}} {
		if err == nil {
			m.given[state], err = tables.Posteriors(bayes.Evidence{n.Concept: bayes.Likelihood(likelihood...)})
		}
	}
	if errors.Is(err, bayes.ErrImpossible) {
		err = errors.New("its tables leave no doubt whether the concept holds")
	}
	if err != nil {
		return nil, m, fmt.Errorf("the network for %.60q: %w", n.Concept, err)
	}
	return tables, m, nil
}

func (n Network) check() error {
	if err := photo.CheckConcept(n.Concept); err != nil {
		return err
	}
	if len(n.Variables) > MaxVariables {
		return fmt.Errorf("it has %d variables; the limit is %d", len(n.Variables), MaxVariables)
	}
	var unread []string
	for _, v := range n.Variables {
		if len(v.States) != 2 {
			return fmt.Errorf("%.60q needs two states: absent, then present", v.Name)
		}
		if v.Name != n.Concept {
			unread = append(unread, v.Name)
		}
	}
	if len(unread) == len(n.Variables) {
		return errors.New("no variable has the concept's name")
	}
	for _, cue := range n.Cues {
		i := slices.Index(unread, cue.Variable)
		if i < 0 {
			return fmt.Errorf("the cue %.60q needs a variable of its own", cue.Variable)
		}
		unread = slices.Delete(unread, i, i+1)
		if err := cue.check(); err != nil {
			return fmt.Errorf("the cue %.60q %w", cue.Variable, err)
		}
	}
	for recogniser, t := range n.Trust {
		if !(min(t.Own, t.Beside, t.Alone) >= 0 && max(t.Own, t.Beside, t.Alone) <= 2 && max(t.Lean, -t.Lean) <= 5) {
			return fmt.Errorf("its trust in %.60q must be from 0 to 2, and its lean from -5 to 5", recogniser)
		}
	}
	return nil
}

func (c Cue) check() error {
	switch {
	case c.Source != Regions && c.Source != Faces && c.Source != Photo:
		return fmt.Errorf("has the source %.60q: use regions, faces or photo", c.Source)
	case c.Source != Faces && len(c.Concepts) == 0:
		return errors.New("names no concept")
	case !(c.Area >= 0 && c.Area <= 1):
		return errors.New("needs an area from 0 to 1")
	case c.Source != Regions && (c.Area > 0 || c.Colour != ""):
		return errors.New("has an area or a colour, which only regions have")
	}
	return nil
}
