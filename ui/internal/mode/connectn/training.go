package connectn

import (
	"context"
	"strconv"
	"time"

	"dropline/connectn/board"
	"dropline/connectn/train"
	"dropline/logs/records"
	"dropline/ui/internal/draw"
	"dropline/ui/internal/game"
	"dropline/ui/internal/mode"
	"dropline/ui/internal/screen"
)

// Train opens training from a won position or, for nil, the course from the empty board.
func (m *Mode) Train(start *board.Board) screen.Route {
	scoring := &training{now: m.env.Now}
	return m.trainer().Open(mode.Series{
		Title: "Training", Scoring: scoring, Hints: []string{"show the move"},
		Make: func(ctx context.Context, request mode.Request) (mode.Task, error) {
			next := scoring.progress.Next(start, m.env.Now(), request.Seed+uint64(request.Number))
			return mode.Task{Puzzle: newTrainingBoard(m.teacher, next)}, m.teacher.Check(ctx, next.Board)
		},
	})
}

// training scores a series of games of training. Its progress changes only when one ends, and
// so never while the next is made.
type training struct {
	mode.Unrated
	progress *train.Progress
	now      func() time.Time
}

func (t *training) Start(trainer *mode.Trainer, known mode.Known) (mode.Request, records.Story) {
	t.progress = trainingOf(known)
	return t.Unrated.Start(trainer, known)
}

// Score stores a game once, when it is finished or left.
func (t *training) Score(try mode.Try) (_ records.Attempt, store bool) {
	goesOn := !try.Over() && !try.Left
	if goesOn || try.Stored || try.Attempt.Story == "" {
		return records.Attempt{}, false
	}
	record := try.Puzzle.(*trainingBoard).game.Record
	t.progress.Add(record, try.Attempt.At)
	try.Attempt.Training = &records.Training{
		Board: records.Board(record.Board.Shape()), Moves: record.Board.Notation(), Given: record.Given, Slips: record.Slips,
	}
	return try.Attempt, true
}

func (t *training) Report(try mode.Try) mode.Report {
	report := mode.Report{Aside: []string{draw.Faint.Render(game.Count(t.progress.Due(t.now()), "slip") + " to go over")}, Next: "next game"}
	if try.Over() {
		report.Status = draw.Good.Render(" Won ")
	}
	return report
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
			progress.Add(train.Record{Board: played, Given: max(0, stored.Given), Slips: stored.Slips, Finished: !attempt.Unfinished}, attempt.At)
		}
	}
	return progress
}

// trainingSheet has a row for each first reply that the player has met.
func trainingSheet(known mode.Known) mode.Sheet {
	sheet := mode.Sheet{Title: "ConnectN training", Heads: []string{"O's first reply", "Games", "Last kept the win", "Defence"}}
	replies := [...]string{"4", "3 or 5", "2 or 6", "1 or 7"}
	for i, standing := range trainingOf(known).Replies {
		defence := standing.Defence().String()
		if standing.Mastered() {
			defence = "mastered"
		}
		if standing.Games > 0 {
			sheet.Rows = append(sheet.Rows, []string{replies[i], strconv.Itoa(standing.Games), unaided(standing.Latest), defence})
		}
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
