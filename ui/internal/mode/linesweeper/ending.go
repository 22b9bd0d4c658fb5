package linesweeper

import (
	"fmt"
	"strings"

	"github.com/charmbracelet/bubbles/key"

	"dropline/linesweeper"
	"dropline/linesweeper/coach"
	"dropline/logs/records"
	"dropline/ui/internal/draw"
	"dropline/ui/internal/game"
	"dropline/ui/internal/mode"
	"dropline/ui/internal/screen"
)

// ending is a finished round, and its review as that comes in.
type ending struct {
	round  coach.Round
	review screen.Job[coach.Review]
	// headline is empty unless the round is a daily line that counted.
	headline string
}

// hitIn returns the mine that ended a round, or 0.
func hitIn(round coach.Round) int {
	if last := lastOf(round.Reveals); len(round.Reveals) > 0 && linesweeper.Cell(round.Cells[last-1]) == linesweeper.Mine {
		return last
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

// inShort says in one sentence how the round went.
func (e *ending) inShort() string {
	switch sentence, review := howItEnded(e.round), e.review.Result(); {
	case review == nil:
		return sentence + "."
	case review.Costliest() >= 0:
		return sentence + ", and v shows where you could have done better."
	case hitIn(e.round) != 0:
		return sentence + ", through no fault of yours."
	default:
		return sentence + ", with no mistake."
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

// dateOf returns the date of a daily line, and "" for any other game.
func dateOf(stored records.Game) string { return stored.Rounds()[0].Daily }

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
