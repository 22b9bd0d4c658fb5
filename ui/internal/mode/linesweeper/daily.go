package linesweeper

import (
	"fmt"
	"hash/fnv"
	"strings"

	"dropline/linesweeper"
	"dropline/logs/records"
	"dropline/ui/internal/game"
	"dropline/ui/internal/mode"
	"dropline/ui/internal/screen"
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

// share returns a daily result in one line that names no position.
func share(result records.Daily) string {
	text := fmt.Sprintf("dropline daily %s: %d/%d", result.Date, result.Score, dailyLine.Length-dailyLine.Mines)
	if result.Streak > 1 {
		text += fmt.Sprintf(", streak %d", result.Streak)
	}
	if result.Assisted {
		text += ", assisted"
	}
	return text
}

func (m *Mode) dailyEntry(known mode.Known) mode.Entry {
	name, today, last := m.env.KnownName(), m.env.Today(), known.Player.Daily
	state := "Not played yet today."
	if streak := last.StreakOn(today); last.Date == today {
		state = share(last)
	} else if streak > 0 {
		state = "Play today to keep your streak of " + game.Count(streak, "day") + "."
	}
	return mode.Entry{
		Section: mode.Daily, Title: "Daily line", Blurb: "One line a day, the same for all",
		Preview: preview(strings.Repeat(string(linesweeper.Hidden), dailyLine.Length), describeLine(dailyLine), state),
		Open: func() screen.Route {
			for _, saved := range known.Saved { // Leaving the line is no way to start it again.
				if m.Owns(saved) && saved.Linesweeper.Daily == today && saved.Player == name {
					return mode.Resume(m.env, m, saved)
				}
			}
			return m.open(daily(name, today))
		},
	}
}
