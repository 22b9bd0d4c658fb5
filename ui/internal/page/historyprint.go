package page

import (
	"cmp"
	"math"
	"strings"
	"time"

	"dropline/logs/records"
	"dropline/ui/internal/draw"
)

// String returns the line as it is printed. Long names push on the rest of it, and
// are never cut.
func (l HistoryLine) String() string {
	var text strings.Builder
	widths := []int{16, 21, 22, 14, 9, 0}
	for i, cell := range []string{l.When, l.Game, l.Players, l.Result, l.Accuracy, l.Turned} {
		text.WriteString(cell + strings.Repeat(" ", 2+max(0, widths[i]-draw.Width(cell))))
	}
	return strings.TrimRight(draw.Clean(text.String()), " ")
}

// Listed is a game as scripts get it. It leaves out the seed, which would give away
// the mines of a round in progress.
type Listed struct {
	ID       string          `json:"id"`
	Game     records.Kind    `json:"game"`
	Date     time.Time       `json:"date,omitzero"`
	Players  []string        `json:"players"`
	Result   records.Outcome `json:"result"`
	Assisted bool            `json:"assisted"`
	*listedBoard
	*listedLine
	Estimated bool `json:"estimated,omitempty"`
}

type listedBoard struct {
	records.Board
	Seats        [2]string  `json:"seats"`
	Moves        string     `json:"moves"`
	Given        int        `json:"given,omitempty"`
	Unordered    bool       `json:"unordered,omitempty"`
	Winner       int        `json:"winner,omitempty"`
	Resigned     bool       `json:"resigned,omitempty"`
	Accuracy     []*float64 `json:"accuracy,omitempty"`
	TurningPoint int        `json:"turning_point,omitempty"`
}

type listedLine struct {
	records.Line
	Daily     string   `json:"daily,omitempty"`
	Reveals   []int    `json:"reveals"`
	Score     int      `json:"score"`
	Judgement *float64 `json:"judgement,omitempty"`
}

// ListedOf returns a game for scripts. Its result is that of its first named person.
func ListedOf(entry records.Entry) Listed {
	seat, _ := entry.Seat("")
	people := entry.People()
	listed := Listed{
		ID: entry.ID, Game: entry.Kind(), Date: entry.At.UTC().Truncate(time.Second),
		Players: people[:1], Result: entry.Outcome(seat), Assisted: entry.Assisted,
	}
	if played := entry.ConnectN; played != nil {
		listed.Players = []string{cmp.Or(people[0], played.Names[0], played.Players[0]), cmp.Or(people[1], played.Names[1], played.Players[1])}
		listed.listedBoard = &listedBoard{
			Board: played.Board, Seats: played.Players, Moves: played.Moves, Given: played.Given, Unordered: played.Unordered,
			Winner: played.Winner, Resigned: played.Resigned,
		}
		if entry.Analysis != nil {
			listed.Accuracy, listed.TurningPoint = []*float64{figure(entry.Grade(0)), figure(entry.Grade(1))}, entry.Analysis.TurningPoint
		}
	}
	if round := entry.Linesweeper; round != nil {
		listed.listedLine = &listedLine{round.Line, round.Daily, append([]int{}, round.Reveals...), round.Score, figure(entry.Grade(0))}
	}
	listed.Estimated = entry.Analysis != nil && entry.Analysis.Estimated
	return listed
}

// figure returns nil where nothing was judged.
func figure(grade records.Grade) *float64 {
	if grade.Moves == 0 {
		return nil
	}
	return new(math.Round(grade.Percent*10) / 10)
}
