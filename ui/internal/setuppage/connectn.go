package setuppage

import (
	"cmp"
	"slices"

	"dropline/connectn/board"
	"dropline/connectn/engine"
	"dropline/linesweeper"
	"dropline/logs/records"
	"dropline/ui/internal/boardview"
	"dropline/ui/internal/draw/canvas"
	"dropline/ui/internal/game"
	"dropline/ui/internal/screen"
	"dropline/ui/internal/sitting"
)

const (
	custom         = "Custom"
	youStart       = "You"
	computerStarts = "The computer"
)

var presets = []struct {
	name  string
	shape board.Shape
}{
	{"Standard", board.Standard()},
	{"Quick", board.Shape{Rows: 4, Cols: 5, N: 3}},
	{"Roomy", board.Shape{Rows: 7, Cols: 8, N: 4}},
	{"Five in a row", board.Shape{Rows: 9, Cols: 9, N: 5}},
	{"Marathon", board.Shape{Rows: 14, Cols: 18, N: 6}},
}

var opponentRemarks = map[string]string{
	records.Human:          "Two players share the keyboard.",
	engine.Easy.String():   "Easy blocks and builds, but does not look ahead.",
	engine.Medium.String(): "Medium looks a few moves ahead.",
	engine.Hard.String():   "Hard punishes most slips.",
	engine.Master.String(): "Master is perfect up to the standard board.",
}

type connectNForm struct {
	sitting                 *sitting.Sitting
	opponent, first, preset *field
	rows, cols, n, name     *field
	view                    boardview.View
}

// NewConnectN returns the set-up of a game between two people, or against the
// computer. It opens with what was chosen last.
func NewConnectN(s *sitting.Sitting, computer bool) *Form {
	last := s.Keeper.Settings()
	shape := board.Shape(last.Board)
	if shape.Validate() != nil {
		shape = board.Standard()
	}
	f := &connectNForm{sitting: s, name: nameField(s.KnownName())}
	f.opponent = &field{label: "Opponent", short: "Against", options: game.Players(), value: records.Human}
	f.first = &field{label: "Who starts", short: "Starts", options: []string{youStart, computerStarts}, value: youStart}
	f.preset = &field{label: "Board", short: "Board"}
	for _, preset := range presets {
		f.preset.options = append(f.preset.options, preset.name)
	}
	maxCells := func() int { return board.MaxCells }
	f.rows = numberField("Rows", "Rows", shape.Rows, 1, maxCells)
	f.cols = numberField("Columns", "Columns", shape.Cols, 1, func() int { return board.MaxCells / max(1, f.rows.number()) })
	f.n = numberField("In a row to win", "N", shape.N, 1, maxCells)
	f.name.label = "Your name"

	form := &Form{
		title:  "ConnectN • set-up",
		fields: []*field{f.opponent, f.first, f.preset, f.rows, f.cols, f.n, f.name}, focus: f.preset,
		changed: f.changed, remark: f.remark, preview: f.preview, start: f.start,
	}
	if computer {
		form.focus, f.opponent.value = f.opponent, engine.Medium.String()
		if slices.Index(game.Players(), last.Level) > 0 {
			f.opponent.value = last.Level
		}
	}
	if last.ComputerStarts {
		f.first.value = computerStarts
	}
	f.changed(nil)
	return form
}

func (f *connectNForm) shape() board.Shape {
	return board.Shape{Rows: f.rows.number(), Cols: f.cols.number(), N: f.n.number()}
}

func (f *connectNForm) changed(which *field) {
	f.first.hidden = f.opponent.value == records.Human
	f.name.hidden = f.first.hidden || f.sitting.Name != ""
	if which == f.preset {
		shape := presets[slices.Index(f.preset.options, f.preset.value)].shape
		f.rows.offer(shape.Rows)
		f.cols.offer(shape.Cols)
		f.n.offer(shape.N)
	}
	f.preset.value = custom
	for _, preset := range presets {
		if preset.shape == f.shape() {
			f.preset.value = preset.name
		}
	}
}

func (f *connectNForm) remark() string {
	if shape := f.shape(); shape.N > max(shape.Rows, shape.Cols) {
		return "No row that long fits: every game will tie."
	}
	return opponentRemarks[f.opponent.value]
}

func (f *connectNForm) preview(c canvas.Canvas) {
	f.view.DrawCentred(c, boardview.Scene{
		Shape: f.shape(), At: func(int, int) board.Piece { return board.Empty },
		Piece: board.X, Landing: boardview.Nowhere, Last: boardview.Nowhere,
	})
}

func (f *connectNForm) start() screen.Route {
	chosen := &records.ConnectN{
		Board: records.Board(f.shape()), Players: [2]string{records.Human, f.opponent.value}, Seed: f.sitting.NewSeed(),
	}
	if f.first.value == computerStarts {
		slices.Reverse(chosen.Players[:])
	}
	name := ""
	if !f.name.hidden {
		name = linesweeper.NewPlayer(f.name.value).Name()
	}
	f.sitting.Keeper.Remember(func(settings *records.Settings) {
		settings.Board, settings.Name = chosen.Board, cmp.Or(name, settings.Name)
		if !f.first.hidden {
			settings.Level, settings.ComputerStarts = f.opponent.value, f.first.value == computerStarts
		}
	})
	return screen.Play{Game: records.Game{Player: name, ConnectN: chosen}}
}
