// Package linesweeper has all the screens of Linesweeper: its set-up, the rounds
// with their coach and review, the daily line, the puzzles, and the typed dialogue.
package linesweeper

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"dropline/linesweeper"
	"dropline/linesweeper/coach"
	"dropline/logs/records"
	"dropline/ui/internal/draw"
	"dropline/ui/internal/game"
	"dropline/ui/internal/mode"
	"dropline/ui/internal/screen"
)

// Given is what the command line says about Linesweeper.
type Given struct {
	// Line has a length of 0 if that is to be asked.
	Line    records.Line
	MinesAt []int
}

// Mode is Linesweeper.
type Mode struct {
	Given   Given
	env     *screen.Env
	trainer *mode.Trainer
}

// New returns the mode.
func New(env *screen.Env) *Mode {
	m := &Mode{env: env}
	m.trainer = m.newTrainer()
	return m
}

// Name returns what the game is called.
func (*Mode) Name() string { return "Linesweeper" }

// Start opens the round that the command line asks for.
func (m *Mode) Start() screen.Route {
	return m.open(records.Game{Player: m.env.Name, Linesweeper: &records.Linesweeper{
		Line: m.Given.Line, MinesAt: m.Given.MinesAt, Seed: m.env.NewSeed(), Seeded: m.env.Seed != nil,
	}})
}

// open starts a round, once it has asked for whatever the set-up lacks.
func (m *Mode) open(start records.Game) screen.Route {
	switch {
	case !m.env.Full():
		return screen.Open{Screen: &classic{model: modelOf(start, 0, m.env.Transcript)}}
	case start.Player == "" || start.Linesweeper.Length == 0:
		return screen.Open{Screen: newSetUp(m, start)}
	}
	start.Player = game.CleanName(start.Player)
	return mode.Load(m.env, start.Player, func(known mode.Known) screen.Route {
		// Neither leaving a daily line nor a second window starts it again.
		for _, begun := range known.History.Select(records.Filter{Kind: m.Kind(), Player: known.Player.Name, Outcome: records.Unfinished}) {
			if date := begun.Linesweeper.Daily; date != "" && date == start.Linesweeper.Daily {
				return mode.Resume(m.env, m, begun.Game)
			}
		}
		return screen.Open{Screen: newPlay(m, m.env.Keeper.NewSlot(), start, known)}
	})
}

// Continue opens a round from wherever its reveals have got to.
func (m *Mode) Continue(slot *game.Slot, start records.Game) screen.Route {
	start.Player = game.CleanName(start.Player)
	return mode.Load(m.env, start.Player, func(known mode.Known) screen.Route {
		return screen.Open{Screen: newPlay(m, slot, start, known)}
	})
}

// Entries returns Linesweeper's lines of the menus.
func (m *Mode) Entries(known mode.Known) []mode.Entry {
	return append(m.trainer.LessonEntries(known, m.Name()+": "), m.dailyEntry(known), mode.Entry{
		Section: mode.Play, Title: m.Name(), Blurb: "Minesweeper on a line", Open: m.Start,
		Preview: preview(".101..1.", "Every safe cell is a point.", "Bank them, or risk them all."),
	}, mode.Entry{
		Section: mode.Practice, Title: "Linesweeper puzzles", Blurb: "No luck, and near your rating", Open: m.ratedPuzzles,
		Preview: preview("..2.1...", "Clear a line with no guess, or", "say whether it is time to bank."),
	})
}

// Check reports why a saved round cannot be continued, or nil if it can.
func (*Mode) Check(saved records.Game) error {
	line := modelOf(saved, 0, nil).Line()
	if line == nil || line.HasHitMine() || line.Score() != len(saved.Linesweeper.Reveals) {
		return errors.New("no round in progress has these reveals")
	}
	return nil
}

