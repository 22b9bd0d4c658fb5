package coach

import (
	"bytes"
	"context"
	"fmt"
	"math"
	"slices"
	"strings"

	"dropline/linesweeper/internal/chains"
	"dropline/linesweeper/internal/exact"
	"dropline/linesweeper/odds"
)

// mine is how a finished round shows a mine.
const mine = '*'

// mostJudged bounds the work on a round of very many guesses. The choice that
// ended the round is judged all the same.
const mostJudged = 100

// Round is a finished round. It ended on a mine if its last reveal shows one,
// and was banked otherwise.
type Round struct {
	// Cells is the line at the end, with '*' for a mine. Only the positions in
	// Reveals are read.
	Cells     string
	Mines     int
	SafeStart bool
	Reveals   []int
}

// Before returns what the player saw after a number of safe reveals, such as
// the Turn of a Step.
func (r Round) Before(turn int) Sight {
	cells := bytes.Repeat([]byte{chains.Hidden}, len(r.Cells))
	for _, position := range r.Reveals[:turn] {
		cells[position-1] = r.Cells[position-1]
	}
	return Sight{Cells: string(cells), Mines: r.Mines, SafeStart: r.SafeStart}
}

// Review is a round, weighed against best play.
type Review struct {
	Steps []Step
	Score int
	// Par is what best play averages on such a line.
	Par float64
	// Judgement is from 0 to 100. Each choice keeps a share of what best play
	// would average from there, and this is the product of those shares. Whether
	// a guess then met a mine has no part in it.
	Judgement int
	// Luck is the points that chance added or took: Score less Par, with the
	// costs of the choices put back.
	Luck float64
	// Exact is false if any of these rests on an estimate.
	Exact bool
}

// Review judges each choice by what the player saw at the time. Apart from a
// round that cannot have been played, the only error is that of ctx.
func (r Round) Review(ctx context.Context) (Review, error) {
	choices, err := r.choices()
	if err != nil {
		return Review{}, err
	}
	// The first choice gives par, unless the line has no mines.
	pass := reviewer{Review: Review{Par: float64(len(r.Cells)), Exact: true}, round: r, cells: []byte(r.Before(0).Cells), kept: 1}
	for turn, choice := range choices {
		if err := pass.take(ctx, turn, choice, turn == len(choices)-1); err != nil {
			return Review{}, err
		}
	}
	if slices.Contains(choices, odds.Bank) {
		pass.Score = len(r.Reveals)
	}
	pass.Judgement = int(math.Round(100 * pass.kept))
	pass.Luck = float64(pass.Score) - pass.Par
	for i, step := range pass.Steps {
		pass.Luck += step.Cost
		if step.Grade.Merges() {
			pass.Steps[i].Remark = Remark{Text: step.merged(), Position: step.Choices[0]}
		}
	}
	return pass.Review, nil
}

// choices returns the reveals, and odds.Bank after them unless they end on a mine.
func (r Round) choices() ([]int, error) {
	seen := make([]bool, len(r.Cells))
	dead := false
	for _, position := range r.Reveals {
		if dead || position < 1 || position > len(r.Cells) || seen[position-1] || r.Cells[position-1] == chains.Hidden {
			return nil, fmt.Errorf("position %d cannot have been revealed in this round", position)
		}
		seen[position-1] = true
		dead = r.Cells[position-1] == mine
	}
	if dead {
		return r.Reveals, nil
	}
	return append(slices.Clip(r.Reveals), odds.Bank), nil
}

// reviewer goes through a round, and analyses the whole line only where the clues
// nearby do not show a choice to be safe.
type reviewer struct {
	Review
	round  Round
	cells  []byte
	risks  []float64 // at the last analysis; what was safe then is safe still
	judged int
	kept   float64
}

func (r *reviewer) take(ctx context.Context, turn, choice int, last bool) error {
	step := Step{Turn: turn, Choices: []int{choice}, Grade: Sure}
	switch {
	case !last && r.isSure(choice):
	case !last && r.judged >= mostJudged:
		step.Grade = Unjudged
		r.Exact = false
	default:
		if err := r.judge(ctx, &step); err != nil {
			return err
		}
	}
	if n := len(r.Steps) - 1; n >= 0 && step.Grade.Merges() && r.Steps[n].Grade == step.Grade {
		r.Steps[n].Choices = append(r.Steps[n].Choices, choice)
	} else {
		r.Steps = append(r.Steps, step)
	}
	if !last {
		r.cells[choice-1] = r.round.Cells[choice-1]
	}
	return ctx.Err()
}

func (r *reviewer) isSure(position int) bool {
	if r.risks != nil && r.risks[position-1] == 0 {
		return true
	}
	proof, ok := chains.ByClues(r.cells, position)
	return ok && !proof.Mine()
}

