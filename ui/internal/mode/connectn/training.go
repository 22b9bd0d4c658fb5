package connectn

import (
	"context"
	"fmt"
	"strconv"
	"strings"

	"dropline/connectn/board"
	"dropline/connectn/train"
	"dropline/logs/records"
	"dropline/ui/internal/draw"
	"dropline/ui/internal/game"
	"dropline/ui/internal/mode"
	"dropline/ui/internal/screen"
)

// Train opens training from a won position or, for nil, from the empty board.
func (m *Mode) Train(start *board.Board) screen.Route {
	if start != nil {
		start = start.Clone()
	}
	course := &training{mode: m}
	return m.trainer().Open(mode.Series{
		Title: "Training", InTurn: true, Scoring: course, Hints: []string{"show the move"},
		Make: func(ctx context.Context, request mode.Request) (mode.Task, error) {
			set, err := m.teacher.Begin(ctx, course.progress.Next(start, m.env.Now(), request.Seed+uint64(request.Number)))
			return mode.Task{
				Puzzle: &trainingBoard{teacher: m.teacher, game: set, picker: picker{col: set.Board.Shape().Cols / 2}},
			}, err
		},
	})
}

// training scores a series of games of training. Its progress changes only when one ends, and
// so never while the next is made.
type training struct {
	mode.Unrated
	mode     *Mode
	progress *train.Progress
}

func (t *training) Start(trainer *mode.Trainer, known mode.Known) (mode.Request, records.Story) {
	t.progress = trainingOf(known)
	return t.Unrated.Start(trainer, known)
}

// Score stores a game once, when it is finished or left.
func (t *training) Score(try mode.Try) (_ records.Attempt, store bool) {
	record := try.Puzzle.(*trainingBoard).game.Record
	untouched := record.Board.Played() == record.Given && len(record.Slips) == 0
	if goesOn := !try.Over() && !try.Left; goesOn || try.Stored || untouched {
		return records.Attempt{}, false
	}
	record.At = try.Attempt.At
	t.progress.Add(record)
	try.Attempt.Training = &records.Training{
		Board: records.Board(record.Board.Shape()), Moves: record.Board.Notation(), Given: record.Given, Slips: record.Slips,
	}
	return try.Attempt, true
}

func (t *training) Report(try mode.Try) mode.Report {
	return mode.Report{Aside: []string{draw.Faint.Render(t.mode.summarise(t.progress))}, Next: "next game"}
}

// trainingOf returns what a player's games of training show.
func trainingOf(known mode.Known) *train.Progress {
	progress := train.NewProgress()
	for _, attempt := range known.History.Attempts {
		stored := attempt.Training
		if stored == nil || attempt.Player != known.Player.Name {
			continue
		}
		if played, err := board.Parse(board.Shape(stored.Board), stored.Moves); err == nil {
			progress.Add(train.Record{Board: played, Given: stored.Given, Slips: stored.Slips, Finished: !attempt.Unfinished, At: attempt.At})
		}
	}
	return progress
}

// summarise says how many first replies are mastered, and how many positions are due.
func (m *Mode) summarise(progress *train.Progress) string {
	mastered := 0
	for _, opening := range progress.Openings() {
		if opening.Mastered {
			mastered += len(opening.Replies)
		}
	}
	summary := fmt.Sprintf("%d of 7 replies mastered", mastered)
	if due := progress.Due(m.env.Now()); due > 0 {
		summary += fmt.Sprintf(" • %d due", due)
	}
	return summary
}

// trainingSheet has a row for each first reply, once the player has met any.
func trainingSheet(known mode.Known) mode.Sheet {
	sheet := mode.Sheet{Title: "ConnectN training", Heads: []string{"O's reply", "Games", "Unaided", "Last time", "Defence"}}
	games := 0
	for _, opening := range trainingOf(known).Openings() {
		var replies []string
		for _, col := range opening.Replies {
			replies = append(replies, strconv.Itoa(col+1))
		}
		latest, defence := "", opening.Defence.String()
		if opening.Games > 0 {
			latest = unaided(opening.Latest)
		}
		if opening.Mastered {
			defence = "mastered"
		}
		sheet.Rows = append(sheet.Rows, []string{strings.Join(replies, " or "), strconv.Itoa(opening.Games), strconv.Itoa(opening.Clean), latest, defence})
		games += opening.Games
	}
	if games == 0 {
		return mode.Sheet{}
	}
	return sheet
}

// unaided says how far the learner kept the win without help.
func unaided(played train.Record) string {
	if len(played.Slips) == 0 {
		return "to the end"
	}
	return "for " + game.Count((played.Slips[0]-played.Given)/2, "move")
}
