// Package puzzle makes ConnectN puzzles, judges attempts at them, and holds the course
// of lessons. The judge proves each puzzle, the coach explains it, and the adaptive
// level measures how hard it is.
//
// A request gives the same puzzle on every machine: it rests on seeded games, exact
// scores and counted work, and never on time. Every function is safe for concurrent use.
//
// Columns count from 0, except in text.
package puzzle

import (
	"fmt"
	"slices"

	"dropline/connectn/board"
	"dropline/connectn/coach"
	"dropline/connectn/judge"
)

// FirstRating is the rating of a player who has tried no puzzle.
const FirstRating = 900

// longestTactic is the most moves of a win that is played out against a count.
const longestTactic = 5

// Goal is what a puzzle asks for. Its value is its name for scripts and stored data.
type Goal string

// The goals.
const (
	Win    Goal = "win"
	Defend Goal = "defend"
)

// outcome returns the least result that reaches the goal.
func (g Goal) outcome() judge.Outcome {
	if g == Win {
		return judge.Win
	}
	return judge.Draw
}

// Puzzle is a position and a task for the side to move.
type Puzzle struct {
	// Start is the position. It is for reading.
	Start *board.Board
	Goal  Goal
	// Within, unless 0, counts the winner's moves: the player must win within so many or, in
	// a defence, not lose within so many.
	Within int
	// Solution begins with an answer. From Make, it is best play to the end of a win, or
	// the one move of a defence.
	Solution []int
	// Difficulty is the rating at which the adaptive level finds the answer half the time.
	// It is 0 for an exercise, or a puzzle from a mistake.
	Difficulty int
	// Explanation gives the answer, on Start.
	coach.Explanation

	// answers holds every right first move, unless there is a mistake to do better than.
	answers []int
	mistake *coach.Ply
	// playedOut says that the puzzle goes on after its first move.
	playedOut bool
}

// Task says who is to move, and exactly which moves are right. It gives nothing away.
func (p Puzzle) Task() string {
	which, does := "a", "does not lose"
	if len(p.answers) == 1 {
		which = "the only"
	}
	if p.Goal == Win {
		does = "wins"
	}
	switch {
	case p.Within > 0 && p.playedOut:
		return fmt.Sprintf("%v to play and win in %d.", p.Start.Turn(), p.Within)
	case p.Within == 1:
		does += " at once"
	case p.Within > 1:
		does += fmt.Sprintf(" within %d moves", p.Within)
	}
	return fmt.Sprintf("%v to play. Find %s move that %s.", p.Start.Turn(), which, does)
}

// accepts reports whether a first move does what the task says.
func (p Puzzle) accepts(move judge.Verdict) bool {
	inTime := p.Within == 0 || (move.Moves > 0 && move.Moves <= p.Within)
	switch {
	case p.answers != nil:
		return slices.Contains(p.answers, move.Col)
	case p.mistake != nil && move.Col == p.mistake.Played.Col:
		return false
	case p.Goal == Win:
		return move.Outcome == judge.Win && move.Proven && inTime
	default:
		losesInTime := move.Outcome == judge.Loss && move.Proven && inTime
		return !losesInTime
	}
}

// FromMistake returns the puzzle of doing better than a move that the coach graded on the
// board before: to find the win that it missed, or to avoid what it allowed. There is one
// if the move cost something and a tactic or a plan shows why. It takes no search.
func FromMistake(before *board.Board, ply coach.Ply) (_ Puzzle, ok bool) {
	const leastCost = 5
	overlooksWin := ply.Mark == coach.MissedWin || ply.Mark == coach.AllowedWin
	matters := ply.Cost >= leastCost || overlooksWin
	if !matters || !ply.HasProof() || ply.Index != before.Played() {
		return Puzzle{}, false
	}
	p := Puzzle{Start: before.Clone(), Solution: []int{ply.Better()}, Explanation: ply.Explanation, mistake: &ply}
	if ply.Played.Outcome == judge.Win { // The simplest win need not be quick enough.
		p.Solution[0] = ply.Best.Col
	}
	p.Goal, p.Within = taskAfter(ply)
	p.playedOut = p.Goal == Win && p.Within > 0 && p.Within <= longestTactic
	return p, p.accepts(ply.Best)
}

// taskAfter returns a task that the best move meets, and the mistake does not. Where that
// walked into a tactic, it is enough to avoid one: a person need not find the best defence.
func taskAfter(mistake coach.Ply) (_ Goal, within int) {
	const shortestLook = 3 // Else a move that loses just after would be called right.
	played, best := mistake.Played, mistake.Best
	missedOwnLine := mistake.Side == mistake.Mover()
	lineMoves := (len(mistake.Line) + 1) / 2
	missedTactic := missedOwnLine && mistake.Plan == nil && lineMoves <= longestTactic
	lossIn := 0
	if played.Outcome == judge.Loss {
		lossIn = played.Moves
	}
	switch wins := best.Outcome == judge.Win && best.Proven; {
	case wins && played.Outcome == judge.Win:
		return Win, best.Moves
	case wins && missedTactic:
		return Win, lineMoves
	case wins && missedOwnLine, wins && played.Outcome == judge.Draw:
		return Win, 0
	case best.Outcome == judge.Loss && best.Moves > 0:
		return Defend, min(max(lossIn, shortestLook), best.Moves-1)
	case lossIn > 0 && lossIn <= longestTactic:
		return Defend, max(lossIn, shortestLook)
	default:
		return Defend, 0
	}
}

// newJudge returns a judge that leaves the other cores to the screen.
func newJudge() *judge.Judge { return judge.New(judge.Options{Threads: 1}) }
