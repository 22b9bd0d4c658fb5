package odds_test

import (
	"bytes"
	"math"
	"math/rand/v2"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"dropline/linesweeper/coach"
	"dropline/linesweeper/odds"
)

var (
	number   = regexp.MustCompile(`\d+`)
	verdict  = regexp.MustCompile(`so (\d+) is (safe|a mine)`)
	quoted   = regexp.MustCompile(`[Tt]he ([012]) at (\d+)`)
	besideIt = regexp.MustCompile(`(has its|has no) mine at (\d+)`)
	account  = regexp.MustCompile(`accounted for \((?:at ([\d, and]*\d))?(?:, and )?(?:one beside (?:the 1|each of the 1s) at ([\d, and]+))?\)`)
)

func numbers(text string) (all []int) {
	for _, digits := range number.FindAllString(text, -1) {
		n, _ := strconv.Atoi(digits)
		all = append(all, n)
	}
	return all
}

// always reports whether a position is a mine in every layout, or in none.
func always(possible []layout, position int, mine bool) bool {
	return !slices.ContainsFunc(possible, func(l layout) bool { return l.MineAt(position-1) != mine })
}

// Each claim is read back out of the sentence, as a player would read it.
func TestEveryStatedDeductionHoldsInEveryLayout(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 2000 {
		mines, cells := randomLine(random, 1+random.IntN(13))
		possible := layouts(mines, cells)
		for _, position := range choicesOn(cells)[1:] {
			remark := must(coach.Sight{Cells: cells, Mines: mines}.Explain(position))
			certain := always(possible, position, true) || always(possible, position, false)
			verdicts := verdict.FindAllStringSubmatch(remark.Text, -1)
			if certain != (verdicts != nil) || certain && numbers(verdicts[len(verdicts)-1][1])[0] != position {
				t.Fatalf("%d %s: position %d is certain: %t, but the coach says: %s", mines, cells, position, certain, remark.Text)
			}
			if wrong := falseClaim(remark, mines, cells, possible); wrong != "" {
				t.Fatalf("%d %s: %q is wrong in: %+v", mines, cells, wrong, remark)
			}
		}
	}
}

func falseClaim(remark coach.Remark, mines int, cells string, possible []layout) string {
	for _, m := range verdict.FindAllStringSubmatch(remark.Text, -1) {
		if !always(possible, numbers(m[1])[0], m[2] == "a mine") {
			return m[0]
		}
	}
	for _, m := range besideIt.FindAllStringSubmatch(remark.Text, -1) {
		if !always(possible, numbers(m[2])[0], m[1] == "has its") {
			return m[0]
		}
	}
	for _, m := range quoted.FindAllStringSubmatch(remark.Text, -1) {
		if at := numbers(m[2])[0]; cells[at-1] != m[1][0] || !slices.Contains(remark.Clues, at) {
			return m[0]
		}
	}
	if slices.ContainsFunc(remark.Mines, func(at int) bool { return !always(possible, at, true) }) {
		return "a marked mine"
	}
	if m := account.FindStringSubmatch(remark.Text); m != nil && !countHolds(remark.Text, numbers(m[1]), numbers(m[2]), mines, cells, possible) {
		return m[0]
	}
	return ""
}

// countHolds checks a count as an argument: its places share no position, each
// holds exactly one mine, and the sum leaves the first verdict no way out.
func countHolds(text string, found, pairs []int, mines int, cells string, possible []layout) bool {
	places := slices.Clone(found)
	for _, clue := range pairs {
		if cells[clue-1] != '1' {
			return false
		}
		places = append(places, clue-1, clue+1)
	}
	first := numbers(verdict.FindString(text))[0]
	left := mines - len(found) - len(pairs)
	slices.Sort(places)
	if len(slices.Compact(slices.Clone(places))) < len(places) || slices.Contains(places, first) ||
		slices.ContainsFunc(found, func(at int) bool { return !always(possible, at, true) }) {
		return false
	}
	if !strings.Contains(text, "room for") {
		return left == 0
	}
	room := slices.DeleteFunc(choicesOn(cells)[1:], func(at int) bool {
		return slices.Contains(places, at) || always(possible, at, false)
	})
	return len(room) == left && strings.Contains(text, "room for "+strconv.Itoa(left)+" more")
}

// The sums are read back out of the sentence, as a player would check them.
func TestTheSumsOfAGuessAreTrueAndLeadToTheBestChoice(t *testing.T) {
	sums := regexp.MustCompile(`a mine \d+ times? in .* and lose .*?\)`)
	random := rand.New(rand.NewPCG(7, 8))
	for checked := 0; checked < 200; {
		mines, cells := randomLine(random, 6+random.IntN(6))
		hint, err := coach.Sight{Cells: cells, Mines: mines}.Hint(t.Context(), 1)
		said := numbers(sums.FindString(hint.Text))
		if err != nil || (said != nil) != (hint.Topic == coach.Banking) {
			t.Fatalf("%d %s: %+v, %v", mines, cells, hint, err)
		}
		if said == nil {
			continue
		}
		checked++
		possible := layouts(mines, cells)
		fewestFatal := len(possible)
		for _, position := range choicesOn(cells)[1:] {
			fatal := slices.DeleteFunc(slices.Clone(possible), func(l layout) bool { return !l.MineAt(position - 1) })
			fewestFatal = min(fewestFatal, len(fatal))
		}
		bad, tries := said[0], said[1]
		stake := scoreOf(cells)
		prize := min(tries/bad, len(cells)-mines-stake)
		wins, losses := (tries-bad)*prize, bad*stake
		if bad*len(possible) != fewestFatal*tries || !slices.Equal(said[2:], []int{prize, tries, wins, tries - bad, prize, losses, bad, stake}) {
			t.Fatalf("%d %s: the numbers are wrong in: %s", mines, cells, hint.Text)
		}
		if goOn := (oracle{}).Best(cells, possible) > float64(stake)+1e-9; goOn != (wins > losses) {
			t.Fatalf("%d %s: the sums mislead in: %s", mines, cells, hint.Text)
		}
	}
}

