package vit

// tiny stands in for a divisor of zero.
const tiny = 1e-20

func ones(length int) []float32 {
	values := make([]float32, length)
	for i := range values {
		values[i] = 1
	}
	return values
}

func identity(side int) []float32 {
	matrix := make([]float32, side*side)
	for i := range side {
		matrix[i*side+i] = 1
	}
	return matrix
}

func transposed(matrix []float32, rows, columns int) []float32 {
	result := make([]float32, len(matrix))
	for row := range rows {
		for column, value := range matrix[row*columns : (row+1)*columns] {
			result[column*rows+row] = value
		}
	}
	return result
}

// multiply scales each row of a matrix, element by element.
func multiply(matrix, by []float32) {
	for rest := matrix; len(rest) > 0; rest = rest[len(by):] {
		for i, factor := range by {
			rest[i] *= factor
		}
	}
}

func dot(a, b []float32) float32 {
	var sum float32
	for i := range a {
		sum += a[i] * b[i]
	}
	return sum
}
