package puzzle

import (
	"dropline/connectn/coach"
	"dropline/connectn/internal/tactics"
)

// fewestChoices is the least number of moves that must look playable. With fewer,
// a guess would do.
const fewestChoices = 3

// findWin returns the puzzle of a position in which one move wins, with an idea.
// Where the solver can tell, no other move may win at all, however slowly.
func (p *prover) findWin(at position) (Puzzle, bool) {
	switch {
	case len(at.wins) > 0:
		if len(at.wins) > 1 || at.open < fewestChoices || at.obvious(at.wins[0], at.mover) {
			return Puzzle{}, false
		}
	case len(at.threats) > 0, at.open-len(at.waiting) < fewestChoices:
		return Puzzle{}, false // The move is forced, or nearly.
	case !solvable(at.Board) && !at.winsEasily(quietEffort):
		return Puzzle{}, false // It is not worth the solver's time.
	}
	moves := p.shortestWin(at.Board, horizon(at.Board))
	if moves == 0 || len(p.answers(at.Board, Win, moves)) != 1 ||
		solvable(at.Board) && len(p.answers(at.Board, Win, empty(at.Board))) != 1 {
		return Puzzle{}, false
	}
	return p.winPuzzle(at, moves)
}

// winPuzzle returns the puzzle of a win in exactly so many moves, if it has an idea.
func (p *prover) winPuzzle(at position, moves int) (Puzzle, bool) {
	why, ok := explainWin(at.Board, p.winningLine(at.Board, moves))
	puzzle := Puzzle{Shape: at.Shape(), Moves: at.Notation(), Goal: Win, Within: moves, Unique: true, Idea: why.Idea}
	puzzle.Solution = why.Line
	return puzzle, ok
}

// findDefence returns the puzzle of a position in which one move draws, and every
// other soon loses to a danger that is on the board.
func (p *prover) findDefence(at position) (Puzzle, bool) {
	if len(at.wins) > 0 || at.open < fewestChoices || !solvable(at.Board) {
		return Puzzle{}, false
	}
	idea := at.danger().Idea
	switch idea {
	case coach.NoIdea:
		return Puzzle{}, false
	case coach.Block:
		if at.obvious(at.threats[0], at.other) {
			return Puzzle{}, false
		}
	case coach.UnderThreat:
	default:
		if at.open-len(at.waiting) < fewestChoices {
			return Puzzle{}, false
		}
	}
	answers := p.answers(at.Board, Defend, longestLoss)
	if len(answers) != 1 || !p.atLeast(at.Board, 0) || p.atLeast(at.Board, 1) {
		return Puzzle{}, false
	}
	return Puzzle{Shape: at.Shape(), Moves: at.Notation(), Goal: Defend, Within: longestLoss, Unique: true, Solution: answers, Idea: idea}, true
}

// estimate returns the difficulty of a puzzle: that of finding its win, or of
// finding the wins that the wrong defences allow.
func (p *prover) estimate(at position, puzzle Puzzle) int {
	if puzzle.Goal == Win {
		return difficulty(at.grid.Effort(at.mover, mostEffort), puzzle.Within)
	}
	positions, longest := 1, 1
	for col := range at.Shape().Cols {
		if !at.CanDrop(col) {
			continue
		}
		if moves := p.shortestWin(tactics.Next(at.Board, col), puzzle.Within); moves > 1 {
			positions += at.grid.After(col, at.mover).Effort(at.other, max(1, mostEffort-positions))
			longest = max(longest, moves)
		}
	}
	return difficulty(positions, longest+1)
}
