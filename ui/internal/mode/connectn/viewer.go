package connectn

import (
	"dropline/connectn/board"
	"dropline/ui/internal/draw"
	"dropline/ui/internal/mode"
	"dropline/ui/internal/replay"
	"dropline/ui/internal/screen"
)

// viewer shows ConnectN in a replay.
type viewer struct {
	mode *Mode
	view draw.BoardView
}

// NewViewer returns what shows ConnectN's frames.
func (m *Mode) NewViewer() mode.Viewer { return &viewer{mode: m} }

// Shows reports whether a frame is a board.
func (*viewer) Shows(frame replay.Frame) bool { return frame.Kind == replay.ConnectN }

// Draw paints a frame's board.
func (v *viewer) Draw(c draw.Canvas, frame, _ replay.Frame) string {
	scene := draw.BoardScene{Shape: frame.Shape(), At: frame.At, Last: draw.Nowhere}
	piece, cursor := frame.PlayPiece()
	scene.Aim(piece, cursor, frame.Height(cursor))
	if frame.Announcement() != "" {
		scene.Landing = draw.Nowhere
	}
	layout := draw.FitBoard(scene.Shape, c.Width(), c.Height(), c.Terminal())
	v.view.Draw(c.Centre(layout.Width, layout.Height), layout, scene)
	return frame.Announcement()
}

// Review opens the game that a frame belongs to, by way of a question if the log cannot tell N.
func (v *viewer) Review(log *replay.Log, frame int) (screen.Route, error) {
	logged, err := log.GameAt(frame)
	if err != nil {
		return nil, err
	}
	least, most := logged.Bounds()
	if _, err := logged.Position(least); err != nil {
		return nil, err
	}
	review := func(n int) screen.Route {
		position, _ := logged.Position(n) // Every N within the bounds fits.
		return v.mode.StudyGame(position)
	}
	if least == most {
		return review(least), nil
	}
	n := screen.NumberField("In a row", logged.LikelyN(), least, func() int { return min(most, board.MaxCells) })
	return screen.Open{Screen: &screen.Form{
		Title: "Review", Fields: []*screen.Field{n}, Verb: "Review",
		Start:  func() screen.Route { return review(n.Int()) },
		Remark: func() string { return "The log cannot tell how many in a row win." },
	}}, nil
}
