package connectn

import (
	"github.com/charmbracelet/lipgloss"

	"dropline/ui/internal/draw"
)

// wants is the room that a page would like around its board.
type wants struct {
	// The side panel's width, in a window that is not narrow.
	leastSide, mostSide int
	// under is the rows under the board, and instead the rows to add where no side panel fits.
	under, instead int
	// wordy lets the side run the board's whole height, and keep its width at the cost of the board's.
	wordy bool
}

// besideWords is the room for a page that explains: a wide side, and one row under the board.
var besideWords = wants{leastSide: 26, mostSide: 48, under: 1, instead: 5, wordy: true}

// places is the room that a page got around its board.
type places struct {
	stage       *stage
	under, side draw.Canvas
	// beside is false if side is not beside the board, but under all else.
	beside      bool
	left, width int // of the board, within under
}

// stage lays out the board, a panel beside it and some rows under it.
type stage struct {
	view draw.BoardView
	// cutShort is the text of a note whose end is out of view.
	cutShort string
}

// draw paints the board as large as the rest allows.
func (s *stage) draw(c draw.Canvas, scene draw.BoardScene, want wants) places {
	const roomyWindow, narrowWindow, narrowSide, roomySide, shortestSide = 64, 56, 15, 28, 14
	sparesSide := c.Width() < roomyWindow && !want.wordy
	if c.Width() < narrowWindow || sparesSide {
		want.leastSide = narrowSide
	}
	fit := func(besides, under int) draw.BoardLayout {
		return draw.FitBoard(scene.Shape, c.Width()-besides, c.Height()-under, c.Terminal())
	}
	layout := fit(want.leastSide+1, want.under)
	beside, gap, side, instead := layout.AllColumns, 0, 0, 0
	if beside {
		free := c.Width() - layout.Width
		side = max(want.leastSide, min(free-3, want.mostSide))
		if want.wordy && side < roomySide { // Words need the margins more.
			side = min(roomySide, free-1)
		}
		gap = min(3, (free-side+1)/2)
	} else {
		instead = min(want.instead, max(2, c.Height()/4))
		layout = fit(0, want.under+instead)
	}
	air := min(1, max(0, c.Height()-layout.Height-want.under-instead))
	height := layout.Height + air + want.under + instead
	left, top := (c.Width()-layout.Width-gap-side)/2, max(0, c.Height()-height)/2
	s.cutShort = ""
	s.view.Draw(c.Sub(left, top, layout.Width, layout.Height), layout, scene)

	base := top + layout.Height
	got := places{stage: s, under: c.Sub(0, base+air, c.Width(), want.under), beside: beside, left: left, width: layout.Width}
	got.side = c.Below(base + air + want.under)
	if beside {
		// Level with the board itself, unless that is too short to be of use.
		sideHeight := min(max(layout.Height-layout.Headroom(), shortestSide), base)
		if want.wordy {
			base, sideHeight = top+height, min(max(height, 2*shortestSide), top+height)
		}
		got.side = c.Sub(left+layout.Width+gap, base-sideHeight, side, sideHeight)
	}
	return got
}

// announce writes a line under the board's middle, but never off the window.
func (p places) announce(text string) {
	width := lipgloss.Width(text)
	x := min(max(1, p.left+(p.width-width)/2), p.under.Width()-width)
	p.under.Write(max(0, x), 0, text)
}
