package coach

import (
	"slices"

	"dropline/connectn/board"
	"dropline/connectn/judge"
)

// Pair is two empty cells: one and the cell above it, or two that can both be played.
type Pair [2]board.Cell

// Upright reports whether the second cell is on top of the first.
func (p Pair) Upright() bool { return p[0].Col == p[1].Col }

// Plan is a way to play that a person can follow without looking ahead: its owner
// makes each move by the first of its Rules that applies. The coach gives out only plans that
// reach their goal against every defence, and for every choice that the rules leave open.
type Plan struct {
	// Start is the position, with the other side to move. It is for reading.
	Start *board.Board
	// Goal is a win, or at least a draw.
	Goal judge.Outcome
	// Pairs holds those that stand side by side, and then the upright ones.
	Pairs []Pair
	// Group is the one that wins. Enough says that it would win even if no other group
	// counted, and otherwise it is the one that wins most often. A draw has none.
	Group  []board.Cell
	Enough bool

	needs needs
	// example is the moves of one game by the rules, from Start to an end with Group.
	example []int
}

// needs is what some defence makes a plan's owner do.
type needs struct {
	// waiting is to move by the last rule, and declining to do so though there is room on top.
	waiting, declining bool
}

// mostSidePairs is as many pairs across columns as a person can keep in mind.
const mostSidePairs = 3

// planned reports whether plans are looked for on boards of a shape.
func planned(shape board.Shape) bool { return max(shape.Rows, shape.Cols) <= 20 }

// FindPlan returns a plan with which the side that has just moved on b reaches a goal, or
// nil. It takes a fraction of the work of a hint, and leaves the plan's Group to Explain.
func FindPlan(b *board.Board, goal judge.Outcome) *Plan {
	p := newPlanner()
	p.work = briefEffort.workEach
	return p.find(b, goal, mostSidePairs)
}

// Explain says what the plan gets its owner. The Line is the move that led to Start, and
// the Plan a copy that has its Group.
func (p *Plan) Explain() Explanation {
	plan := *p
	newPlanner().illustrate(&plan)
	last := p.Start.Played() - 1
	shown := proof{before: p.Start.UpTo(last), line: []int{p.Start.Move(last)}, plan: &plan}
	return shown.explanation(shown.recommend())
}

// Owner returns the side that follows the plan.
func (p *Plan) Owner() board.Piece { return p.Start.Turn().Opponent() }

// Claims reports whether c is the upper cell of an upright pair, which falls to the owner
// as long as they answer on top.
func (p *Plan) Claims(c board.Cell) bool {
	return slices.ContainsFunc(p.Pairs, func(pair Pair) bool { return pair.Upright() && pair[1] == c })
}

func (p *Plan) sideBySide() []Pair { return slices.DeleteFunc(slices.Clone(p.Pairs), Pair.Upright) }

// idea returns the simplest name for what makes a plan work.
func (p *Plan) idea() Idea {
	lacks := emptyCells(p.Start, p.Group)
	// A threat that can be played is only a way to gain a move.
	restsOnThreat := len(lacks) == 1 && lacks[0] != p.Start.Landing(lacks[0].Col)
	// With an odd number of rows, neither kind is anybody's by right.
	byParity := restsOnThreat && p.Start.Shape().Rows%2 == 0
	switch {
	case !hasSafeMove(p.Start):
		return Zugzwang
	case byParity && p.Owner() == board.X && !isEven(lacks[0]):
		return OddThreat
	case byParity && p.Owner() == board.O && isEven(lacks[0]):
		return EvenThreat
	case p.Enough && len(lacks) == 1:
		return Zugzwang
	case len(p.sideBySide()) > 0:
		return Pairing
	default:
		return FollowUp
	}
}

// openGroups returns the groups that side can still complete, the lowest first.
func openGroups(b *board.Board, side board.Piece) (groups [][]board.Cell) {
	for group := range b.Shape().Groups() {
		if !slices.ContainsFunc(group, func(c board.Cell) bool { return b.At(c.Row, c.Col) == side.Opponent() }) {
			groups = append(groups, group)
		}
	}
	return groups
}

func emptyCells(b *board.Board, cells []board.Cell) []board.Cell {
	return slices.DeleteFunc(slices.Clone(cells), func(c board.Cell) bool { return b.At(c.Row, c.Col) != board.Empty })
}
