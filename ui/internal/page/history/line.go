package history

import (
	"fmt"
	"strings"
	"time"

	"dropline/logs/records"
	"dropline/ui/internal/mode"
)

// Line is a game as a line of a list.
type Line struct{ When, Game, Players, Result, Accuracy, Turned string }

// LineOf describes a game in the columns of the list.
func LineOf(modes mode.Table, entry records.Entry) Line {
	owner := modes.For(entry.Game)
	return lineOf(owner, entry, owner.Describe(entry.Game))
}

// briefLine is a line for the screen, which has room to say only how its player fared.
func (p *page) briefLine(entry records.Entry) Line {
	owner := p.modes.For(entry.Game)
	summary := owner.Describe(entry.Game)
	if seat, seated := entry.Seat(p.filters.Player); seated && summary.Versus {
		summary.Result = outcomeWords[entry.Outcome(seat)]
	}
	line := lineOf(owner, entry, summary)
	if line.When = when(entry.At, p.env.Now()); mode.Unanalysed(entry) {
		line.Accuracy = " ···"
	}
	return line
}

var outcomeWords = map[records.Outcome]string{records.Won: "Won", records.Lost: "Lost", records.Tied: "Tied"}

func lineOf(owner mode.Mode, entry records.Entry, summary mode.Summary) Line {
	line := Line{
		When: entry.At.Local().Format("2006-01-02 15:04"), Game: summary.Title, Players: summary.Players,
		Result: summary.Result,
	}
	if entry.At.IsZero() {
		line.When = ""
	}
	if entry.InProgress {
		line.Result = "Unfinished"
	}
	if entry.Assisted {
		line.Result += "*"
	}
	if entry.Analysis != nil {
		findings := owner.Findings(entry.Game, *entry.Analysis)
		var grades []string
		for _, side := range findings.Grades {
			grades = append(grades, fmt.Sprintf("%4s", percent(side.Grade, entry.Analysis.Estimated)))
		}
		line.Accuracy, line.Turned = strings.Join(grades, " "), findings.Turn
	}
	return line
}

// Heads is the line above the list.
var Heads = Line{"When", "Game", "Players", "Result", "Accuracy", "Turned"}

func percent(grade records.Grade, estimated bool) string {
	switch {
	case grade.Moves == 0:
		return "-"
	case estimated:
		return fmt.Sprintf("~%.0f", grade.Percent)
	default:
		return fmt.Sprintf("%.0f%%", grade.Percent)
	}
}

// when returns a time as shortly as is clear.
func when(at, now time.Time) string {
	at = at.In(now.Location())
	switch sameDay := func(day time.Time) bool { return at.Format(time.DateOnly) == day.Format(time.DateOnly) }; {
	case at.IsZero():
		return ""
	case sameDay(now):
		return at.Format("15:04")
	case at.Year() == now.Year():
		return at.Format("2 Jan")
	default:
		return at.Format("Jan 2006")
	}
}
