package puzzle

import (
	"context"

	"dropline/connectn/board"
	"dropline/connectn/internal/tactics"
	"dropline/connectn/solver"
)

const (
	// longestWin is the most moves that a puzzle asks for. Longer wins are mostly
	// the filling of columns.
	longestWin = 7
	// longestLoss is the most moves that a wrong defence may hold out: a player
	// should be able to see why it fails.
	longestLoss = 5
)

// solvable reports whether a search to the end of the game takes only a moment.
func solvable(b *board.Board) bool {
	if shape := b.Shape(); shape.Cols*(shape.Rows+1) <= 64 { // Not solver.Tuned, which may grow: seeds depend on this.
		return empty(b) <= 30
	}
	return empty(b) <= 20
}

// horizon returns the longest win that can be ruled out in a moment.
func horizon(b *board.Board) int {
	switch cols := b.Shape().Cols; {
	case solvable(b), b.Shape() == board.Standard():
		return longestWin
	case cols <= 9:
		return 5
	case cols <= 12:
		return 4
	default:
		return 3
	}
}

func empty(b *board.Board) int { return b.Shape().Cells() - b.Played() }

// prover asks the solver questions whose cost is bounded by the position, so that
// it needs no budget. After an error it answers false, and keeps the error.
type prover struct {
	ctx    context.Context
	solver *solver.Solver
	err    error
}

func newProver(ctx context.Context) *prover {
	return &prover{ctx: ctx, solver: solver.New(solver.Options{Threads: 1, TableBytes: 8 << 20})}
}

func (p *prover) atLeast(b *board.Board, score int) (yes bool) {
	if p.err == nil {
		yes, p.err = p.solver.AtLeast(p.ctx, b, score)
	}
	return yes
}

// scoreOfWin returns the least score of a win within so many moves by the side to move.
func scoreOfWin(b *board.Board, moves int) int { return max(1, (empty(b)+1)/2-(moves-1)) }

// winsWithin reports whether the side to move wins within so many moves.
func (p *prover) winsWithin(b *board.Board, moves int) bool {
	return !b.Over() && p.atLeast(b, scoreOfWin(b, moves))
}

// shortestWin returns the moves in which the side to move wins, or 0 if it needs
// more than most.
func (p *prover) shortestWin(b *board.Board, most int) int {
	if solvable(b) && !p.winsWithin(b, most) {
		return 0
	}
	for moves := 1; moves <= most; moves++ {
		if p.winsWithin(b, moves) {
			return moves
		}
	}
	return 0
}

// reaches reports whether a legal move wins within so many moves, itself included,
// or for a defence keeps the opponent from that.
func (p *prover) reaches(b *board.Board, col int, goal Goal, within int) bool {
	next := tactics.Next(b, col)
	switch {
	case goal == Defend:
		return !p.winsWithin(next, within)
	case next.Over() || within == 1:
		return next.Winner() != board.Empty
	default:
		return !p.atLeast(next, 1-scoreOfWin(b, within))
	}
}

// answers returns the first two moves that reach a goal, which tells if one is unique.
func (p *prover) answers(b *board.Board, goal Goal, within int) (cols []int) {
	for col := 0; col < b.Shape().Cols && len(cols) < 2; col++ {
		if b.CanDrop(col) && p.reaches(b, col, goal, within) {
			cols = append(cols, col)
		}
	}
	return cols
}

// winningLine returns best play for a win of exactly so many moves. It prefers
// forcing moves, which are the easiest to follow.
func (p *prover) winningLine(b *board.Board, moves int) []int {
	grid := tactics.NewGrid(b)
	if wins := grid.Live(b.Turn()); len(wins) > 0 {
		return []int{wins[0].Col}
	}
	if run, _ := grid.Run(b.Turn(), tactics.AnyColumn); len(run) == 2*moves-1 {
		return run
	}
	return p.bestPlay(b)
}

// bestPlay returns the solver's line, in a position that is known to end soon.
func (p *prover) bestPlay(b *board.Board) (line []int) {
	if p.err == nil {
		line, p.err = p.solver.Line(p.ctx, b)
	}
	return line
}
