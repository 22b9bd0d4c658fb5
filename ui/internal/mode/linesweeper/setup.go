package linesweeper

import (
	"slices"
	"strings"

	"dropline/linesweeper"
	"dropline/logs/records"
	"dropline/ui/internal/draw"
	"dropline/ui/internal/game"
	"dropline/ui/internal/screen"
)

const (
	no     = "no"
	yes    = "yes"
	custom = "Custom"
)

type setUp struct {
	mode                                   *Mode
	given                                  records.Game
	name, length, mines, preset, safeStart *screen.Field
}

// newSetUp returns the form that asks for what a round's set-up lacks.
func newSetUp(m *Mode, start records.Game) *screen.Form {
	given, minesAt, line := start.Linesweeper.Line, start.Linesweeper.MinesAt, m.env.Keeper.Settings().Line
	if first := linesweeper.Presets()[0]; line.Length < 1 {
		line = records.Line{Length: first.Length, Mines: first.Mines, SafeStart: true}
	}
	if given.Length != 0 {
		line.Length, line.Mines = given.Length, given.Mines
	}
	shortest, laid := 1, len(minesAt) > 0
	if laid {
		shortest = slices.Max(minesAt)
		line = records.Line{Length: max(line.Length, shortest), Mines: len(minesAt)}
	}
	f := &setUp{mode: m, given: start}
	f.name = screen.TextField(strings.TrimSpace(linesweeper.AskName.String()), "Name", game.CleanName(m.env.KnownName()), game.LongestName)
	f.length = screen.NumberField(strings.TrimSpace(linesweeper.AskLength.String()), "Length", line.Length, shortest,
		func() int { return linesweeper.MaxLength })
	f.mines = screen.NumberField(strings.TrimSpace(linesweeper.AskMines.String()), "Mines", line.Mines, 0,
		func() int { return max(0, f.length.Int()) })
	f.preset = screen.ChoiceField("Or take a preset", "Preset", f.presetName())
	for _, preset := range linesweeper.Presets() {
		f.preset.Options = append(f.preset.Options, preset.Name)
	}
	f.safeStart = screen.ChoiceField("Safe start", "Safe", no, no, yes)
	if line.SafeStart || given.SafeStart {
		f.safeStart.Offer(yes)
	}
	f.name.Hidden, f.length.Hidden = start.Player != "", given.Length != 0
	f.mines.Hidden, f.preset.Hidden = f.length.Hidden || laid, f.length.Hidden || laid
	f.safeStart.Hidden = given.SafeStart || laid

	return &screen.Form{
		Title: "Linesweeper • set-up", Fields: []*screen.Field{f.name, f.length, f.mines, f.preset, f.safeStart},
		Verb: "Start", Start: f.start, Changed: f.changed, Remark: f.remark, Preview: f.preview,
	}
}

func (f *setUp) presetName() string {
	for _, preset := range linesweeper.Presets() {
		if preset.Length == f.length.Int() && preset.Mines == f.mines.Int() {
			return preset.Name
		}
	}
	return custom
}

// changed keeps the numbers and the preset in step, and the default number of
// mines fit for the line.
func (f *setUp) changed(which *screen.Field) {
	switch {
	case which == f.preset:
		preset := linesweeper.Presets()[slices.Index(f.preset.Options, f.preset.Value())]
		f.length.Offer(preset.Length)
		f.mines.Offer(preset.Mines)
	case which == f.length && !f.mines.Edited() && !f.mines.Hidden && f.length.Problem() == nil:
		f.mines.Offer((f.length.Int() + 2) / 4)
	}
	f.preset.Offer(f.presetName())
}

func (f *setUp) remark() string {
	if f.safeStart.Value() == yes {
		return "The first reveal is never a mine."
	}
	return "Even the first reveal may be a mine."
}

func (f *setUp) preview(c draw.Canvas) {
	const captioned = 8 // rows
	var caption []string
	if c.Height() >= captioned {
		caption = []string{cluesMean, "A safe position earns a point. A mine ends the round with 0."}
	}
	preview(strings.Repeat(string(linesweeper.Hidden), f.length.Int()), caption...).Draw(c)
}

func (f *setUp) start() screen.Route {
	round := *f.given.Linesweeper
	round.Line = records.Line{Length: f.length.Int(), Mines: f.mines.Int(), SafeStart: f.safeStart.Value() == yes}
	return f.mode.open(records.Game{Player: game.CleanName(f.name.Value()), Linesweeper: &round})
}
