package game

import (
	"fmt"
	"hash/fnv"

	"dropline/logs/records"
)

var dailyLine = records.Line{Length: 16, Mines: 4, SafeStart: true}

// Daily returns the line that everyone gets on a date, given as 2006-01-02.
func Daily(player, date string) records.Game {
	seed := fnv.New64a()
	_, _ = seed.Write([]byte("dropline daily " + date))
	return records.Game{
		Player:      player,
		Linesweeper: &records.Linesweeper{Line: dailyLine, Seed: seed.Sum64(), Daily: date},
	}
}

// Share returns a daily result in one line that names no position.
func Share(result records.Daily) string {
	text := fmt.Sprintf("dropline daily %s: %d/%d", result.Date, result.Score, dailyLine.Length-dailyLine.Mines)
	if result.Streak > 1 {
		text += fmt.Sprintf(", streak %d", result.Streak)
	}
	if result.Assisted {
		text += ", assisted"
	}
	return text
}