// randomRound plays at random, though mostly on safe positions.
func randomRound(random *rand.Rand, length int) coach.Round {
	order := random.Perm(length)
	mines := order[:random.IntN(length/2+1)]
	var l layout
	for _, i := range mines {
		l |= 1 << i
	}
	cells := bytes.Repeat([]byte{'*'}, length)
	for _, i := range order[len(mines):] {
		cells[i] = l.Clue(i)
	}
	round := coach.Round{Cells: string(cells), Mines: len(mines)}
	for _, i := range random.Perm(length)[:random.IntN(length+1)] {
		if !l.MineAt(i) {
			round.Reveals = append(round.Reveals, i+1)
		} else if random.IntN(4) == 0 {
			round.Reveals = append(round.Reveals, i+1)
			break
		}
	}
	return round
}

// gradeOf grades a choice as the manual says.
func gradeOf(worth, best float64) coach.Grade {
	const rounding = 1e-9
	switch {
	case worth > best-rounding:
		return coach.Best
	case worth > 0.96*best+rounding:
		return coach.Fine
	case worth > 0.8*best+rounding:
		return coach.Mistake
	default:
		return coach.Blunder
	}
}

func TestReviewsEqualEnumeration(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	for range 300 {
		round := randomRound(random, 1+random.IntN(10))
		solver := oracle{}
		got := must(round.Review(t.Context()))
		kept := 1.0
		luck := 0.0
		var choices []int
		for _, step := range got.Steps {
			for k, choice := range step.Choices {
				cells := round.Before(step.Turn + k).Cells
				possible := layouts(round.Mines, cells)
				best, worth := solver.Best(cells, possible), solver.Worth(cells, possible, choice)
				if math.Abs(best-worth-step.Cost) > 1e-9 || step.Grade == coach.Sure && !always(possible, choice, false) ||
					step.Grade >= coach.Mistake && solver.Worth(cells, possible, step.Position) < best-1e-9 {
					t.Fatalf("%v: %+v, want a cost of %v", round, step, best-worth)
				}
				if step.Grade != coach.Sure && step.Grade != gradeOf(worth, best) {
					t.Fatalf("%v: %+v keeps %v of %v", round, step, worth, best)
				}
				if best > 0 {
					kept *= worth / best
				}
				choices = append(choices, choice)
				luck += best - worth
			}
		}
		start := untouched(len(round.Cells))
		luck += float64(got.Score) - solver.Best(start, layouts(round.Mines, start))
		choices = slices.DeleteFunc(choices, func(choice int) bool { return choice == odds.Bank })
		if !got.Exact || math.Abs(float64(got.Judgement)-100*kept) > 0.5+1e-9 || math.Abs(got.Luck-luck) > 1e-9 || !slices.Equal(choices, round.Reveals) {
			t.Fatalf("%v: %+v, want judgement %v and luck %v", round, got, 100*kept, luck)
		}
	}
}

// lookAhead returns how often a safe guess is followed by a sure point, and the
// mean of the points won before the next guess.
func lookAhead(mines int, cells string, position int) (onward, gain float64) {
	possible := slices.DeleteFunc(layouts(mines, cells), func(l layout) bool { return l.MineAt(position - 1) })
	for _, l := range possible {
		now := cells
		for next := position; next > 0; {
			now = reveal(now, l, next)
			next = 0
			left := layouts(mines, now)
			for _, at := range choicesOn(now)[1:] {
				if always(left, at, false) {
					next = at
				}
			}
		}
		won := scoreOf(now) - scoreOf(cells)
		onward += float64(min(won-1, 1))
		gain += float64(won)
	}
	return onward / float64(len(possible)), gain / float64(len(possible))
}

func TestWhatAGuessIsSaidToTellEqualsEnumeration(t *testing.T) {
	claim := regexp.MustCompile(`tells more: .*?(follows|the way to) ([\d.]*\d).*?against ([\d.]*\d)`)
	random := rand.New(rand.NewPCG(5, 6))
	checked := map[string]int{}
	for checked["follows"] < 10 || checked["the way to"] < 10 {
		round := randomRound(random, 10)
		for _, step := range must(round.Review(t.Context())).Steps {
			m := claim.FindStringSubmatch(step.Text)
			if m == nil || checked[m[1]] >= 10 {
				continue
			}
			checked[m[1]]++
			for i, position := range []int{step.Position, step.Choices[0]} {
				said, _ := strconv.ParseFloat(m[2+i], 64)
				onward, want := lookAhead(round.Mines, round.Before(step.Turn).Cells, position)
				if m[1] == "follows" {
					said, want = said/10, onward*10
				}
				if math.Abs(said-want) > 0.051 {
					t.Errorf("%v: %s\nwant %v for position %d", round, step.Text, want, position)
				}
			}
		}
	}
}
