package train

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"dropline/connectn/board"
	"dropline/connectn/coach"
	"dropline/connectn/judge"
	"dropline/connectn/solver"
)

// shortWin is the most moves of a win that a learner is expected to find by looking ahead.
const shortWin = 4

// search finds the move to learn, for one call of a Teacher. Once its context has ended the
// answers mean nothing, so the call looks at that before it returns.
type search struct {
	ctx    context.Context
	solver *solver.Solver
}

func newSearch(ctx context.Context) search {
	return search{ctx, solver.New(solver.Options{TableBytes: 16 << 20})}
}

func (s search) verdict(b *board.Board, col int) judge.Verdict {
	score, _ := s.solver.SolveMove(s.ctx, b, col)
	return judge.Solved(b, col, score)
}

// reaching returns the moves that have at least a score, in an order that is the same in the
// mirror image.
func (s search) reaching(b *board.Board, score int) []int {
	cols := b.ColumnsWhere(func(col int) bool {
		reaches, _ := s.solver.MoveAtLeast(s.ctx, b, col, score)
		return reaches
	})
	slices.SortStableFunc(cols, func(x, y int) int { return cmp.Compare(keyOf(b.After(x)), keyOf(b.After(y))) })
	return cols
}

func (s search) winningMoves(b *board.Board) []int { return s.reaching(b, 1) }

// shortestWin returns the moves that a short win takes, or 0 if there is none.
func (s search) shortestWin(b *board.Board) int {
	winInOne := (b.Shape().Cells() - b.Played() + 1) / 2 // as a score
	for moves := 1; moves <= min(shortWin, winInOne); moves++ {
		if wins, _ := s.solver.AtLeast(s.ctx, b, winInOne+1-moves); wins {
			return moves
		}
	}
	return 0
}

func planAfter(b *board.Board, col int) *coach.Plan { return coach.FindPlan(b.After(col), judge.Win) }

// hasPlanMove asks the solver first only on the standard board, where its books make that far
// quicker than a search for a plan.
func (s search) hasPlanMove(b *board.Board) bool {
	cols := b.Legal()
	if b.Shape() == board.Standard() {
		cols = s.winningMoves(b)
	}
	return slices.ContainsFunc(cols, func(col int) bool { return planAfter(b, col) != nil })
}

// simplestPlan returns the plan with the fewest rules that a move on b begins, or nil.
func (s search) simplestPlan(b *board.Board) (col int, simplest *coach.Plan) {
	for _, move := range s.winningMoves(b) {
		plan := planAfter(b, move)
		if plan != nil && (simplest == nil || len(plan.Rules()) < len(simplest.Rules())) {
			col, simplest = move, plan
		}
	}
	return col, simplest
}

// count sorts the replies to a winning move by what the winner has after each.
type count struct {
	col int
	// tactics and plans count the replies that lose to a short win, and else to a plan.
	tactics, plans int
	// open holds the other replies, and length sums the moves that the win takes after each.
	open   []int
	length int
}

// mostDirect returns the count of the winning move that leaves the fewest replies open, and of
// those the shortest games.
func (s search) mostDirect(b *board.Board) (best count) {
	var bound *count
	for _, col := range s.winningMoves(b) {
		if rival := s.count(b, col, bound); rival.beats(bound) {
			best, bound = rival, &rival
		}
	}
	return best
}

func (c count) beats(rival *count) bool {
	return rival == nil || cmp.Or(len(c.open)-len(rival.open), c.length-rival.length) < 0
}

// count counts the replies to a move, but stops once it cannot beat a bound, which may be nil.
func (s search) count(b *board.Board, col int, bound *count) count {
	c, next := count{col: col}, b.After(col)
	for _, reply := range next.Legal() {
		switch after := next.After(reply); {
		case !c.beats(bound):
		case s.shortestWin(after) > 0:
			c.tactics++
		case s.hasPlanMove(after):
			c.plans++
		default:
			c.open = append(c.open, reply)
			if b.Shape() == board.Standard() { // Without the books, that would take seconds.
				c.length += s.verdict(next, reply).Moves
			}
		}
	}
	return c
}

// tell puts the count into a sentence, to follow one that names the move.
func (c count) tell(defender board.Piece) string {
	lost := c.tactics + c.plans
	replies := fmt.Sprintf("%v's %s replies", defender, strings.ToLower(spell(lost+len(c.open))))
	lose, goOn, fate := "lose", "go on", "a plan"
	if lost == 1 {
		lose = "loses"
	}
	if len(c.open) == 1 {
		goOn = "goes on"
	}
	if c.plans == 0 {
		fate = "a short tactic"
	} else if c.tactics > 0 {
		fate = "a plan or a short tactic"
	}
	switch {
	case lost == 0:
		return fmt.Sprintf("None of %s loses to a plan yet.", replies)
	case len(c.open) == 0:
		return fmt.Sprintf("Each of %s then loses to %s.", replies, fate)
	default:
		return fmt.Sprintf("%s of %s then %s to %s, and %s %s.", spell(lost), replies, lose, fate, coach.List(c.open, "and"), goOn)
	}
}

// spell writes a small number as a word, so that it is not taken for a column.
func spell(n int) string {
	if words := strings.Fields("None One Two Three Four Five Six Seven Eight Nine"); n < len(words) {
		return words[n]
	}
	return strconv.Itoa(n)
}

// key names a position, whatever the order of its moves. Mirror images have the same.
type key string

func keyOf(b *board.Board) key {
	var plain, image []byte
	for row := range b.Shape().Rows {
		for col := range b.Shape().Cols {
			plain = append(plain, byte(b.At(row, col)))
			image = append(image, byte(b.At(row, b.Shape().Cols-1-col)))
		}
	}
	return key(b.Shape().String()) + min(key(plain), key(image))
}
