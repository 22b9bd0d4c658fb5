package coach

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"dropline/connectn/board"
	"dropline/connectn/judge"
)

// longestList is the most columns that a sentence spells out.
const longestList = 5

// idea returns the simplest name for what makes a plan work.
func (p *Plan) idea() Idea {
	// Rows count from 1 here. With an odd number of them, neither kind is anybody's by right.
	own := p.cells() != nil && slices.ContainsFunc(p.threats(), func(c board.Cell) bool {
		return p.Start.Shape().Rows%2 == 0 && (c.Row+1)%2 == int(p.Owner())%2
	})
	switch {
	case !hasSafeMove(p.Start):
		return Zugzwang
	case own && p.Owner() == board.X:
		return OddThreat
	case own:
		return EvenThreat
	case p.waits():
		return Zugzwang
	case len(p.sideBySide()) > 0:
		return Pairing
	default:
		return FollowUp
	}
}

// threats returns the standing threats that are worth naming: the win rests on them, and
// they tell the plan from its rival. One that can be played is only a way to gain a move.
func (p *Plan) threats() (threats []board.Cell) {
	waits := func(b *board.Board, c board.Cell) bool { return b.Threat(c, p.Owner()) && c != b.Landing(c.Col) }
	for _, group := range p.Groups {
		lacks := emptyCells(p.Start, group)
		if len(lacks) == 1 && waits(p.Start, lacks[0]) && (p.rival == nil || !waits(p.rival, lacks[0])) {
			threats = append(threats, lacks[0])
		}
	}
	return threats
}

// waits reports whether the whole win is one standing threat.
func (p *Plan) waits() bool { return len(emptyCells(p.Start, union(p.Groups))) == 1 }

func (p *Plan) sideBySide() []Pair { return slices.DeleteFunc(slices.Clone(p.Pairs), Pair.Upright) }

// Method tells the owner how to play the plan, to follow "then".
func (p *Plan) Method() string { return voice{p, true}.method() }

// voice tells a plan to its owner, or else of them.
type voice struct {
	*Plan
	toOwner bool
}

// verb returns a verb as an order, or as something that the owner does.
func (v voice) verb(word string) string {
	if v.toOwner {
		return word
	}
	return word + "s"
}

func (v voice) who() string {
	if v.toOwner {
		return "You"
	}
	return v.Owner().String()
}

func (v voice) whose() string {
	if v.toOwner {
		return "your"
	}
	return v.Owner().String() + "'s"
}

// method says how to play the plan, to follow "play 4, then" or "O plays 4, then".
func (v voice) method() string {
	other := v.Owner().Opponent()
	if !hasSafeMove(v.Start) {
		return fmt.Sprintf("%s wherever %v plays: %[2]v has no safe move left.", v.verb("win"), other)
	}
	clauses := []string{v.verb("answer") + " every move on top"}
	layout := "except that a first piece in column %d or %d is answered in the other"
	for _, pair := range v.sideBySide() {
		clauses = append(clauses, fmt.Sprintf(layout, pair[0].Col+1, pair[1].Col+1))
		layout = "likewise %d and %d"
	}
	return strings.Join(clauses, ", ") + ". " + v.fruit()
}

// fruit says what the owner gets by the plan, and why the other side gets nothing.
func (v voice) fruit() string {
	other, names := v.Owner().Opponent(), v.nameGroups()
	gets := "get"
	if v.needs.waiting { // Such a move may give a cell up.
		gets = "claim"
	}
	share, plain := v.nameShare()
	share = fmt.Sprintf("%s %s %s", v.who(), v.verb(gets), share)
	var win string
	switch {
	case v.Goal == judge.Draw:
		return share + ". " + v.nameDefence()
	case v.waits() && len(v.threats()) == 0:
		return fmt.Sprintf("That way %v runs out of safe moves first, and loses.", other)
	case v.waits():
		win = fmt.Sprintf("%v runs out of other moves first, and must play below %s.", other, names[0])
		plain = plain && v.Claims(v.threats()[0])
	case len(v.Groups) == 1 && len(v.unclaimed(v.Groups[0])) == 0:
		return fmt.Sprintf("%s, which complete %s. %s", share, names[0], v.nameDefence())
	case len(names) == 1:
		win = fmt.Sprintf("%v cannot stop %s.", other, names[0])
	case len(names) == mostGroups:
		win = fmt.Sprintf("%v cannot stop both %s and %s.", other, names[0], names[1])
	default:
		win = fmt.Sprintf("%v cannot stop all of %s groups.", other, v.whose())
	}
	if plain {
		return share + ", so " + win
	}
	return win
}

// nameGroups names the groups that win: by their threat if they have one, and those of
// one row together.
func (p *Plan) nameGroups() (names []string) {
	for _, group := range p.Groups {
		name := oldNameGroup(group)
		if lacks := emptyCells(p.Start, group); len(lacks) == 1 && slices.Contains(p.threats(), lacks[0]) {
			name = "the threat in " + nameCell(lacks[0])
		}
		if !slices.Contains(names, name) {
			names = append(names, name)
		}
	}
	return names
}

// nameShare names the cells that the plan claims, and reports whether they are whole rows.
func (p *Plan) nameShare() (name string, plain bool) {
	var odd, even []int // columns
	for _, pair := range p.Pairs {
		switch upper := pair[1]; {
		case !pair.Upright():
		case upper.Row%2 == 0:
			odd = append(odd, upper.Col)
		default:
			even = append(even, upper.Col)
		}
	}
	odd = slices.Compact(odd)
	switch {
	case len(even) > 0 && len(odd) == 0:
		return "the even rows", true
	case len(even) == 0 && len(odd) > 0:
		return "the odd rows", true
	case len(even) > 0 && len(odd) <= 2:
		return fmt.Sprintf("the odd rows of %s and the even rows of the rest", nameColumns(odd...)), false
	default:
		return "the upper cells", false
	}
}

