// Package coach says why a move of ConnectN is good or bad, and reviews games.
//
// It grades a move by what it does to a person's chances. It words a reason from a proof: a
// tactic, or a Plan that holds against every defence. Where it has none it says so, and
// it labels what is only an estimate.
//
// Columns and rows count from 0, except in text.
package coach

import (
	"context"
	"math"

	"dropline/connectn/board"
	"dropline/connectn/judge"
)

// Coach explains what a judge finds, on a board of any shape. It is safe for concurrent
// use. No method changes the board that it is given, and each returns its context's error
// soon after that is cancelled.
type Coach struct {
	judge *judge.Judge
}

// New returns a coach that asks j how good a move is.
func New(j *judge.Judge) *Coach { return &Coach{j} }

// Hint returns the best move that the judge can find, as Played and Best, and explains it
// to the player who is to make it. It fails if the game is over.
func (c *Coach) Hint(ctx context.Context, b *board.Board) (Ply, error) {
	best, err := c.judge.Best(ctx, b)
	if err != nil {
		return Ply{}, err
	}
	ply := alone(b, best)
	ply.Explanation = c.explainer(ctx, b, ply, newPlanner(), hintEffort).hint()
	return ply, ctx.Err()
}

// Move grades the move col on the board before, and explains it. It fails if the move is
// illegal.
func (c *Coach) Move(ctx context.Context, before *board.Board, col int) (Ply, error) {
	judgement, err := c.judge.Move(ctx, before, col)
	if err != nil {
		return Ply{}, err
	}
	return c.grade(ctx, before, judgement, newPlanner(), noticeable), ctx.Err()
}

// Refute says whether a move on the board before loses, draws or wins, and how. The Line is a
// proof or else best play, unless the verdict is an estimate. It names no better move, so that
// a puzzle can be tried again.
func (c *Coach) Refute(ctx context.Context, before *board.Board, move judge.Verdict) (Explanation, error) {
	return c.explainer(ctx, before, alone(before, move), newPlanner(), hintEffort).refute(), ctx.Err()
}

// alone returns the ply of a move that is held against no better one.
func alone(before *board.Board, move judge.Verdict) Ply {
	return Ply{Judgement: judge.Judgement{Index: before.Played(), Played: move, Best: move, Exact: move.Exact}}
}

// grade grades and explains a move. It looks hard for a proof if the move costs worthProof or more.
func (c *Coach) grade(ctx context.Context, before *board.Board, judgement judge.Judgement, p *planner, worthProof float64) Ply {
	ply := Ply{Judgement: judgement, Mark: markOf(before, judgement)}
	ply.Cost = max(0, math.Round(10*(Chances(ply.Best)-Chances(ply.Played)))/10)
	switch {
	case ply.isOversight():
		ply.Grade = Blunder
	case ply.Cost >= costly:
		ply.Grade = Mistake
	case ply.Played.Outcome < ply.Best.Outcome && ply.Proven():
		ply.Grade = Theory
	}
	e := c.explainer(ctx, before, ply, p, effort{})
	if ply.Cost >= worthProof {
		e.effort = fullEffort
	} else if ply.Grade == Theory {
		e.effort = briefEffort
	}
	ply.Explanation = e.move()
	if ply.Grade == Mistake && ply.HasProof() && ply.inSight() {
		ply.Grade = Blunder
	}
	return ply
}

// Ply is a judged move.
type Ply struct {
	judge.Judgement
	Mark Mark
	// Cost is how many points of Chances the move loses against the best one, to a tenth.
	Cost  float64
	Grade Grade
	// Explanation is empty for a move of which there is nothing to say.
	Explanation
}

// Mover returns who made the move.
func (p Ply) Mover() board.Piece {
	if p.Index%2 == 0 {
		return board.X
	}
	return board.O
}

// Proven reports whether the move's grade rests on no estimate.
func (p Ply) Proven() bool { return p.Played.Proven && p.Best.Proven }