// Describe puts a stored round into words and a picture.
func (m *Mode) Describe(stored *records.Entry) mode.Summary {
	round := stored.Linesweeper
	summary := mode.Summary{
		Title:   fmt.Sprintf("%s %d/%d", m.Name(), round.Length, round.Mines),
		Players: game.CleanName(stored.Player), Result: fmt.Sprint("Scored ", round.Score), Binding: round.Daily != "",
		Moves: func() string { return "Reveals: " + strings.Trim(fmt.Sprint(round.Reveals), "[]") },
		JSON:  func() any { return listed(stored) },
	}
	if stored.Analysis != nil {
		summary.Findings = findingsOf(*stored.Analysis)
	}
	if summary.Binding {
		summary.Title = "Daily line " + round.Daily
	}
	summary.Preview.Caption = []string{summary.Players, describeLine(round.Line)}
	summary.Preview.Picture = func(room draw.Canvas) (int, func(draw.Canvas)) {
		line := modelOf(stored.Game, 0, nil).Line() // Only now: a list describes many rounds, and draws one.
		if line == nil {
			return 0, func(draw.Canvas) {}
		}
		return preview(line.Cells()).Picture(room)
	}
	return summary
}

// listedRound leaves out the seed, which would give away the mines of a round in progress.
type listedRound struct {
	mode.Listed
	records.Line
	Daily     string   `json:"daily,omitempty"`
	Reveals   []int    `json:"reveals"`
	Score     int      `json:"score"`
	Judgement *float64 `json:"judgement,omitempty"`
}

func listed(stored *records.Entry) listedRound {
	round := stored.Linesweeper
	return listedRound{
		Listed: mode.List(stored, stored.Player), Line: round.Line, Daily: round.Daily,
		Reveals: append([]int{}, round.Reveals...), Score: round.Score, Judgement: mode.Figure(stored.Grade(0)),
	}
}

// describeLine returns a kind of line in words, such as "16 positions, 4 mines".
func describeLine(line records.Line) string {
	text := game.Count(line.Length, "position") + ", " + game.Count(line.Mines, "mine")
	if line.SafeStart {
		return text + ", safe start"
	}
	return text
}

func preview(cells string, caption ...string) mode.Preview {
	scene := draw.SceneOfLine(cells)
	scene.Focus += max(0, strings.IndexAny(cells, "012"))
	return mode.Preview{Caption: caption, Picture: func(room draw.Canvas) (int, func(draw.Canvas)) {
		layout := draw.FitLine(scene, room.Width(), room.Height())
		return layout.Height, func(c draw.Canvas) { new(draw.LineView).Draw(c.Centre(layout.Width, layout.Height), layout, scene) }
	}}
}

// Kind returns the game's name in the store.
func (*Mode) Kind() records.Kind { return records.KindLinesweeper }

// Analyse weighs a round's choices against best play.
func (*Mode) Analyse(ctx context.Context, played records.Game) (analysis records.Analysis, err error) {
	round, err := roundOf(played)
	if err != nil {
		return analysis, err
	}
	review, err := round.Review(ctx)
	analysis.Judgement.Percent = float64(review.Judgement)
	analysis.Estimated = !review.Exact
	for _, step := range review.Steps {
		analysis.Judgement.Moves += len(step.Choices)
		if step.Grade >= coach.Mistake {
			analysis.Mistakes = append(analysis.Mistakes, records.Mistake{Move: step.Turn + 1, Idea: string(step.Topic)})
		}
	}
	return analysis, err
}

// findingsOf gives a round's judgement, and its first mistake.
func findingsOf(analysis records.Analysis) mode.Findings {
	findings := mode.Findings{Measure: "Judgement", Grades: []records.Grade{analysis.Judgement}}
	switch mistakes := analysis.Mistakes; {
	case len(mistakes) == 1:
		findings.Notes = []string{fmt.Sprintf("One mistake, at choice %d.", mistakes[0].Move)}
	case len(mistakes) > 1:
		findings.Notes = []string{fmt.Sprintf("%d mistakes, the first at choice %d.", len(mistakes), mistakes[0].Move)}
	case analysis.Judgement.Moves > 0:
		findings.Notes = []string{"No mistakes."}
	}
	return findings
}

