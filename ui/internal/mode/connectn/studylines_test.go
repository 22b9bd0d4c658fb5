package connectn

import (
	"math/rand/v2"
	"slices"
	"testing"

	"dropline/connectn/board"
	"dropline/connectn/notation"
)

func TestNoTriedMoveIsLostOrKeptTwiceAndTheGameStays(t *testing.T) {
	game := sample(board.Shape{Rows: 3, Cols: 3, N: 3}, "221")
	l, random := newLines(notation.Position{Board: game}, true), rand.New(rand.NewPCG(1, 1))
	nodes := map[string]*node{}
	for range 2000 {
		switch random.IntN(5) {
		case 0:
			l.show(l.shown, random.IntN(len(l.line())))
		case 1:
			l.switchBy(1)
		default:
			_ = l.play(random.IntN(3))
		}
		moves := l.position.Notation()
		if !slices.Equal(l.line()[:l.played()+1].cols(), l.position.Moves()) {
			t.Fatalf("%q is not on the line %v", moves, l.line().cols())
		}
		if known := nodes[moves]; known != nil && known != l.at() {
			t.Fatalf("%q has two nodes", moves)
		}
		nodes[moves] = l.at()
	}
	if !slices.Equal(l.all[0].cols(), game.Moves()) {
		t.Errorf("the game has become %v", l.all[0].cols())
	}
}
