package coach

import (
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

// shortWin is the most moves of a win that a person may be expected to see.
const shortWin = 4

// claim is what a proof is wanted for: that a side gets the outcome of a verdict.
type claim struct {
	verdict judge.Verdict
	// first is 0 if the side makes the verdict's move, and 1 if it replies to it.
	first int
	// onlyBest says that the proof must begin with the verdict's move.
	onlyBest bool
	// line holds the verdict's move, and best play after it.
	line []int
}

// goal returns what the side has to reach. An estimate can only be made good by a win.
func (c claim) goal() judge.Outcome {
	if c.verdict.Outcome == judge.Draw && c.verdict.Proven {
		return judge.Draw
	}
	return judge.Win
}

// firstColumn returns where the side must play on a board so many plies into the claim's line.
func (c claim) firstColumn(plies int) int {
	if c.onlyBest && plies == 0 {
		return c.verdict.Col
	}
	return anyColumn
}

// proof shows how a side wins or draws: some best play, and then a run or a plan.
type proof struct {
	before *board.Board
	// line holds every move from before, up to the win or the plan's start.
	line []int
	// first is the place in line of the side's first move, and lead counts the plies of best
	// play from there to the run, or to the move that starts the plan.
	first, lead int
	plan        *Plan // nil for a run
}

func (p *proof) side() board.Piece { return p.before.After(p.line[:p.first]...).Turn() }

func (p *proof) wins() bool { return p.plan == nil || p.plan.Goal == judge.Win }

// moves counts the winner's moves in a proof that has a run.
func (p *proof) moves() int { return (len(p.line) - p.first + 1) / 2 }

// prove returns the simplest proof of any of the claims, or nil. Short tactics come first,
// and then whatever needs the least best play before it.
func (e *explainer) prove(claims ...claim) *proof {
	for i, c := range claims {
		claims[i].line = e.bestPlay(c)
	}
	if p := e.proveShort(claims); p != nil || e.effort.work == 0 {
		return p
	}
	work := e.effort.work
	for lead := 0; lead <= e.effort.plies && e.ctx.Err() == nil; lead += 2 {
		for _, c := range claims {
			// A distant draw by the better move would not say why this one loses.
			missedDraw := c.goal() == judge.Draw && c.verdict != e.ply.Played
			if missedDraw && lead > 0 {
				continue
			}
			p := e.byRun(c, lead)
			if p == nil {
				p = e.byPlan(c, lead, &work)
			}
			if p == nil || !e.tellsApart(p) {
				continue
			}
			if p.plan != nil {
				e.planner.illustrate(p.plan)
			}
			return p
		}
	}
	return nil
}

// bestPlay returns the line that a claim's proofs can use, as far as that is proven.
func (e *explainer) bestPlay(c claim) []int {
	plies := 0
	if e.effort.work > 0 {
		plies = e.effort.plies + 1 // The last is the likeliest move to have a plan.
	}
	if moves := c.verdict.Moves; moves > 2 && moves <= shortWin {
		plies = max(plies, 2)
	}
	if c.first+plies <= 1 || !c.verdict.Proven {
		return []int{c.verdict.Col}
	}
	line, _ := e.judge.Line(e.ctx, e.before, c.verdict, c.first+plies)
	return line
}

// proveShort returns the shortest of the claims' wins that a person could see: a run, or
// one quiet move and then a run.
func (e *explainer) proveShort(claims []claim) *proof {
	var wins []*proof
	for _, c := range claims {
		for _, lead := range [...]int{0, 2} {
			if p := e.byRun(c, lead); p != nil && p.moves() <= shortWin && e.tellsApart(p) {
				wins = append(wins, p)
				break
			}
		}
	}
	return shortest(wins)
}

// shortest returns the quickest win of some proofs that have runs, or nil if there are none.
func shortest(proofs []*proof) *proof {
	if len(proofs) == 0 {
		return nil
	}
	return slices.MinFunc(proofs, func(a, b *proof) int { return a.moves() - b.moves() })
}

// follow returns the position after a lead of best play, with the claim's side to move. It is
// nil if the play is not known so far, or if nothing is left to prove.
func (e *explainer) follow(c claim, lead int) *board.Board {
	if len(c.line) < c.first+lead {
		return nil
	}
	b := e.before.After(c.line[:c.first+lead]...)
	if b.Over() || len(b.Wins(b.Turn())) > 0 {
		return nil
	}
	return b
}

// byRun proves a claim by a run after a lead of best play, or returns nil.
func (e *explainer) byRun(c claim, lead int) *proof {
	b := e.follow(c, lead)
	if b == nil || c.goal() != judge.Win {
		return nil
	}
	run := findRun(b, c.firstColumn(lead))
	if run == nil {
		return nil
	}
	return &proof{before: e.before, line: slices.Concat(c.line[:c.first+lead], run), first: c.first, lead: lead}
}

// byPlan proves a claim by a move and a plan after a lead of best play, or returns nil. Any
// move will do that has a plan, as the quickest win is often not the simplest.
func (e *explainer) byPlan(c claim, lead int, work *int) *proof {
	b, played := e.follow(c, lead), c.first+lead
	if b == nil || !planned(b.Shape()) {
		return nil
	}
	cols := b.Legal()
	if played < len(c.line) { // The move of best play goes first.
		cols = append([]int{c.line[played]}, b.ColumnsWhere(func(col int) bool { return col != c.line[played] })...)
	}
	if c.firstColumn(lead) != anyColumn {
		cols = cols[:1]
	}
	for _, sidePairs := range [...]int{0, mostSidePairs} {
		for _, col := range cols {
			if *work <= 0 {
				return nil
			}
			allowed := min(*work, e.effort.workEach)
			e.planner.work = allowed
			plan := e.planner.find(b.After(col), c.goal(), sidePairs)
			*work -= allowed - e.planner.work
			if plan != nil {
				return &proof{before: e.before, line: slices.Concat(c.line[:played], []int{col}), first: c.first, lead: lead, plan: plan}
			}
		}
	}
	return nil
}

// tellsApart reports whether a proof is a reason to prefer the best move. Where both moves
// have the same outcome, it is none if the other move has a proof that is as simple.
func (e *explainer) tellsApart(p *proof) bool {
	played, best := e.ply.Played, e.ply.Best
	changesResult := played.Outcome != best.Outcome && e.ply.Proven()
	if played == best || changesResult {
		return true
	}
	rival := claim{verdict: best, first: 1, line: []int{best.Col}}
	if p.first == 0 {
		if p.line[0] == played.Col {
			return false
		}
		rival = claim{verdict: played, onlyBest: true, line: []int{played.Col}}
	}
	if run := e.byRun(rival, 0); run != nil {
		return p.plan == nil && p.moves() < run.moves()
	}
	if p.plan == nil {
		return rival.verdict.Moves == 0 || p.moves() < rival.verdict.Moves
	}
	work := e.effort.work
	return e.byPlan(rival, 0, &work) == nil
}
