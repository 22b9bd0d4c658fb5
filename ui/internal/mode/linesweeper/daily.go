package linesweeper

import (
	"fmt"
	"hash/fnv"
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
	"dropline/ui/internal/term"
)

var dailyLine = records.Line{Length: 16, Mines: 4, SafeStart: true}

// daily returns the line that everyone gets on a date, given as 2006-01-02.
func daily(player, date string) records.Game {
	seed := fnv.New64a()
	_, _ = seed.Write([]byte("dropline daily " + date))
	return records.Game{
		Player:      player,
		Linesweeper: &records.Linesweeper{Line: dailyLine, Seed: seed.Sum64(), Daily: date},
	}
}

// headline returns a daily result in one line that names no position.
func headline(result records.DailyLine, streak int) string {
	text := fmt.Sprintf("dropline daily %s: %d/%d", result.Date, result.Score, dailyLine.Length-dailyLine.Mines)
	if streak > 1 {
		text += fmt.Sprintf(", streak %d", streak)
	}
	if result.Assisted {
		text += ", assisted"
	}
	return text
}

// share is the result of a daily line that counted, for others to see.
type share struct {
	headline string // empty for any other round
	copied   bool
}

// text returns the result, with its strip once the round is reviewed. On the terminal
// that is always in ASCII, as many fonts lack the coloured squares.
func (s *share) text(review *coach.Review, ascii bool) string {
	if review == nil {
		return s.headline
	}
	return s.headline + "\n" + review.Strip(ascii)
}

func (s *share) key(review *coach.Review) key.Binding {
	does := "copy result"
	if s.copied {
		does = "copied"
	}
	return screen.When(s.headline != "" && review != nil, screen.Bind("c", does, "c"))
}

func (s *share) copy(review *coach.Review, terminal draw.Terminal) tea.Cmd {
	s.copied = true
	return term.Copy(s.text(review, terminal.ASCII))
}

// block returns the text with its lines kept flush left, wherever it is centred.
func (s *share) block(review *coach.Review, width int) string {
	return draw.Plain.Gloss().Render(draw.Paragraph(draw.Plain, s.text(review, true), width))
}

func (m *Mode) dailyEntry(known mode.Known) mode.Entry {
	name, today := m.env.KnownName(), m.env.Today()
	state := "Not played yet today."
	switch day, streak := known.Player.Calendar.On(today), known.Player.Calendar.StreakOn(today); {
	case day.Line != nil:
		state = headline(*day.Line, streak)
	case day.Puzzle == nil && streak > 0:
		state = "Play today to keep your streak of " + game.Count(streak, "day") + "."
	}
	return mode.Entry{
		Section: mode.Daily, Title: "Daily line", Blurb: "One line a day, the same for all",
		Preview: preview(strings.Repeat(string(linesweeper.Hidden), dailyLine.Length), describeLine(dailyLine), state),
		Open: func() screen.Route {
			for _, saved := range known.Saved { // Leaving the line is no way to start it again.
				if saved.Kind() == m.Kind() && saved.Linesweeper.Daily == today && saved.Player == name {
					return mode.Resume(m.env, m, saved)
				}
			}
			return m.open(daily(name, today))
		},
	}
}
