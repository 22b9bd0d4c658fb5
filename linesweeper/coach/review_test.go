package coach_test

import (
	"context"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"dropline/linesweeper/coach"
)

// played returns the round on a layout drawn with '*' for a mine.
func played(layout string, reveals ...int) coach.Round {
	cells := []byte(layout)
	padded := "." + layout + "."
	for i := range cells {
		if cells[i] != '*' {
			cells[i] = '0' + byte(strings.Count(padded[i:i+3], "*"))
		}
	}
	return coach.Round{Cells: string(cells), Mines: strings.Count(layout, "*"), Reveals: reveals}
}

func review(tb testing.TB, round coach.Round) coach.Review {
	tb.Helper()
	review, err := round.Review(tb.Context())
	if err != nil {
		tb.Fatal(err)
	}
	return review
}

func story(r coach.Review) string {
	lines := []string{r.Summary()}
	for _, step := range r.Steps {
		lines = append(lines, step.Grade.String()+": "+step.Text)
	}
	return strings.Join(lines, "\n")
}

func TestReviewsInWords(t *testing.T) {
	for _, c := range []struct {
		round coach.Round
		want  []string
	}{
		{played("*.*..*..*.......", 16, 15, 14, 13, 12, 11, 10), []string{
			"Judgement 93%: 1 mistake. Best play averages 5.5 here, and luck gave you 2 points.",
			"Mistake: You guessed 16, at a risk of 25%. 11 has the same risk, but tells more: it opens the way to 3.8 points on average, against 3.2.",
			"Sure: You took 6 sure points, at 15, 14, 13, 12, 11 and 10.", "Best: You banked 7, and rightly.",
		}},
		{played("*.*..*...*......", 10), []string{"no mistakes", "Fine: You guessed 10, at a risk of 25%: close enough to the best. The mine was bad luck."}},
		{played("*.*..*...*......", 2, 3), []string{"Judgement 0%", "Blunder: You revealed 3, a certain mine. The 2 at 2 has"}},
		{played("*.*..*...*......", 13), []string{"You banked 1. A sure point was waiting. The 0 at 13 has no mine beside it, so 12 is safe."}},
		{played("*.*..*...*......", 11, 12), []string{"You guessed 12, at a risk of 50%. 5 is safer, at 23%."}},
		{played("....*.*", 1, 2, 3, 4, 7), []string{"It was time to bank your 4. The safest guess is a mine 1 time in 2, with only 1 point left to win.", "It was a mine."}},
		{played("...", 2, 1, 3), []string{"Judgement 100%: perfect play. Best play averages 3 here, and your luck was even."}},
		{played("***"), []string{"Judgement 100%", "You banked 0: no safe position was left."}},
	} {
		got := story(review(t, c.round))
		for _, want := range c.want {
			if !strings.Contains(got, want) {
				t.Errorf("the review of %v lacks %q:\n%s", c.round, want, got)
			}
		}
	}
}

func TestWhatToPractise(t *testing.T) {
	for _, c := range []struct {
		round coach.Round
		want  coach.Topic
	}{
		{played("...", 2, 1, 3), ""},
		{played("*.*..*...*......", 13), coach.ReadingClues},
		{played("*.*.......", 2), coach.CountingMines},
		{played("....*.*", 1, 2, 3, 4, 7), coach.Banking},
		{played("....*..*...*", 1, 2, 3, 4), coach.Banking},
	} {
		if got := review(t, c.round); got.Practise() != c.want {
			t.Errorf("the topic is %q, want %q, after\n%s", got.Practise(), c.want, story(got))
		}
	}
}

func TestAMineChangesLuckButNotJudgement(t *testing.T) {
	lucky, unlucky := review(t, played("....**.", 1, 2, 3, 4, 7)), review(t, played("....*.*", 1, 2, 3, 4, 7))
	if lucky.Judgement != unlucky.Judgement || lucky.Luck <= 0 || unlucky.Luck >= 0 {
		t.Errorf("the same guess gave\n%s\nand\n%s", story(lucky), story(unlucky))
	}
}

