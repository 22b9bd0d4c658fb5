package draw

import (
	"slices"

	"github.com/charmbracelet/lipgloss"

	"dropline/linesweeper"
)

// Position is the mouse target of a cell. It counts from 1.
type Position int

// LineScene is what to draw. Positions count from 1, and 0 is none.
type LineScene struct {
	Length int
	At     func(position int) linesweeper.Cell
	// Focus stays in view. With Cursor set, it is also marked.
	Focus  int
	Cursor bool
	Flags  map[int]bool
	// Hit is the mine that ended the round.
	Hit int
	// Clues and Mines are what a deduction reads and proves, in ascending order.
	Clues, Mines []int
	// Best is a hidden position to point out as the better choice.
	Best int
	// Label, unless nil, gives the text under a cell in at most width columns.
	Label func(position, width int) string
	// Still keeps the view from looking ahead of the focus, which would slide
	// the line under a mouse.
	Still bool
}

// SceneOfLine returns the scene of a line that is given as one character a position.
func SceneOfLine(cells string) LineScene {
	return LineScene{Length: len(cells), Focus: 1, At: func(position int) linesweeper.Cell { return linesweeper.Cell(cells[position-1]) }}
}

// lineSize is the inside of a cell. Neighbours share a border.
type lineSize struct{ width, height int }

// lineSizes is in order of preference.
var lineSizes = []lineSize{{11, 5}, {9, 3}, {7, 3}, {5, 3}, {3, 3}, {5, 1}, {3, 1}, {2, 3}, {2, 1}, {1, 1}}

// narrowestLabel is the least room for odds: two digits.
const narrowestLabel = 2

// readable is the size that scrolls.
var readable = lineSize{3, 1}

// margins is the rows besides a cell's inside: numbers, two borders and labels.
const margins = 4

// LineLayout is how much of a line is shown, and how large.
type LineLayout struct {
	Width, Height int
	// Shown is the number of cells in view.
	Shown int
	size  lineSize
}

// FitLine returns the largest layout that shows the whole line in width by height, or
// else one that scrolls.
func FitLine(scene LineScene, width, height int) LineLayout {
	for _, s := range lineSizes {
		needs := scene.Length*(s.width+1) + 1
		if needs <= width && (s.height == 1 || s.height+margins <= height) && (scene.Label == nil || s.width >= narrowestLabel) {
			return LineLayout{needs, s.height + margins, scene.Length, s}
		}
	}
	const scrollRow = 1
	cells := max(1, (width-1)/(readable.width+1))
	return LineLayout{cells*(readable.width+1) + 1, readable.height + margins + scrollRow, cells, readable}
}

// LineView is a line on screen. It remembers how far it has scrolled.
type LineView struct {
	cells Scroll
}

// Draw draws the scene on a canvas of the layout's size.
func (v *LineView) Draw(c Canvas, layout LineLayout, scene LineScene) {
	margin := 2
	if scene.Still {
		margin = 0
	}
	v.cells.Follow(scene.Length, layout.Shown, scene.Focus-1, margin)
	pitch, boxHeight := layout.size.width+1, layout.size.height+2
	middle := (pitch + 1) / 2
	left := func(position int) int { return (position - 1 - v.cells.First) * pitch }
	box := func(position int) Canvas { return c.Sub(left(position), 1, pitch+1, boxHeight) }

	ruler := Ruler{Scroll: v.cells, Origin: middle, Pitch: pitch, Focus: -1, Style: Faint, Marked: Strong}
	if scene.Cursor {
		ruler.Focus = scene.Focus - 1
	}
	ruler.Draw(c)
	for position := v.cells.First + 1; position <= v.cells.End(); position++ {
		drawCell(box(position).Box(Faint, borderOf(position, scene.Length)), scene, position)
		column := c.Sub(left(position)+1, 0, pitch, boxHeight+2)
		column.Target(Position(position))
		if scene.Label != nil {
			label := scene.Label(position, layout.size.width)
			column.WriteCentred(boxHeight+1, label)
		}
	}
	if scene.Cursor {
		cursor := box(scene.Focus)
		cursor.Box(Strong, lipgloss.ThickBorder())
		cursor.Put(middle, boxHeight-1, Strong, "▴")
	}
	// In the shortest windows this row is cut off, and the labels' row serves.
	v.cells.DrawEnds(c.Row(min(c.Height()-1, boxHeight+2)))
}

// borderOf returns a cell's border, which joins its neighbours'.
func borderOf(position, length int) lipgloss.Border {
	border := lipgloss.RoundedBorder()
	if position > 1 {
		border.TopLeft, border.BottomLeft = border.MiddleTop, border.MiddleBottom
	}
	if position < length {
		border.TopRight, border.BottomRight = border.MiddleTop, border.MiddleBottom
	}
	return border
}

var clueStyles = map[linesweeper.Cell]Style{'0': Plain, '1': Accent, '2': Bad}

func drawCell(c Canvas, scene LineScene, position int) {
	cell := scene.At(position)
	style, text := clueStyles[cell], string(rune(cell))
	_, isRead := slices.BinarySearch(scene.Clues, position)
	_, isProven := slices.BinarySearch(scene.Mines, position)
	switch {
	case position == scene.Hit:
		style, text = BadBadge, FirstToFit(c.Width(), ">*<", "X")
	case isRead:
		style, text = OPiece, FirstToFit(c.Width(), "["+text+"]", text)
		if !c.Terminal().Colour {
			style = Selected
		}
	case isProven:
		style, text = BadBadge, "*"
	case position == scene.Best:
		style, text = Good, FirstToFit(c.Width(), "best", "+")
	case cell == linesweeper.Mine && scene.Flags[position]:
		style = OPiece
	case cell == linesweeper.Mine:
		style = Selected
	case scene.Flags[position]:
		style, text = OPiece, "F"
	case cell == linesweeper.Hidden && c.Terminal().Colour:
		style, text = BoardStyle, "·"
	case cell == linesweeper.Hidden:
		c.Fill(Plain, "░")
		return
	}
	c.Fill(style, " ")
	c.Put((c.Width()+1-Width(text))/2, c.Height()/2, style, text)
}
