// Package linesweeper has all the screens of Linesweeper: its set-up, the rounds
// with their coach and review, the daily line, the puzzles, and the typed dialogue.
package linesweeper

import (
	"errors"
	"fmt"
	"strings"

	"dropline/linesweeper/puzzle"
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
	Given Given
	env   *screen.Env
}

// New returns the mode.
func New(env *screen.Env) *Mode { return &Mode{env: env} }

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
	default:
		return m.Continue(m.env.Keeper.NewSlot(), start)
	}
}

// Continue opens a round from wherever its reveals have got to.
func (m *Mode) Continue(slot *game.Slot, start records.Game) screen.Route {
	start.Player = game.CleanName(start.Player)
	return screen.Load(func() mode.Known { return mode.Read(m.env, start.Player) }, func(known mode.Known) screen.Route {
		return screen.Open{Screen: newPlay(m.env, slot, start, known)}
	})
}

// Entries returns Linesweeper's lines of the menus.
func (m *Mode) Entries(known mode.Known) []mode.Entry {
	return []mode.Entry{{
		Section: mode.Play, Title: m.Name(), Blurb: "Minesweeper on a line", Open: m.Start,
		Preview: preview(".101..1.", "Every safe cell is a point.", "Bank them, or risk them all."),
	}, m.dailyEntry(known), m.puzzleEntry(puzzle.Clear), m.puzzleEntry(puzzle.BankOrGoOn)}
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
		summary.Findings = findingsOf(stored.Game, *stored.Analysis)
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
		return preview(draw.CompactLine(line)).Picture(room)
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
		return layout.Height, func(c draw.Canvas) { new(draw.LineView).DrawCentred(c, scene) }
	}}
}
