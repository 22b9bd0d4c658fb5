package linesweeper

import (
	"bytes"
	"context"
	"fmt"

	tea "github.com/charmbracelet/bubbletea"

	"dropline/linesweeper"
	"dropline/linesweeper/odds"
	"dropline/ui/internal/draw/canvas"
	"dropline/ui/internal/draw/theme"
	"dropline/ui/internal/screen"
)

// review judges a finished round's decisions one by one in the background, each
// from what the player could see at the time.
type review struct {
	line      *linesweeper.LineOfMines
	safeStart bool
	choices   []int  // positions, and odds.Bank last if the player banked
	cells     []byte // the line before the next choice to judge

	judging screen.Job[odds.Judgement]
	judged  int
	par     *odds.Advice
	costly  []decision
	lost    float64 // the sum of their costs
	exact   bool
	risk    float64 // of the last choice judged
	pager   canvas.Pager
}

type decision struct {
	turn, choice int
	odds.Judgement
}

func newReview(line *linesweeper.LineOfMines, safeStart bool) *review {
	r := &review{line: line, safeStart: safeStart, choices: line.Selections(), exact: true}
	r.cells = bytes.Repeat([]byte{byte(linesweeper.Hidden)}, line.Length())
	if !line.HasHitMine() {
		r.choices = append(r.choices, odds.Bank)
	}
	return r
}

func (r *review) done() bool { return r.judged == len(r.choices) }

func (r *review) next() tea.Cmd {
	if r.done() {
		return nil
	}
	before, choice, opening := seen{string(r.cells), r.line.Mines(), r.safeStart}, r.choices[r.judged], r.judged == 0
	return r.judging.Start(func(ctx context.Context) (odds.Judgement, error) {
		line, err := before.parse()
		if err != nil {
			return odds.Judgement{}, err
		}
		judgement, err := line.Judge(ctx, choice)
		if err == nil && opening && judgement.Risk == 0 { // Judge may skip the search, but par needs it.
			judgement.Best, err = line.Advise(ctx)
		}
		return judgement, err
	})
}

func (r *review) accept(msg tea.Msg) tea.Cmd {
	judgement := r.judging.Accept(msg)
	if judgement == nil {
		return nil
	}
	if r.judged == 0 {
		r.par = &judgement.Best
	}
	choice := r.choices[r.judged]
	if choice != odds.Bank {
		r.cells[choice-1] = byte(r.line.At(choice))
	}
	r.judged++
	r.risk, r.exact = judgement.Risk, r.exact && judgement.Exact
	if judgement.Cost > 0 {
		r.costly, r.lost = append(r.costly, decision{r.judged, choice, *judgement}), r.lost+judgement.Cost
	}
	return r.next()
}

func (r *review) stop() { r.judging.Drop() }

// text returns the review so far, wrapped to a width.
func (r *review) text(width int) string {
	if r.par == nil {
		return canvas.Paragraph(theme.Faint, "Reviewing the round…", width)
	}
	text := canvas.Paragraph(theme.Strong, r.summary(), width)
	for _, costly := range r.costly {
		text += "\n" + canvas.Paragraph(theme.Plain, costly.String(), width)
	}
	switch {
	case !r.done():
		return text + "\n" + theme.Faint.Renderf("Judged %d of %d decisions…", r.judged, len(r.choices))
	case len(r.costly) > 0:
		return text
	}
	praise := "Every decision was best play."
	if !r.exact {
		praise = "No decision is known to have cost anything."
	}
	if r.line.HasHitMine() && r.risk < 1 {
		praise += fmt.Sprintf(" The mine was bad luck: its chance was %s.", percent(r.risk))
	}
	return text + "\n" + canvas.Paragraph(theme.Plain, praise, width)
}

// summary splits the gap between par and the score into judgement, the expected
// points that decisions gave up, and luck, which is the rest.
func (r *review) summary() string {
	par := "Par is " + points(r.par.Expected, r.par.Exact) + "."
	if !r.done() {
		return par
	}
	about := ""
	if !r.exact || !r.par.Exact {
		about = "about "
	}
	luck := float64(r.line.Score()) - r.par.Expected + r.lost
	return fmt.Sprintf("%s You scored %d: judgement %s%s, luck %s%s.", par, r.line.Score(), about, signed(-r.lost), about, signed(luck))
}

func signed(points float64) string {
	if text := fmt.Sprintf("%+.2f", points); text[1:] != "0.00" {
		return text
	}
	return "0"
}

func (d decision) String() string {
	cost := points(d.Cost, d.Exact)
	if d.Cost < 0.005 {
		cost = "under 0.01"
	}
	return fmt.Sprintf("Turn %d: %s cost %s; %s was better.", d.turn, action(d.choice, d.Risk), cost, action(d.Best.Position, d.Best.Risk))
}

func action(choice int, risk float64) string {
	switch {
	case choice == odds.Bank:
		return "banking"
	case risk == 0:
		return fmt.Sprintf("position %d (safe)", choice)
	default:
		return fmt.Sprintf("position %d (%s risk)", choice, percent(risk))
	}
}
