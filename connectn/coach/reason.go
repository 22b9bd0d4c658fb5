package coach

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"dropline/connectn/board"
)

// A reason may have 35 words. The longest has 3 of verdict, 8 that name a diagonal and 4 on the
// better move, which leaves 20 for how the group is won and why the player's own threat fails.

func (p *proof) explanation(reason ...string) Explanation {
	why := Explanation{Idea: p.idea(), Reason: join(reason...), Line: p.line, Side: p.side(), Plan: p.plan}
	switch {
	case p.plan != nil:
		why.Cells = p.plan.Group
	case why.Idea == DoubleThreat, why.Idea == StackedThreats:
		why.Cells = threatCells(p.lastStand(), why.Side)
	default:
		why.Cells = finalGroup(p.before, p.line)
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
	return fmt.Sprintf("Column %d %s by %s.", p.line[0]+1, does, p.tell())
}

// asReply tells a proof whose first move is a reply, to follow "Column 4 loses:".
func (p *proof) asReply() string {
	return fmt.Sprintf("%v plays %d, %s.", p.side(), p.line[1]+1, p.tell())
}

// tell says what the side's first move does, to follow "wins by" or "X plays 4,".
func (p *proof) tell() string {
	if p.plan != nil {
		return p.tellPlan()
	}
	group, block := nameGroup(finalGroup(p.before, p.line)), p.line[len(p.line)-2]+1
	switch p.idea() {
	case DoubleThreat:
		return fmt.Sprintf("threatening %s. Blocking %d leaves %s", nameColumns(liveThreats(p.lastStand(), p.side())), block, group)
	case StackedThreats:
		return fmt.Sprintf("stacking two threats in column %d. Blocking opens %s", block, group)
	case ForcedRun:
		return "forcing block after block. It can end with " + group
	default:
		return "preparing an attack. It can end with " + group
	}
}

func (p *proof) tellPlan() string {
	opening := "starting a plan"
	if p.lead > 0 {
		opening = "preparing a plan"
	}
	start := p.plan.Start
	switch stopped := openGroups(start, start.Turn()); {
	case !p.wins() && len(stopped) == 0:
		return fmt.Sprintf("%s. %v has no group left", opening, start.Turn())
	case !p.wins():
		fullest := slices.MinFunc(stopped, func(a, b []board.Cell) int { return len(emptyCells(start, a)) - len(emptyCells(start, b)) })
		return fmt.Sprintf("%s that stops all %v's groups, such as %s", opening, start.Turn(), nameGroup(fullest))
	case p.lead > 0:
		return opening + ". It can end with " + nameGroup(p.plan.Group)
	case p.plan.Enough:
		return opening + " that gets " + nameGroup(p.plan.Group)
	default:
		return opening + ". Its likeliest win is " + nameGroup(p.plan.Group)
	}
}

// whyNoThreat says why a threat of the loser's does not count, if they have one after the
// move that why shows to lose on the board before.
func whyNoThreat(before *board.Board, why Explanation) string {
	loser := before.Turn()
	threats := before.After(why.Line[0]).Threats(loser)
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
		return fmt.Sprintf("%v need not play below %v's threat in column %d.", why.Side, loser, lowest.Col+1)
	default:
		return fmt.Sprintf("%v's own threat in column %d comes too late.", loser, lowest.Col+1)
	}
}

// join puts parts together, of which some may be empty.
func join(parts ...string) string { return strings.Join(strings.Fields(strings.Join(parts, " ")), " ") }

// nameGroup names a group whose cells run from left to right, or else upwards: "row 2,
// columns 2 to 5".
func nameGroup(group []board.Cell) string {
	switch first, last := group[0], group[len(group)-1]; {
	case first == last:
		return nameCell(first)
	case first.Col == last.Col:
		return fmt.Sprintf("column %d, rows %d to %d", first.Col+1, first.Row+1, last.Row+1)
	case first.Row == last.Row:
		return fmt.Sprintf("row %d, columns %d to %d", first.Row+1, first.Col+1, last.Col+1)
	case first.Row < last.Row:
		return "the rising diagonal from " + nameCell(first)
	default:
		return "the falling diagonal from " + nameCell(first)
	}
}

func nameCell(c board.Cell) string { return fmt.Sprintf("column %d, row %d", c.Col+1, c.Row+1) }

func nameColumns(cols []int) string {
	if len(cols) == 1 {
		return fmt.Sprint("column ", cols[0]+1)
	}
	return "columns " + List(cols, "and")
}

// List makes "1, 2 and 3" of one column or more, with a conjunction such as "and".
func List(cols []int, conjunction string) string {
	names := make([]string, len(cols))
	for i, col := range cols {
		names[i] = strconv.Itoa(col + 1)
	}
	last := len(names) - 1
	if last == 0 {
		return names[0]
	}
	return strings.Join(names[:last], ", ") + " " + conjunction + " " + names[last]
}
