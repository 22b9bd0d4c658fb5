package coach

import (
	"fmt"
	"slices"

	"dropline/connectn/board"
)

func (p *proof) explanation(reason ...string) Explanation {
	why := Explanation{Idea: p.idea(), Reason: brief(reason...), Line: p.line, Side: p.side(), Plan: p.plan}
	if p.plan != nil {
		why.Cells = p.plan.Group
	} else {
		why.Cells = groupsThrough(p.lastStand(), why.Side, unstoppable(p.lastStand())...)
	}
	return why
}

// lastStand returns the position in which the loser of a run makes their last move.
func (p *proof) lastStand() *board.Board { return p.before.After(p.line[:len(p.line)-2]...) }

func (p *proof) idea() Idea {
	switch last := len(p.line) - 1; {
	case p.plan != nil:
		return p.plan.idea()
	case p.lead > 0:
		return QuietMove
	case p.moves() > 2:
		return ForcedRun
	case p.line[last] == p.line[last-1]:
		return StackedThreats
	default:
		return DoubleThreat
	}
}

// recommend tells a proof whose first move is the one to make.
func (p *proof) recommend() string {
	does := "wins"
	if !p.wins() {
		does = "draws"
	}
	return fmt.Sprintf("Column %d %s: %v %s.", p.line[0]+1, does, p.side(), p.tell())
}

// asReply tells a proof whose first move is a reply, to follow "Column 4 loses:".
func (p *proof) asReply() string {
	return fmt.Sprintf("%v plays %d and %s.", p.side(), p.line[1]+1, p.tell())
}

// tell says what the side gets by its first move, to follow "X" or "X plays 4 and".
func (p *proof) tell() string {
	if p.plan != nil {
		return p.tellPlan()
	}
	group, block := nameGroup(finalGroup(p.before, p.line)), p.line[len(p.line)-2]+1
	switch p.idea() {
	case DoubleThreat:
		return fmt.Sprintf("threatens %s. Blocking %d leaves %s", nameThreats(unstoppable(p.lastStand())), block, group)
	case StackedThreats:
		return fmt.Sprintf("has two threats stacked in column %d. Blocking the lower opens %s", block, group)
	case ForcedRun:
		return fmt.Sprintf("keeps forcing blocks, to win in %d moves. One line ends with %s", p.moves(), group)
	default:
		return "prepares an attack. One line ends with " + group
	}
}

func (p *proof) tellPlan() string {
	opening := "has a plan that "
	if p.lead > 0 {
		opening = "heads for a plan. One line "
	}
	other := p.side().Opponent()
	switch stopped := fullestGroups(p.plan.Start, other); {
	case !p.wins() && len(stopped) == 0:
		return opening + fmt.Sprintf("leaves %v no group", other)
	case !p.wins():
		return opening + fmt.Sprintf("stops all %v's groups, such as %s", other, nameGroup(stopped[0]))
	case p.lead > 0:
		return opening + "ends with " + nameGroup(p.plan.Group)
	case p.plan.Enough:
		return opening + "gets " + nameGroup(p.plan.Group)
	default:
		return opening + "most often ends with " + nameGroup(p.plan.Group)
	}
}

// whyNoThreat says why a threat of the loser's does not count, if they have one after the
// move that why refutes on the board before.
func whyNoThreat(before *board.Board, why Explanation) string {
	loser := before.Turn()
	threats := standingThreats(before.After(why.Line[0]), loser)
	if len(threats) == 0 {
		return ""
	}
	afterLine := before.After(why.Line...)
	end := afterLine
	if why.Plan != nil && why.Plan.Enough {
		end = afterLine.After(why.Plan.example...)
	}
	// What hangs above the cell that wins is what a player least understands.
	lastCol := end.Move(end.Played() - 1)
	isAbove := func(c board.Cell) bool { return c.Col == lastCol && c.Row >= end.Height(lastCol) }
	switch lowest := threats[0]; {
	case end.Winner() == why.Side && slices.ContainsFunc(threats, isAbove):
		return fmt.Sprintf("%v's own threat in column %d lies above %v's.", loser, lastCol+1, why.Side)
	case afterLine.At(lowest.Row, lowest.Col) == why.Side:
		return fmt.Sprintf("%v's own threat in column %d gets blocked.", loser, lowest.Col+1)
	case why.Plan != nil:
		return fmt.Sprintf("%v never has to play below %v's threat in column %d.", why.Side, loser, lowest.Col+1)
	default:
		return fmt.Sprintf("%v's own threat in column %d comes too late.", loser, lowest.Col+1)
	}
}

// standingThreats returns a side's threats, the lowest first. Each touches a piece, so none
// is higher than a pile of all of them.
func standingThreats(b *board.Board, side board.Piece) (threats []board.Cell) {
	for row := range min(b.Shape().Rows, b.Played()+1) {
		for col := range b.Shape().Cols {
			if c := (board.Cell{Row: row, Col: col}); b.Threat(c, side) {
				threats = append(threats, c)
			}
		}
	}
	return threats
}
