package connectn

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/charmbracelet/lipgloss"

	"dropline/connectn"
	"dropline/ui/internal/draw"
)

// treeRow is a move of X and the reply, or either alone.
type treeRow struct {
	depth int // 0 for the main line
	moves []*connectn.Node
}

// treeLayout puts the moves of a tree in rows, with each variation indented under the move
// that it replaces.
type treeLayout struct {
	rows   []treeRow
	perRow int
	// end is where a game ended, or nil. Whatever was tried from there is a variation.
	end *connectn.Node
}

// add lays out the lines that go on from a position.
func (t *treeLayout) add(from *connectn.Node, depth int) {
	for len(from.Children()) > 0 {
		tried := from.Children()
		if from == t.end {
			t.addVariations(tried, depth+1)
			return
		}
		t.addMove(tried[0], depth)
		t.addVariations(tried[1:], depth+1)
		from = tried[0]
	}
}

func (t *treeLayout) addVariations(moves []*connectn.Node, depth int) {
	for _, move := range moves {
		t.rows = append(t.rows, treeRow{depth: depth, moves: []*connectn.Node{move}})
		t.add(move, depth)
	}
}

// addMove puts a reply of O's beside its move, if that is alone in the last row.
func (t *treeLayout) addMove(move *connectn.Node, depth int) {
	isReply := t.perRow > 1 && move.Played()%2 == 0
	if last := len(t.rows) - 1; isReply && last >= 0 && t.rows[last].moves[0] == move.Parent() {
		t.rows[last].moves = append(t.rows[last].moves, move)
		return
	}
	t.rows = append(t.rows, treeRow{depth: depth, moves: []*connectn.Node{move}})
}

// drawTree lists the moves and their variations, around the one that comes next.
func (s *study) drawTree(c draw.Canvas) {
	const deepest, indent, leastRows = 2, " │", 4
	if c.Height() < leastRows {
		return
	}
	c = c.Panel("Moves", "")
	if len(s.floor.Children()) == 0 {
		c.Write(1, 0, draw.Paragraph(draw.Faint, "Try a column, or paste a position.", c.Width()-2))
		return
	}
	numberWidth := len(strconv.Itoa(s.shape().Cells())) + 1
	moveWidth := numberWidth + len(". X ??") + len(strconv.Itoa(s.shape().Cols))
	perRow := min(2, max(1, (c.Width()-deepest*lipgloss.Width(indent))/moveWidth))
	layout := treeLayout{perRow: perRow, end: s.review.end}
	layout.add(s.floor, 0)
	rows := layout.rows

	current := cmp.Or(s.tree.At().Next(), s.tree.At())
	var scroll draw.Scroll
	currentRow := slices.IndexFunc(rows, func(row treeRow) bool { return slices.Contains(row.moves, current) })
	scroll.Follow(len(rows), c.Height(), currentRow, c.Height())
	for y, row := range rows[scroll.First:scroll.End()] {
		depth := min(row.depth, deepest, max(0, c.Width()-moveWidth)/lipgloss.Width(indent))
		x := c.Put(0, y, draw.Accent, strings.Repeat(indent, depth))
		x += (row.moves[0].Played() - 1) % perRow * moveWidth
		for _, move := range row.moves {
			c.Write(x, y, draw.Faint.Renderf("%*d. ", numberWidth, move.Played())+s.moveText(move))
			c.Sub(x, y, moveWidth, 1).Target(move)
			x += moveWidth
		}
	}
}

// moveText marks the move that comes next or, at the end of a line, the last one.
func (s *study) moveText(move *connectn.Node) string {
	piece, col := moverOf(move.Played()-1).String(), strconv.Itoa(move.Col()+1)
	text := draw.Faint.Render(piece) + " " + col
	switch next := s.tree.At().Next(); {
	case move == next:
		text = draw.Selected.Render(piece + "▸" + col)
	case move == s.tree.At() && next == nil:
		text = draw.Strong.Render(piece + " " + col)
	}
	return text + draw.Bad.Render(s.notes.judged[move].Grade.Symbol())
}
