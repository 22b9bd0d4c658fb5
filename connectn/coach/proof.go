package coach

import (
	"context"
	"slices"

	"dropline/connectn/board"
	"dropline/connectn/judge"
)

// effort is how hard the coach looks for a proof.
type effort struct {
	// plies is the most best play that may come before the proof.
	plies int
	// work is for all the plans that are tried, and workEach for those of one position.
	work, workEach int
}

// The zero effort finds only short tactics.
var (
	briefEffort = effort{work: 100_000, workEach: 100_000}
	fullEffort  = effort{plies: 8, work: 800_000, workEach: 100_000}
	hintEffort  = effort{plies: 4, work: 1_000_000, workEach: 400_000}
)

const (
	// shortWin is the most moves of a win that a person may be expected to see.
	shortWin = 4
	// gameWork is for the proofs of one review. Past it, each earlier move gets only one try.
	gameWork = 1_500_000
)

// claim is what a proof is wanted for: that a side gets the outcome of a verdict.
type claim struct {
	verdict judge.Verdict
	// ofReply says that the side is the one that replies to the verdict's move.
	ofReply bool
	// onlyBest says that the proof must begin with the verdict's move.
	onlyBest bool
	// line holds the verdict's move, and best play after it.
	line []int
}

// given counts the moves of the line that come before the side's first.
func (c claim) given() int {
	if c.ofReply {
		return 1
	}
	return 0
}

// goal returns what the side has to reach. An estimate can only be made good by a win.
func (c claim) goal() judge.Outcome {
	if c.verdict.Outcome == judge.Draw && c.verdict.Proven {
		return judge.Draw
	}
	return judge.Win
}

// proof shows how a side wins or draws. It has a run or else a plan.
type proof struct {
	side board.Piece
	// given holds the move that the side replies to, if any, and lead the best play that
	// comes between that and the run or the plan's first move.
	given, lead []int
	run         *run
	plan        *Plan
}

// prove returns the simplest proof of any of the claims, or nil. Short tactics come first,
// and then whatever needs the least best play before it.
func (e *explainer) prove(ctx context.Context, effort effort, claims ...claim) (*proof, error) {
	for i := range claims {
		if err := e.findBestPlay(ctx, &claims[i], effort); err != nil {
			return nil, err
		}
	}
	if p := e.proveShort(claims); p != nil || effort.work == 0 {
		return p, nil
	}
	allowed := min(effort.work, max(gameWork-e.planner.spent, effort.workEach))
	work := allowed
	defer func() { e.planner.spent += allowed - work }()
	for plies := 0; plies <= effort.plies && ctx.Err() == nil; plies += 2 {
		for _, c := range claims {
			p, b := e.follow(c, plies)
			if p == nil {
				continue
			}
			found := p.findRun(b, c) || e.findPlan(p, b, c, effort.workEach, &work)
			if !found || !e.tellsApart(p, effort) {
				continue
			}
			if p.plan != nil {
				e.planner.illustrate(p.plan)
			}
			return p, nil
		}
	}
	return nil, ctx.Err()
}

// findBestPlay gives a claim the best play that its proofs can use, as far as that is proven.
func (e *explainer) findBestPlay(ctx context.Context, c *claim, effort effort) (err error) {
	plies := 0
	if effort.work > 0 {
		plies = effort.plies + 1 // The last is the likeliest move to have a plan.
	}
	if moves := c.verdict.Moves; moves > 2 && moves <= shortWin {
		plies = max(plies, 2)
	}
	c.line = []int{c.verdict.Col}
	if c.given()+plies > len(c.line) && c.verdict.Proven {
		c.line, err = e.judge.Line(ctx, e.before, c.verdict, c.given()+plies)
	}
	return err
}

// proveShort returns the shortest of the claims' wins that a person could see: a run, or
// one quiet move and then a run.
func (e *explainer) proveShort(claims []claim) (shortest *proof) {
	for _, c := range claims {
		for _, plies := range [...]int{0, 2} {
			p, b := e.follow(c, plies)
			if p != nil && p.findRun(b, c) && p.inSight() && e.tellsApart(p, effort{}) {
				if shortest == nil || p.moves() < shortest.moves() {
					shortest = p
				}
				break
			}
		}
	}
	return shortest
}