func (r *reviewer) judge(ctx context.Context, step *Step) error {
	a, err := Sight{string(r.cells), r.round.Mines, r.round.SafeStart}.analyse()
	if err != nil {
		return err
	}
	r.judged++
	r.risks = a.board.Probabilities()
	choice := step.Choices[0]
	if choice != odds.Bank && r.risks[choice-1] == 0 {
		return nil
	}
	judgement, err := a.line.Judge(ctx, choice)
	if err != nil {
		return err
	}
	if step.Turn == 0 {
		r.Par = judgement.Best.Expected
	}
	step.Cost = judgement.Cost
	r.Exact = r.Exact && judgement.Exact
	if choice != odds.Bank && judgement.Risk == 0 {
		step.Grade = Start
		step.Remark = a.remarkOnStart(choice, judgement)
		return nil
	}
	step.Grade = grade(judgement)
	r.kept *= 1 - shareLost(judgement)
	step.Remark = a.remark(choice, judgement, step.Grade)
	switch hit := choice != odds.Bank && r.round.Cells[choice-1] == mine; {
	case hit && step.Grade < Mistake && judgement.Risk < 1:
		step.Text += " The mine was bad luck."
	case hit && judgement.Risk < 1:
		step.Text += " It was a mine."
	}
	return nil
}

// Grade is how good a choice was.
type Grade int

// The grades. A choice is Fine if it gives up less than 4% of what best play
// averages, and a Blunder from 20%.
const (
	Sure     Grade = iota // certainly safe
	Unjudged              // past the first 100 guesses of a round
	Start                 // a first reveal that could not be a mine, which is never held against the player
	Best
	Fine
	Mistake
	Blunder
)

const (
	mistakeShare = 0.04
	blunderShare = 0.2
)

// String returns the grade as a heading.
func (g Grade) String() string {
	return [...]string{"Sure", "Not judged", "Start", "Best", "Fine", "Mistake", "Blunder"}[g]
}

// Merges reports whether choices of this grade in a row make one step.
func (g Grade) Merges() bool { return g == Sure || g == Unjudged }

// Step is one decision of a round, or some reveals in a row that need no comment.
type Step struct {
	// Turn is how many reveals came before it.
	Turn int
	// Choices are the positions revealed, or odds.Bank alone.
	Choices []int
	Grade   Grade
	// Cost is the expected points given up.
	Cost float64
	// Remark points to the better choice after a Mistake, a Blunder or a poor Start.
	Remark
}

func shareLost(j odds.Judgement) float64 {
	if j.Cost == 0 {
		return 0
	}
	return min(j.Cost/j.Best.Expected, 1)
}

func grade(j odds.Judgement) Grade {
	switch share := shareLost(j); {
	case share == 0:
		return Best
	case share < mistakeShare-exact.Tolerance:
		return Fine
	case share < blunderShare-exact.Tolerance:
		return Mistake
	default:
		return Blunder
	}
}

// merged puts a step of merged choices into words.
func (s Step) merged() string {
	switch n := len(s.Choices); {
	case s.Grade == Unjudged:
		return fmt.Sprintf("The round has too many guesses to judge them all: %s passed over here.", count(n, "reveal"))
	case n > mostNamed:
		return fmt.Sprintf("You took %d sure points, from %d on.", n, s.Choices[0])
	default:
		return fmt.Sprintf("You took %s, at %s.", count(n, "sure point"), positions(s.Choices))
	}
}

// remark says what a choice was and, if it matters, what was better and why.
func (a analysis) remark(choice int, j odds.Judgement, g Grade) Remark {
	if g < Mistake {
		return Remark{Text: a.chosen(choice) + a.approval(choice, j, g), Position: choice}
	}
	proof, sure := a.board.Easiest(choice)
	better := Remark{Position: j.Best.Position}
	if sure {
		better.Position = proof.Position
	}
	switch {
	case choice != odds.Bank && j.Risk == 1:
		proof, _ = a.board.Prove(choice)
		certain := stated(proof).after("You revealed %d, a certain mine.", choice)
		certain.Position = better.Position
		return certain
	case sure:
		better = stated(proof).after("A sure point was waiting.")
	case choice == odds.Bank:
		return a.forGoingOn(j.Best).after("%s. Position %d was worth a try.", a.chosen(choice), better.Position)
	case better.Position == odds.Bank:
		better = a.againstGoingOn().after("It was time to bank your %d.", a.board.Revealed)
	default:
		better.Text = a.compare(better.Position, choice)
	}
	better.Text += " " + cost(j)
	return better.after("%s.", a.chosen(choice))
}

func (a analysis) chosen(choice int) string {
	if choice == odds.Bank {
		return fmt.Sprintf("You banked %d", a.board.Revealed)
	}
	return fmt.Sprintf("You guessed %d, at a risk of %s", choice, Percent(a.risk(choice)))
}

