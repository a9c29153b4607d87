// Package bayes holds discrete Bayesian networks: exact inference from hard and
// soft evidence, and learning of their tables and structure from incomplete
// cases. Package bif reads and writes their files.
package bayes

import (
	"fmt"
	"slices"
	"strings"
)

// Limits on a network.
const (
	MaxVariables = 4096
	// MaxStates and MaxParents apply to each variable.
	MaxStates  = 1024
	MaxParents = 32
	// MaxProbabilities bounds all its tables together.
	MaxProbabilities = 1 << 22
)

// A Variable is a node of a network. Names may hold any printable character but
// the double quote, and neither begin nor end with a space.
type Variable struct {
	Name    string   `json:"name"`
	States  []string `json:"states"`
	Parents []string `json:"parents,omitempty"`
	// Table has a row for each combination of the parents' states, with the last
	// parent changing fastest. A row gives the probability of each state. An empty
	// table is uniform.
	Table []float64 `json:"table,omitempty"`
}

// A Network is a checked set of variables. It is immutable, and so safe for
// concurrent use.
type Network struct {
	name      string
	variables []Variable
	index     map[string]int
	// sizes counts each variable's states.
	sizes []int
	// families lists each variable's parents and then itself: its table's axes.
	families [][]int
	// inexact marks tables, used as written, with a row that does not quite sum to 1.
	inexact []bool
}

// New checks the variables, which may come in any order, and copies them into a
// network. A row must sum to within 0.02 of 1, and is rescaled if it misses by over 0.0001.
func New(name string, variables ...Variable) (*Network, error) {
	if len(variables) == 0 || len(variables) > MaxVariables {
		return nil, fmt.Errorf("a network needs 1 to %d variables, not %d", MaxVariables, len(variables))
	}
	if err := checkName(name); err != nil {
		return nil, fmt.Errorf("the network: %w", err)
	}
	n := &Network{name: name, variables: cloneVariables(variables), index: make(map[string]int, len(variables))}
	for v, variable := range variables {
		if err := n.declare(v); err != nil {
			return nil, fmt.Errorf("variable %.60q: %w", variable.Name, err)
		}
	}
	n.inexact = make([]bool, len(variables))
	room := MaxProbabilities
	for v, variable := range variables {
		if err := n.define(v, room); err != nil {
			return nil, fmt.Errorf("variable %.60q: %w", variable.Name, err)
		}
		room -= len(n.variables[v].Table)
	}
	if err := n.checkAcyclic(); err != nil {
		return nil, err
	}
	return n, nil
}

// Name returns the network's name.
func (n *Network) Name() string { return n.name }

// Variables returns a copy of the variables, in the order given to [New].
func (n *Network) Variables() []Variable { return cloneVariables(n.variables) }

// States returns the states of a variable.
func (n *Network) States(variable string) ([]string, error) {
	v, err := n.find(variable)
	if err != nil {
		return nil, err
	}
	return slices.Clone(n.variables[v].States), nil
}

func (n *Network) find(variable string) (int, error) {
	if v, found := n.index[variable]; found {
		return v, nil
	}
	names := make([]string, len(n.variables))
	for v := range names {
		names[v] = n.variables[v].Name
	}
	return 0, fmt.Errorf("the network has no variable %.60q; %s", variable, offer(variable, names))
}

// offer suggests what the user may have meant.
func offer(wrong string, names []string) string {
	const most = 10
	if i := slices.IndexFunc(names, func(name string) bool { return strings.EqualFold(name, wrong) }); i >= 0 {
		return fmt.Sprintf("did you mean %q?", names[i])
	}
	if len(names) > most {
		return fmt.Sprintf("it has %s and %d more", strings.Join(names[:most], ", "), len(names)-most)
	}
	return "it has " + strings.Join(names, ", ")
}

func (n *Network) parents(v int) []int {
	return n.families[v][:len(n.families[v])-1]
}

// combinations counts the joint states of variables, in a type that cannot wrap.
func (n *Network) combinations(variables []int) float64 {
	count := 1.0
	for _, v := range variables {
		count *= float64(n.sizes[v])
	}
	return count
}

func cloneVariables(variables []Variable) []Variable {
	clones := make([]Variable, len(variables))
	for i, v := range variables {
		clones[i] = Variable{v.Name, slices.Clone(v.States), slices.Clone(v.Parents), slices.Clone(v.Table)}
	}
	return clones
}
