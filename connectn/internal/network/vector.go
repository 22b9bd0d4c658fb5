package network

// This is the network's arithmetic. Going forwards it uses AVX2 where there is any, and
// plain Go elsewhere. That gives the same bits either way, so a network plays the same
// moves on every machine. Only the fitter goes backwards.

// Width is the number of lanes in a vector. The assembly depends on it.
const Width = 64

// Vector has a number in each lane.
type Vector [Width]float32

// Matrix has a row for each lane of the vector that it is applied to.
type Matrix [Width]Vector

// sumRows sets sum to the sum of some rows of a table.
func sumRows(sum *Vector, table []Vector, rows []uint16) {
	if !fast || !sumFast(sum, table, rows) {
		sumPlain(sum, table, rows)
	}
}

// mix adds to out each row of m, times its lane of in. A lane that is not positive
// counts as 0, and costs nothing.
func mix(out *Vector, m *Matrix, in *Vector) {
	if fast {
		mixFast(out, m, in)
	} else {
		mixPlain(out, m, in)
	}
}

// block is as many lanes as any processor can keep in registers. Summing a block
// at a time is over twice as quick as a lane at a time.
const block = 8

func sumPlain(sum *Vector, table []Vector, rows []uint16) {
	for at := 0; at < Width; at += block {
		var a, b, c, d, e, f, g, h float32
		for _, row := range rows {
			w := (*[block]float32)(table[row][at:])
			a, b, c, d, e, f, g, h = a+w[0], b+w[1], c+w[2], d+w[3], e+w[4], f+w[5], g+w[6], h+w[7]
		}
		*(*[block]float32)(sum[at:]) = [block]float32{a, b, c, d, e, f, g, h}
	}
}

func mixPlain(out *Vector, m *Matrix, in *Vector) {
	var positive [Width]uint8
	count := 0
	for lane, x := range in {
		positive[count] = uint8(lane)
		if x > 0 {
			count++
		}
	}
	for at := 0; at < Width; at += block {
		o := (*[block]float32)(out[at:])
		a, b, c, d, e, f, g, h := o[0], o[1], o[2], o[3], o[4], o[5], o[6], o[7]
		for _, lane := range positive[:count] {
			// The conversions forbid a fused multiply-add, which rounds differently.
			x, w := in[lane%Width], (*[block]float32)(m[lane%Width][at:])
			a, b, c, d = a+float32(x*w[0]), b+float32(x*w[1]), c+float32(x*w[2]), d+float32(x*w[3])
			e, f, g, h = e+float32(x*w[4]), f+float32(x*w[5]), g+float32(x*w[6]), h+float32(x*w[7])
		}
		*o = [block]float32{a, b, c, d, e, f, g, h}
	}
}

// spreadRows adds v to some rows of a table. It takes the slope of a sumRows back to them.
func spreadRows(table []Vector, rows []uint16, v *Vector) {
	for _, row := range rows {
		for lane, x := range v {
			table[row][lane] += x
		}
	}
}

// unmix takes the slope of a mix's out, and adds to the slopes of its m and its in.
func unmix(mSlope *Matrix, inSlope, outSlope *Vector, m *Matrix, in *Vector) {
	for row, x := range in {
		if x <= 0 {
			continue
		}
		for lane, slope := range outSlope {
			mSlope[row][lane] += x * slope
			inSlope[row] += m[row][lane] * slope
		}
	}
}
