// Package network evaluates positions with a small neural network, which has
// learnt from the solver who wins. It knows boards of about the standard size,
// where it is slower than a field's own evaluation and far more often right.
//
// A position is a list of features. Each has a weight in every lane, and a lane's
// weights are added up. The first lane counts as it is, and each other only when
// it is positive, times an output weight. The total is the closer's log-odds.
package network

import (
	_ "embed"
	"encoding/binary"
	"sync"

	"dropline/connectn/engine/internal/field"
)

//go:generate go run ../fit -o weights.bin

//go:embed weights.bin
var fitted []byte

// Lanes is the number of sums that the network makes.
const Lanes = 16

// Weights are a network, in units of which field.Logit make 1. Its file holds them
// in this order, little-endian.
type Weights struct {
	Input  [Features][Lanes]int16
	Output [Lanes]int16
}

// packed holds four lanes in each word, so that one addition serves them all.
type packed struct {
	input  [Features][Lanes / 4]int64
	output [Lanes]int16
}

func pack(w *Weights) *packed {
	p := &packed{output: w.Output}
	for feature := range w.Input {
		for lane, weight := range w.Input[feature] {
			p.input[feature][lane/4] += int64(weight) << (16 * (lane % 4))
		}
	}
	return p
}

var packedFitted = sync.OnceValue(func() *packed {
	w := new(Weights)
	if n, err := binary.Decode(fitted, binary.LittleEndian, w); err != nil || n != len(fitted) {
		panic("network: weights.bin does not match the features; run go generate")
	}
	return pack(w)
})

// Network evaluates positions of any shape that it Knows. It is not safe for
// concurrent use. The zero value has the fitted weights.
type Network struct {
	weights *packed
	eye     Eye
	recent  *[cacheSize]evaluation // A search meets most positions several times.
}

const cacheSize = 1 << 15

type evaluation struct {
	key   uint64
	score int32
	valid bool
}

// New returns a network with other weights than the fitted ones.
func New(w *Weights) *Network { return &Network{weights: pack(w)} }

// Evaluate estimates how well the side to move stands, as the field itself would.
// Neither side may be able to win at once.
func (n *Network) Evaluate(f *field.Field) int {
	if n.weights == nil {
		n.weights = packedFitted()
	}
	if n.eye.shape != f.Shape() {
		n.recent = new([cacheSize]evaluation) // Keys are unique only within a shape.
	}
	known := &n.recent[f.Key()%cacheSize]
	if known.key != f.Key() || !known.valid {
		*known = evaluation{f.Key(), int32(n.evaluate(f)), true}
	}
	return int(known.score)
}

func (n *Network) evaluate(f *field.Field) int {
	var a, b, c, d int64
	for _, feature := range n.eye.See(f) {
		row := &n.weights.input[feature]
		a, b, c, d = a+row[0], b+row[1], c+row[2], d+row[3]
	}
	var total int
	for i, word := range [Lanes / 4]int64{a, b, c, d} {
		for lane := 4 * i; lane < 4*i+4; lane++ {
			sum := int16(word)
			word = (word - int64(sum)) >> 16
			if lane == 0 || sum > 0 {
				total += int(sum) * int(n.weights.output[lane])
			}
		}
	}
	if f.Turn() != Closer(f.Shape()) {
		total = -total
	}
	return f.Attainable(total / field.Logit)
}
