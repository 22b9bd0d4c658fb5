package connectn

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/charmbracelet/lipgloss"

	"dropline/connectn"
	"dropline/connectn/board"
	"dropline/ui/internal/draw"
)

// band is how a stretch of the strip looks.
type band struct {
	style draw.Style
	// label is written over the glyphs, or brief if there is no room for it.
	glyph, label, brief string
}

// drawStrip shows whose chances were better after each move of the line on show. A second row,
// if there is one, marks the mistakes.
func (s *study) drawStrip(c draw.Canvas) {
	const widestMove = 7
	line := s.path()
	width := min(c.Width(), widestMove*len(line))
	moveAt := func(x int) *connectn.Node { return line[x*len(line)/width] }
	for x, start := 0, 0; x < width; x++ {
		c.Sub(x, 0, 1, c.Height()).Target(moveAt(x))
		look := s.bandOf(moveAt(x), c.Terminal())
		if x+1 == width || s.bandOf(moveAt(x+1), c.Terminal()) != look {
			stretch := c.Sub(start, 0, x+1-start, 1)
			stretch.Fill(look.style, look.glyph)
			stretch.WriteCentred(0, look.style.Render(draw.FirstToFit(stretch.Width(), look.label, look.brief, "")))
			start = x + 1
		}
	}
	placeOf := func(i int) int { return (2*i + 1) * width / (2 * len(line)) }
	for i, move := range line {
		if s.notes.judged[move].Costly() {
			c.Put(placeOf(i), 1, draw.Bad, "?")
		}
	}
	if len(line) > 0 {
		c.Put(min(width-1, placeOf(s.tree.At().Played()-s.floor.Played())), c.Height()-1, draw.Strong, "▴")
	}
}

// bandOf returns how the game stands after a move.
func (s *study) bandOf(move *connectn.Node, terminal draw.Terminal) band {
	const ahead, winning = 65, 80
	ply, known := s.notes.judged[move]
	leader := board.X
	if ply.ChancesOf(board.O) > ply.ChancesOf(board.X) {
		leader = board.O
	}
	switch chances, small := ply.ChancesOf(leader), strings.ToLower(leader.String()); {
	case !known:
		return band{style: draw.Faint, glyph: "·"}
	case chances < ahead:
		return band{style: draw.Faint, glyph: "─", label: "even"}
	case chances < winning && terminal.Solid():
		return band{draw.Face(leader), "░", " " + leader.String() + " ahead ", small}
	case chances < winning:
		return band{style: draw.Face(leader), glyph: small}
	case terminal.Colour:
		return band{draw.Face(leader), " ", leader.String() + " winning", leader.String()}
	default:
		return band{style: draw.Strong, glyph: leader.String()}
	}
}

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
	layout := treeLayout{perRow: perRow}
	if s.review != nil {
		layout.end = s.review.end
	}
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
