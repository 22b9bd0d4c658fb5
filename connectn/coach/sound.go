package coach

import (
	"context"
	"fmt"
	"strings"

	"dropline/connectn/board"
	"dropline/connectn/engine"
	"dropline/connectn/internal/tactics"
)

func winInOne(b *board.Board, g *tactics.Grid, col int) Explanation {
	reason := fmt.Sprintf("Column %d completes %d in a row and wins.", col+1, b.Shape().N)
	return Explanation{WinInOne, reason, threatsOn(g, b.Turn(), g.Landing(col)), ghosts(b, b.Turn(), col)}
}

// explainSound says what a move without a mark does.
func (l *lesson) explainSound(ctx context.Context) (_ Explanation, err error) {
	played := l.ply.Played
	col, landing := played.Col, l.grid.Landing(played.Col)
	if l.grid.Threat(landing, l.mover) {
		return winInOne(l.before, l.grid, col), nil
	}
	if l.allowsWin(col) {
		return l.noDefence(), nil
	}
	if e, err := l.inaccuracy(ctx); e.Idea != NoIdea || err != nil {
		return e, err
	}
	var w win
	if played.Outcome == engine.Win {
		if !l.worthALine() {
			played.Moves = 0
		}
		w, err = l.findWin(ctx, l.before, col, played)
		if err != nil {
			return Explanation{}, err
		}
	}
	switch {
	case w.length() > shortWin && l.grid.Threat(landing, l.other):
		reason := fmt.Sprintf("Column %d blocks %v, who would have won there next move.", col+1, l.other)
		return Explanation{Block, reason, threatsOn(l.grid, l.other, landing), ghosts(l.before, l.mover, col)}, nil
	case w.idea != NoIdea:
		return w.explanation(w.sentences()+l.quicker(), l.before), nil
	}
	if e, ok := l.prevention(); ok {
		return e, nil
	}
	return l.plainMove(w.Line), nil
}

// inaccuracy explains a move that keeps the outcome, but overlooks a short win for
// either side. For any other it has no idea.
func (l *lesson) inaccuracy(ctx context.Context) (Explanation, error) {
	played, best := l.ply.Played, l.ply.Best
	switch {
	case !l.ply.Exact || played.Moves == best.Moves || min(played.Moves, best.Moves) > plainWin:
		return Explanation{}, nil
	case played.Outcome == engine.Loss:
		w, err := l.findWin(ctx, tactics.Next(l.before, played.Col), tactics.AnyColumn, played)
		if w.idea == NoIdea {
			return Explanation{}, err
		}
		e := l.punishment(w)
		e.Reason = fmt.Sprintf("%v was losing anyway. %s", l.mover, e.Reason)
		return e, nil
	default:
		w, err := l.findWin(ctx, l.before, best.Col, best)
		if w.length() >= played.Moves {
			return Explanation{}, err
		}
		reason := fmt.Sprintf("Column %d still wins, but misses a win%s. Column %d %s.", played.Col+1, within(w.Moves()), best.Col+1, w.how())
		return w.explanation(reason, l.before), nil
	}
}

// worthALine reports whether to play out a winning move. A review would otherwise
// tell of the same distant win after every move.
func (l *lesson) worthALine() bool {
	played := l.ply.Played
	return l.hint || played.Moves <= plainWin ||
		l.ply.Exact && l.grid.After(played.Col, l.mover).Threats(l.mover) > l.grid.Threats(l.mover)
}

// noDefence explains a position in which every move allows a win in one.
func (l *lesson) noDefence() Explanation {
	col := l.ply.Played.Col
	reply := l.grid.After(col, l.mover).Live(l.other)[0]
	e := Explanation{Line: ghosts(l.before, l.mover, col, reply.Col)}
	threats := l.grid.Live(l.other)
	switch len(threats) {
	case 0:
		e.Idea, threats = UnderThreat, append(threats, reply)
		e.Reason = fmt.Sprintf("%v has no safe move left: wherever %[1]v plays, %v wins on top.", l.mover, l.other)
	case 1:
		e.Idea, threats = StackedThreats, append(threats, tactics.Above(threats[0]))
		e.Reason = fmt.Sprintf("It is too late: if %v blocks column %d, %v wins on top.", l.mover, threats[0].Col+1, l.other)
	default:
		e.Idea = DoubleThreat
		e.Reason = fmt.Sprintf("It is too late: %v threatens to win in %s, and %v can block only one.", l.other, columns(threats), l.mover)
	}
	e.Cells = threatsOn(l.grid, l.other, threats...)
	return e
}

// prevention explains a move that takes away the opponent's win by forced moves.
// One that only puts it off, by forcing a block, does not count.
func (l *lesson) prevention() (Explanation, bool) {
	played := l.ply.Played
	plan, ok := l.grid.Attack(l.other)
	if !ok {
		return Explanation{}, false
	}
	after := l.grid.After(played.Col, l.mover)
	if left, sure := after.Run(l.other, tactics.AnyColumn); left != nil || !sure || len(after.Live(l.mover)) > 0 {
		return Explanation{}, false
	}
	w := win{Plan: plan, idea: Idea(plan.Idea())}
	link := "and"
	if played.Outcome == engine.Loss {
		link = "but still"
	}
	reason := fmt.Sprintf("Column %d stops the %s that %v had ready in column %d, %s %s.",
		played.Col+1, strings.ToLower(w.idea.Title()), l.other, plan.Line[0]+1, link, outlook(played))
	return w.explanation(reason, l.before), true
}

// plainMove gives the verdict on a move that has no idea.
func (l *lesson) plainMove(line []int) Explanation {
	played := l.ply.Played
	does, more := outlook(played), l.quicker()
	switch {
	case l.hint && !played.Proven:
		does = "looks best, by estimate"
	case l.ply.Exact && played.Outcome == engine.Loss && played == l.ply.Best:
		does = "holds out longest, but " + does + " against best play"
	case l.ply.Exact && played.Outcome == engine.Loss:
		does += " against best play"
		more = fmt.Sprintf(" Every move loses, but column %d lasts longer.", l.ply.Best.Col+1)
	case l.hint:
		more = noIdea(line)
	}
	if len(line) == 0 {
		line = []int{played.Col}
	}
	return Explanation{Reason: fmt.Sprintf("Column %d %s.%s", played.Col+1, does, more), Line: ghosts(l.before, l.mover, line...)}
}

// quicker is a sentence about a faster win, if there is one, to follow another.
func (l *lesson) quicker() string {
	if best := l.ply.Best; l.ply.Exact && best.Outcome == engine.Win && best.Moves < l.ply.Played.Moves {
		return fmt.Sprintf(" Column %d wins sooner, in %d.", best.Col+1, best.Moves)
	}
	return ""
}
