package connectn

import (
	"context"

	"dropline/connectn/board"
	"dropline/logs/records"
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

// Draw paints a frame's board, with its last move marked.
func (v *viewer) Draw(c draw.Canvas, frame, before replay.Frame) string {
	scene := draw.BoardScene{Shape: frame.Shape(), At: frame.At, Last: draw.Nowhere}
	piece, cursor := frame.PlayPiece()
	scene.Aim(piece, cursor, frame.Height(cursor))
	if frame.Announcement() != "" {
		scene.Landing = draw.Nowhere
	}
	if cell, ok := frame.DroppedSince(before); ok {
		scene.Last = cell
	}
	layout := draw.FitBoard(scene.Shape, c.Width(), c.Height(), c.Terminal())
	v.view.Draw(c.Centre(layout.Width, layout.Height), layout, scene)
	return frame.Announcement()
}

// Review reads the game that a frame belongs to.
func (v *viewer) Review(ctx context.Context, log *replay.Log, frame int) (func() screen.Route, error) {
	logged, err := log.FindGame(ctx, frame)
	return func() screen.Route { return v.mode.reviewLogged(logged) }, err
}

// reviewLogged opens a game from a log, by way of a question if that cannot tell N.
func (m *Mode) reviewLogged(logged replay.Game) screen.Route {
	review := func(n int) screen.Route {
		return m.Review(records.Game{ConnectN: &records.ConnectN{
			Board: records.Board{Rows: logged.Rows, Cols: logged.Cols, N: n}, Players: twoPeople, Moves: logged.Moves,
			Given: logged.Invented, Unordered: logged.Invented > 0,
		}})
	}
	if logged.LeastN == logged.MostN {
		return review(logged.LeastN)
	}
	likely := max(logged.LeastN, min(board.Standard().N, logged.MostN))
	n := screen.NumberField("How many in a row won?", "N", likely, logged.LeastN, func() int { return min(logged.MostN, board.MaxCells) })
	return screen.Open{Screen: &screen.Form{
		Title: "Review", Fields: []*screen.Field{n}, Verb: "Review",
		Start:  func() screen.Route { return review(n.Int()) },
		Remark: func() string { return "The log cannot tell." },
	}}
}