// Costly reports whether the move is a blunder or a mistake.
func (p Ply) Costly() bool { return p.Grade == Blunder || p.Grade == Mistake }

// HasProof reports whether a tactic or a plan shows why another move is better.
func (p Ply) HasProof() bool {
	return len(p.Line) > 0 && p.Better() != p.Played.Col
}

// Better returns the move that the explanation recommends: the one with the simplest proof,
// which need not be the quickest win.
func (p Ply) Better() int {
	if len(p.Line) > 0 && p.Side == p.Mover() {
		return p.Line[0]
	}
	return p.Best.Col
}

// isOversight reports whether a move allows a win in one that the best move puts off for
// some moves. One that only shortens a game that is all but over is a way to give up.
func (p Ply) isOversight() bool {
	const leastDelay = 3
	allButOver := p.Best.Outcome == judge.Loss && p.Best.Moves > 0 && p.Best.Moves < 1+leastDelay
	return p.Mark == AllowedWin && !allButOver
}

// ChancesOf returns a side's Chances after the move.
func (p Ply) ChancesOf(side board.Piece) float64 {
	if side == p.Mover() {
		return Chances(p.Played)
	}
	return 100 - Chances(p.Played)
}

// Grade is how much a move matters between people. Its value is its name for scripts and
// stored data, and never changes.
type Grade string

// The grades.
const (
	NoGrade Grade = ""
	Blunder Grade = "blunder" // a person could have seen it: a costly short tactic, or a needless win in one
	Mistake Grade = "mistake" // costly, and it takes a plan to see
	Theory  Grade = "theory"  // it changes the result of perfect play, but hardly the chances
)

// costly is the least cost of a mistake, and noticeable that of a loser's lesson.
const costly, noticeable = 20, 5

// Symbol returns "??" for a blunder, "?" for a mistake, and otherwise "".
func (g Grade) Symbol() string { return symbols[g] }

var symbols = map[Grade]string{Blunder: "??", Mistake: "?"}

// Mark is how a move falls short of perfect play. Its value is its name for scripts and
// stored data, and never changes.
type Mark string

// The marks. A move gets the first that fits.
const (
	NoMark     Mark = ""
	MissedWin  Mark = "missed-win"  // there was a win in one
	AllowedWin Mark = "allowed-win" // it allows a win in one, and another move does not
	LostWin    Mark = "lost-win"    // it gives away a win
	LostDraw   Mark = "lost-draw"   // it gives away a draw
)

func markOf(before *board.Board, j judge.Judgement) Mark {
	_, punished := punishment(before, j.Played.Col)
	switch {
	case before.WouldWin(j.Played.Col, before.Turn()):
		return NoMark
	case len(before.Wins(before.Turn())) > 0:
		return MissedWin
	case punished && hasSafeMove(before):
		return AllowedWin
	case j.Played.Outcome >= j.Best.Outcome:
		return NoMark
	case j.Best.Outcome == judge.Win:
		return LostWin
	default:
		return LostDraw
	}
}

// horizon is how many plies off a win is worth no more to a person than a draw.
// BenchmarkFitChances fits it, and the power of 1.5 in Chances.
const horizon = 40

// Chances returns the percentage of the points that a person can expect after a move,
// against an equal. The further off a win is, the less it is worth.
func Chances(v judge.Verdict) float64 {
	// What is only estimated, or proven without a length, is taken for a win so far off.
	const unknownPlies = 25
	plies := unknownPlies
	switch {
	case v.Moves > 0 && v.Outcome == judge.Win:
		plies = 2 * (v.Moves - 1)
	case v.Moves > 0:
		plies = 2*v.Moves - 1
	}
	far := min(1, float64(plies)/horizon)
	// Each conversion rounds, so that no processor fuses two steps and gets another last bit.
	worth := 1 - float64(far*math.Sqrt(far))
	return math.Round(500+float64(1000*worth*(v.Chances()-0.5))) / 10
}
