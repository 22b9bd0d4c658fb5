package coach

import (
	"fmt"
	"slices"

	"dropline/connectn/board"
)

// Rules returns every rule that the plan can come to need, as orders to its owner, who
// obeys the first that applies.
func (p *Plan) Rules() []string {
	other := p.Owner().Opponent()
	rules := []string{"Win if you can.", "Block if you must."}
	for i, pair := range p.sideBySide() {
		rule := fmt.Sprintf("If %v takes %s or %s, take the other.", other, nameCell(pair[0]), nameCell(pair[1]))
		if i > 0 {
			rule = fmt.Sprintf("Likewise %s and %s.", nameCell(pair[0]), nameCell(pair[1]))
		}
		rules = append(rules, rule)
	}
	if slices.ContainsFunc(p.Pairs, Pair.Upright) {
		rules = append(rules, p.onTopRule())
	}
	if p.needs.waiting {
		rules = append(rules, fmt.Sprintf("Else wait: not below %v's threat, nor yours if you can. Prefer even rows.", other))
	}
	return rules
}

// onTopRule says which rows the owner claims only if some defence makes that matter.
func (p *Plan) onTopRule() string {
	if !p.needs.declining {
		return "Answer on top."
	}
	second := func(col int) board.Cell { return p.Start.Landing(col).Above() }
	deep := p.Start.ColumnsWhere(func(col int) bool { return p.Start.Shape().Contains(second(col)) })
	// The cell above the lowest is claimed, unless the lowest is paired across.
	odd := slices.DeleteFunc(slices.Clone(deep), func(col int) bool { return isEven(second(col)) == p.Claims(second(col)) })
	switch len(odd) {
	case 0:
		return "Answer on top, if that is an even row."
	case len(deep):
		return "Answer on top, if that is an odd row."
	default:
		return fmt.Sprintf("Answer on top, if that is an even row (odd in %s).", nameColumns(odd))
	}
}

// isEven reports whether a cell is in an even row as people count them, from 1.
func isEven(c board.Cell) bool { return c.Row%2 == 1 }

// Answer is what a plan has its owner do now.
type Answer struct {
	// Number is the rule's place in Plan.Rules, from 1.
	Number int
	// Cols holds every move that the rule allows, and Col the one that the coach makes.
	Cols []int
	Col  int
	// Advice tells the owner what to do and why, and Report tells others of the move Col.
	Advice, Report string
}

// Allows reports whether the plan, which may be nil, lets its owner make a move on b.
func (p *Plan) Allows(b *board.Board, col int) bool {
	answer, _ := p.Answer(b)
	return slices.Contains(answer.Cols, col)
}

// Answer returns the owner's move on b. There is none if the plan is nil, if it is not their
// turn, or if b did not come from Start by the plan's rules.
func (p *Plan) Answer(b *board.Board) (_ Answer, ok bool) {
	if p == nil {
		return Answer{}, false
	}
	moves, start := b.Moves(), p.Start.Played()
	cameFromStart := len(moves) > start && slices.Equal(moves[:start], p.Start.Moves())
	if !cameFromStart || b.Over() || b.Turn() != p.Owner() {
		return Answer{}, false
	}
	cols, waits := p.check(nil).follow(moves[start:])
	if len(cols) == 0 {
		return Answer{}, false
	}
	owner, other := p.Owner(), p.Owner().Opponent()
	taken := b.Move(b.Played() - 1)
	a := Answer{Cols: cols, Col: cols[0]}
	switch col := a.Col + 1; {
	case b.WouldWin(a.Col, owner):
		a.Number = 1
		a.Advice = fmt.Sprintf("You can win now: play %d.", col)
		a.Report = describe(b, a.Col).Text
	case b.WouldWin(a.Col, other):
		a.Number = 2
		a.Advice = fmt.Sprintf("%v threatens to win, so block: play %d.", other, col)
		a.Report = fmt.Sprintf("%v blocks in column %d.", owner, col)
	case !waits && a.Col != taken:
		a.Number = 3 + slices.IndexFunc(p.Pairs, func(pair Pair) bool { return slices.Contains(pair[:], b.Landing(a.Col)) })
		a.Advice = fmt.Sprintf("%v took one cell of a pair, so take the other: play %d.", other, col)
		a.Report = fmt.Sprintf("%v takes the other cell of the pair, in column %d.", owner, col)
	case !waits:
		a.Number = 3 + len(p.sideBySide())
		a.Advice = fmt.Sprintf("Answer on top: play %d.", col)
		a.Report = fmt.Sprintf("%v answers on top, in column %d.", owner, col)
	default:
		cause := fmt.Sprintf("Column %d is full", taken+1)
		if b.CanDrop(taken) {
			cause = fmt.Sprintf("The plan does not claim %s", nameCell(b.Landing(taken)))
		}
		a.Number = len(p.Rules())
		a.Advice = fmt.Sprintf("%s, so wait: play %s.", cause, List(a.Cols, "or"))
		a.Report = fmt.Sprintf("%s, so %v waits in column %d.", cause, owner, col)
	}
	return a, true
}
