package dl

import (
	"math"
	"strconv"
	"strings"
	"time"

	"github.com/descry-project/descry/sdk/fuzzy"
)

// A Space is a set of data values that shares none with another.
type Space int

// The value spaces of OWL 2 that Descry knows. Outside classical logic, floats and doubles are plain numbers.
const (
	NoSpace Space = iota // Individuals.
	Numbers
	Floats
	Doubles
	Strings
	TaggedStrings
	Booleans
	Times
	OtherValues
)

// A Value is a data value: a Number, or in a space of strings a Text.
type Value struct {
	Space  Space
	Number float64
	Text   string
}

// A Datatype is a part of a space. A range is given only for whole numbers.
type Datatype struct {
	Space     Space
	Whole     bool
	Low, High float64
}

// largestValue keeps every whole number exact, and leaves room for sums.
const largestValue = 1e15

func whole(low, high float64) Datatype { return Datatype{Numbers, true, low, high} }

var datatypes = map[string]Datatype{
	"owl:real": {Space: Numbers}, "owl:rational": {Space: Numbers}, "xsd:decimal": {Space: Numbers},
	"xsd:float": {Space: Floats}, "xsd:double": {Space: Doubles}, "xsd:string": {Space: Strings}, "xsd:dateTime": {Space: Times},
	"xsd:boolean": {Booleans, true, 0, 1}, "xsd:integer": whole(math.Inf(-1), math.Inf(1)),
	"xsd:nonNegativeInteger": whole(0, math.Inf(1)), "xsd:positiveInteger": whole(1, math.Inf(1)),
	"xsd:nonPositiveInteger": whole(math.Inf(-1), 0), "xsd:negativeInteger": whole(math.Inf(-1), -1),
	"xsd:long": whole(math.MinInt64, math.MaxInt64), "xsd:int": whole(math.MinInt32, math.MaxInt32),
	"xsd:short": whole(math.MinInt16, math.MaxInt16), "xsd:byte": whole(math.MinInt8, math.MaxInt8),
	"xsd:unsignedLong": whole(0, math.MaxUint64), "xsd:unsignedInt": whole(0, math.MaxUint32),
	"xsd:unsignedShort": whole(0, math.MaxUint16), "xsd:unsignedByte": whole(0, math.MaxUint8),
}

// DatatypeOf returns what a name means in a logic, if Descry knows it.
func DatatypeOf(name string, logic fuzzy.Logic) (Datatype, bool) {
	d, known := datatypes[name]
	if logic != fuzzy.Classical && (d.Space == Floats || d.Space == Doubles) {
		d.Space = Numbers
	}
	return d, known
}

// Holds reports whether a value is of the datatype.
func (d Datatype) Holds(v Value) bool {
	return v.Space == d.Space && (!d.Whole || v.Number == math.Round(v.Number) && v.Number >= d.Low && v.Number <= d.High)
}

// ValueOf returns the value of a literal. It reports false for one that is malformed, of an unknown
// datatype, or not told apart from its neighbours by a float64.
func ValueOf(literal *Expr, logic fuzzy.Logic) (Value, bool) {
	if strings.HasPrefix(literal.Type, "@") {
		return Value{Space: TaggedStrings, Text: literal.Name + strings.ToLower(literal.Type)}, true
	}
	d, known := DatatypeOf(literal.Type, logic)
	v, text := Value{Space: d.Space}, strings.TrimSpace(literal.Name)
	switch {
	case !known:
		return v, false
	case d.Space == Strings:
		v.Text = literal.Name
		return v, true
	case d.Space == Booleans:
		if text == "true" || text == "1" {
			v.Number = 1
		}
		return v, v.Number == 1 || text == "false" || text == "0"
	case d.Space == Times:
		// Equal instants in different zones are different values, so only one zone is read.
		t, err := time.Parse(time.RFC3339, text)
		v.Number = float64(t.Unix())
		return v, err == nil && strings.HasSuffix(text, "Z") && t.Nanosecond() == 0
	}
	bits := 64
	if d.Space == Floats {
		bits = 32
	}
	x, err := strconv.ParseFloat(text, bits)
	v.Number = x
	// A float's -0 is not its 0. Numbers with many places would be confused within the tolerance.
	_, places, _ := strings.Cut(strings.TrimRight(text, "0"), ".")
	blurred := x == 0 && math.Signbit(x) && d.Space != Numbers || len(places) > 8 || x != 0 && math.Abs(x) < 1e-8
	return v, err == nil && math.Abs(x) < largestValue && d.Holds(v) && (!blurred || logic != fuzzy.Classical)
}
