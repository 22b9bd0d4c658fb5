// Package network evaluates positions with a neural network, which has learnt from
// the solver who wins. It knows boards of about the standard size, where it is
// slower than a position's own evaluation and far more often right.
//
// What decides a game is mostly which threats stand above which, so each column is
// looked at by itself first. It sees the gaps that it has in either player's
// windows, and each such feature adds its row of weights to the column's vector.
// Matrices mix those vectors into one for the whole board, that through two more
// into the log-odds of a win. A negative lane passes nothing on.
package network

import (
	_ "embed"
	"encoding/binary"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"sync"

	"dropline/connectn/board"
	"dropline/connectn/internal/search"
)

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

// Evaluator returns Evaluate, or nil for a shape that the network does not know.
func (n *Network) Evaluator(shape board.Shape) func(*search.Position) int {
	if !Knows(shape) {
		return nil
	}
	return n.Evaluate
}

// Work returns the work with which a search that has the Evaluator of a shape takes
// no longer than one without it takes for plainWork.
func Work(shape board.Shape, plainWork int) int {
	// This is for a processor without AVX2. One with it takes a quarter of the time.
	const slowdown = 22
	if Knows(shape) {
		return plainWork / slowdown
	}
	return plainWork
}

// Evaluate estimates how well the side to move stands, on the scale of its own Evaluate.
// Neither side may be able to win at once.
func (n *Network) Evaluate(f *search.Position) int {
	if n.weights == nil {
		n.weights = fitted()
	}
	if n.pass == nil {
		n.pass = new(Pass)
		n.recent = new([cacheSize]evaluation)
	}
	known := &n.recent[f.Key()%cacheSize]
	cells := int32(f.Shape().Cells())
	if known.key != f.Key() || known.cells != cells {
		logOdds := n.pass.Forward(n.weights, InputOf(f))
		*known = evaluation{f.Key(), int32(f.Attainable(int(logOdds * search.Logit))), cells}
	}
	return int(known.score)
}

// The vectors of a pass, which come after one for each column.
const (
	wholeBoard = maxCols + iota
	firstHidden
	secondHidden
	odds // has a lane for each shape and role to move
	vectors
)

// link mixes one vector into another.
type link struct{ from, to, matrix uint16 }

// Pass takes a position through a network, and a slope back. The zero value is
// ready for use.
type Pass struct {
	extractor
	links  []link
	values [vectors]Vector
	slopes [vectors]Vector
}

// Forward returns the log-odds that the side to move wins.
func (p *Pass) Forward(w *Weights, position Input) float32 {
	p.look(position)
	p.wire()
	for i := range p.lists {
		sumRows(&p.values[i], w[:], p.lists[i].features())
	}
	for _, l := range p.links {
		mix(&p.values[l.to], w.matrix(l.matrix), &p.values[l.from])
	}
	return p.values[odds][p.turn()]
}

// Backward adds to gradient the slope of a loss at each weight, given its slope at
// the result of the latest Forward.
func (p *Pass) Backward(w, gradient *Weights, slope float32) {
	clear(p.slopes[:])
	p.slopes[odds][p.turn()] = slope
	for _, l := range slices.Backward(p.links) {
		unmix(gradient.matrix(l.matrix), &p.slopes[l.from], &p.slopes[l.to], w.matrix(l.matrix), &p.values[l.from])
	}
	for i := range p.lists {
		spreadRows(gradient[:], p.lists[i].features(), &p.slopes[i])
	}
}

// wire links the vectors for the latest position, each before it is used.
func (p *Pass) wire() {
	p.links = p.links[:0]
	for col, room := range p.room[:p.Cols] {
		if room > 0 {
			p.links = append(p.links, link{uint16(col), wholeBoard, index(p.margin(col)).by(int(p.mover), roles).in(columnToBoard)})
		}
	}
	p.links = append(p.links,
		link{wholeBoard, firstHidden, p.turn().in(boardToFirst)},
		link{wholeBoard, secondHidden, index(p.mover).in(boardToSecond)},
		link{firstHidden, secondHidden, index(p.mover).in(firstToSecond)},
		link{secondHidden, odds, secondToOdds})
}

//go:generate go run ../fit -o weights.bin

//go:embed weights.bin
var fittedFile []byte

var fitted = sync.OnceValue(func() *Weights {
	w := new(Weights)
	if err := w.Decode(fittedFile); err != nil {
		panic("network: run go generate, as weights.bin is stale: " + err.Error())
	}
	return w
})

// Weights are a network: a row for each feature, and then the rows of each matrix.
type Weights [Rows]Vector

func (w *Weights) matrix(number uint16) *Matrix {
	return (*Matrix)(w[features+int(number)*Width:])
}

// RandomWeights returns weights from which a fit can start.
func RandomWeights(random *rand.Rand) *Weights {
	const spread = 0.05
	w := new(Weights)
	for row := range w {
		for lane := range w[row] {
			w[row][lane] = float32(spread * random.NormFloat64())
		}
	}
	return w
}

// A file holds each weight in turn as a little-endian int16, in units of quantum.
const (
	quantum  = 1.0 / 2048
	fileSize = Rows * Width * 2
)

// Encode returns the weights as a file, rounded.
func (w *Weights) Encode() []byte {
	file := make([]byte, 0, fileSize)
	for row := range w {
		for _, weight := range &w[row] {
			units := max(math.MinInt16, min(math.Round(float64(weight/quantum)), math.MaxInt16))
			file = binary.LittleEndian.AppendUint16(file, uint16(int16(units)))
		}
	}
	return file
}

// Decode reads a file that Encode made.
func (w *Weights) Decode(file []byte) error {
	if len(file) != fileSize {
		return fmt.Errorf("the weights take %d bytes, not %d", len(file), fileSize)
	}
	for row := range w {
		for lane := range w[row] {
			w[row][lane], file = float32(int16(binary.LittleEndian.Uint16(file)))*quantum, file[2:]
		}
	}
	return nil
}
