package coach

import (
	"context"
	"fmt"
	"slices"

	"dropline/connectn/engine"
	"dropline/connectn/internal/tactics"
)

// explainMistake says what is wrong with a marked move, and what was better.
func (l *lesson) explainMistake(ctx context.Context) (e Explanation, err error) {
	switch {
	case l.ply.Mark == MissedWin:
		e = l.missedWinInOne()
	case l.allowsWin(l.ply.Played.Col):
		e = l.allowedWinInOne()
	default:
		e, err = l.lostOutcome(ctx)
	}
	better := l.grid.Landing(l.ply.Best.Col)
	if !slices.ContainsFunc(e.Cells, func(h Highlight) bool { return h.Cell == better }) {
		e.Cells = append(e.Cells, Highlight{better, Better, l.mover})
	}
	return e, err
}

func (l *lesson) missedWinInOne() Explanation {
	best := l.ply.Best.Col
	return Explanation{
		Idea:   WinInOne,
		Reason: fmt.Sprintf("Column %d misses a win: %v could have won at once in column %d.", l.ply.Played.Col+1, l.mover, best+1),
		Cells:  threatsOn(l.grid, l.mover, l.grid.Landing(best)),
		Line:   ghosts(l.before, l.mover, best),
	}
}

func (l *lesson) allowedWinInOne() Explanation {
	col := l.ply.Played.Col
	idea, threat := UnderThreat, tactics.Above(l.grid.Landing(col))
	reason := fmt.Sprintf("Column %d lets %v win right on top of it.%s", col+1, l.other, l.instead())
	if live := l.grid.Live(l.other); len(live) > 0 {
		idea, threat = Block, live[0]
		reason = fmt.Sprintf("Column %d ignores %v's threat to win in column %d. %v had to block there.", col+1, l.other, threat.Col+1, l.mover)
	}
	return Explanation{idea, reason, threatsOn(l.grid, l.other, threat), ghosts(l.before, l.mover, col, threat.Col)}
}

// lostOutcome explains a move that gives away a win or a draw by the shortest
// story that has an idea: the win that it allows, the win that it misses, or the
// threat that it spoils.
func (l *lesson) lostOutcome(ctx context.Context) (_ Explanation, err error) {
	played, best := l.ply.Played, l.ply.Best
	var allowed, missed win
	if played.Outcome == engine.Loss {
		allowed, err = l.findWin(ctx, tactics.Next(l.before, played.Col), tactics.AnyColumn, played)
		if err != nil {
			return Explanation{}, err
		}
	}
	if best.Outcome == engine.Win && allowed.length() > shortWin {
		missed, err = l.findWin(ctx, l.before, best.Col, best)
		if err != nil {
			return Explanation{}, err
		}
	}
	own := tactics.Above(l.grid.Landing(played.Col))
	switch {
	case min(allowed.length(), missed.length()) > shortWin && l.grid.Threat(own, l.mover):
		reason := fmt.Sprintf("Column %d spoils %v's own threat just above it, which %v can now block.%s",
			played.Col+1, l.mover, l.other, l.instead())
		return Explanation{SpoiledThreat, reason, threatsOn(l.grid, l.mover, own), ghosts(l.before, l.mover, played.Col, played.Col)}, nil
	case missed.length() < allowed.length():
		reason := fmt.Sprintf("Column %d misses a win%s. Column %d %s.", played.Col+1, within(missed.Moves()), best.Col+1, missed.how())
		return missed.explanation(reason, l.before), nil
	case allowed.idea != NoIdea:
		return l.punishment(allowed), nil
	case played.Outcome == engine.Loss && played.Proven:
		line := append([]int{played.Col}, allowed.Line...)
		reason := fmt.Sprintf("Column %d lets %v win%s.%s%s", played.Col+1, l.other, within(played.Moves), l.instead(), noIdea(line))
		return Explanation{Reason: reason, Line: ghosts(l.before, l.mover, line...)}, nil
	default:
		return l.plainMistake(missed.Line), nil
	}
}

// punishment shows the win that the move allows.
func (l *lesson) punishment(w win) Explanation {
	col := l.ply.Played.Col
	reason := fmt.Sprintf("Column %d lets %v win%s. %v's reply in column %d %s.%s",
		col+1, l.other, within(w.Moves()), l.other, w.Line[0]+1, w.how(), l.instead())
	return w.explanation(reason, l.before, col)
}

// plainMistake compares the two verdicts, and shows the start of the better line.
func (l *lesson) plainMistake(line []int) Explanation {
	played, does := l.ply.Played, "gives away the win: now it is a draw with best play"
	if !played.Proven || !l.ply.Best.Proven {
		does = outlook(played)
	}
	if len(line) == 0 {
		line = []int{l.ply.Best.Col}
	}
	reason := fmt.Sprintf("Column %d %s.%s%s", played.Col+1, does, l.instead(), noIdea(line))
	return Explanation{Reason: reason, Line: ghosts(l.before, l.mover, line...)}
}

// instead is a sentence about the best move, to follow another.
func (l *lesson) instead() string {
	best := l.ply.Best
	var would string
	switch {
	case !best.Proven:
		would = "looks better, by estimate"
	case best.Outcome == engine.Win:
		would = "would have won" + within(best.Moves)
	case best.Outcome == engine.Draw:
		would = "would have held the draw"
	default:
		would = "would have held out longer"
	}
	return fmt.Sprintf(" Column %d %s.", best.Col+1, would)
}
