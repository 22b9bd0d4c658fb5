package connectn

import (
	"strings"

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

// drawStrip shows who was winning after each move of the line on show. A second row,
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
		if s.analyst.isMistake(move) {
			c.Put(placeOf(i), 1, draw.Bad, "?")
		}
	}
	if len(line) > 0 {
		c.Put(min(width-1, placeOf(s.tree.At().Played()-s.floor.Played())), c.Height()-1, draw.Strong, "▴")
	}
}

// bandOf returns how the game stands after a move.
func (s *study) bandOf(move *connectn.Node, terminal draw.Terminal) band {
	ply, known := s.analyst.judged[move]
	leader := board.X
	if ply.Lead() < 0 {
		leader = board.O
	}
	switch proven, small := ply.Played.Proven, strings.ToLower(leader.String()); {
	case !known:
		return band{style: draw.Faint, glyph: "·"}
	case ply.Lead() == 0 && proven:
		return band{style: draw.Faint, glyph: "─", label: "draw"}
	case ply.Lead() == 0:
		return band{style: draw.Faint, glyph: "~"}
	case !proven && terminal.Solid():
		return band{draw.Face(leader), "░", " " + small + " ahead? ", small}
	case !proven:
		return band{style: draw.Face(leader), glyph: small}
	case terminal.Colour:
		return band{draw.Face(leader), " ", leader.String() + " winning", leader.String()}
	default:
		return band{style: draw.Strong, glyph: leader.String()}
	}
}
