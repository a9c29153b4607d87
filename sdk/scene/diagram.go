package scene

import (
	"errors"
	"fmt"
	"slices"

	"github.com/descry-project/descry/sdk/bayes"
	"github.com/descry-project/descry/sdk/photo"
)

// A Diagram is a network with one photo's evidence and posteriors on it.
type Diagram struct {
	Concept string `json:"concept"`
	// Score is what a search uses: the concept's posterior, marked down by its opposites.
	// It is 0 where the concept was ruled out before the network was run.
	Score     float32       `json:"score"`
	Nodes     []Node        `json:"nodes"`
	Opposites []photo.Label `json:"opposites"`
}

// A Node is a variable. Its probabilities are those of being present.
type Node struct {
	Name    string   `json:"name"`
	Parents []string `json:"parents"`
	// Source is empty for the concept itself, and for a hidden variable.
	Source    Source `json:"source,omitempty"`
	Necessary bool   `json:"necessary,omitempty"`
	// Network names the concept whose network gave the evidence, if one did.
	Network string `json:"network,omitempty"`
	// Evidence is the score read from the photo. It is nil where the recogniser gives none.
	Evidence *float32 `json:"evidence,omitempty"`
	// Settled marks evidence that is a person's word.
	Settled   bool    `json:"settled,omitempty"`
	Prior     float32 `json:"prior"`
	Posterior float32 `json:"posterior"`
	// Regions are the ids of those that the evidence rests on.
	Regions []int `json:"regions,omitempty"`
}

// Scores returns the [Diagram.Score] of every network, best first.
func (r *Reasoner) Scores(record *photo.Record) []photo.Label {
	rd := r.read(record)
	rd.run()
	scores := make([]photo.Label, len(r.networks))
	for i, n := range r.networks {
		score, _ := rd.markDown(i)
		scores[i] = photo.Label{Concept: n.Concept, Score: float32(score)}
	}
	photo.SortLabels(scores)
	return scores
}

// Diagram shows how a concept's network fares on a record.
func (r *Reasoner) Diagram(record *photo.Record, concept string) (Diagram, error) {
	number, exists := r.numbers[concept]
	if !exists {
		return Diagram{}, fmt.Errorf("%.60q has no network", concept)
	}
	rd, n, evidence := r.read(record), r.networks[number], bayes.Evidence{}
	t := &rd.run()[number]
	rd.gather(n, t)
	evidence[concept] = bayes.Likelihood(t.likelihoods[0][:]...)
	for i, cue := range n.Cues {
		evidence[cue.Variable] = bayes.Likelihood(t.likelihoods[i+1][:]...)
	}
	priors, err := n.tables.Posteriors(nil)
	if err != nil {
		return Diagram{}, err
	}
	posteriors, err := n.tables.Posteriors(evidence)
	if errors.Is(err, bayes.ErrImpossible) {
		// A person's words contradict the network. They stand, and the rest is left as it was.
		posteriors = priors
	} else if err != nil {
		return Diagram{}, err
	}
	score, _ := rd.markDown(number)
	d := Diagram{Concept: concept, Score: float32(score), Opposites: []photo.Label{}}
	for _, v := range n.Variables {
		node := Node{Name: v.Name, Parents: append([]string{}, v.Parents...), Prior: float32(priors[v.Name][1]), Posterior: float32(posteriors[v.Name][1])}
		if i := slices.IndexFunc(n.cues, func(c compiledCue) bool { return c.Variable == v.Name }); i >= 0 {
			rd.describe(&node, &n.cues[i])
			node.observe(t.cues[i], t.known[i])
		} else if v.Name == concept {
			node.observe(t.own, n.scored || t.own.settled)
		}
		d.Nodes = append(d.Nodes, node)
	}
	for _, opposite := range n.Opposites {
		d.Opposites = append(d.Opposites, photo.Label{Concept: opposite, Score: float32(rd.answer(opposite).score)})
	}
	return d, nil
}

func (node *Node) observe(f finding, known bool) {
	if known {
		node.Evidence, node.Settled = new(float32(f.score)), f.settled
	}
	if f.settled {
		node.Posterior = float32(f.score)
	}
}

func (rd *reading) describe(node *Node, cue *compiledCue) {
	const worthShowing = 0.3
	node.Source, node.Necessary = cue.Source, cue.necessary()
	for _, concept := range cue.Concepts {
		if _, inferred := rd.numbers[concept]; inferred && cue.Source == Photo && node.Network == "" {
			node.Network = concept
		}
	}
	for i := range rd.record.Regions {
		if cue.Source == Regions && rd.degree(cue, i) >= worthShowing {
			node.Regions = append(node.Regions, i+1)
		}
	}
}
