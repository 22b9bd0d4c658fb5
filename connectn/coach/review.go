package coach

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"dropline/connectn/board"
	"dropline/connectn/judge"
)

// Review is judged moves of one game, in the order of play. Its methods speak of the moves
// that it has.
type Review []Ply

// Review judges the moves of a game, leaving out the first skip. It goes backwards, and
// gives progress, which may be nil and may keep its argument, the moves judged so far.
func (c *Coach) Review(ctx context.Context, game *board.Board, skip int, progress func(Review)) (Review, error) {
	skip = min(max(skip, 0), game.Played())
	review := make(Review, game.Played()-skip)
	before, p := game.Clone(), newPlanner()
	for judgement, err := range c.judge.Review(ctx, game, skip) {
		if err != nil {
			return nil, err
		}
		before.Undo()
		i := judgement.Index - skip
		review[i], err = c.grade(ctx, before, judgement, p)
		if err != nil {
			return nil, err
		}
		if progress != nil {
			progress(review[i:])
		}
	}
	review = slices.Clone(review)
	if lesson, _ := review.Lesson(review.loser()); lesson.Idea == NoIdea || lesson.Idea == Centre || !lesson.Costly() {
		review.findWinnersPlan(game, p)
	}
	return review, ctx.Err()
}

// loser returns the side that is proven lost at the end, or Empty. In a game that stops
// early, a loss that is still far off does not count.
func (r Review) loser() board.Piece {
	const stillInTheGame = 35
	for _, side := range [...]board.Piece{board.X, board.O} {
		if len(r) > 0 && r[len(r)-1].Played.Proven && r[len(r)-1].ChancesOf(side) < stillInTheGame {
			return side
		}
	}
	return board.Empty
}

// findWinnersPlan explains the first move that the loser, with no chance left, made against
// a plan that held.
func (r Review) findWinnersPlan(game *board.Board, p *planner) {
	const workEach, mostTries = 80_000, 20
	loser, tries := r.loser(), 0
	turn, turned := r.TurningPoint()
	for i, ply := range r {
		decided := ply.Best.Moves > 0 && ply.Best.Moves <= 2
		if ply.Side() != loser || ply.Index < turn.Index || ply.Best.Outcome != judge.Loss || decided || tries == mostTries {
			continue
		}
		tries++
		p.work = workEach
		plan := p.find(game.UpTo(ply.Index), judge.Win, mostSidePairs)
		if plan == nil {
			continue
		}
		p.illustrate(plan)
		reason := fmt.Sprintf("By now every move loses. %v simply %s", plan.Owner(), voice{plan, false}.method())
		if turned {
			reason += fmt.Sprintf(" %v's last chance was column %d, at move %d.", loser, turn.Best.Col+1, turn.Index+1)
		}
		r[i].Explanation = Explanation{Idea: plan.idea(), Reason: reason, Side: plan.Owner(), Cells: plan.cells(), Plan: plan}
		r[i].outplayed = true
		return
	}
}

// Accuracy returns the percentage of its chances that a side kept, if it made any move:
// each move takes its Cost, as a percentage, from what is left.
func (r Review) Accuracy(side board.Piece) (percent float64, ok bool) {
	percent = 100
	for _, ply := range r {
		if ply.Side() == side {
			percent *= (100 - ply.Cost) / 100
			ok = true
		}
	}
	return percent, ok
}

// TurningPoint returns the last move that gave away a win or a draw, and so settled the
// result of perfect play, if there is one.
func (r Review) TurningPoint() (Ply, bool) {
	return r.last(func(p Ply) bool { return p.Played.Outcome < p.Best.Outcome })
}

func (r Review) last(is func(Ply) bool) (Ply, bool) {
	for _, ply := range slices.Backward(r) {
		if is(ply) {
			return ply, true
		}
	}
	return Ply{}, false
}

// Count returns how many of a side's moves have a grade.
func (r Review) Count(side board.Piece, grade Grade) (count int) {
	for _, ply := range r {
		if ply.Side() == side && ply.Grade == grade {
			count++
		}
	}
	return count
}

// Lesson returns the move that a side has most to learn from: its costliest, of those that
// have a proof if any has. A loser without such a move gets the first that was made against
// a winning plan, or else the costliest slip that has a tactic. A plain oversight comes
// before a proof that takes a long line.
func (r Review) Lesson(side board.Piece) (_ Ply, ok bool) {
	const longestLine = 6
	proven := func(p Ply) bool { return p.Idea != NoIdea && p.Idea != Centre }
	lost := side == r.loser()
	lesson, ok := r.costliest(side,
		func(p Ply) bool { return p.Costly() && proven(p) },
		func(p Ply) bool { return p.outplayed },
		Ply.Costly,
		func(p Ply) bool { return lost && proven(p) && p.Cost > 0 && p.Grade != Theory })
	if oversight, found := r.costliest(side, Ply.isOversight); found && ok && (!proven(lesson) || lesson.Plan != nil && len(lesson.Line) > longestLine) {
		return oversight, true
	}
	return lesson, ok
}

