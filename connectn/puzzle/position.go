package puzzle

import (
	"slices"

	"dropline/connectn/board"
	"dropline/connectn/coach"
	"dropline/connectn/internal/tactics"
)

// position is a candidate for a puzzle, and what is plain about it without search.
type position struct {
	*board.Board
	grid         *tactics.Grid
	mover, other board.Piece
	// wins and threats are the cells in which the mover and the other side win at once.
	wins, threats []board.Cell
	// waiting and own are the other side's and the mover's threats just above a legal move.
	waiting, own []board.Cell
	// open counts the legal moves.
	open int
}

func survey(b *board.Board) position {
	p := position{Board: b, grid: tactics.NewGrid(b), mover: b.Turn(), other: b.Turn().Opponent()}
	p.wins, p.threats = p.grid.Live(p.mover), p.grid.Live(p.other)
	for col := range b.Shape().Cols {
		if !b.CanDrop(col) {
			continue
		}
		p.open++
		if above := tactics.Above(p.grid.Landing(col)); p.grid.Threat(above, p.other) {
			p.waiting = append(p.waiting, above)
		} else if p.grid.Threat(above, p.mover) {
			p.own = append(p.own, above)
		}
	}
	return p
}

// obvious reports whether a threat merely tops a pile of one side's pieces.
func (p position) obvious(threat board.Cell, side board.Piece) bool {
	return !slices.ContainsFunc(p.grid.Pieces(side, threat), func(c board.Cell) bool { return c.Col != threat.Col })
}

// runIdea returns the idea of the mover's win by forced moves, if there is one and
// no win in one.
func (p position) runIdea() coach.Idea {
	if plan, ok := p.grid.Attack(p.mover); ok {
		return coach.Idea(plan.Idea())
	}
	return coach.NoIdea
}

// winsEasily reports whether the mover finds a win in fewer than so many positions.
func (p position) winsEasily(positions int) bool {
	return p.grid.Effort(p.mover, positions) < positions
}