// Standing returns a player's charts and best scores.
func (m *Mode) Standing(known mode.Known) mode.Standing {
	player := known.Player
	progress := known.History.Progress(player.Name, m.Kind())
	bests := mode.Sheet{Title: "Linesweeper", Heads: []string{"Line/mines", "Start", "Best", "Rounds"}}
	for _, best := range player.Linesweeper {
		start := "any"
		if best.SafeStart {
			start = "safe"
		}
		bests.Rows = append(bests.Rows, []string{fmt.Sprint(best.Length, "/", best.Mines), start, strconv.Itoa(best.Score), strconv.Itoa(best.Rounds)})
	}
	dailies := mode.Sheet{Title: "Dailies", Heads: []string{"Last line", "Score", "Streak", "Longest"}}
	if last := player.Daily; last.LongestStreak > 0 {
		dailies.Rows = [][]string{{cmp.Or(last.Date, "none"), strconv.Itoa(last.Score), strconv.Itoa(last.Streak), strconv.Itoa(last.LongestStreak)}}
	}
	standing := mode.Standing{Sheets: []mode.Sheet{bests, dailies}, Charts: []mode.Chart{{
		Title: "Linesweeper judgement", Points: progress.Grades, Each: "round", Percent: true,
		Empty: "Finish a round, without hints, to have its choices judged.",
	}}}
	if len(progress.PuzzleRating) > 0 {
		standing.Charts = append(standing.Charts, mode.Chart{Title: "Linesweeper puzzles", Points: progress.PuzzleRating, Start: firstRating, Each: "puzzle", Minor: true})
	}
	for _, missed := range progress.Missed {
		if lesson := m.trainer.Lesson(missed.Idea); lesson != nil {
			standing.Missed = append(standing.Missed, mode.Missed{
				Title: lesson.Title, Times: missed.Times, Open: func() screen.Route { return m.trainer.Teach(missed.Idea) },
			})
		}
	}
	return standing
}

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
	f := &setUp{
		mode: m, given: start,
		preset:    screen.ChoiceField("Line", "Line", custom),
		length:    screen.NumberField("Positions", "Positions", line.Length, shortest, func() int { return linesweeper.MaxLength }),
		safeStart: screen.ChoiceField("Safe start", "Safe", no, no, yes),
		name:      screen.TextField("Your name", "Name", game.CleanName(m.env.KnownName()), game.LongestName),
	}
	f.mines = screen.NumberField("Mines", "Mines", line.Mines, 0, func() int { return max(0, f.length.Int()) })
	for _, preset := range linesweeper.Presets() {
		f.preset.Options = append(f.preset.Options, preset.Name)
		if preset.Length == line.Length && preset.Mines == line.Mines && !laid {
			f.preset.Offer(preset.Name)
		}
	}
	f.preset.Options = append(f.preset.Options, custom)
	if line.SafeStart || given.SafeStart {
		f.safeStart.Offer(yes)
	}
	f.name.Hidden = start.Player != ""
	f.preset.Hidden = given.Length != 0 || laid
	f.safeStart.Hidden = given.SafeStart || laid
	f.changed(nil)
	return &screen.Form{
		Title: "Linesweeper • set-up", Fields: []*screen.Field{f.preset, f.length, f.mines, f.safeStart, f.name},
		Verb: "Start", Start: f.start, Changed: f.changed, Remark: f.remark, Preview: f.preview,
	}
}

// changed asks for the numbers only of a custom line, and keeps the default number of
// mines fit for it.
func (f *setUp) changed(which *screen.Field) {
	isCustom := f.preset.Value() == custom
	f.length.Hidden = !isCustom || f.given.Linesweeper.Length != 0
	f.mines.Hidden = !isCustom || f.preset.Hidden
	switch {
	case which == f.preset && !isCustom:
		preset := linesweeper.Presets()[f.preset.Index()]
		f.length.Offer(preset.Length)
		f.mines.Offer(preset.Mines)
	case which == f.length && !f.mines.Edited() && !f.mines.Hidden && f.length.Problem() == nil:
		f.mines.Offer((f.length.Int() + 2) / 4)
	}
}

func (f *setUp) line() records.Line {
	return records.Line{Length: f.length.Int(), Mines: f.mines.Int(), SafeStart: f.safeStart.Value() == yes}
}

func (f *setUp) remark() string {
	if f.line().SafeStart {
		return describeLine(f.line()) + ": the first reveal is never a mine."
	}
	return describeLine(f.line()) + ": even the first reveal may be a mine."
}

func (f *setUp) preview(c draw.Canvas) {
	const captioned = 8 // rows
	var caption []string
	if c.Height() >= captioned {
		caption = []string{cluesMean, stakes}
	}
	preview(strings.Repeat(string(linesweeper.Hidden), f.length.Int()), caption...).Draw(c)
}

func (f *setUp) start() screen.Route {
	round := *f.given.Linesweeper
	round.Line = f.line()
	return f.mode.open(records.Game{Player: game.CleanName(f.name.Value()), Linesweeper: &round})
}
