// Package bif reads and writes Bayesian networks in the two interchange formats,
// BIF 0.15 and XMLBIF 0.3. Properties, such as layout, are read past and not kept.
package bif

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"unicode/utf8"

	"github.com/descry-project/descry/sdk/bayes"
)

// MaxSize is the limit on a file, in bytes.
const MaxSize = 8 << 20

// unnamed is the customary name of a network that has none.
const unnamed = "unknown"

// Read parses a file in either format, which must be in UTF-8.
func Read(file []byte) (*bayes.Network, error) {
	if len(file) > MaxSize {
		return nil, fmt.Errorf("the file is over the limit of %d MiB", MaxSize>>20)
	}
	if !utf8.Valid(file) || bytes.IndexByte(file, 0) >= 0 {
		return nil, errors.New("the file is not text in UTF-8")
	}
	file = bytes.TrimPrefix(file, []byte("\ufeff"))
	if bytes.HasPrefix(bytes.TrimSpace(file), []byte("<")) {
		return readXML(file)
	}
	return readBIF(file)
}

// A draft gathers a file's variables, and then their tables.
type draft struct {
	variables []bayes.Variable
	index     map[string]int
}

func (d *draft) declare(name string, states []string) error {
	if d.index == nil {
		d.index = map[string]int{}
	}
	if _, repeated := d.index[name]; repeated {
		return fmt.Errorf("variable %.60q is declared twice", name)
	}
	if len(states) > bayes.MaxStates {
		return fmt.Errorf("variable %.60q has over %d states", name, bayes.MaxStates)
	}
	d.index[name] = len(d.variables)
	d.variables = append(d.variables, bayes.Variable{Name: name, States: states})
	return nil
}

func (d *draft) find(name string) (*bayes.Variable, error) {
	if i, found := d.index[name]; found {
		return &d.variables[i], nil
	}
	return nil, fmt.Errorf("variable %.60q is not declared", name)
}

func (d *draft) define(name string, parents []string, table []float64) error {
	variable, err := d.find(name)
	if err != nil {
		return err
	}
	if variable.Table != nil {
		return fmt.Errorf("variable %.60q has two tables", name)
	}
	variable.Parents, variable.Table = parents, table
	return nil
}

func (d *draft) network(name string) (*bayes.Network, error) {
	for _, variable := range d.variables {
		// New would make it uniform, and hide a file that was cut short.
		if len(variable.Table) == 0 {
			return nil, fmt.Errorf("variable %.60q has no table", variable.Name)
		}
	}
	return bayes.New(cmp.Or(name, unnamed), d.variables...)
}
