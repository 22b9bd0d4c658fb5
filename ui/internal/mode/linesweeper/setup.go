package linesweeper

import (
	"strings"

	"dropline/linesweeper"
	"dropline/logs/records"
	"dropline/ui/internal/draw/canvas"
	"dropline/ui/internal/draw/lineview"
	"dropline/ui/internal/game"
	"dropline/ui/internal/screen"
	"dropline/ui/internal/screen/form"
)

const (
	no  = "no"
	yes = "yes"
)

var firstLine = records.Line{Length: 12, Mines: 3}

type setUp struct {
	mode                           *Mode
	given                          records.Game
	name, length, mines, safeStart *form.Field
	view                           lineview.View
}

// newSetUp returns the form that asks for what a round's set-up lacks.
func newSetUp(m *Mode, start records.Game) *form.Form {
	given, line := start.Linesweeper.Line, start.Linesweeper.Line
	if given.Length == 0 {
		if line = m.env.Keeper.Settings().Line; line.Length < 1 {
			line = firstLine
		}
		line.SafeStart = line.SafeStart || given.SafeStart
	}
	f := &setUp{mode: m, given: start}
	f.name = form.Text(strings.TrimSpace(linesweeper.AskName.String()), "Name", game.CleanName(m.env.KnownName()), game.LongestName)
	f.length = form.Number(strings.TrimSpace(linesweeper.AskLength.String()), "Length", line.Length, 1,
		func() int { return linesweeper.MaxLength })
	f.mines = form.Number(strings.TrimSpace(linesweeper.AskMines.String()), "Mines", line.Mines, 0,
		func() int { return max(0, f.length.Int()) })
	f.safeStart = form.Choice("Safe start", "Safe", no, no, yes)
	if line.SafeStart {
		f.safeStart.Offer(yes)
	}
	f.name.Hidden = start.Player != ""
	f.length.Hidden, f.mines.Hidden = given.Length != 0, given.Length != 0
	f.safeStart.Hidden = given.SafeStart

	return &form.Form{
		Title: "Linesweeper • set-up", Fields: []*form.Field{f.name, f.length, f.mines, f.safeStart},
		Verb: "Start", Start: f.start, Changed: f.changed, Remark: f.remark, Preview: f.preview,
	}
}

// changed keeps the default number of mines fit for the line.
func (f *setUp) changed(which *form.Field) {
	if which == f.length && !f.mines.Edited() && f.length.Problem() == nil {
		f.mines.Offer((f.length.Int() + 2) / 4)
	}
}

func (f *setUp) remark() string {
	if f.safeStart.Value() == yes {
		return "The first reveal is never a mine."
	}
	return "Even the first reveal may be a mine."
}

func (f *setUp) preview(c canvas.Canvas) {
	f.view.DrawCentred(c, lineview.Scene{
		Length: f.length.Int(), Focus: 1, At: func(int) linesweeper.Cell { return linesweeper.Hidden },
	})
}

func (f *setUp) start() screen.Route {
	round := *f.given.Linesweeper
	round.Line = records.Line{Length: f.length.Int(), Mines: f.mines.Int(), SafeStart: f.safeStart.Value() == yes}
	return f.mode.open(records.Game{Player: game.CleanName(f.name.Value()), Linesweeper: &round})
}
