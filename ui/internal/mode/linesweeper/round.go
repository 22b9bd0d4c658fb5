package linesweeper

import (
	"errors"
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"

	"github.com/charmbracelet/bubbles/key"
	tea "github.com/charmbracelet/bubbletea"

	"dropline/linesweeper"
	"dropline/linesweeper/coach"
	"dropline/logs/records"
	"dropline/ui/internal/draw"
	"dropline/ui/internal/game"
	"dropline/ui/internal/mode"
	"dropline/ui/internal/screen"
)

// rules is the current round of Linesweeper, for its owner to drive.
type rules struct {
	start records.Game
	model *linesweeper.Model
}

// modelOf returns a stored round's model, with its reveals made.
func modelOf(stored records.Game, best int, transcript io.Writer) *linesweeper.Model {
	round := stored.Linesweeper
	config := linesweeper.Config{
		Name: stored.Player, Length: round.Length, Mines: round.Mines, SafeStart: round.SafeStart,
		Seed: round.Seed, Round: round.Round, Best: best, Transcript: transcript,
	}
	if len(round.MinesAt) > 0 {
		var err error
		config.Layout, err = linesweeper.NewLayout(round.Length, round.MinesAt)
		if err != nil {
			config.Length = 0 // No line is dealt, which Check refuses.
		}
	}
	model := linesweeper.New(config)
	for _, position := range round.Reveals {
		_ = model.Reveal(position) // Callers compare the reveals that were made.
	}
	for _, position := range round.Flags {
		model.Update(linesweeper.FlagMsg{Position: position})
	}
	return model
}

// roundOf returns a finished round as the coach reads it.
func roundOf(stored records.Game) (coach.Round, error) {
	model := modelOf(stored, 0, nil)
	model.Update(linesweeper.BankMsg{})
	if model.Line() == nil || !slices.Equal(model.Line().Selections(), stored.Linesweeper.Reveals) {
		return coach.Round{}, errors.New("no round has these reveals")
	}
	line := model.Line()
	return coach.Round{Cells: line.Cells(), Mines: line.Mines(), SafeStart: stored.Linesweeper.SafeStart, Reveals: line.Selections()}, nil
}

// sight returns what the player sees, which is all that the coach is given.
func (r *rules) sight() coach.Sight {
	line := r.model.Line()
	return coach.Sight{Cells: line.Cells(), Mines: line.Mines(), SafeStart: r.start.Linesweeper.SafeStart}
}

// Apply hands a move to the model. A round is stored only from its first move on.
func (r *rules) Apply(move tea.Msg) (game.Event, tea.Cmd) {
	r.model.Update(move)
	switch move.(type) {
	case linesweeper.AgainMsg, linesweeper.NoRecordMsg:
		return game.Nothing, nil
	}
	switch _, over := r.model.Result(); {
	case r.model.Refusal() != nil:
		return game.Nothing, nil
	case over:
		return game.Ended, nil
	default:
		return game.Moved, nil
	}
}

func (r *rules) Record() (played records.Game, worthSaving bool) {
	result, _ := r.model.Result()
	round := *r.start.Linesweeper
	round.Round = r.model.Round()
	round.Reveals = r.model.Line().Selections()
	round.Flags = slices.Sorted(maps.Keys(r.model.Flags()))
	round.Score = result.Score
	played = r.start
	played.Linesweeper = &round
	return played, true
}

// ending is a finished round, and its review as that comes in.
type ending struct {
	round  coach.Round
	review screen.Job[coach.Review]
	// headline is empty unless the round is a daily line that counted.
	headline string
}

// hitIn returns the mine that ended a round, or 0.
func hitIn(round coach.Round) int {
	if n := len(round.Reveals); n > 0 && linesweeper.Cell(round.Cells[round.Reveals[n-1]-1]) == linesweeper.Mine {
		return round.Reveals[n-1]
	}
	return 0
}

// howItEnded makes sense of a round's score, in the start of a sentence.
func howItEnded(round coach.Round) string {
	switch hit, points := hitIn(round), len(round.Reveals); {
	case hit != 0 && points == 1:
		return "Your first reveal was a mine"
	case hit != 0:
		return fmt.Sprintf("The mine at %d took %s", hit, game.Count(points-1, "point"))
	case points > 0 && points == len(round.Cells)-round.Mines:
		return "You cleared the line"
	default:
		return "You banked " + game.Count(points, "point")
	}
}

var dailyLine = records.Line{Length: 16, Mines: 4, SafeStart: true}

// daily returns the line that everyone gets on a date, given as 2006-01-02.
func daily(player, date string) records.Game {
	return records.Game{
		Player:      player,
		Linesweeper: &records.Linesweeper{Line: dailyLine, Seed: mode.SeedOf("dropline daily " + date), Daily: date},
	}
}

// headline returns a daily result in one line that names no position.
func headline(result *records.Game, streak int) string {
	text := fmt.Sprintf("dropline daily %s: %d/%d", result.Linesweeper.Daily, result.Linesweeper.Score, dailyLine.Length-dailyLine.Mines)
	if streak > 1 {
		text += fmt.Sprintf(", streak %d", streak)
	}
	if result.Assisted {
		text += ", assisted"
	}
	return text
}

// share returns a daily result, with its strip once the round is reviewed. On the terminal
// that is always in ASCII, as many fonts lack the coloured squares.
func (e *ending) share(ascii bool) string {
	if review := e.review.Result(); review != nil {
		return e.headline + "\n" + review.Strip(ascii)
	}
	return e.headline
}

func (e *ending) copyKey() key.Binding {
	return screen.When(e.headline != "" && e.review.Result() != nil, mode.CopyKey)
}

// say returns a text, and then any daily result, whose lines stay flush left wherever it is centred.
func (e *ending) say(text string, width int) string {
	text = draw.Paragraph(draw.Plain, text, width)
	if e.headline == "" {
		return text
	}
	return text + "\n\n" + draw.Plain.Gloss().Render(draw.Paragraph(draw.Plain, e.share(true), width))
}

func (m *Mode) dailyEntry(known mode.Known) mode.Entry {
	name, today := m.env.KnownName(), m.env.Today()
	state := "Not played yet today."
	switch day, streak := known.Player.Calendar.On(today), known.Player.Calendar.StreakOn(today); {
	case day.Line != nil:
		state = headline(day.Line, streak)
	case day.Puzzle == nil && streak > 0:
		state = "Play today to keep your streak of " + game.Count(streak, "day") + "."
	}
	return mode.Entry{
		Section: mode.Daily, Title: "Daily line", Blurb: m.Name(), Done: known.Player.Calendar.On(today).Line != nil,
		Preview: preview(strings.Repeat(string(linesweeper.Hidden), dailyLine.Length), "The same for all.", state),
		Open:    func() screen.Route { return m.open(daily(name, today)) },
	}
}
