package network

import (
	"slices"

	"dropline/connectn/engine/internal/lanes"
)

// The vectors of a pass, which come after one for each column.
const (
	wholeBoard = maxCols + iota
	firstThought
	secondThought
	odds // has a lane for each shape and role to move
	vectors
)

// link mixes one vector into another.
type link struct{ from, to, matrix uint16 }

// Pass takes a position through a network, and a slope back. The zero value is
// ready for use.
type Pass struct {
	eye
	links  []link
	values [vectors]lanes.Vector
	slopes [vectors]lanes.Vector
}

// Forward returns the log-odds that the side to move wins.
func (p *Pass) Forward(w *Weights, position Position) float32 {
	p.look(position)
	p.wire()
	for i := range p.sights {
		lanes.Sum(&p.values[i], w[:], p.sights[i].features())
	}
	for _, l := range p.links {
		lanes.Mix(&p.values[l.to], w.matrix(l.matrix), &p.values[l.from])
	}
	return p.values[odds][p.turn()]
}

// Backward adds to gradient the slope of a loss at each weight, given its slope at
// the result of the latest Forward.
func (p *Pass) Backward(w, gradient *Weights, slope float32) {
	clear(p.slopes[:])
	p.slopes[odds][p.turn()] = slope
	for _, l := range slices.Backward(p.links) {
		lanes.Unmix(gradient.matrix(l.matrix), &p.slopes[l.from], &p.slopes[l.to], w.matrix(l.matrix), &p.values[l.from])
	}
	for i := range p.sights {
		lanes.Spread(gradient[:], p.sights[i].features(), &p.slopes[i])
	}
}

// wire links the vectors for the position in sight, each before it is used.
func (p *Pass) wire() {
	p.links = p.links[:0]
	for col, room := range p.room[:p.Cols] {
		if room > 0 {
			p.links = append(p.links, link{uint16(col), wholeBoard, index(p.margin(col)).by(int(p.mover), roles).in(columnToBoard)})
		}
	}
	p.links = append(p.links,
		link{wholeBoard, firstThought, p.turn().in(boardToFirst)},
		link{wholeBoard, secondThought, index(p.mover).in(boardToSecond)},
		link{firstThought, secondThought, index(p.mover).in(firstToSecond)},
		link{secondThought, odds, secondToOdds})
}
