package setuppage

import (
	"strings"

	"dropline/linesweeper"
	"dropline/logs/records"
	"dropline/ui/internal/draw/canvas"
	"dropline/ui/internal/lineview"
	"dropline/ui/internal/screen"
	"dropline/ui/internal/sitting"
)

const (
	no  = "no"
	yes = "yes"
)

var firstLine = records.Line{Length: 12, Mines: 3}

type linesweeperForm struct {
	game                           records.Game
	name, length, mines, safeStart *field
	view                           lineview.View
}

// NewLinesweeper returns the form that asks for what a round's set-up lacks.
func NewLinesweeper(s *sitting.Sitting, game records.Game) *Form {
	given, line := game.Linesweeper.Line, game.Linesweeper.Line
	if given.Length == 0 {
		if line = s.Keeper.Settings().Line; line.Length < 1 {
			line = firstLine
		}
		line.SafeStart = line.SafeStart || given.SafeStart
	}
	f := &linesweeperForm{game: game, name: nameField(s.KnownName())}
	f.length = numberField(strings.TrimSpace(linesweeper.AskLength.String()), "Length", line.Length, 1,
		func() int { return linesweeper.MaxLength })
	f.mines = numberField(strings.TrimSpace(linesweeper.AskMines.String()), "Mines", line.Mines, 0,
		func() int { return max(0, f.length.number()) })
	f.safeStart = &field{label: "Safe start", short: "Safe", options: []string{no, yes}, value: no}
	if line.SafeStart {
		f.safeStart.value = yes
	}
	f.name.hidden = game.Player != ""
	f.length.hidden, f.mines.hidden = given.Length != 0, given.Length != 0
	f.safeStart.hidden = given.SafeStart

	form := &Form{
		title: "Linesweeper • set-up", fields: []*field{f.name, f.length, f.mines, f.safeStart},
		changed: f.changed, remark: f.remark, preview: f.preview, start: f.start,
	}
	form.focus = form.shown()[0]
	return form
}

// changed keeps the default number of mines fit for the line.
func (f *linesweeperForm) changed(which *field) {
	if which == f.length && !f.mines.edited && f.length.problem() == nil {
		f.mines.offer((f.length.number() + 2) / 4)
	}
}

func (f *linesweeperForm) remark() string {
	if f.safeStart.value == yes {
		return "The first reveal is never a mine."
	}
	return "Even the first reveal may be a mine."
}

func (f *linesweeperForm) preview(c canvas.Canvas) {
	f.view.DrawCentred(c, lineview.Scene{
		Length: f.length.number(), Focus: 1, At: func(int) linesweeper.Cell { return linesweeper.Hidden },
	})
}

func (f *linesweeperForm) start() screen.Route {
	round := *f.game.Linesweeper
	round.Line = records.Line{Length: f.length.number(), Mines: f.mines.number(), SafeStart: f.safeStart.value == yes}
	return screen.Play{Game: records.Game{Player: linesweeper.NewPlayer(f.name.value).Name(), Linesweeper: &round}}
}
