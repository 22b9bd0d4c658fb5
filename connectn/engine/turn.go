package engine

import (
	"context"
	"math"
	"math/rand/v2"
	"slices"
	"time"

	"dropline/connectn/board"
	"dropline/connectn/internal/search"
	"dropline/connectn/judge"
)

// turn is the choosing of one move. From the start, best holds one that can be played.
type turn struct {
	*Engine
	board *board.Board
	style style
	dice  dice
	best  Thought

	limits      Limits
	start       time.Time
	nodesBefore int64
	info        func(Thought) // may be nil
	wantsLine   bool
}

func (e *Engine) newTurn(b *board.Board, s style, seed uint64) *turn {
	return &turn{Engine: e, board: b, style: s, dice: newDice(seed, &e.position), nodesBefore: e.nodes()}
}

func (t *turn) choose(ctx context.Context) {
	p := &t.position
	if t.style.adaptive {
		step := t.dice.rung(t.style.rating)
		t.style = step.style
		if t.overlook(ctx, step) {
			return
		}
	}
	if col, ok := p.Forced(); ok {
		t.play(col)
		return
	}
	if t.style.work == 0 || p.Drawn() {
		t.play(easyMove(p, t.dice))
		return
	}
	t.play(plainMove(p))
	if t.style.expert {
		t.master(ctx)
		return
	}
	t.search(ctx, search.Request{Work: t.style.work, Depth: t.depth()})
}

// depth returns the lesser of the depths that the style and the limits allow.
func (t *turn) depth() int {
	if t.style.depth == 0 || t.limits.Depth > 0 && t.limits.Depth < t.style.depth {
		return max(t.limits.Depth, 0)
	}
	return t.style.depth
}

// play chooses a move without a search.
func (t *turn) play(col int) {
	t.best = Thought{Verdict: judge.Searched(t.board, search.Glance(&t.position, col)), Line: []int{col}}
}

// search adopts the best move of each ply that is as deep as any before.
func (t *turn) search(ctx context.Context, req search.Request) {
	if t.style.expert {
		req.Evaluate = t.network.Evaluator(t.board.Shape())
	}
	req.Bonus = t.dice.bonus(t.style.noise)
	req.Progress = func(depth int, best search.Line) {
		if depth < t.best.Depth && !best.Proven {
			return
		}
		t.best = Thought{Verdict: judge.Searched(t.board, best), Depth: depth}
		if t.wantsLine {
			t.best.Line = t.searcher.Variation(best.Col)
			t.report()
		}
	}
	_, _ = t.searcher.Rank(ctx, &t.position, req) // Progress has seen all that it found.
}

func (t *turn) overLimit() bool {
	return t.limits.Time > 0 && time.Since(t.start) >= t.limits.Time ||
		t.limits.Nodes > 0 && t.nodes()-t.nodesBefore >= t.limits.Nodes
}

func (t *turn) report() {
	t.best.Nodes = t.nodes() - t.nodesBefore
	if t.info != nil {
		t.info(t.best)
	}
}

// overlook chooses a move without seeing diagonals if the dice say so, and reports
// whether it did. A win in one is never missed.
func (t *turn) overlook(ctx context.Context, r rung) bool {
	if t.dice.roll(100) >= r.blind || t.position.Wins(t.position.Turn()) > 0 || t.noDiagonals.Sync(ctx, t.board) != nil {
		return false
	}
	col, forced := t.noDiagonals.Forced()
	if !forced {
		lines, err := t.searcher.Rank(ctx, &t.noDiagonals, search.Request{Work: r.work, Depth: t.depth(), Bonus: t.dice.bonus(r.noise)})
		if err != nil {
			return false
		}
		col = lines[0].Col
	}
	if t.position.Blunder(col) && t.dice.roll(100) >= r.careless {
		return false
	}
	t.play(col)
	return true
}

// plainMove returns the most appealing move, of those that do not lose at once if
// there are any.
func plainMove(p *search.Position) int {
	focus := search.Focus(p)
	return focus[max(0, slices.IndexFunc(focus, func(col int) bool { return !p.Blunder(col) }))]
}

// easyMove plays as a beginner does: somewhere that builds or blocks a group, and
// now and then without noticing what the opponent can drop on top.
func easyMove(p *search.Position, d dice) int {
	const (
		spread        = 4 // chance adds up to so many times a move's appeal
		oversightOdds = 3
	)
	careless := d.roll(oversightOdds) == 0
	choice := 0
	best := math.MinInt
	for _, col := range search.Focus(p) {
		appeal, _ := p.Appeal(col)
		rating := (max(appeal, 0) + search.Unit/16) * (100 + d.roll(100*spread))
		if p.Trap(col) && !careless {
			rating = -1
		}
		if rating > best {
			choice, best = col, rating
		}
	}
	return choice
}

// dice draws straight from PCG, whose output is fixed on every platform and in
// every version of Go.
type dice struct{ source *rand.PCG }

// newDice returns dice that depend on the position as well as the seed.
func newDice(seed uint64, p *search.Position) dice { return dice{rand.NewPCG(seed, p.Key())} }

// roll returns a number from 0 to n-1.
func (d dice) roll(n int) int { return int(d.source.Uint64() % uint64(n)) }

func (d dice) bonus(most int) func() search.Score {
	return func() search.Score { return search.Score(d.roll(most + 1)) }
}
