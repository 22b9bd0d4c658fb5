package linesweeper

import (
	"slices"

	"dropline/linesweeper"
	"dropline/logs/records"
	"dropline/ui/internal/game"
	"dropline/ui/internal/screen"
)

const (
	no     = "no"
	yes    = "yes"
	aRun   = "Run of five"
	custom = "Custom"
)

// setUp is the form that asks for what the command line left out.
type setUp struct {
	mode                                   *Mode
	name, length, mines, preset, safeStart *screen.Field
}

// newSetUp offers what was last played, and a newcomer the run.
func newSetUp(m *Mode) *screen.Form {
	given, line := m.Given, m.env.Keeper.Settings().Line
	offersRun := line.Length < 1
	if offersRun {
		first := linesweeper.Presets()[0]
		line = records.Line{Length: first.Length, Mines: first.Mines, SafeStart: true}
	}
	if given.Line.Length != 0 {
		line.Length, line.Mines = given.Line.Length, given.Line.Mines
	}
	shortest, laid := 1, len(given.MinesAt) > 0
	if laid {
		shortest = slices.Max(given.MinesAt)
		line = records.Line{Length: max(line.Length, shortest), Mines: len(given.MinesAt)}
	}
	f := &setUp{
		mode:      m,
		preset:    screen.ChoiceField("Line", custom, aRun),
		length:    screen.NumberField("Positions", line.Length, shortest, func() int { return linesweeper.MaxLength }),
		safeStart: screen.ChoiceField("Safe start", no, no, yes),
		name:      screen.TextField("Your name", game.CleanName(m.env.KnownName()), game.LongestName),
	}
	f.mines = screen.NumberField("Mines", line.Mines, 0, func() int { return max(0, f.length.Int()) })
	for _, preset := range linesweeper.Presets() {
		f.preset.Options = append(f.preset.Options, preset.Name)
		if preset.Length == line.Length && preset.Mines == line.Mines && !laid {
			f.preset.Offer(preset.Name)
		}
	}
	f.preset.Options = append(f.preset.Options, custom)
	f.preset.Hidden = given.Run || given.Line.Length != 0 || laid
	if given.Run || (offersRun && !f.preset.Hidden) {
		f.preset.Offer(aRun)
	}
	if line.SafeStart || given.Line.SafeStart {
		f.safeStart.Offer(yes)
	}
	f.name.Hidden = m.env.Name != ""
	f.changed(nil)
	return &screen.Form{
		Title: "Linesweeper • set-up", Fields: []*screen.Field{f.preset, f.length, f.mines, f.safeStart, f.name},
		Verb: "Start", Start: f.start, Changed: f.changed, Remark: f.remark,
	}
}

func (f *setUp) isRun() bool { return f.preset.Value() == aRun }

// changed asks for the numbers only of a custom line, and keeps the default number of
// mines fit for it.
func (f *setUp) changed(which *screen.Field) {
	given, isCustom := f.mode.Given, f.preset.Value() == custom
	f.length.Hidden = !isCustom || given.Line.Length != 0
	f.mines.Hidden = !isCustom || f.preset.Hidden
	f.safeStart.Hidden = f.isRun() || given.Line.SafeStart || len(given.MinesAt) > 0
	minesFollow := !f.mines.Hidden && !f.mines.Edited()
	if which == f.length && minesFollow && f.length.Problem() == nil {
		f.mines.Offer((f.length.Int() + 2) / 4)
	}
	for _, preset := range linesweeper.Presets() {
		if which == f.preset && which.Value() == preset.Name {
			f.length.Offer(preset.Length)
			f.mines.Offer(preset.Mines)
		}
	}
}

func (f *setUp) line() records.Line {
	if f.isRun() {
		return runRound(0, 0, false).Line
	}
	return records.Line{Length: f.length.Int(), Mines: f.mines.Int(), SafeStart: f.safeStart.Value() == yes}
}

func (f *setUp) remark() string {
	switch {
	case f.isRun():
		return "Five lines, ever harder, for one total. A mine costs only its own line."
	case f.line().SafeStart:
		return describeLine(f.line()) + ": the first reveal is never a mine."
	default:
		return describeLine(f.line()) + ": even the first reveal may be a mine."
	}
}

func (f *setUp) start() screen.Route {
	if f.isRun() {
		return f.mode.open(f.mode.newRun(f.name.Value()))
	}
	return f.mode.open(f.mode.newRound(f.name.Value(), f.line()))
}
