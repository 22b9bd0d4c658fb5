package connectn

import (
	"github.com/charmbracelet/lipgloss"

	"dropline/ui/internal/draw/boardview"
	"dropline/ui/internal/draw/canvas"
)

// wants is the room that a page would like around its board.
type wants struct {
	// The side panel's width, in a window that is not narrow.
	leastSide, mostSide int
	// under is the rows under the board, and instead the rows to add to those
	// where no side panel fits.
	under, instead int
	// tall lets the side run the board's whole height, and on beside the rows under it.
	tall bool
}

// places is the room that a page got around its board.
type places struct {
	under, side canvas.Canvas
	// beside is false if side is not beside the board, but under all else.
	beside      bool
	left, width int // of the board, within under
}

// table lays out the board, a panel beside it and some rows under it.
type table struct {
	view boardview.View
}

// draw paints the board as large as the rest allows.
func (t *table) draw(c canvas.Canvas, scene boardview.Scene, want wants) places {
	const roomyWindow, narrowSide, shortestSide = 64, 15, 14
	if c.Width() < roomyWindow {
		want.leastSide = narrowSide
	}
	layout := boardview.Fit(scene.Shape, c.Width()-want.leastSide-1, c.Height()-want.under, c.Terminal())
	beside, gap, side, instead := layout.AllColumns, 0, 0, 0
	if beside {
		spare := c.Width() - layout.Width
		side = max(want.leastSide, min(spare-3, want.mostSide))
		gap = min(3, (spare-side+1)/2)
	} else {
		instead = min(want.instead, max(1, c.Height()/4))
		layout = boardview.Fit(scene.Shape, c.Width(), c.Height()-want.under-instead, c.Terminal())
	}
	air := min(1, max(0, c.Height()-layout.Height-want.under-instead))
	height := layout.Height + air + want.under + instead
	left, top := (c.Width()-layout.Width-gap-side)/2, max(0, c.Height()-height)/2
	t.view.Draw(c.Sub(left, top, layout.Width, layout.Height), layout, scene)

	base := top + layout.Height
	got := places{under: c.Sub(0, base+air, c.Width(), want.under), beside: beside, left: left, width: layout.Width}
	if got.side = c.Below(base + air + want.under); beside {
		// Level with the board itself, unless that is too short to be of use.
		sideHeight := min(max(layout.Height-layout.Headroom(), shortestSide), base)
		if want.tall {
			base, sideHeight = top+height, min(max(height, 2*shortestSide), top+height)
		}
		got.side = c.Sub(left+layout.Width+gap, base-sideHeight, side, sideHeight)
	}
	return got
}

// announce writes a line under the board's middle, but never off the window.
func (p places) announce(y int, text string) {
	width := lipgloss.Width(text)
	x := min(max(1, p.left+(p.width-width)/2), p.under.Width()-width)
	p.under.Write(max(0, x), y, text)
}

// drawNote puts a titled note in the side's first rows, and returns the rest. The
// note is asked for its text once the width is known. Its panel takes at least so
// many rows, or else what is under it would jump about.
func (p places) drawNote(title string, leastRows int, note func(width int) string) (rest canvas.Canvas) {
	const roomForBorders = 20
	c := p.side
	if text := note(c.Width() - 4); p.beside && c.Width() >= roomForBorders && lipgloss.Height(text)+2 <= c.Height() {
		rows := min(c.Height(), max(leastRows, lipgloss.Height(text)+2))
		c.Sub(0, 0, c.Width(), rows).Panel(title, lipgloss.NewStyle().PaddingLeft(1).Render(text))
		return c.Below(rows)
	}
	text := note(c.Width() - 1)
	c.Write(1, 0, text)
	return c.Below(max(leastRows, lipgloss.Height(text)+1))
}
