// Package bitboard searches boards that fit in a word of 64 or 128 bits.
//
// The search is alpha-beta with a null window: it asks only whether a position
// reaches a target score. Before it searches any child of a node, it tries to
// decide each of them cheaply: by playing out forced moves, by a pairing strategy
// for the opponent, and from the transposition table.
//
// A group is N cells in a straight line, which win for a player who holds them
// all. A threat is an empty cell that would complete one.
package bitboard

import (
	"math/bits"

	"dropline/connectn/board"
	"dropline/connectn/solver/internal/book"
	"dropline/connectn/solver/internal/probe"
)

// Fits reports whether boards of this shape fit in a word.
func Fits(shape board.Shape) bool {
	return bitsFor(shape) <= wordBits || bitsFor(shape) <= wordBits128 && shape.Rows+2 < maxShift
}

func bitsFor(shape board.Shape) int { return shape.Cols * (shape.Rows + 1) }

// New returns a searcher for a shape that Fits, with at least one thread. It consults
// the deep book unless that is nil.
func New(shape board.Shape, threads int, deep book.Deep) probe.Searcher {
	s := &searcher{groups: newGroupIndex(shape), book: deep, bookLeft: shape.Cells() + 1, workers: make([]*worker, threads)}
	if deep != nil {
		s.bookLeft = shape.Cells() - book.DeepDepth
	}
	if bitsFor(shape) <= wordBits {
		s.newTree = wordTrees(s.groups)
	} else {
		s.newTree = wordTrees128(s.groups)
	}
	return s
}

//go:generate go run ../widen

// The rest of this file is all that the search knows about the width of a word.
// word128.go has the same for 128 bits, and widen copies whatever depends on it.

// cells is a set of cells. Each column takes Rows+1 bits, bottom cell first.
// The spare bit on top keeps groups and carries from running into the next column.
type cells uint64

const wordBits = 64

// only returns the set of the one cell with this index.
func only(cell int) cells { return 1 << cell }

// keyOf returns what a piece of X in this cell adds to the key of a position.
// One of O adds twice as much, which tells all positions apart.
func keyOf(cell int) uint64 { return 1 << cell }

// mixIn scrambles a hash, and adds a set to it.
func mixIn(hash uint64, set cells) uint64 { return probe.Scramble(hash) + uint64(set) }

func several(set cells) bool { return set&(set-1) != 0 }

func lowest(set cells) cells { return set & -set }

// index returns the number of the lowest cell of a set that is not empty.
func index(set cells) int { return bits.TrailingZeros64(uint64(set)) & (wordBits - 1) }

func count(set cells) int { return bits.OnesCount64(uint64(set)) }

// has returns 1 if a set holds the cell with this index, or else 0.
func has(set cells, cell int) int { return int(set >> cell & 1) }
