// Package onnx writes ONNX models: the few messages of onnx.proto that an
// inference graph needs.
package onnx

import (
	"encoding/binary"
	"math"
	"strconv"
	"strings"
)

// A Type is the element type of a tensor, numbered as in onnx.proto.
type Type int64

// The element types in use.
const (
	Float32 Type = 1
	Uint8   Type = 2
	Int8    Type = 3
	Int64   Type = 7
)

const (
	irVersion       = 8
	standardOpset   = 18
	microsoftDomain = "com.microsoft"
)

// A Value names a tensor in a graph. The empty Value omits an optional input.
type Value string

// A Graph is a model being written. Its zero value is empty.
type Graph struct {
	body   message
	values int
}

// Input declares an input. Each axis is a number, or a name for a free length.
func (g *Graph) Input(name string, element Type, axes ...string) Value {
	g.body = g.body.bytes(graphInput, valueInfo(name, element, axes))
	return Value(name)
}

// Output publishes a float32 value under a name, with axes as for Input.
func (g *Graph) Output(name string, value Value, axes ...string) {
	g.node("Identity", []Value{value}, []Value{Value(name)}, nil)
	g.body = g.body.bytes(graphOutput, valueInfo(name, Float32, axes))
}

// Op applies an operator that has no attributes. ONNX Runtime's own operators
// are written with their domain: "com.microsoft.BiasGelu".
func (g *Graph) Op(operator string, inputs ...Value) Value {
	return g.OpWith(operator, nil, inputs...)
}

// OpWith applies an operator with attributes.
func (g *Graph) OpWith(operator string, attributes []Attribute, inputs ...Value) Value {
	return g.OpOutputs(operator, 1, attributes, inputs...)[0]
}

// OpOutputs applies an operator that has several outputs.
func (g *Graph) OpOutputs(operator string, count int, attributes []Attribute, inputs ...Value) []Value {
	outputs := make([]Value, count)
	for i := range outputs {
		outputs[i] = g.newValue()
	}
	g.node(operator, inputs, outputs, attributes)
	return outputs
}

// Floats adds a constant. Without a shape it is a vector.
func (g *Graph) Floats(values []float32, shape ...int) Value {
	raw := make([]byte, 0, 4*len(values))
	for _, v := range values {
		raw = binary.LittleEndian.AppendUint32(raw, math.Float32bits(v))
	}
	if shape == nil {
		shape = []int{len(values)}
	}
	return g.constant(Float32, raw, shape)
}

// Int8s adds a constant of quantised weights.
func (g *Graph) Int8s(values []int8, shape ...int) Value {
	raw := make([]byte, len(values))
	for i, v := range values {
		raw[i] = byte(v)
	}
	return g.constant(Int8, raw, shape)
}

// Ints adds a constant vector of int64, as shapes and indices are given.
func (g *Graph) Ints(values ...int) Value {
	var raw []byte
	for _, v := range values {
		raw = binary.LittleEndian.AppendUint64(raw, uint64(v))
	}
	return g.constant(Int64, raw, []int{len(values)})
}

// Encode returns the contents of an .onnx file.
func (g *Graph) Encode(name string) []byte {
	return message{}.
		integer(modelIRVersion, irVersion).
		text(modelProducer, "descry").
		bytes(modelOpset, message{}.integer(opsetVersion, standardOpset)).
		bytes(modelOpset, message{}.text(opsetDomain, microsoftDomain).integer(opsetVersion, 1)).
		bytes(modelGraph, g.body.text(graphName, name))
}

func (g *Graph) newValue() Value {
	g.values++
	return Value("#" + strconv.Itoa(g.values))
}

func (g *Graph) node(operator string, inputs, outputs []Value, attributes []Attribute) {
	var node message
	for _, input := range inputs {
		node = node.text(nodeInput, string(input))
	}
	for _, output := range outputs {
		node = node.text(nodeOutput, string(output))
	}
	operator, isMicrosoft := strings.CutPrefix(operator, microsoftDomain+".")
	if isMicrosoft {
		node = node.text(nodeDomain, microsoftDomain)
	}
	for _, attribute := range attributes {
		node = node.bytes(nodeAttribute, attribute)
	}
	g.body = g.body.bytes(graphNode, node.text(nodeOperator, operator))
}

func (g *Graph) constant(element Type, raw []byte, shape []int) Value {
	value := g.newValue()
	var tensor message
	for _, length := range shape {
		tensor = tensor.integer(tensorDims, int64(length))
	}
	tensor = tensor.integer(tensorType, int64(element)).text(tensorName, string(value)).bytes(tensorRawData, raw)
	g.body = g.body.bytes(graphInitializer, tensor)
	return value
}

func valueInfo(name string, element Type, axes []string) message {
	var shape message
	for _, axis := range axes {
		dimension := message{}.text(dimensionName, axis)
		if length, err := strconv.ParseInt(axis, 10, 64); err == nil {
			dimension = message{}.integer(dimensionLength, length)
		}
		shape = shape.bytes(shapeDimension, dimension)
	}
	tensor := message{}.integer(tensorTypeElement, int64(element)).bytes(tensorTypeShape, shape)
	return message{}.text(valueInfoName, name).bytes(valueInfoType, message{}.bytes(typeTensor, tensor))
}
