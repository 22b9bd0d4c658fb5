package engine

import (
	"context"
	"time"

	"dropline/connectn/board"
	"dropline/connectn/internal/search"
)

// thinker chooses one move. From the start, best holds one that can be played.
type thinker struct {
	*Engine
	board *board.Board
	style style
	luck  dice
	best  Thought

	limits      Limits
	start       time.Time
	nodesBefore int64
	info        func(Thought) // may be nil
	wantsLine   bool
}

func (e *Engine) newThinker(b *board.Board, s style, seed uint64) *thinker {
	return &thinker{Engine: e, board: b, style: s, luck: newDice(seed, &e.field), nodesBefore: e.nodes()}
}

func (t *thinker) think(ctx context.Context) {
	f := &t.field
	if t.style.rating != 0 {
		step := t.luck.rung(t.style.rating)
		t.style = step.style
		if t.overlook(ctx, step) {
			return
		}
	}
	if col, ok := f.Forced(); ok {
		t.play(col)
		return
	}
	if t.style.work == 0 || f.Drawn() {
		t.play(easyMove(f, t.luck))
		return
	}
	t.play(plainMove(f))
	if t.style.expert {
		t.master(ctx)
		return
	}
	t.search(ctx, search.Request{Work: t.style.work, Depth: t.depth()})
}

// depth returns the lesser of the depths that the style and the limits allow.
func (t *thinker) depth() int {
	if t.style.depth == 0 || t.limits.Depth > 0 && t.limits.Depth < t.style.depth {
		return max(t.limits.Depth, 0)
	}
	return t.style.depth
}

// play chooses a move without a search.
func (t *thinker) play(col int) {
	t.best = Thought{Finding: glance(&t.field, col, 0), Line: []int{col}}
}

// search adopts the best move of each ply that is as deep as any before.
func (t *thinker) search(ctx context.Context, req search.Request) {
	if t.style.expert {
		req = t.expertly(req)
	}
	req.Bonus = t.luck.bonus(t.style.noise)
	req.Progress = func(depth int, best search.Line) {
		if depth < t.best.Depth && !best.Proven {
			return
		}
		t.best = Thought{Finding: searched(&t.field, best), Depth: depth}
		if t.wantsLine {
			t.best.Line = t.searcher.Variation(best.Col)
			t.report()
		}
	}
	_, _ = t.searcher.Rank(ctx, &t.field, req) // Progress has seen all that it found.
}

func (t *thinker) overLimit() bool {
	return t.limits.Time > 0 && time.Since(t.start) >= t.limits.Time ||
		t.limits.Nodes > 0 && t.nodes()-t.nodesBefore >= t.limits.Nodes
}

func (t *thinker) report() {
	t.best.Nodes = t.nodes() - t.nodesBefore
	if t.info != nil {
		t.info(t.best)
	}
}
