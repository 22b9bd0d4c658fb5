package network

import (
	"math/rand/v2"
	"testing"
)

func randomMatrix(random *rand.Rand) *Matrix {
	m := new(Matrix)
	for row := range m {
		for lane := range Width {
			if random.IntN(8) > 0 { // Zeros are on the edge between counting and not.
				m[row][lane] = float32(random.NormFloat64())
			}
		}
	}
	return m
}

// Both ways of working must match a lane-by-lane sum, or a seeded game of the
// master would differ from one machine to another.
func TestSumAndMixGiveTheSameBitsEverywhere(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	for count := range 50 {
		m, in := randomMatrix(random), &randomMatrix(random)[0]
		var want, got, plain Vector
		rows := make([]uint16, count)
		for i := range rows {
			rows[i] = uint16(random.IntN(Width))
			for lane := range want {
				want[lane] += m[rows[i]][lane]
			}
		}
		got, plain = *in, *in
		sumRows(&got, m[:], rows)
		sumPlain(&plain, m[:], rows)
		if got != want || plain != want {
			t.Fatalf("rows %v sum to %v, and plainly to %v, want %v", rows, got, plain, want)
		}

		for row, x := range in {
			for lane := range want {
				want[lane] += float32(max(x, 0) * m[row][lane])
			}
		}
		mix(&got, m, in)
		mixPlain(&plain, m, in)
		if got != want || plain != want {
			t.Fatalf("the mix is %v, and plainly %v, want %v", got, plain, want)
		}
	}
}

func TestARowOutsideTheTablePanics(t *testing.T) {
	defer func() {
		if recover() == nil {
			t.Error("it went past the end of the table")
		}
	}()
	sumRows(new(Vector), make([]Vector, 3, 4), []uint16{0, 3})
}
