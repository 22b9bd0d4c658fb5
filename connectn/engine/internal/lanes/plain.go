package lanes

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

func spreadPlain(table []Vector, rows []uint16, v *Vector) {
	for _, row := range rows {
		for lane, x := range v {
			table[row][lane] += x
		}
	}
}

func unmixPlain(mSlope *Matrix, inSlope, outSlope *Vector, m *Matrix, in *Vector) {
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