// Practice returns the move whose idea a side should practise. Plans can wait until a player
// no longer overlooks what is in sight, so it is the Lesson only if there is no oversight.
func (r Review) Practice(side board.Piece) (_ Ply, ok bool) {
	if oversight, found := r.costliest(side, Ply.isOversight); found {
		return oversight, true
	}
	return r.Lesson(side)
}

// isOversight reports whether a move is a blunder, or overlooks a win in one. Playing below
// a threat counts only while there is much to lose: in a lost ending it is a way to give up.
func (p Ply) isOversight() bool {
	return p.Grade == Blunder || p.Mark == MissedWin || p.Mark == AllowedWin && (p.Idea == Block || p.Cost >= costly/2)
}

// costliest returns a side's costliest move of the first kind that it made any of.
func (r Review) costliest(side board.Piece, kinds ...func(Ply) bool) (_ Ply, ok bool) {
	for _, is := range kinds {
		found := slices.DeleteFunc(slices.Clone(r), func(p Ply) bool { return p.Side() != side || !is(p) })
		if len(found) > 0 {
			return slices.MaxFunc(found, func(a, b Ply) int { return cmp.Compare(a.Cost, b.Cost) }), true
		}
	}
	return Ply{}, false
}

// Learner returns the side with most to learn: the loser, or else the less accurate.
func (r Review) Learner() board.Piece {
	x, _ := r.Accuracy(board.X)
	o, _ := r.Accuracy(board.O)
	switch {
	case r.loser() != board.Empty:
		return r.loser()
	case o < x:
		return board.O
	default:
		return board.X
	}
}

// TurnedAt returns the move at which the game turned between people, if one did: the
// loser's last costly move that the winner never paid back, or else the first that was
// made against a winning plan, or else their lesson. In a game that nobody lost it is the
// last costly move.
func (r Review) TurnedAt() (Ply, bool) {
	loser := r.loser()
	if loser == board.Empty {
		return r.last(Ply.Costly)
	}
	turn, ok := r.last(func(p Ply) bool { return p.Costly() && (p.Side() == loser || p.Played.Outcome != judge.Win) })
	if ok && turn.Side() == loser {
		return turn, true
	}
	if turn, ok := r.last(func(p Ply) bool { return p.outplayed }); ok {
		return turn, true
	}
	return r.Lesson(loser)
}

// Summary tells the story of a game in three sentences: where it turned, what won it, and
// what a side should practise. The review must have the game's last move.
func (r Review) Summary(game *board.Board, learner board.Piece) [3]string {
	return [3]string{r.tellTurn(), r.tellEnd(game), r.tellPractice(learner)}
}

func (r Review) tellTurn() string {
	switch turn, ok := r.TurnedAt(); {
	case ok && !turn.outplayed:
		about := ""
		if !turn.Proven() {
			about = ", by estimate"
		}
		return fmt.Sprintf("The game turned at move %d, where %v's chances fell from %.0f%% to %.0f%%%s.",
			turn.Index+1, turn.Side(), Chances(turn.Best), Chances(turn.Played), about)
	case ok:
		return fmt.Sprintf("%v was ground down: from move %d, %v had a plan that wins.", turn.Side(), turn.Index, turn.Plan.Owner())
	case r.loser() != board.Empty:
		return fmt.Sprintf("No one move decided the game: %v's chances ran out little by little.", r.loser())
	default:
		return "Neither side made a costly move."
	}
}

func (r Review) tellEnd(game *board.Board) string {
	winner := game.Winner()
	switch {
	case winner == board.Empty && game.Over():
		return "Nobody won: the board filled up."
	case winner == board.Empty && len(r) > 0:
		return fmt.Sprintf("The game stops with %v to move, whose chances are %.0f%%.", game.Turn(), r[len(r)-1].ChancesOf(game.Turn()))
	case winner == board.Empty:
		return fmt.Sprintf("The game stops with %v to move.", game.Turn())
	}
	loser, col := winner.Opponent(), game.Move(game.Played()-1)
	defence, _ := r.last(func(p Ply) bool { return p.Side() == loser })
	switch defence.Idea {
	case Block:
		return fmt.Sprintf("%v won in column %d, which %v did not block.", winner, col+1, loser)
	case UnderThreat:
		return fmt.Sprintf("%v won when %v played below a threat in column %d.", winner, loser, col+1)
	case Zugzwang:
		return fmt.Sprintf("%v won when %v ran out of safe moves and had to play in column %d.", winner, loser, col+1)
	case DoubleThreat, StackedThreats:
		return fmt.Sprintf("%v won with %s.", winner, nameEnding(unstoppable(game.UpTo(defence.Index))))
	default:
		return fmt.Sprintf("%v won in column %d.", winner, col+1)
	}
}

func (r Review) tellPractice(learner board.Piece) string {
	switch lesson, ok := r.Practice(learner); {
	case !ok:
		return fmt.Sprintf("%v made no costly move, and has nothing to practise here.", learner)
	case lesson.Idea == NoIdea:
		return fmt.Sprintf("For %v to look at again: move %d.", learner, lesson.Index+1)
	default:
		return fmt.Sprintf("For %v to practise: %s (move %d).", learner, strings.ToLower(lesson.Idea.Title()), lesson.Index+1)
	}
}
