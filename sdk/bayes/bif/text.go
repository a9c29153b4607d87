package bif

import (
	"bytes"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/alecthomas/participle/v2"

	"github.com/descry-project/descry/sdk/bayes"
)

func readBIF(file []byte) (*bayes.Network, error) {
	parsed, err := parser().ParseBytes("", file)
	if syntax, ok := errors.AsType[participle.Error](err); ok {
		return nil, fmt.Errorf("line %d, column %d: %.200s", syntax.Position().Line, syntax.Position().Column, syntax.Message())
	} else if err != nil {
		return nil, err
	}
	var d draft
	for _, v := range parsed.Declarations {
		if v.Count != len(v.States) {
			return nil, fmt.Errorf("line %d: variable %.60q should have %d states, and lists %d", v.Pos.Line, v.Name, v.Count, len(v.States))
		}
		if err := d.declare(string(v.Name), v.States); err != nil {
			return nil, fmt.Errorf("line %d: %w", v.Pos.Line, err)
		}
	}
	room := bayes.MaxProbabilities
	for _, p := range parsed.Probabilities {
		table, err := p.table(&d, room)
		if err != nil {
			return nil, err
		}
		if err := d.define(string(p.Name), p.Parents, table); err != nil {
			return nil, fmt.Errorf("line %d: %w", p.Pos.Line, err)
		}
		room -= len(table)
	}
	return d.network(string(parsed.Name))
}

// table puts the entries in order, if they make at most room probabilities.
func (p probability) table(d *draft, room int) ([]float64, error) {
	var family []*bayes.Variable
	size := 1
	for _, member := range append(slices.Clone(p.Parents), string(p.Name)) {
		variable, err := d.find(member)
		if err != nil {
			return nil, fmt.Errorf("line %d: %w", p.Pos.Line, err)
		}
		if len(variable.States) > room/size {
			return nil, fmt.Errorf("line %d: the table of %.60q takes the network past the limit of %d probabilities", p.Pos.Line, p.Name, bayes.MaxProbabilities)
		}
		family, size = append(family, variable), size*len(variable.States)
	}
	states := len(family[len(family)-1].States)
	t := &tableDraft{parents: family[:len(family)-1], states: states, rows: make([][]float64, size/states)}
	for _, e := range p.Entries {
		if err := t.enter(e); err != nil {
			return nil, fmt.Errorf("line %d, in the table of %.60q: %w", e.Pos.Line, p.Name, err)
		}
	}
	for i, row := range t.rows {
		if row == nil && t.fallback == nil {
			return nil, fmt.Errorf("line %d: the table of %.60q lacks the row (%.200s)", p.Pos.Line, p.Name, rowLabel(t.parents, i, strconv.Quote))
		}
		if row == nil {
			t.rows[i] = t.fallback
		}
	}
	return slices.Concat(t.rows...), nil
}

type tableDraft struct {
	parents  []*bayes.Variable
	states   int
	rows     [][]float64
	fallback []float64
}

func (t *tableDraft) enter(e entry) error {
	needed := t.states
	if e.Table {
		needed *= len(t.rows)
	}
	switch {
	case len(e.Values) != needed:
		return fmt.Errorf("there are %d probabilities, and should be %d", len(e.Values), needed)
	case e.Default:
		return setOnce(&t.fallback, e.Values)
	case e.Table:
		return t.enterWhole(e.Values)
	case len(e.States) != len(t.parents):
		return fmt.Errorf("the row names %d states for %d parents", len(e.States), len(t.parents))
	}
	row := 0
	for i, parent := range t.parents {
		state := slices.Index(parent.States, e.States[i])
		if state < 0 {
			return fmt.Errorf("%.60q has no state %.60q", parent.Name, e.States[i])
		}
		row = row*len(parent.States) + state
	}
	return setOnce(&t.rows[row], e.Values)
}

// enterWhole takes a "table" entry, in which the variable's own state changes slowest.
func (t *tableDraft) enterWhole(values []float64) error {
	for i := range t.rows {
		row := make([]float64, t.states)
		for state := range row {
			row[state] = values[state*len(t.rows)+i]
		}
		if err := setOnce(&t.rows[i], row); err != nil {
			return err
		}
	}
	return nil
}

func setOnce(row *[]float64, values []float64) error {
	if *row != nil {
		return errors.New("a row is given twice")
	}
	*row = values
	return nil
}

// rowLabel lists the parents' states for a row of their child's table.
func rowLabel(parents []*bayes.Variable, row int, spell func(string) string) string {
	states := make([]string, len(parents))
	for i, parent := range slices.Backward(parents) {
		states[i] = parent.States[row%len(parent.States)]
		row /= len(parent.States)
	}
	return join(states, ", ", spell)
}

// Write returns the network in BIF.
func Write(network *bayes.Network) []byte {
	plain := regexp.MustCompile("^" + wordPattern + "$")
	spell := func(name string) string {
		if plain.MatchString(name) && name[0] != '/' {
			return name
		}
		return `"` + name + `"`
	}
	var out bytes.Buffer
	fmt.Fprintf(&out, "network %s {\n}\n", spell(network.Name()))
	variables, byName := network.Variables(), map[string]*bayes.Variable{}
	for _, v := range variables {
		byName[v.Name] = &v
		fmt.Fprintf(&out, "variable %s {\n  type discrete [ %d ] { %s };\n}\n", spell(v.Name), len(v.States), join(v.States, ", ", spell))
	}
	for _, v := range variables {
		if len(v.Parents) == 0 {
			fmt.Fprintf(&out, "probability ( %s ) {\n  table %s;\n}\n", spell(v.Name), join(v.Table, ", ", number))
			continue
		}
		var parents []*bayes.Variable
		for _, parent := range v.Parents {
			parents = append(parents, byName[parent])
		}
		fmt.Fprintf(&out, "probability ( %s | %s ) {\n", spell(v.Name), join(v.Parents, ", ", spell))
		for i, row := range slices.Collect(slices.Chunk(v.Table, len(v.States))) {
			fmt.Fprintf(&out, "  (%s) %s;\n", rowLabel(parents, i, spell), join(row, ", ", number))
		}
		out.WriteString("}\n")
	}
	return out.Bytes()
}

func number(value float64) string { return strconv.FormatFloat(value, 'g', -1, 64) }

func join[T any](items []T, separator string, spell func(T) string) string {
	words := make([]string, len(items))
	for i, item := range items {
		words[i] = spell(item)
	}
	return strings.Join(words, separator)
}
