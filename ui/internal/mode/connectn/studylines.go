package connectn

import (
	"slices"

	"dropline/connectn/board"
	"dropline/connectn/coach"
	"dropline/connectn/notation"
)

// node is a position of a study, with the move that led to it. judged is what the coach makes
// of that move, and hint is its own move from here.
type node struct {
	col          int
	judged, hint opinion
}

// opinion is the coach's word on a move. The zero value is one that has not come yet.
type opinion struct {
	coach.Ply
	known bool
}

// line holds the positions of a line of play, by the number of moves that lead to each.
type line []*node

func (l line) cols() (cols []int) {
	for _, move := range l[1:] {
		cols = append(cols, move.col)
	}
	return cols
}

// lines is the moves that a study opened with, then its variations, and one place among them.
// Lines that begin alike share their nodes.
type lines struct {
	all   []line
	shown int
	// position lies on the line that is shown.
	position *board.Board
	// floor counts the first moves, whose order is not known. No step goes back into them.
	floor int
	// isGame says that the first line was played, so that a move after its end is a variation.
	isGame bool
}

func newLines(from notation.Position, isGame bool) lines {
	first := line{{}}
	for _, col := range from.Board.Moves() {
		first = append(first, &node{col: col})
	}
	return lines{all: []line{first}, position: from.Board.Clone(), floor: from.Invented, isGame: isGame}
}

func (l *lines) line() line  { return l.all[l.shown] }
func (l *lines) played() int { return l.position.Played() }
func (l *lines) at() *node   { return l.line()[l.played()] }

// next returns the move that follows, or nil at the end of the line.
func (l *lines) next() *node {
	if l.played()+1 == len(l.line()) {
		return nil
	}
	return l.line()[l.played()+1]
}

// inFirst reports whether the first so many moves of the line on show are those of the first line.
func (l *lines) inFirst(played int) bool {
	return played < min(len(l.line()), len(l.all[0])) && l.line()[played] == l.all[0][played]
}

// show goes to the position after so many moves of a line. Where the next move is the first
// line's too, that is the line on show: to step back out of a variation is to leave it.
func (l *lines) show(index, played int) {
	l.shown = index
	l.position = l.position.UpTo(0).After(l.line()[:played+1].cols()...)
	if l.inFirst(played + 1) {
		l.shown = 0
	}
}

// play makes a move, in a new variation unless it was tried before. An illegal one changes nothing.
func (l *lines) play(col int) error {
	from, played := l.at(), l.played()
	if err := l.position.Drop(col); err != nil {
		return err
	}
	hasMove := func(each line) bool { return len(each) > played+1 && each[played] == from && each[played+1].col == col }
	mayGrow := len(l.line()) == played+1 && (l.shown > 0 || !l.isGame)
	switch tried := slices.IndexFunc(l.all, hasMove); {
	case hasMove(l.line()):
	case tried >= 0:
		l.shown = tried
	case mayGrow:
		l.all[l.shown] = append(l.line(), &node{col: col})
	default:
		l.all = append(l.all, slices.Concat(l.line()[:played+1], line{{col: col}}))
		l.shown = len(l.all) - 1
	}
	return nil
}

// switchBy goes so many lines on, around the ends, to where the variation leaves the first line.
func (l *lines) switchBy(step int) {
	index := (l.shown + step + len(l.all)) % len(l.all)
	if index > 0 {
		l.shown = index
	}
	fork := l.floor
	for l.inFirst(fork + 1) {
		fork++
	}
	l.show(index, fork)
}
