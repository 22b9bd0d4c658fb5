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
	// open holds the other replies, and length sums the moves that the win takes after each.
	open   []int
	length int
}

// beats reports whether a move leaves fewer replies open than a rival, or as many and shorter
// games. Any move beats nil.
func (c count) beats(rival *count) bool {
	return rival == nil || cmp.Or(len(c.open)-len(rival.open), c.length-rival.length) < 0
}

// tell puts the count into a sentence, to follow one that names the move.
func (c count) tell(defender board.Piece) string {
	lost := c.tactics + c.plans
	replies := fmt.Sprintf("%v's %s replies", defender, spell(lost+len(c.open)))
	fate := "a plan or a short tactic"
	switch {
	case c.tactics == 0:
		fate = "a plan"
	case c.plans == 0:
		fate = "a short tactic"
	}
	switch {
	case lost == 0:
		return fmt.Sprintf("None of %s loses to a plan yet.", replies)
	case len(c.open) == 0:
		return fmt.Sprintf("Each of %s then loses to %s.", replies, fate)
	}
	sentence := fmt.Sprintf("%s of %s then lose to %s", spell(lost), replies, fate)
	if lost == 1 {
		sentence = fmt.Sprintf("one of %s then loses to %s", replies, fate)
	}
	return strings.ToUpper(sentence[:1]) + sentence[1:] + ", and " + c.tellOpen() + "."
}

func (c count) tellOpen() string {
	names := make([]string, len(c.open))
	for i, col := range c.open {
		names[i] = strconv.Itoa(col + 1)
	}
	last := len(names) - 1
	if last == 0 {
		return names[0] + " goes on"
	}
	return strings.Join(names[:last], ", ") + " and " + names[last] + " go on"
}

// spell writes a small number as a word, so that it is not taken for a column.
func spell(n int) string {
	if words := strings.Fields("none one two three four five six seven eight nine"); n < len(words) {
		return words[n]
	}
	return strconv.Itoa(n)
}
