package odds

import (
	"context"
	"fmt"
	"io"
	"math"
	"strconv"

	"dropline/linesweeper"
	"dropline/linesweeper/odds"
)

// Report is the odds of a position, with the fields of its JSON.
type Report struct {
	MineProbability []float64 `json:"mine_probability"`
	Best            struct {
		Action   string `json:"action"`
		Position int    `json:"position,omitempty"`
	} `json:"best"`
	ExpectedScore float64   `json:"expected_score"`
	Exact         bool      `json:"exact"`
	Bounds        []float64 `json:"bounds,omitempty"`
	Index         int       `json:"index,omitempty"`
	// Err is why there is no report.
	Err error `json:"-"`

	cells  string
	advice odds.Advice
}

// Advise works out the report.
func (p Position) Advise(ctx context.Context, safeStart bool) Report {
	if p.Err != nil {
		return Report{Err: p.Err}
	}
	if safeStart {
		p.line = p.line.WithSafeStart()
	}
	advice, err := p.line.Advise(ctx)
	if err != nil {
		return Report{Err: err}
	}
	report := Report{
		MineProbability: p.line.MineProbabilities(), ExpectedScore: tidy(advice.Expected), Exact: advice.Exact,
		Index: p.index, cells: p.cells, advice: advice,
	}
	report.Best.Action, report.Best.Position = "reveal", advice.Position
	if advice.Position == odds.Bank {
		report.Best.Action = "bank"
	}
	if !advice.Exact {
		report.Bounds = []float64{tidy(advice.Low), tidy(advice.High)}
	}
	return report
}

// tidy drops the rounding noise of a long sum, so that 5.75 prints as 5.75.
func tidy(score float64) float64 {
	rounded, _ := strconv.ParseFloat(strconv.FormatFloat(score, 'g', 14, 64), 64)
	return rounded
}

// WriteTable writes the report for a person to read.
func (r Report) WriteTable(out io.Writer) {
	cells, advice := r.cells, r.advice
	fmt.Fprintln(out, "position  shows    mine")
	for i, chance := range r.MineProbability {
		text := fmt.Sprintf("%.1f%%", min(max(100*chance, 0.1), 99.9)) // A doubt never reads as a certainty.
		switch {
		case linesweeper.Cell(cells[i]) != linesweeper.Hidden:
			text = "-"
		case chance == 0:
			text = "0%"
		case chance == 1:
			text = "100%"
		}
		fmt.Fprintf(out, "%8d  %5c  %6s", i+1, cells[i], text)
		if i+1 == advice.Position {
			fmt.Fprint(out, "  <- best")
		}
		fmt.Fprintln(out)
	}
	action := fmt.Sprint("reveal position ", advice.Position)
	if advice.Position == odds.Bank {
		action = "bank"
	}
	if advice.Exact {
		fmt.Fprintf(out, "\nBest play: %s.\nExpected score: %.2f (exact).\n", action, advice.Expected)
	} else {
		fmt.Fprintf(out, "\nBest play, by estimate: %s.\nExpected score: about %.2f (an estimate; the truth is between %.2f and %.2f).\n",
			action, advice.Expected, math.Floor(100*advice.Low)/100, math.Ceil(100*advice.High)/100)
	}
}
