package bayes

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

// How far from 1 a row may sum.
const (
	// A row this close is taken to sum to 1 exactly.
	exactAllowance = 5e-7
	// A row rounded to five digits or more is used as written, as other tools use it.
	keptAllowance = 1e-4
	// A coarser one, such as 0.33, 0.33, 0.33, is rescaled.
	roundingAllowance = 0.02
)

func (n *Network) declare(v int) error {
	variable := n.variables[v]
	if _, repeated := n.index[variable.Name]; repeated {
		return errors.New("it is declared twice")
	}
	if len(variable.States) == 0 || len(variable.States) > MaxStates {
		return fmt.Errorf("it needs 1 to %d states, not %d", MaxStates, len(variable.States))
	}
	if len(variable.Parents) > MaxParents {
		return fmt.Errorf("it has over %d parents", MaxParents)
	}
	seen := map[string]bool{}
	for _, state := range variable.States {
		if err := checkName(state); err != nil {
			return err
		}
		if seen[state] {
			return fmt.Errorf("it has the state %.60q twice", state)
		}
		seen[state] = true
	}
	n.index[variable.Name] = v
	n.sizes = append(n.sizes, len(variable.States))
	return checkName(variable.Name)
}

// define links a variable to its parents, and checks a table of at most room entries.
func (n *Network) define(v, room int) error {
	variable := &n.variables[v]
	var family []int
	for _, name := range variable.Parents {
		parent, found := n.index[name]
		if !found {
			return fmt.Errorf("its parent %.60q is not declared", name)
		}
		if slices.Contains(family, parent) {
			return fmt.Errorf("it has the parent %.60q twice", name)
		}
		family = append(family, parent)
	}
	n.families = append(n.families, append(family, v))
	size := n.combinations(n.families[v])
	if size > float64(room) {
		return fmt.Errorf("its table takes the network past the limit of %d probabilities", MaxProbabilities)
	}
	if len(variable.Table) == 0 {
		variable.Table = slices.Repeat([]float64{1 / float64(n.sizes[v])}, int(size))
	}
	if len(variable.Table) != int(size) {
		return fmt.Errorf("its table has %d probabilities, and needs %d", len(variable.Table), int(size))
	}
	for row := range slices.Chunk(variable.Table, n.sizes[v]) {
		total := sum(row)
		if slices.Min(row) < 0 || !(math.Abs(total-1) <= roundingAllowance) {
			return fmt.Errorf("the row %.80s is not a set of probabilities that sum to 1", fmt.Sprint(row))
		}
		if miss := math.Abs(total - 1); miss > keptAllowance {
			normalise(row)
		} else if miss > exactAllowance {
			n.inexact[v] = true
		}
	}
	return nil
}

func (n *Network) checkAcyclic() error {
	cleared := make([]bool, len(n.variables))
	var path []string
	var climb func(v int) error
	climb = func(v int) error {
		if cleared[v] {
			return nil
		}
		name := n.variables[v].Name
		if start := slices.Index(path, name); start >= 0 {
			return fmt.Errorf("the network has a cycle: %.200s depends on %s", strings.Join(path[start:], " depends on "), name)
		}
		path = append(path, name)
		for _, parent := range n.parents(v) {
			if err := climb(parent); err != nil {
				return err
			}
		}
		path, cleared[v] = path[:len(path)-1], true
		return nil
	}
	for v := range n.variables {
		if err := climb(v); err != nil {
			return err
		}
	}
	return nil
}

// checkName admits what every file format can hold, and a terminal can show.
func checkName(name string) error {
	unfit := func(r rune) bool {
		return r == '"' || r == utf8.RuneError || !unicode.IsGraphic(r) && !unicode.Is(unicode.Join_Control, r)
	}
	if name == "" || name != strings.TrimSpace(name) || strings.ContainsFunc(name, unfit) {
		return fmt.Errorf("the name %.60q is empty, has space around it, or holds a double quote or an unprintable character", name)
	}
	return nil
}
