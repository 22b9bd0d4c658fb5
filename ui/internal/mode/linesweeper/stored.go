package linesweeper

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"dropline/linesweeper/coach"
	"dropline/logs/records"
	"dropline/ui/internal/draw"
	"dropline/ui/internal/game"
	"dropline/ui/internal/mode"
)

// Check reports why a saved round or run cannot be continued, or nil if it can.
func (*Mode) Check(saved records.Game) error {
	r := newRules(saved, 0)
	line := r.model.Line()
	if line == nil || line.HasHitMine() || line.Score() != len(r.start.Reveals) {
		return errors.New("no round in progress has these reveals")
	}
	_, err := finished(r.earlier...)
	return err
}

// Describe puts a stored round or run into words and a picture.
func (m *Mode) Describe(stored *records.Entry) mode.Summary {
	rounds := stored.Rounds()
	last := rounds[len(rounds)-1]
	summary := mode.Summary{
		Title:   fmt.Sprintf("%s %d/%d", m.Name(), last.Length, last.Mines),
		Players: game.CleanName(stored.Player), Result: fmt.Sprint("Scored ", rounds.Total()), Binding: last.Daily != "",
		Moves: func() string { return revealsOf(rounds) },
		JSON:  func() any { return listed(stored) },
	}
	if stored.Analysis != nil {
		summary.Findings = findingsOf(*stored.Analysis)
	}
	summary.Preview.Caption = []string{summary.Players, describeLine(last.Line)}
	if summary.Binding {
		summary.Title = "Daily line " + last.Daily
	}
	if stored.Run != nil {
		summary.Title = aRun
		summary.Preview.Caption[1] = fmt.Sprintf("Line %d of %d, with %s", len(rounds), len(runLines), game.Count(rounds.Total(), "point"))
	}
	summary.Preview.Picture = func(room draw.Canvas) (int, func(draw.Canvas)) {
		line := modelOf(stored.Player, last, 0, nil).Line() // Only now: a list describes many rounds, and draws one.
		if line == nil {
			return 0, func(draw.Canvas) {}
		}
		return preview(line.Cells()).Picture(room)
	}
	return summary
}

func revealsOf(rounds records.Run) string {
	var lists []string
	for _, round := range rounds {
		lists = append(lists, strings.Trim(fmt.Sprint(round.Reveals), "[]"))
	}
	return "Reveals: " + strings.Join(lists, "; ")
}

// listedRound leaves out the seed, which would give away the mines of a round in progress.
type listedRound struct {
	records.Line
	Daily   string `json:"daily,omitempty"`
	Reveals []int  `json:"reveals"`
	Score   int    `json:"score"`
}

func listRound(round records.Linesweeper) listedRound {
	return listedRound{Line: round.Line, Daily: round.Daily, Reveals: append([]int{}, round.Reveals...), Score: round.Score}
}

type listedGame struct {
	mode.Listed
	listedRound
	Run       []listedRound `json:"run,omitempty"`
	Judgement *float64      `json:"judgement,omitempty"`
}

// listed gives a run every field of a round, so that a script for rounds can read it: they
// are those of its lines laid end to end.
func listed(stored *records.Entry) listedGame {
	whole := listedGame{Listed: mode.List(stored, stored.Player), Judgement: mode.Figure(stored.Grade(0))}
	if stored.Run == nil {
		whole.listedRound = listRound(*stored.Linesweeper)
		return whole
	}
	whole.SafeStart, whole.Reveals = true, []int{}
	for _, round := range stored.Run {
		whole.Run = append(whole.Run, listRound(round))
		for _, position := range round.Reveals {
			whole.Reveals = append(whole.Reveals, whole.Length+position)
		}
		whole.Length += round.Length
		whole.Mines += round.Mines
		whole.Score += round.Score
	}
	return whole
}

// Analyse weighs the choices of a round or a run against best play.
func (*Mode) Analyse(ctx context.Context, played records.Game) (analysis records.Analysis, err error) {
	rounds, err := finished(played.Rounds()...)
	if err != nil {
		return analysis, err
	}
	reviews, err := reviewAll(ctx, rounds)
	if err != nil {
		return analysis, err
	}
	total := coach.Total(reviews)
	analysis.Judgement.Percent = float64(total.Judgement)
	analysis.Estimated = !total.Exact
	for line, review := range reviews {
		for i, step := range review.Steps {
			analysis.Judgement.Moves += len(step.Choices)
			if isMistake(step) {
				mistake := records.Mistake{Move: analysis.Judgement.Moves, Idea: string(step.Topic), Label: labelOf(reviews, line, i)}
				analysis.Mistakes = append(analysis.Mistakes, mistake)
			}
		}
	}
	return analysis, nil
}

func reviewAll(ctx context.Context, rounds []coach.Round) (reviews []coach.Review, err error) {
	for _, round := range rounds {
		review, err := round.Review(ctx)
		if err != nil {
			return nil, err
		}
		reviews = append(reviews, review)
	}
	return reviews, nil
}

// labelOf names a step in the words and numbers of its review, and its line if there are several.
func labelOf(reviews []coach.Review, line, step int) string {
	steps := reviews[line].Steps
	label := fmt.Sprintf("%s, step %d of %d", steps[step].Grade, step+1, len(steps))
	if len(reviews) == 1 {
		return label
	}
	return fmt.Sprintf("Line %d: %s", line+1, label)
}

// findingsOf gives the judgement, and the first mistakes.
func findingsOf(analysis records.Analysis) mode.Findings {
	const mostNamed = 3
	findings := mode.Findings{Measure: "Judgement", Grades: []records.Grade{analysis.Judgement}}
	for i, mistake := range analysis.Mistakes {
		if i == mostNamed {
			findings.Notes = append(findings.Notes, fmt.Sprintf("and %d more", len(analysis.Mistakes)-mostNamed))
			break
		}
		findings.Notes = append(findings.Notes, mistake.Label)
	}
	if len(analysis.Mistakes) == 0 && analysis.Judgement.Moves > 0 {
		findings.Notes = []string{"No mistakes."}
	}
	return findings
}
