// Package lanes is the arithmetic of a neural network, forwards and backwards.
//
// It uses AVX2 where there is any, and plain Go elsewhere. Sum and Mix give the
// same bits either way, so a network plays the same moves on every machine.
package lanes

// Width is the number of lanes in a vector. The assembly depends on it.
const Width = 64

// Vector has a number in each lane.
type Vector [Width]float32

// Matrix has a row for each lane of the vector that it is applied to.
type Matrix [Width]Vector

// Sum sets sum to the sum of some rows of a table.
func Sum(sum *Vector, table []Vector, rows []uint16) {
	if !fast || !sumFast(sum, table, rows) {
		sumPlain(sum, table, rows)
	}
}

// Spread adds v to some rows of a table. It takes the slope of a Sum back to them.
func Spread(table []Vector, rows []uint16, v *Vector) {
	if !fast || !spreadFast(table, rows, v) {
		spreadPlain(table, rows, v)
	}
}

// Mix adds to out each row of m, times its lane of in. A lane that is not positive
// counts as 0, and costs nothing.
func Mix(out *Vector, m *Matrix, in *Vector) {
	if fast {
		mixFast(out, m, in)
	} else {
		mixPlain(out, m, in)
	}
}

// Unmix takes the slope of a Mix's out, and adds to the slopes of its m and its in.
func Unmix(mSlope *Matrix, inSlope, outSlope *Vector, m *Matrix, in *Vector) {
	if fast {
		unmixFast(mSlope, inSlope, outSlope, m, in)
	} else {
		unmixPlain(mSlope, inSlope, outSlope, m, in)
	}
}
