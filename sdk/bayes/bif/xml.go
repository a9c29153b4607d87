package bif

import (
	"bytes"
	"encoding/xml"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"

	"github.com/descry-project/descry/sdk/bayes"
)

type xmlDocument struct {
	XMLName  xml.Name     `xml:"BIF"`
	Version  string       `xml:"VERSION,attr"`
	Networks []xmlNetwork `xml:"NETWORK"`
}

type xmlNetwork struct {
	Name        string          `xml:"NAME"`
	Variables   []xmlVariable   `xml:"VARIABLE"`
	Definitions []xmlDefinition `xml:"DEFINITION"`
}

type xmlVariable struct {
	Type     string   `xml:"TYPE,attr"`
	Name     string   `xml:"NAME"`
	Outcomes []string `xml:"OUTCOME"`
}

// An xmlDefinition's table is in the same order as a [bayes.Variable]'s.
type xmlDefinition struct {
	For   string   `xml:"FOR"`
	Given []string `xml:"GIVEN"`
	Table string   `xml:"TABLE"`
}

func readXML(file []byte) (*bayes.Network, error) {
	decoder := xml.NewDecoder(bytes.NewReader(file))
	// Many files declare US-ASCII or ISO-8859-1; Read has seen that this one is also UTF-8.
	decoder.CharsetReader = func(_ string, input io.Reader) (io.Reader, error) { return input, nil }
	var parsed xmlDocument
	if err := decoder.Decode(&parsed); err != nil {
		return nil, fmt.Errorf("reading XMLBIF: %w", err)
	}
	if len(parsed.Networks) != 1 {
		return nil, fmt.Errorf("the file holds %d NETWORK elements, and should hold one", len(parsed.Networks))
	}
	network := parsed.Networks[0]
	var d draft
	for _, v := range network.Variables {
		if v.Type != "" && !strings.EqualFold(v.Type, "nature") {
			return nil, fmt.Errorf("variable %.60q has the type %.60q, and only \"nature\" is supported", v.Name, v.Type)
		}
		if err := d.declare(strings.TrimSpace(v.Name), trimmed(v.Outcomes)); err != nil {
			return nil, err
		}
	}
	for _, definition := range network.Definitions {
		table := []float64{}
		for word := range strings.FieldsSeq(definition.Table) {
			value, err := strconv.ParseFloat(word, 64)
			if err != nil {
				return nil, fmt.Errorf("the table of %.60q holds %.60q, which is not a number", definition.For, word)
			}
			table = append(table, value)
		}
		if err := d.define(strings.TrimSpace(definition.For), trimmed(definition.Given), table); err != nil {
			return nil, err
		}
	}
	return d.network(strings.TrimSpace(network.Name))
}

func trimmed(names []string) []string {
	for i := range names {
		names[i] = strings.TrimSpace(names[i])
	}
	return names
}

// WriteXML returns the network in XMLBIF.
func WriteXML(network *bayes.Network) ([]byte, error) {
	written := xmlNetwork{Name: network.Name()}
	for _, v := range network.Variables() {
		written.Variables = append(written.Variables, xmlVariable{"nature", v.Name, v.States})
		written.Definitions = append(written.Definitions, xmlDefinition{v.Name, v.Parents, join(v.Table, " ", number)})
	}
	body, err := xml.MarshalIndent(xmlDocument{Version: "0.3", Networks: []xmlNetwork{written}}, "", "  ")
	if err != nil {
		return nil, err
	}
	return slices.Concat([]byte(xml.Header), body, []byte("\n")), nil
}
