package coach

import (
	"context"
	"slices"

	"dropline/connectn/board"
	"dropline/connectn/engine"
	"dropline/connectn/internal/tactics"
	"dropline/connectn/solver"
)

const (
	// shortWin is the most moves of a win that always has an idea.
	shortWin = tactics.ShortWin
	// plainWin is the most moves of a win that a player may be expected to see.
	plainWin = 5
	// cheapWin is the most moves of a win whose line is always worth finding.
	cheapWin = 8
	// glimpse is how many plies are shown of a line that has no idea.
	glimpse = 2*shortWin - 1
)

// win is how a side wins from its turn on.
type win struct {
	// Plan has only Winner and the start of Line if there is no idea.
	tactics.Plan
	idea Idea
	// blocks says that the first move also stops a win in one.
	blocks bool
}

// ExplainWin explains a line in which the side to move on b wins, without a search.
// The caller vouches that it is best play. It reports false if the line is not
// such a win, or has no idea.
func ExplainWin(b *board.Board, line []int) (Explanation, bool) {
	end := b.Clone()
	if slices.ContainsFunc(line, func(col int) bool { return end.Drop(col) != nil }) || end.Winner() != b.Turn() {
		return Explanation{}, false
	}
	grid := tactics.NewGrid(b)
	if len(line) == 1 {
		return winInOne(b, grid, line[0]), true
	}
	w := readWin(grid, b.Turn(), line)
	if w.idea == NoIdea {
		return Explanation{}, false
	}
	return w.explanation(w.sentences(), b), true
}

// readWin finds the idea of a legal line that winner begins and ends.
func readWin(g *tactics.Grid, winner board.Piece, line []int) win {
	if plan, ok := g.Read(winner, line); ok && plan.Idea() != "" {
		return win{plan, Idea(plan.Idea()), g.Threat(g.Landing(line[0]), winner.Opponent())}
	}
	return unexplained(winner, line)
}

func unexplained(winner board.Piece, line []int) win {
	return win{Plan: tactics.Plan{Winner: winner, Line: line[:min(len(line), glimpse)]}}
}

// findWin explains how the side to move on b wins, beginning in column first or in
// tactics.AnyColumn. There must be no win in one. The verdict is what is known of
// the length: without one, only a run of forced moves can be found.
func (l *lesson) findWin(ctx context.Context, b *board.Board, first int, v engine.Verdict) (win, error) {
	grid, winner := tactics.NewGrid(b), b.Turn()
	run, _ := grid.Run(winner, first)
	forced := readWin(grid, winner, run)
	if run != nil && forced.Moves() <= v.Moves || v.Moves == 0 || l.unsolved && v.Moves > shortWin {
		return forced, nil
	}
	line, won, err := l.bestPlay(ctx, b, first, v.Moves)
	if err != nil {
		return win{}, err
	}
	best := unexplained(winner, line)
	if won {
		best = readWin(grid, winner, line)
	}
	if best.idea == NoIdea && run != nil {
		return forced, nil
	}
	return best, nil
}

// bestPlay plays out a win of so many moves. The line of a long one costs as much
// as many scores, so it stops as soon as no idea can come of it.
func (l *lesson) bestPlay(ctx context.Context, start *board.Board, first, moves int) (line []int, won bool, err error) {
	b, winner := start.Clone(), start.Turn()
	for !b.Over() && len(line) < 2*moves-1 {
		pause := len(line) == glimpse || len(line) >= 3 && b.Played() == solver.BookMoves(b.Shape())
		if pause && moves > cheapWin && tactics.NewGrid(b).Threats(winner) == 0 {
			break
		}
		col := first
		if len(line) > 0 || first == tactics.AnyColumn {
			col, err = l.bestMove(ctx, b)
			if err != nil {
				return nil, false, err
			}
		}
		if err := b.Drop(col); err != nil {
			return nil, false, err
		}
		line = append(line, col)
	}
	return line, b.Winner() == winner, nil
}

// explanation shows a win on b, after any moves that lead up to it.
func (w win) explanation(reason string, b *board.Board, leadUp ...int) Explanation {
	first := w.Winner
	if len(leadUp)%2 == 1 {
		first = first.Opponent()
	}
	return Explanation{w.idea, reason, highlights(w.Winner, w.Threats, w.Pieces), ghosts(b, first, append(leadUp, w.Line...)...)}
}

// length orders wins by their moves, with those that have no idea last.
func (w win) length() int {
	if w.idea == NoIdea {
		return board.MaxCells
	}
	return w.Moves()
}