// follow starts a proof after so many plies of best play, and returns the position there,
// with the claim's side to move. The proof is nil if the play is not known so far.
func (e *explainer) follow(c claim, plies int) (*proof, *board.Board) {
	end := c.given() + plies
	if len(c.line) < end {
		return nil, nil
	}
	b := e.before.After(c.line[:end]...)
	if b.Over() || len(b.Wins(b.Turn())) > 0 {
		return nil, nil
	}
	return &proof{side: b.Turn(), given: c.line[:c.given()], lead: c.line[c.given():end]}, b
}

// isBound reports whether a proof's next move has to be the one that is claimed.
func (p *proof) isBound(c claim) bool { return c.onlyBest && len(p.lead) == 0 }

// findRun ends a proof with a run from b, if there is one.
func (p *proof) findRun(b *board.Board, c claim) bool {
	first := anyColumn
	if p.isBound(c) {
		first = c.verdict.Col
	}
	if c.goal() != judge.Win {
		return false
	}
	r, found := findRun(b, first)
	if found {
		p.run = &r
	}
	return found
}

// findPlan ends a proof with a move on b and a plan, if there is one. Any move will do that
// has one, as the quickest win is often not the simplest.
func (e *explainer) findPlan(p *proof, b *board.Board, c claim, workEach int, work *int) bool {
	if !planned(b.Shape()) {
		return false
	}
	var cols []int
	if next := len(p.given) + len(p.lead); next < len(c.line) {
		cols = append(cols, c.line[next])
	}
	for col := range b.Shape().Cols {
		if !slices.Contains(cols, col) && !p.isBound(c) {
			cols = append(cols, col)
		}
	}
	for _, sidePairs := range [...]int{0, mostSidePairs} {
		for _, col := range cols {
			if !b.CanDrop(col) || *work <= 0 {
				continue
			}
			allowed := min(*work, workEach)
			e.planner.work = allowed
			p.plan = e.planner.find(b.After(col), c.goal(), sidePairs)
			*work -= allowed - e.planner.work
			if p.plan != nil {
				return true
			}
		}
	}
	return false
}

// tellsApart reports whether a proof is a reason to prefer the best move. Where both moves
// have the same outcome, it is none if the other move has a proof that is as simple.
func (e *explainer) tellsApart(p *proof, effort effort) bool {
	played, best := e.ply.Played, e.ply.Best
	changesResult := played.Outcome != best.Outcome && e.ply.Proven()
	if played == best || changesResult {
		return true
	}
	if p.side == e.mover && p.first() == played.Col {
		return false
	}
	rival, b, c := &proof{side: p.side}, e.before, claim{verdict: played, onlyBest: true, line: []int{played.Col}}
	if p.side == e.other {
		b, c = e.before.After(best.Col), claim{verdict: best}
	}
	if rival.findRun(b, c) {
		return p.run != nil && p.moves() < rival.moves()
	}
	if p.run != nil {
		return c.verdict.Moves == 0 || p.moves() < c.verdict.Moves
	}
	work := effort.work
	return !e.findPlan(rival, b, c, effort.workEach, &work)
}

func (p *proof) wins() bool { return p.run != nil || p.plan.Goal == judge.Win }

// moves counts the winner's moves in a proof that has a run.
func (p *proof) moves() int { return len(p.lead)/2 + p.run.moves() }

func (p *proof) inSight() bool { return p.run != nil && p.moves() <= shortWin }

// ending returns the moves that follow the lead.
func (p *proof) ending() []int {
	if p.run != nil {
		return p.run.line
	}
	return []int{p.plan.Start.Move(p.plan.Start.Played() - 1)}
}

// first returns the side's first move.
func (p *proof) first() int { return slices.Concat(p.lead, p.ending())[0] }

// line returns every move of the proof, up to the win or the plan's start.
func (p *proof) line() []int { return slices.Concat(p.given, p.lead, p.ending()) }
