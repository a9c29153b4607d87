package onnx

// An Attribute is a constant argument of an operator.
type Attribute message

// Values of AttributeProto.AttributeType.
const (
	kindFloat = 1
	kindInt   = 2
	kindText  = 3
	kindInts  = 7
)

// Float makes a real attribute.
func Float(name string, value float32) Attribute {
	return Attribute(attribute(name, kindFloat).float(attributeFloat, value))
}

// Int makes an integer attribute.
func Int(name string, value int) Attribute {
	return Attribute(attribute(name, kindInt).integer(attributeInt, int64(value)))
}

// Text makes a string attribute.
func Text(name, value string) Attribute {
	return Attribute(attribute(name, kindText).text(attributeText, value))
}

// Ints makes an attribute that is a list of integers.
func Ints(name string, values ...int) Attribute {
	m := attribute(name, kindInts)
	for _, value := range values {
		m = m.integer(attributeInts, int64(value))
	}
	return Attribute(m)
}

func attribute(name string, kind int64) message {
	return message{}.text(attributeName, name).integer(attributeKind, kind)
}
