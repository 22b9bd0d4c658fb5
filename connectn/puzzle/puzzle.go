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
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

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

// Puzzle is a position and a task for the side to move.
type Puzzle struct {
	// Start is the position. It is for reading.
	Start *board.Board
	Goal  Goal
	// Within is the number of the player's moves in which a tactic wins. It is 0 for a
	// plan or a defence.
	Within int
	// Solution begins with the answer. From Make, it is best play to the end of a win, or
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
	// playedOut says that the plan has to be carried out, and not only found.
	playedOut bool
}

// Task says who is to move and what for, and gives nothing away.
func (p Puzzle) Task() string {
	switch side := p.Start.Turn(); {
	case p.Within > 0:
		return fmt.Sprintf("%v to play and win in %d.", side, p.Within)
	case p.Idea == coach.Centre:
		return fmt.Sprintf("%v to play. Find the strongest move.", side)
	case p.Goal == Win && p.mistake != nil:
		return fmt.Sprintf("%v to play. Find a move that wins.", side)
	case p.Goal == Win:
		return fmt.Sprintf("%v to play. Find the only move that wins.", side)
	case len(p.answers) == 1:
		return fmt.Sprintf("%v to play. Find the only defence.", side)
	default:
		return fmt.Sprintf("%v to play. Find a safe move.", side)
	}
}

// FromMistake returns the puzzle of doing better than a move that the coach graded on the
// board before: to find the win that it missed, or to avoid what it allowed. There is one
// if the move cost something and a tactic or a plan shows why. It takes no search.
func FromMistake(before *board.Board, ply coach.Ply) (_ Puzzle, ok bool) {
	const leastCost = 10
	if ply.Cost < leastCost || len(ply.Line) == 0 || ply.Index != before.Played() {
		return Puzzle{}, false
	}
	p := Puzzle{Start: before.Clone(), Goal: Defend, Solution: []int{ply.Best.Col}, Explanation: ply.Explanation, mistake: &ply}
	if ply.Explanation.Side != before.Turn() {
		return p, true
	}
	p.Solution = ply.Line[:1]
	if ply.Plan == nil || ply.Plan.Goal == judge.Win {
		p.Goal = Win
	}
	if moves := (len(ply.Line) + 1) / 2; ply.Plan == nil && moves <= longestTactic {
		p.Within = moves
		p.Solution = ply.Line
	}
	return p, ply.Line[0] != ply.Played.Col // A slow win may be explained by its own line.
}

// State is how an attempt stands.
type State int

// The states.
const (
	Open    State = iota // every move so far was right, and another is due
	Solved               // the goal is reached
	Refuted              // the last move was wrong; another may be tried in its place
)

// Attempt is a player's way through a puzzle. Attempt{Puzzle: p} starts one.
type Attempt struct {
	Puzzle Puzzle
	// Played holds the right moves and the replies to them.
	Played []int
	State  State
	// Wrong counts the moves that were refuted, each once.
	Wrong int
	// Refutation, in the state Refuted, shows on Board what comes of the wrong move.
	Refutation coach.Explanation
	// refuted holds the wrong moves that were tried on Board.
	refuted []int
}

// Board returns the position after Played.
func (a Attempt) Board() *board.Board { return a.Puzzle.Start.After(a.Played...) }

func (a Attempt) movesLeft() int { return a.Puzzle.Within - len(a.Played)/2 }

// Task says what the player has to do next.
func (a Attempt) Task() string {
	switch {
	case len(a.Played) == 0 || a.State == Solved:
		return a.Puzzle.Task()
	case a.Puzzle.playedOut:
		return "Now play it out: " + a.Puzzle.Plan.Method()
	case a.movesLeft() == 1:
		return "Now win."
	default:
		return fmt.Sprintf("Win in %d more moves.", a.movesLeft())
	}
}

// Play returns the attempt after the player's move, and leaves a as it is. In a win that is
// played out, a right move gets the reply that holds out longest. It fails if the move is
// illegal or the puzzle is solved.
func (a Attempt) Play(ctx context.Context, col int) (Attempt, error) {
	if a.State == Solved {
		return a, errors.New("the puzzle is already solved")
	}
	b, next := a.Board(), a.Board()
	if err := next.Drop(col); err != nil {
		return a, err
	}
	j, played := newJudge(), slices.Concat(a.Played, []int{col})
	solution := a.Puzzle.Solution
	expected := slices.Equal(played, solution[:min(len(played), len(solution))])
	if !expected {
		ply, err := coach.New(j).Move(ctx, b, col)
		if err != nil {
			return a, err
		}
		if !a.accepts(ply) {
			return a.refute(ctx, j, ply)
		}
	}
	now := Attempt{Puzzle: a.Puzzle, Played: played, Wrong: a.Wrong}
	switch {
	case next.Over() || a.Puzzle.Within == 0 && !a.Puzzle.playedOut:
		now.State = Solved
	case expected && len(solution) > len(played):
		now.Played = append(now.Played, solution[len(played)])
	default:
		reply, err := j.Best(ctx, next)
		if err != nil {
			return a, err
		}
		now.Played = append(now.Played, reply.Col)
	}
	return now, nil
}

