package onnx

import (
	"math"

	"google.golang.org/protobuf/encoding/protowire"
)

// Field numbers, from onnx.proto.
const (
	modelIRVersion, modelProducer, modelGraph, modelOpset           = 1, 2, 7, 8
	opsetDomain, opsetVersion                                       = 1, 2
	graphNode, graphName, graphInitializer, graphInput, graphOutput = 1, 2, 5, 11, 12
	nodeInput, nodeOutput, nodeOperator, nodeAttribute, nodeDomain  = 1, 2, 4, 5, 7
	attributeName, attributeFloat, attributeInt, attributeText      = 1, 2, 3, 4
	attributeInts, attributeKind                                    = 8, 20
	tensorDims, tensorType, tensorName, tensorRawData               = 1, 2, 8, 9
	valueInfoName, valueInfoType                                    = 1, 2
	typeTensor, tensorTypeElement, tensorTypeShape                  = 1, 1, 2
	shapeDimension, dimensionLength, dimensionName                  = 1, 1, 2
)

// A message is an encoded protocol buffer. Its methods append one field each.
type message []byte

func (m message) integer(field protowire.Number, value int64) message {
	return protowire.AppendVarint(protowire.AppendTag(m, field, protowire.VarintType), uint64(value))
}

func (m message) float(field protowire.Number, value float32) message {
	return protowire.AppendFixed32(protowire.AppendTag(m, field, protowire.Fixed32Type), math.Float32bits(value))
}

func (m message) text(field protowire.Number, value string) message {
	return m.bytes(field, []byte(value))
}

func (m message) bytes(field protowire.Number, value []byte) message {
	return protowire.AppendBytes(protowire.AppendTag(m, field, protowire.BytesType), value)
}
