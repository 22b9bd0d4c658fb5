package train

import (
	"cmp"
	"fmt"
	"strconv"
	"strings"

	"dropline/connectn/board"
)

// count sorts the replies to a winning move by what the winner has after each.
type count struct {
	col int
	// tactics and plans count the replies that lose to a short win, and else to a plan.
	tactics, plans int
	// open names the other replies, and length sums the moves that the win takes after each.
	open   []string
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
	for reply := range next.Shape().Cols {
		switch after := next.After(reply); {
		case !next.CanDrop(reply), !c.beats(bound):
		case s.hasShortWin(after):
			c.tactics++
		case s.hasPlanMove(after):
			c.plans++
		default:
			c.open = append(c.open, strconv.Itoa(reply+1))
			if b.Shape() == board.Standard() { // Without the books, that would take seconds.
				c.length += s.verdict(next, reply).Moves
			}
		}
	}
	return c
}

// tell puts the count into a sentence, to follow one that names the move.
func (c count) tell(defender board.Piece) string {
	lost, last := c.tactics+c.plans, len(c.open)-1
	replies := fmt.Sprintf("%v's %s replies", defender, strings.ToLower(spell(lost+len(c.open))))
	lose, fate := "lose", "a plan"
	if lost == 1 {
		lose = "loses"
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
	case len(c.open) == 1:
		return fmt.Sprintf("%s of %s then %s to %s, and %s goes on.", spell(lost), replies, lose, fate, c.open[0])
	default:
		return fmt.Sprintf("%s of %s then %s to %s, and %s and %s go on.", spell(lost), replies, lose, fate, strings.Join(c.open[:last], ", "), c.open[last])
	}
}

// spell writes a small number as a word, so that it is not taken for a column.
func spell(n int) string {
	if words := strings.Fields("None One Two Three Four Five Six Seven Eight Nine"); n < len(words) {
		return words[n]
	}
	return strconv.Itoa(n)
}
