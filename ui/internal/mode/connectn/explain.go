package connectn

import (
	"dropline/connectn/coach"
	"dropline/ui/internal/draw"
	"dropline/ui/internal/screen"
)

// longestAtOnce is the longest line that is played out unasked. A longer one would
// bury the position, so only its start is.
const longestAtOnce, startOfLine = 9, 2

var lineKey = screen.Bind("l", "line", "l")

// terms explains what the coach says and shows.
var terms = func() []screen.Term {
	terms := []screen.Term{
		{Name: "W5", Means: "Whoever plays this column wins, in 5 moves of their own at the most."},
		{Name: "L3", Means: "Whoever plays this column loses, in 3 of the opponent's moves at the most."},
		{Name: "draw, D", Means: "With best play on both sides, nobody wins."},
		{Name: "good? even? bad?", Means: "An estimate, where nothing is proven; also +? ~? -?"},
		{Name: "x1 o2 x3", Means: "Ghost pieces, which play out a line in that order."},
		{Name: "x! (X) +", Means: "A threat: an empty cell that would complete a group. That group's pieces. The better move."},
	}
	for _, idea := range coach.Ideas() {
		terms = append(terms, screen.Term{Name: idea.Title(), Means: idea.Meaning()})
	}
	return terms
}()

// lineShown says how much of an explanation's line is on the board.
type lineShown struct{ toggled bool }

// ghosts returns the line of a notable explanation, or the start of a long one. The key
// shows the whole line or, where that was shown already, none of it.
func (l lineShown) ghosts(why coach.Explanation, notable bool) []coach.Ghost {
	switch whole := notable && len(why.Line) <= longestAtOnce; {
	case whole != l.toggled:
		return why.Line
	case notable && !whole:
		return why.Line[:startOfLine]
	default:
		return nil
	}
}

// mark puts an explanation's cells on a scene, and some ghosts of its line.
func mark(scene *draw.BoardScene, why coach.Explanation, ghosts []coach.Ghost) {
	scene.Marks = draw.Marks{}
	for _, cell := range why.Cells {
		scene.Marks[cell.Cell] = draw.Mark{
			Piece: cell.Piece, Threat: cell.Role == coach.Threat, Support: cell.Role == coach.Support, Better: cell.Role == coach.Better,
		}
	}
	for i, ghost := range ghosts {
		marked := scene.Marks[ghost.Cell]
		// A cell is the better move only now, and a threat only for its owner.
		marked.Threat, marked.Better = marked.Threat && marked.Piece == ghost.Piece, marked.Better && i == 0
		marked.Piece, marked.Number = ghost.Piece, i+1
		scene.Marks[ghost.Cell] = marked
	}
}

// noteOn returns an explanation under the name of its idea.
func noteOn(why coach.Explanation, heading string) note {
	title := "Coach"
	if why.Idea != coach.NoIdea {
		title = why.Idea.Title()
	}
	return note{title: title, heading: heading, text: why.Reason}
}