// nameDefence says why none of the other side's groups comes to anything.
func (p *Plan) nameDefence() string {
	other := p.Owner().Opponent()
	groups := openGroups(p.Start, other)
	switch {
	case len(groups) == 0:
		return fmt.Sprintf("%v has no open group left.", other)
	case slices.ContainsFunc(groups, func(group []board.Cell) bool { return p.denied(group) == nil }):
		return fmt.Sprintf("Each of %v's groups needs such a cell, or %s.", other, p.nameLateness())
	default:
		return fmt.Sprintf("Each of %v's groups needs such a cell.", other)
	}
}

func (p *Plan) nameLateness() string {
	if p.Goal == judge.Win {
		return "comes too late"
	}
	return "is stopped in time"
}

// denied returns what the pairs keep from a group of the other side's: a claimed cell, or
// else a whole pair, of which they get one cell at most.
func (p *Plan) denied(group []board.Cell) []board.Cell {
	if i := slices.IndexFunc(group, p.Claims); i >= 0 {
		return group[i : i+1]
	}
	for _, pair := range p.Pairs {
		if slices.Contains(group, pair[0]) && slices.Contains(group, pair[1]) {
			return pair[:]
		}
	}
	return nil
}

// aboveTheWin returns the cells of a group that lie above an empty one of the groups that win.
func (p *Plan) aboveTheWin(group []board.Cell) []board.Cell {
	needed := emptyCells(p.Start, p.cells())
	return slices.DeleteFunc(slices.Clone(group), func(c board.Cell) bool {
		return !slices.ContainsFunc(needed, func(below board.Cell) bool { return below.Col == c.Col && below.Row < c.Row })
	})
}

// DeadGroups says of each group that is still open to the other side, the fullest first,
// why it comes to nothing.
func (p *Plan) DeadGroups() (dead []Explanation) {
	other := p.Owner().Opponent()
	for _, group := range fullestGroups(p.Start, other) {
		why := p.nameLateness() + ", whatever the order of play"
		switch denied, late := p.denied(group), p.aboveTheWin(group); {
		case len(denied) == 0 && len(late) > 0:
			why = fmt.Sprintf("comes too late: it needs %s, which lies above a cell that %v wins with", nameCell(late[0]), p.Owner())
		case len(denied) == 1:
			why = fmt.Sprintf("needs %s, which %v claims by answering on top", nameCell(denied[0]), p.Owner())
		case len(denied) == 2:
			why = fmt.Sprintf("needs both cells of the pair in %s, and %v takes one", nameColumns(columnsOf(denied)...), p.Owner())
		}
		dead = append(dead, Explanation{Reason: fmt.Sprintf("For %v, %s %s.", other, oldNameGroup(group), why), Side: other, Cells: group})
	}
	return dead
}

// Explain says what a rule has the owner do, to follow "O plays 4:".
func (r Rule) Explain() string {
	return [...]string{
		WinAtOnce:   "it wins at once.",
		BlockWin:    "it blocks a win, which comes before any pair.",
		TakePartner: "it is the partner of the cell that was just taken.",
		PlaySafe:    "there is no partner to take, so it is a safe cell, in an even row if there is one.",
	}[r]
}

// nameGroup takes cells in the order that Shape.Groups gives them.
func oldNameGroup(group []board.Cell) string {
	first, last := group[0], group[len(group)-1]
	switch {
	case first.Col == last.Col:
		return fmt.Sprintf("a group in column %d", first.Col+1)
	case first.Row == last.Row:
		return fmt.Sprintf("a group in row %d", first.Row+1)
	case first.Row < last.Row:
		return "the diagonal up from " + nameCell(first)
	default:
		return "the diagonal down from " + nameCell(first)
	}
}

// NameGroup names a group, whose cells may come in any order: "row 2, columns 2 to 5".
// A diagonal rises or falls from left to right.
func NameGroup(group []board.Cell) string {
	first, last := slices.MinFunc(group, leftToRight), slices.MaxFunc(group, leftToRight)
	switch {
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

func leftToRight(a, b board.Cell) int { return cmp.Or(a.Col-b.Col, a.Row-b.Row) }

func nameCell(c board.Cell) string { return fmt.Sprintf("column %d, row %d", c.Col+1, c.Row+1) }

func nameColumns(cols ...int) string {
	if len(cols) == 1 {
		return fmt.Sprint("column ", cols[0]+1)
	}
	return "columns " + join(numbers(cols), "and")
}

// nameSomeColumns names the first few columns of what may be very many.
func nameSomeColumns(cols []int) string { return nameColumns(cols[:min(len(cols), longestList)]...) }

func nameLine(cols []int) string { return strings.Join(numbers(cols), ", ") }

func columnsOf(cells []board.Cell) (cols []int) {
	for _, c := range cells {
		cols = append(cols, c.Col)
	}
	return cols
}

func numbers(cols []int) (names []string) {
	for _, col := range cols {
		names = append(names, strconv.Itoa(col+1))
	}
	return names
}

// join makes "a, b and c" of one item or more.
func join(items []string, conjunction string) string {
	last := len(items) - 1
	if last == 0 {
		return items[0]
	}
	return strings.Join(items[:last], ", ") + " " + conjunction + " " + items[last]
}

// sentences puts together those that are not empty.
func sentences(each ...string) string {
	return strings.Join(slices.DeleteFunc(each, func(s string) bool { return s == "" }), " ")
}
