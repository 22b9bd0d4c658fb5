package coach

import (
	"dropline/connectn/board"
	"dropline/connectn/internal/tactics"
)

// Explanation says why a move is good or bad, and shows it on the board as it is
// before that move.
type Explanation struct {
	// Idea is NoIdea where none of them holds.
	Idea Idea
	// Reason is one to three sentences in ASCII. They call the players X and O,
	// count columns and rows from 1, and label what is an estimate.
	Reason string
	// Cells holds what Reason speaks of, each cell once. Line may fill some of them.
	Cells []Highlight
	// Line is the play that Reason speaks of, to be numbered from 1. It begins
	// with the move itself, with a better one, or with what the move prevents.
	Line []Ghost
}

// Role is why a cell is highlighted.
type Role int

// The roles.
const (
	Threat  Role = iota + 1 // Piece would complete a group here
	Support                 // a piece of such a group
	Better                  // where the best move lands, if the move was a mistake
)

// Highlight is a cell that matters, and the player for whom it does.
type Highlight struct {
	board.Cell
	Role  Role
	Piece board.Piece
}

// Ghost is a piece that is not on the board yet.
type Ghost struct {
	board.Cell
	Piece board.Piece
}

// ghosts returns where the pieces of a line land, with first to move.
func ghosts(b *board.Board, first board.Piece, line ...int) []Ghost {
	pieces, added := make([]Ghost, len(line)), map[int]int{}
	for i, col := range line {
		pieces[i] = Ghost{board.Cell{Row: b.Height(col) + added[col], Col: col}, first}
		added[col]++
		first = first.Opponent()
	}
	return pieces
}

// highlights marks side's threats, and the pieces that make them.
func highlights(side board.Piece, threats, pieces []board.Cell) (cells []Highlight) {
	for _, c := range threats {
		cells = append(cells, Highlight{c, Threat, side})
	}
	for _, c := range pieces {
		cells = append(cells, Highlight{c, Support, side})
	}
	return cells
}

// threatsOn marks threats that side has on g.
func threatsOn(g *tactics.Grid, side board.Piece, threats ...board.Cell) []Highlight {
	return highlights(side, threats, g.Pieces(side, threats...))
}
