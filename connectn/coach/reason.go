package coach

import (
	"fmt"
	"slices"

	"dropline/connectn/board"
)

func (p *proof) explanation(reason ...string) Explanation {
	why := Explanation{Reason: brief(reason...), Line: p.line(), Side: p.side, Plan: p.plan}
	switch {
	case p.plan != nil:
		why.Idea, why.Cells = p.plan.idea(), p.plan.Group
	case len(p.lead) > 0:
		why.Idea, why.Cells = QuietMove, p.run.cells()
	default:
		why.Idea, why.Cells = p.run.idea(), p.run.cells()
	}
	return why
}

// recommend tells a proof whose first move is the one to make.
func (p *proof) recommend() string {
	does := "wins"
	if !p.wins() {
		does = "draws"
	}
	return fmt.Sprintf("Column %d %s: %v %s", p.first()+1, does, p.side, p.tell())
}

// asReply tells a proof whose first move is a reply, to follow "Column 4 loses:".
func (p *proof) asReply() string {
	return fmt.Sprintf("%v plays %d and %s", p.side, p.first()+1, p.tell())
}

// tell says what the side gets by the first move, to follow "X" or "X plays 4 and".
func (p *proof) tell() string {
	switch {
	case len(p.lead) == 0 && p.run != nil:
		return p.run.tell()
	case p.run != nil:
		return fmt.Sprintf("prepares an attack. One line ends with %s.", NameGroup(p.run.group()))
	case len(p.lead) > 0 && p.wins():
		return fmt.Sprintf("heads for a plan. One line ends with %s.", NameGroup(p.plan.Group))
	case len(p.lead) > 0:
		return fmt.Sprintf("heads for a plan. One line %s.", p.plan.tellDefence())
	case !p.wins():
		return fmt.Sprintf("has a plan that %s.", p.plan.tellDefence())
	case p.plan.Enough:
		return fmt.Sprintf("has a plan that gets %s.", NameGroup(p.plan.Group))
	default:
		return fmt.Sprintf("has a plan that wins, most often with %s.", NameGroup(p.plan.Group))
	}
}

// tellDefence says what a plan for a draw does, to follow "a plan that".
func (p *Plan) tellDefence() string {
	other := p.Owner().Opponent()
	if groups := fullestGroups(p.Start, other); len(groups) > 0 {
		return fmt.Sprintf("stops all %v's groups, even %s", other, NameGroup(groups[0]))
	}
	return fmt.Sprintf("leaves %v no group", other)
}

// tell says what the first move of a run does, to follow "X".
func (r run) tell() string {
	group, threats := NameGroup(r.group()), unstoppable(r.ending())
	switch r.idea() {
	case DoubleThreat:
		return fmt.Sprintf("threatens %s. Blocking %d leaves %s.", nameThreats(threats), r.line[1]+1, group)
	case StackedThreats:
		return fmt.Sprintf("has two threats stacked in column %d. Blocking the lower opens %s.", threats[0].Col+1, group)
	default:
		return fmt.Sprintf("keeps forcing blocks, to win in %d moves. One line ends with %s.", r.moves(), group)
	}
}

// whyNoThreat says why a threat of the loser's does not count, if they have one after the
// move that why refutes on the board before.
func whyNoThreat(before *board.Board, why Explanation) string {
	loser, after := before.Turn(), before.After(why.Line[0])
	threats := standingThreats(after, loser)
	if len(threats) == 0 {
		return ""
	}
	// What hangs above the cell that wins is what a player least understands.
	end := before.After(why.Line...)
	if why.Plan != nil && why.Plan.Enough {
		end = end.After(why.Plan.example...)
	}
	lastCol := end.Move(end.Played() - 1)
	isAbove := func(c board.Cell) bool {
		return end.Winner() == why.Side && c.Col == lastCol && c.Row >= end.Height(lastCol)
	}
	threat := threats[max(0, slices.IndexFunc(threats, isAbove))]
	switch col := threat.Col + 1; {
	case isAbove(threat):
		return fmt.Sprintf("%v's threat in column %d lies above %v's.", loser, col, why.Side)
	case before.After(why.Line...).At(threat.Row, threat.Col) == why.Side:
		return fmt.Sprintf("%v's threat in column %d gets blocked.", loser, col)
	case why.Plan != nil:
		return fmt.Sprintf("%v need never open %v's threat in column %d.", why.Side, loser, col)
	default:
		return fmt.Sprintf("%v's threat in column %d comes too late.", loser, col)
	}
}

// standingThreats returns a side's threats, the nearest to being played first.
func standingThreats(b *board.Board, side board.Piece) (threats []board.Cell) {
	highest := 0 // A threat touches a piece, so none lies above this row.
	for col := range b.Shape().Cols {
		highest = max(highest, b.Height(col))
	}
	for col := range b.Shape().Cols {
		for c := b.Landing(col); c.Row <= highest; c = c.Above() {
			if b.Threat(c, side) {
				threats = append(threats, c)
			}
		}
	}
	gap := func(c board.Cell) int { return c.Row - b.Height(c.Col) }
	slices.SortStableFunc(threats, func(x, y board.Cell) int { return gap(x) - gap(y) })
	return threats
}