// accepts reports whether a move that is not the solution's will do as well.
func (a Attempt) accepts(ply coach.Ply) bool {
	p, move, first := a.Puzzle, ply.Played, len(a.Played) == 0
	switch {
	case first && p.mistake == nil:
		return slices.Contains(p.answers, move.Col)
	case first && move.Col == p.mistake.Played.Col:
		return false
	case p.Within > 0:
		return move.Outcome == judge.Win && move.Moves > 0 && move.Moves <= a.movesLeft()
	case p.Goal == Win:
		return move.Outcome == judge.Win
	default: // A person need not find the best defence, only one that is nearer to it than to the mistake.
		return ply.Grade != coach.Blunder && ply.Cost < p.mistake.Cost/2
	}
}

func (a Attempt) refute(ctx context.Context, j *judge.Judge, ply coach.Ply) (Attempt, error) {
	why, err := coach.New(j).Refute(ctx, a.Board(), ply.Judgement)
	if err != nil {
		return a, err
	}
	p, col := a.Puzzle, ply.Played.Col
	switch tactical := len(why.Line) > 0 && why.Plan == nil; {
	case tactical:
	case p.Idea == coach.Centre:
		groups := groupsThrough(p.Start.Landing(col))
		why = coach.Explanation{Reason: fmt.Sprintf("Column %d's cell lies in %d groups. Another's lies in more.", col+1, len(groups))}
	case p.Within > 0:
		why = coach.Explanation{Reason: fmt.Sprintf("Column %d does not win in %d.", col+1, a.movesLeft())}
	case why.Plan != nil && len(a.Played) == 0 && why.Line[1] == p.Solution[0]: // The reply would give the answer away.
		verdict, _, _ := strings.Cut(why.Reason, ".")
		why = coach.Explanation{Reason: verdict + "."}
	}
	a.State = Refuted
	a.Refutation = why
	if !slices.Contains(a.refuted, col) {
		a.refuted = slices.Concat(a.refuted, []int{col})
		a.Wrong++
	}
	return a, nil
}

// HintSteps returns three hints on Board, each giving more away: the idea, the cells, and
// the move. Only the last has a Line, which begins with the move.
func (a Attempt) HintSteps(ctx context.Context) ([]coach.Explanation, error) {
	b := a.Board()
	why, col, err := a.nextMove(ctx)
	if err != nil {
		return nil, err
	}
	idea := coach.Explanation{Idea: why.Idea, Reason: why.Idea.Meaning()}
	cells := coach.Explanation{Idea: why.Idea, Side: why.Side, Cells: why.Cells, Reason: "The marked cells are where you can win."}
	if why.Side == b.Turn().Opponent() {
		cells.Reason = fmt.Sprintf("The marked cells are where %v could win.", why.Side)
		idea.Reason = fmt.Sprintf("See what %v could do next. %s", why.Side, idea.Reason)
	}
	if len(why.Cells) == 0 {
		cells.Reason = "The move is in one of the marked cells."
		for _, other := range columns(b, func(c board.Cell) bool { return c.Col%2 == col%2 }) {
			cells.Cells = append(cells.Cells, b.Landing(other))
		}
	}
	if len(why.Line) == 0 || why.Line[0] != col {
		why = coach.Explanation{Idea: why.Idea, Reason: why.Reason, Line: []int{col}}
	}
	if a.Puzzle.mistake != nil && len(a.Played) == 0 { // Its reason is about the move of the game.
		why.Reason = fmt.Sprintf("Play column %d. %s", col+1, why.Reason)
	}
	return []coach.Explanation{idea, cells, why}, nil
}

// nextMove returns a right move on Board, and the reason. It keeps to the puzzle's own
// plan for as long as that wins.
func (a Attempt) nextMove(ctx context.Context) (_ coach.Explanation, col int, _ error) {
	p, b, j := a.Puzzle, a.Board(), newJudge()
	if len(a.Played) == 0 {
		return p.Explanation, p.Solution[0], nil
	}
	if p.playedOut {
		col, rule := p.Plan.Reply(b)
		if judged, err := j.Move(ctx, b, col); err == nil && judged.Played.Outcome == judge.Win {
			reason := fmt.Sprintf("Play column %d: %s", col+1, rule.Explain())
			return coach.Explanation{Idea: p.Idea, Reason: reason, Line: []int{col}}, col, nil
		}
	}
	hint, err := coach.New(j).Hint(ctx, b)
	hint.Idea = cmp.Or(hint.Idea, p.Idea)
	return hint.Explanation, hint.Best.Col, err
}

// newJudge returns a judge that leaves the other cores to the screen.
func newJudge() *judge.Judge { return judge.New(judge.Options{Threads: 1}) }

// columns returns the legal moves on b whose cell passes a test.
func columns(b *board.Board, pass func(board.Cell) bool) (cols []int) {
	for col := range b.Shape().Cols {
		if b.CanDrop(col) && pass(b.Landing(col)) {
			cols = append(cols, col)
		}
	}
	return cols
}

func openColumns(b *board.Board) []int { return columns(b, func(board.Cell) bool { return true }) }

// underThreats returns the moves on b that land just below a threat of side's.
func underThreats(b *board.Board, side board.Piece) []int {
	return columns(b, func(c board.Cell) bool { return b.Threat(c.Above(), side) })
}
