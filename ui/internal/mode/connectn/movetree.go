package connectn

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"dropline/connectn"
	"dropline/ui/internal/draw"
)

// treeRow is a move of X and the reply, or either alone.
type treeRow struct {
	depth int // 0 for the main line
	moves []*connectn.Node
}

// treeRows lays out the line that begins with a move, with each variation indented
// under the move that it replaces.
func treeRows(rows []treeRow, move *connectn.Node, depth int) []treeRow {
	for fresh := true; ; move = move.Children()[0] {
		if fresh || move.Played()%2 == 1 {
			rows = append(rows, treeRow{depth: depth})
		}
		row := &rows[len(rows)-1]
		row.moves, fresh = append(row.moves, move), false
		if others := move.Parent().Children(); others[0] == move {
			for _, other := range others[1:] {
				rows, fresh = treeRows(rows, other, depth+1), true
			}
		}
		if len(move.Children()) == 0 {
			return rows
		}
	}
}

// drawTree lists the moves and their variations, around the one that comes next.
func (s *study) drawTree(c draw.Canvas) {
	const deepest, leastRows = 2, 3
	if c.Height() < leastRows {
		return
	}
	c = c.Panel("Moves", "")
	if len(s.floor.Children()) == 0 {
		c.Write(1, 0, draw.Paragraph(draw.Faint, "Try a column, or paste a position.", c.Width()-2))
		return
	}
	numberWidth := len(strconv.Itoa(s.shape().Cells()/2)) + 2
	moveWidth := len("X ?? ") + len(strconv.Itoa(s.shape().Cols))
	rows := treeRows(nil, s.floor.Children()[0], 0)

	current := cmp.Or(s.tree.At().Next(), s.tree.At())
	var scroll draw.Scroll
	scroll.Follow(len(rows), c.Height(), slices.IndexFunc(rows, func(row treeRow) bool { return slices.Contains(row.moves, current) }), c.Height())
	for y, row := range rows[scroll.First:scroll.End()] {
		x := c.Put(0, y, draw.Accent, strings.Repeat(" │", min(row.depth, deepest)))
		x = c.Write(x, y, draw.Faint.Renderf("%*d. ", numberWidth-1, (row.moves[0].Played()+1)/2))
		x += (row.moves[0].Played() - 1) % 2 * moveWidth
		for _, move := range row.moves {
			c.Write(x, y, s.moveText(move))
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
	return text + draw.Bad.Render(s.analyst.judged[move].Symbol())
}