// remarkOnStart mentions a start that is clearly better than the one that was made.
func (a analysis) remarkOnStart(choice int, j odds.Judgement) Remark {
	if grade(j) < Mistake {
		return Remark{Text: fmt.Sprintf("You started at %d, which is a good place.", choice), Position: choice}
	}
	better := j.Best.Position
	text := fmt.Sprintf("You started at %d. Any start is safe and none is graded, but %d %s", choice, better, a.advantage(better, choice))
	return Remark{Text: text, Position: better}
}

// approval ends the sentence about a choice that was good enough.
func (a analysis) approval(choice int, j odds.Judgement, g Grade) string {
	switch {
	case a.left() == 0:
		return ": no safe position was left."
	case g == Fine:
		return ": close enough to the best."
	case !j.Exact:
		return ": nothing is known to be better."
	case choice == odds.Bank:
		return ", and rightly. " + a.againstGoingOn().Text
	default:
		return ": nothing was better."
	}
}

func cost(j odds.Judgement) string {
	if average(j.Cost) == "0" {
		return "That gave up " + about(j.Exact) + Percent(shareLost(j)) + " of what you could expect."
	}
	return "That gave up " + about(j.Exact) + points(j.Cost) + " on average."
}

// Practise returns the topic of the costliest mistake that a lesson would have
// prevented, or nothing if there was none.
func (r Review) Practise() Topic {
	r.Steps = slices.DeleteFunc(slices.Clone(r.Steps), func(step Step) bool { return step.Topic == "" })
	if i := r.Costliest(); i >= 0 {
		return r.Steps[i].Topic
	}
	return ""
}

// Costliest returns the index of the mistake or blunder that gave up most, or -1.
func (r Review) Costliest() int {
	index, worst := -1, 0.0
	for i, step := range r.Steps {
		if step.Grade >= Mistake && step.Cost > worst {
			index, worst = i, step.Cost
		}
	}
	return index
}

// Total sums up the reviews of several rounds, but for their steps. Each round's
// judgement counts by its par, as that is what its choices could lose.
func Total(reviews []Review) Review {
	if len(reviews) == 1 { // Its par may be 0.
		return reviews[0]
	}
	total := Review{Exact: true}
	kept := 0.0
	for _, review := range reviews {
		total.Score += review.Score
		total.Par += review.Par
		total.Luck += review.Luck
		total.Exact = total.Exact && review.Exact
		kept += float64(review.Par * float64(review.Judgement))
	}
	total.Judgement = int(math.Round(kept / total.Par))
	return total
}

// Summary sets the score against par, and tells judgement from luck.
func (r Review) Summary() string {
	return fmt.Sprintf("Judgement %s%d%%: %s. Best play averages %s%s here, and %s.",
		about(r.Exact), r.Judgement, r.faults(), about(r.Exact), average(r.Par), r.fortune())
}

func (r Review) faults() string {
	graded := map[Grade]int{}
	for _, step := range r.Steps {
		graded[step.Grade]++
	}
	var faults []string
	for _, g := range []Grade{Blunder, Mistake} {
		if graded[g] > 0 {
			faults = append(faults, count(graded[g], strings.ToLower(g.String())))
		}
	}
	switch {
	case len(faults) > 0:
		return list(faults)
	case !r.Exact:
		return "no mistake found"
	case slices.ContainsFunc(r.Steps, func(step Step) bool { return step.Cost > 0 }):
		return "no mistakes"
	default:
		return "perfect play"
	}
}

func (r Review) fortune() string {
	switch luck := math.Round(r.Luck); {
	case luck > 0:
		return "luck gave you " + about(r.Exact) + points(luck)
	case luck < 0:
		return "luck cost you " + about(r.Exact) + points(-luck)
	default:
		return "your luck was even"
	}
}

// Strip returns two lines to share, a meter each for judgement and for luck.
// They tell nothing of where the mines were, or of the order of play.
func (r Review) Strip(ascii bool) string {
	const cells = 5
	meter := func(filled int, square string) string {
		if ascii {
			return "[" + strings.Repeat("#", filled) + strings.Repeat("-", cells-filled) + "]"
		}
		return strings.Repeat(square, filled) + strings.Repeat("⬜", cells-filled)
	}
	// Even luck fills three cells, and each third of par one more or one fewer.
	filled := 3
	luck := "even"
	if rounded := math.Round(r.Luck); rounded != 0 {
		filled = max(0, min(filled+int(math.Round(3*r.Luck/r.Par)), cells))
		luck = fmt.Sprintf("%+.0f", rounded)
	}
	return fmt.Sprintf("%s judgement %d%%\n%s luck %s", meter((r.Judgement*cells+50)/100, "🟩"), r.Judgement, meter(filled, "🟨"), luck)
}
