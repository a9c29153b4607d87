package scene

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/descry-project/descry/sdk/bayes"
	"github.com/descry-project/descry/sdk/ontology"
	"github.com/descry-project/descry/sdk/photo"
)

// A Reasoner runs networks over one recogniser's records. It is safe for concurrent use.
type Reasoner struct {
	// networks each follow those that they read, and numbers finds them by concept.
	networks []*compiled
	numbers  map[string]int
	// groups are the distinct sets of concepts that cues look for in regions.
	groups [][]string
	// members lists the groups that each label belongs to.
	members map[string][]int
	// largest is the size of the largest joint.
	largest int
}

type compiled struct {
	Network
	tables *bayes.Network
	joint  joint
	prior  float64
	// scored is set where the recogniser has a whole-photo score of its own for the concept.
	scored                   bool
	ownPower, cuePower, lean float64
	cues                     []compiledCue
}

type compiledCue struct {
	Cue
	// seen is false where the recogniser cannot give the cue, which then stays unknown.
	seen  bool
	group int
	prior float64
	// given is the cue's probability without the concept, and with it.
	given [2]float64
}

func (c *compiledCue) necessary() bool { return c.given[1] > 1-1e-9 }

// NewReasoner prepares networks for a recogniser that gives the concepts listed. A network
// replaces any earlier one for its concept. Networks that read each other in a circle are an error.
func NewReasoner(networks []Network, words *ontology.Ontology, recogniser photo.Recogniser, recognised []string) (*Reasoner, error) {
	r := &Reasoner{numbers: map[string]int{}, members: map[string][]int{}}
	b := builder{r, map[string]Network{}, words, recogniser, recognised}
	for _, n := range networks {
		b.byConcept[n.Concept] = n
	}
	for _, n := range networks {
		if err := b.add(n.Concept, nil); err != nil {
			return nil, err
		}
	}
	return r, nil
}

type builder struct {
	*Reasoner
	byConcept  map[string]Network
	words      *ontology.Ontology
	recogniser photo.Recogniser
	recognised []string
}

// add compiles a concept's network, if it has one, after those that it reads.
func (b builder) add(concept string, readers []string) error {
	n, exists := b.byConcept[concept]
	if _, done := b.numbers[concept]; done || !exists {
		return nil
	}
	if first := slices.Index(readers, concept); first >= 0 {
		return fmt.Errorf("networks read each other in a circle: %s, %s", strings.Join(readers[first:], ", "), concept)
	}
	for _, cue := range n.Cues {
		for _, read := range cue.Concepts {
			if cue.Source != Photo {
				continue
			}
			if err := b.add(read, append(readers, concept)); err != nil {
				return err
			}
		}
	}
	c, err := b.compile(n)
	if err != nil {
		return err
	}
	b.numbers[concept] = len(b.networks)
	b.networks, b.largest = append(b.networks, c), max(b.largest, len(c.joint))
	return nil
}

func (b builder) compile(n Network) (*compiled, error) {
	tables, marginals, err := n.tables()
	if err != nil {
		return nil, err
	}
	trust, stated := n.Trust[b.recogniser]
	if !stated {
		trust = Trust{Own: 1, Beside: 1, Alone: 1}
	}
	c := &compiled{Network: n, tables: tables, joint: newJoint(n, tables.Variables()), prior: marginals.prior[n.Concept][1], cuePower: trust.Alone, lean: math.Exp(trust.Lean)}
	if b.scoresWhole(n.Concept) {
		c.scored, c.ownPower, c.cuePower = true, trust.Own, trust.Beside
	}
	for _, cue := range n.Cues {
		given := [2]float64{marginals.given[0][cue.Variable][1], marginals.given[1][cue.Variable][1]}
		c.cues = append(c.cues, compiledCue{cue, b.sees(cue), b.group(cue), marginals.prior[cue.Variable][1], given})
	}
	return c, nil
}

// scoresWhole reports whether records carry a whole-photo score for a concept. Classic ones do only for scenes.
func (b builder) scoresWhole(concept string) bool {
	c, _ := b.words.Concept(concept)
	return slices.Contains(b.recognised, concept) && (b.recogniser != photo.Classic || c.Kind == ontology.Scene)
}

func (b builder) sees(cue Cue) bool {
	if cue.Source == Faces {
		return b.recogniser != photo.Classic
	}
	return slices.ContainsFunc(cue.Concepts, func(concept string) bool {
		if cue.Source == Photo {
			_, inferred := b.byConcept[concept]
			return inferred || b.scoresWhole(concept)
		}
		return slices.ContainsFunc(b.words.Kinds(concept), func(kind string) bool { return slices.Contains(b.recognised, kind) })
	})
}

func (b builder) group(cue Cue) int {
	if cue.Source != Regions {
		return 0
	}
	group := slices.IndexFunc(b.groups, func(concepts []string) bool { return slices.Equal(concepts, cue.Concepts) })
	if group >= 0 {
		return group
	}
	group = len(b.groups)
	b.groups = append(b.groups, cue.Concepts)
	for _, concept := range cue.Concepts {
		for _, kind := range b.words.Kinds(concept) {
			if !slices.Contains(b.members[kind], group) {
				b.members[kind] = append(b.members[kind], group)
			}
		}
	}
	return group
}
