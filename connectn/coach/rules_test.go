package coach_test

import (
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"
	"testing"

	"dropline/connectn/board"
	"dropline/connectn/coach"
	"dropline/connectn/judge"
)

var (
	pairRule  = regexp.MustCompile(`^(?:If [XO] takes|Likewise) column (\d+), row (\d+) (?:or|and) column (\d+), row (\d+)(?:, take the other)?\.$`)
	onTopRule = regexp.MustCompile(`^Answer on top(?:, if that is an (even|odd) row(?: \(odd in columns? (.+)\))?)?\.$`)
	waitRule  = regexp.MustCompile(`^Else wait: not below [XO]'s threat, nor yours if you can\. Prefer even rows\.$`)
)

// reading is a rule as its words are understood: the cells that it allows, after the
// opponent has taken one. There are none where it does not apply.
type reading func(s sketch, taken board.Cell) []board.Cell

// read knows a rule only by its words.
func read(rule string, owner board.Piece) reading {
	switch pair, onTop := pairRule.FindStringSubmatch(rule), onTopRule.FindStringSubmatch(rule); {
	case rule == "Win if you can.":
		return func(s sketch, _ board.Cell) []board.Cell { return s.wins(owner) }
	case rule == "Block if you must.":
		return func(s sketch, _ board.Cell) []board.Cell { return s.wins(owner.Opponent()) }
	case pair != nil:
		n := numbersIn(rule)
		a, b := board.Cell{Col: n[0], Row: n[1]}, board.Cell{Col: n[2], Row: n[3]}
		return func(s sketch, taken board.Cell) []board.Cell {
			return keep(s.playable(), func(c board.Cell) bool {
				return [2]board.Cell{c, taken} == [2]board.Cell{a, b} || [2]board.Cell{c, taken} == [2]board.Cell{b, a}
			})
		}
	case onTop != nil:
		oddColumns := numbersIn(onTop[2])
		return func(s sketch, taken board.Cell) []board.Cell {
			wantsOdd := onTop[1] == "odd" || slices.Contains(oddColumns, taken.Col)
			rightRow := onTop[1] == "" || wantsOdd != inEvenRow(above(taken))
			return keep(s.playable(), func(c board.Cell) bool { return c == above(taken) && rightRow })
		}
	case waitRule.MatchString(rule):
		return func(s sketch, _ board.Cell) []board.Cell {
			return s.waits(owner, func(c board.Cell) bool { return s.threat(c, owner) })
		}
	default:
		panic("nobody could follow this rule: " + rule)
	}
}

// obey returns the cells that the first rule to apply allows, and its number.
func obey(rules []reading, s sketch, taken board.Cell) (cells []board.Cell, number int) {
	for i, rule := range rules {
		if cells := rule(s, taken); len(cells) > 0 {
			return cells, i + 1
		}
	}
	return nil, 0
}

func readRules(plan *coach.Plan) (rules []reading) {
	for _, rule := range plan.Rules() {
		rules = append(rules, read(rule, plan.Owner()))
	}
	return rules
}

// checkAnswers plays games of chance against a plan, and compares each Answer with the rules as worded.
func checkAnswers(tb testing.TB, plan *coach.Plan, games int) {
	tb.Helper()
	rules, luck := readRules(plan), rand.New(rand.NewPCG(1, 1))
	for range games {
		for b := plan.Start.Clone(); !b.Over(); {
			open := sketchOf(b).playable()
			taken := open[luck.IntN(len(open))]
			b = b.After(taken.Col)
			if b.Over() {
				break
			}
			cells, number := obey(rules, sketchOf(b), taken)
			answer, ok := plan.Answer(b)
			_, advised, _ := strings.Cut(answer.Advice, ": play ")
			want := columnsOf(cells)
			if !ok || answer.Number != number || !slices.Equal(answer.Cols, want) || !isSubset(numbersIn(advised), want) || advised == "" {
				tb.Fatalf("%s: rule %d of %q allows %v, but the answer is %+v", b.Notation(), number, plan.Rules(), want, answer)
			}
			checkStep(tb, b, coach.Step{Col: answer.Col, Text: answer.Report}, plan)
			b = b.After(answer.Cols[luck.IntN(len(answer.Cols))])
		}
	}
}

func TestAPlanStatesOnlyTheRulesThatItCanNeed(t *testing.T) {
	for moves, want := range map[string]int{"544454": 3, "434454": 5} {
		plan := coach.FindPlan(parse(t, board.Standard(), moves), judge.Win)
		if plan == nil || len(plan.Rules()) != want || !planHolds(plan) {
			t.Fatalf("%s: %+v", moves, plan)
		}
		checkAnswers(t, plan, 100)
	}
}

func TestTheRuleOfTheMomentIsToWaitWhenAColumnIsFull(t *testing.T) {
	start := parse(t, board.Standard(), "44534433356757677554661451231273")
	plan := coach.FindPlan(start, judge.Win)
	if plan == nil || !planHolds(plan) {
		t.Fatalf("the plan is %+v", plan)
	}
	checkAnswers(t, plan, 100)
}

func TestABoardThatLeftThePlanHasNoAnswer(t *testing.T) {
	plan := coach.FindPlan(parse(t, board.Standard(), "544454"), judge.Win)
	for moves, want := range map[string]bool{"5444541": true, "544454113": true, "544454123": false, "54445411": false, "5444531": false, "544": false} {
		if _, ok := plan.Answer(parse(t, board.Standard(), moves)); ok != want {
			t.Errorf("%s has an answer: %v", moves, ok)
		}
	}
}