// longRound has a mine at every thousandth position, and reveals in some order.
func longRound(order func(safe []int) []int) coach.Round {
	round := played(strings.Repeat(strings.Repeat(".", 999)+"*", 100))
	for i, cell := range round.Cells {
		if cell != '*' {
			round.Reveals = append(round.Reveals, i+1)
		}
	}
	round.Reveals = order(round.Reveals)
	return round
}

func TestALongRoundIsAFewSteps(t *testing.T) {
	got := review(t, longRound(func(safe []int) []int { return safe[:3*999] }))
	if text := story(got); got.Exact || len(got.Steps) != 7 || !strings.Contains(text, "You took 998 sure points, from 1002 on.") ||
		!strings.Contains(text, "Blunder: You banked 2997.") || !strings.Contains(text, "Judgement about") {
		t.Errorf("the review is\n%s", text)
	}
}

func TestGuessesPastTheHundredthAreNotJudged(t *testing.T) {
	round := played(strings.Repeat("*.*", 103))
	for position := 2; position < len(round.Cells); position += 3 {
		round.Reveals = append(round.Reveals, position)
	}
	round.Cells += strings.Repeat(".", 500) // keeps every reveal a guess
	round.Mines += 499
	steps := review(t, round).Steps
	if len(steps) != 102 || steps[100].Grade != coach.Unjudged || len(steps[100].Choices) != 3 || steps[101].Grade != coach.Best {
		t.Errorf("the review has %d steps, and ends %+v", len(steps), steps[len(steps)-2:])
	}
}

func BenchmarkReview(b *testing.B) {
	for name, round := range map[string]coach.Round{
		"standard": played("*.*..*..*.......", 16, 15, 14, 13, 12, 11, 10),
		"swept":    longRound(slices.Clone),
		"scattered": longRound(func(safe []int) []int {
			rand.New(rand.NewPCG(1, 1)).Shuffle(len(safe), func(i, j int) { safe[i], safe[j] = safe[j], safe[i] })
			return safe
		}),
	} {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				review(b, round)
			}
		})
	}
}

func TestReviewRefusesAnImpossibleRoundAndStopsWhenAsked(t *testing.T) {
	for _, reveals := range [][]int{{0}, {5}, {1, 1}, {2, 1}} {
		if _, err := played(".*..", reveals...).Review(t.Context()); err == nil {
			t.Errorf("the reveals %v gave no error", reveals)
		}
	}
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := played(".*..", 1).Review(ctx); err == nil {
		t.Error("a cancelled review gave no error")
	}
}

func TestTheStrip(t *testing.T) {
	r := coach.Review{Par: 7.4, Judgement: 86, Luck: -5.2}
	for ascii, want := range map[bool]string{true: "[####-] judgement 86%\n[#----] luck -5", false: "🟩🟩🟩🟩⬜ judgement 86%\n🟨⬜⬜⬜⬜ luck -5"} {
		if got := r.Strip(ascii); got != want {
			t.Errorf("the strip is\n%s\nwant\n%s", got, want)
		}
	}
}

func TestASafeStartIsMentionedAndNeverGraded(t *testing.T) {
	for start, want := range map[int]string{
		1:  "Start: You started at 1. Any start is safe and none is graded, but 11 tells more",
		11: "Start: You started at 11, which is a good place.",
	} {
		round := played(".*.*.....*.*....", start)
		round.SafeStart = true
		got := review(t, round)
		if !strings.Contains(story(got), want) || got.Steps[0].Position != 11 || got.Costliest() == 0 {
			t.Errorf("the review of a start at %d is\n%s", start, story(got))
		}
		banking := got.Steps[1].Cost // Only that counts against the judgement.
		if want := math.Round(100 / (1 + banking)); float64(got.Judgement) != want {
			t.Errorf("a start at %d leaves a judgement of %d, want %v", start, got.Judgement, want)
		}
	}
}

func TestATotalWeighsEachJudgementByItsPar(t *testing.T) {
	got := coach.Total([]coach.Review{{Score: 9, Par: 9, Judgement: 100, Luck: 1, Exact: true}, {Score: 1, Par: 3, Judgement: 20, Luck: -3}})
	if got.Score != 10 || got.Par != 12 || got.Judgement != 80 || got.Luck != -2 || got.Exact {
		t.Errorf("got %+v", got)
	}
}
