// Package linesweeper has all the screens of Linesweeper: its set-up, the rounds with
// their coach and review, the run, the daily line, the puzzles, and the typed dialogue.
package linesweeper

import (
	"cmp"
	"fmt"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"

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
	// Run asks for a run, and is only for full mode.
	Run bool
}

// Mode is Linesweeper.
type Mode struct {
	Given   Given
	env     *screen.Env
	trainer *mode.Trainer
	runs    uint64 // that were started
}

// New returns the mode.
func New(env *screen.Env) *Mode {
	m := &Mode{env: env}
	m.trainer = m.newTrainer()
	return m
}

// Name returns what the game is called.
func (*Mode) Name() string { return "Linesweeper" }

// Start opens what the command line asks for, once it has asked for whatever that lacks.
func (m *Mode) Start() screen.Route {
	round := m.newRound(m.env.Name, m.Given.Line)
	switch {
	case !m.env.Full():
		return screen.Open{Screen: &classic{model: modelOf(m.env.Name, *round.Linesweeper, 0, m.env.Transcript)}}
	case m.env.Name != "" && m.Given.Run:
		return m.open(m.newRun(m.env.Name))
	case m.env.Name != "" && m.Given.Line.Length != 0:
		return m.open(round)
	default:
		return screen.Open{Screen: newSetUp(m)}
	}
}

func (m *Mode) newRound(player string, line records.Line) records.Game {
	return records.Game{Player: player, Linesweeper: &records.Linesweeper{
		Line: line, MinesAt: m.Given.MinesAt, Seed: m.env.NewSeed(), Seeded: m.env.Seed != nil,
	}}
}

// newRun takes the seeds in turn from a given one, or else one that is short enough to pass on.
func (m *Mode) newRun(player string) records.Game {
	seed := rand.Uint64N(1_000_000_000)
	if m.env.Seed != nil {
		seed = *m.env.Seed + m.runs
	}
	m.runs++
	return records.Game{Player: player, Run: records.Run{runRound(0, seed, m.env.Seed != nil)}}
}

// open starts a round or a run in full mode.
func (m *Mode) open(start records.Game) screen.Route {
	start.Player = game.CleanName(start.Player)
	return mode.Load(m.env, start.Player, func(known mode.Known) screen.Route {
		// Neither leaving a daily line nor a second window starts it again.
		for _, begun := range known.History.Select(records.Filter{Kind: m.Kind(), Player: known.Player.Name, Outcome: records.Unfinished}) {
			if date := dateOf(begun.Game); date != "" && date == dateOf(start) {
				return mode.Resume(m.env, m, begun.Game)
			}
		}
		return screen.Open{Screen: newPlay(m, m.env.Keeper.NewSlot(), start, known)}
	})
}

// Continue opens a round or a run from wherever its reveals have got to.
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
		Title: "Linesweeper judgement", Points: progress.Grades, Each: "game", Percent: true,
		Empty: "Finish a round, without hints, to have its choices judged.",
	}}}
	if runs := player.Runs; runs.Count > 0 {
		standing.Charts = slices.Insert(standing.Charts, 0, mode.Chart{Title: "Linesweeper runs", Points: progress.RunTotals, Each: "run"})
		standing.Sheets = slices.Insert(standing.Sheets, 0, mode.Sheet{
			Title: "Linesweeper runs", Heads: []string{"Lines", "Best", "Runs"},
			Rows: [][]string{{strconv.Itoa(len(runLines)), strconv.Itoa(runs.Best), strconv.Itoa(runs.Count)}},
		})
	}
	if len(progress.PuzzleRating) > 0 {
		standing.Charts = append(standing.Charts, mode.Chart{Title: "Linesweeper puzzles", Points: progress.PuzzleRating, Start: firstRating, Each: "puzzle"})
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
