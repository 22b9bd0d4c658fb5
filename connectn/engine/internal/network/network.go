// Package network evaluates positions with a neural network, which has learnt from
// the solver who wins. It knows boards of about the standard size, where it is
// slower than a field's own evaluation and far more often right.
//
// What decides a game is mostly which threats stand above which, so each column is
// looked at by itself first. It sees the gaps that it has in either player's
// windows, and each such feature adds its row of weights to the column's vector.
// Matrices mix those vectors into one for the whole board, that through two more
// into the log-odds of a win. A negative lane passes nothing on.
package network

import "dropline/connectn/engine/internal/field"

// Network evaluates positions of any shape that it Knows. It is not safe for
// concurrent use. The zero value has the fitted weights.
type Network struct {
	weights *Weights
	pass    *Pass
	recent  *[cacheSize]evaluation // A search meets most positions several times.
}

const cacheSize = 1 << 15

type evaluation struct {
	key   uint64
	score int32
	cells int32 // Keys are unique only within a shape, and no two have as many cells.
}

// New returns a network with other weights than the fitted ones, which must not
// change while it is in use.
func New(w *Weights) *Network { return &Network{weights: w} }

// Evaluate estimates how well the side to move stands, as the field itself would.
// Neither side may be able to win at once.
func (n *Network) Evaluate(f *field.Field) int {
	if n.weights == nil {
		n.weights = fitted()
	}
	if n.pass == nil {
		n.pass, n.recent = new(Pass), new([cacheSize]evaluation)
	}
	known, cells := &n.recent[f.Key()%cacheSize], int32(f.Shape().Cells())
	if known.key != f.Key() || known.cells != cells {
		logOdds := n.pass.Forward(n.weights, PositionOf(f))
		*known = evaluation{f.Key(), int32(f.Attainable(int(logOdds * field.Logit))), cells}
	}
	return int(known.score)
}
