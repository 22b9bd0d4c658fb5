package linesweeper_test

import (
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"

	"dropline/linesweeper"
	"dropline/linesweeper/coach"
	"dropline/linesweeper/internal/chains"
	"dropline/linesweeper/internal/exact"
	"dropline/linesweeper/odds"
)

// A style says whether to go on where nothing is certain. Its player takes every sure
// point, and starts and guesses at any of the safest positions.
type style func(risk float64, stake, left int) bool

func timid(float64, int, int) bool { return false }

func reckless(float64, int, int) bool { return true }

// threeSteps is the manual's method.
func threeSteps(risk float64, stake, left int) bool {
	prize := min(int(1/risk+exact.Tolerance), left)
	return (1-risk)*float64(prize) > risk*float64(stake)+exact.Tolerance
}

func (goOn style) player(random *rand.Rand) func(coach.Sight) int {
	return func(sight coach.Sight) int {
		line, _ := oddsOf(sight)
		lowest, safest := 1.0, []int{}
		for i, risk := range line.MineProbabilities() {
			switch {
			case sight.Cells[i] != '.':
			case risk < lowest:
				lowest, safest = risk, []int{i + 1}
			case risk == lowest:
				safest = append(safest, i+1)
			}
		}
		hidden := strings.Count(sight.Cells, ".")
		if lowest == 1 || (lowest > 0 && !goOn(lowest, len(sight.Cells)-hidden, hidden-sight.Mines)) {
			return odds.Bank
		}
		return safest[random.IntN(len(safest))]
	}
}

// expert is best play on one kind of line. It counts the choices that it faces.
type expert struct {
	start  int
	search *exact.Search
	// guesses is the choices with nothing certain, and closeCalls those in which banking
	// and going on are within a third of each other.
	guesses, closeCalls int
}

func newExpert(tb testing.TB, line linesweeper.Preset) *expert {
	tb.Helper()
	untouched := coach.Sight{Cells: strings.Repeat(".", line.Length), Mines: line.Mines, SafeStart: true}
	board, _ := chains.Read(line.Mines, untouched.Cells)
	return &expert{start: bestPlay(tb, untouched).Position, search: exact.New(tb.Context(), board, math.MaxInt32)}
}

func (e *expert) choose(sight coach.Sight) int {
	board, _ := chains.Read(sight.Mines, sight.Cells)
	switch i, risk := board.Safest(); {
	case board.Revealed == 0:
		return e.start
	case board.Revealed == board.Safe:
		return odds.Bank
	case risk == 0:
		return i + 1
	}
	stake := float64(board.Revealed)
	guess, best := e.search.BestGuess(board, 0)
	e.guesses++
	if min(stake, guess.Value) >= 2.0/3*max(stake, guess.Value) {
		e.closeCalls++
	}
	if guess.Value <= stake+exact.Tolerance {
		return odds.Bank
	}
	return best[0] + 1
}

// trial is how a kind of line went over many rounds.
type trial struct {
	line                              linesweeper.Preset
	best, threeSteps, timid, reckless scores
	// tense is the share of rounds in which best play faced a close choice.
	tense float64
	// seconds is a model of a person's pace, and no measurement of one.
	seconds float64
}

type scores []float64

func (s scores) mean() (mean float64) {
	for _, score := range s {
		mean += score / float64(len(s))
	}
	return mean
}

func (s scores) variance() (variance float64) {
	mean := s.mean()
	for _, score := range s {
		variance += (score - mean) * (score - mean) / float64(len(s))
	}
	return variance
}

func (s scores) share(of int) (share float64) {
	for _, score := range s {
		if int(score) == of {
			share += 1 / float64(len(s))
		}
	}
	return share
}

func try(tb testing.TB, line linesweeper.Preset, rounds int, seed uint64) trial {
	tb.Helper()
	const perReveal, perGuess, perLine = 2.0, 8.0, 5.0 // seconds
	random := rand.New(rand.NewPCG(seed, uint64(100*line.Length+line.Mines)))
	t, best := trial{line: line}, newExpert(tb, line)
	choices := 0
	for range rounds {
		mines := random.Uint64()
		score := func(choose func(coach.Sight) int) float64 {
			return float64(playRound(line.Length, line.Mines, mines, choose).Score())
		}
		before := best.closeCalls
		t.best = append(t.best, score(func(sight coach.Sight) int { choices++; return best.choose(sight) }))
		if best.closeCalls > before {
			t.tense += 1 / float64(rounds)
		}
		t.threeSteps = append(t.threeSteps, score(style(threeSteps).player(random)))
		t.timid = append(t.timid, score(style(timid).player(random)))
		t.reckless = append(t.reckless, score(style(reckless).player(random)))
	}
	t.seconds = perLine + (perReveal*float64(choices)+perGuess*float64(best.guesses))/float64(rounds)
	return t
}

// ladder is the trials of a run's lines.
type ladder []trial

func (l ladder) sum(of func(trial) float64) (sum float64) {
	for _, t := range l {
		sum += of(t)
	}
	return sum
}

// perfect returns the chance of a perfect total for one who plays for nothing else.
func (l ladder) perfect() float64 {
	return math.Exp(l.sum(func(t trial) float64 { return math.Log(t.reckless.share(t.line.Length - t.line.Mines)) }))
}

func (l ladder) seconds() float64 { return l.sum(func(t trial) float64 { return t.seconds }) }

// suits reports whether a run has a close choice in most lines, is perfect in under
// one try of a hundred, and takes about three minutes.
func (l ladder) suits() bool {
	tense := slices.DeleteFunc(slices.Clone(l), func(t trial) bool { return t.tense < 0.5 })
	return len(tense) >= 3 && l.perfect() < 0.01 && math.Abs(l.seconds()-180) <= 20
}

// skill returns how far best play is ahead of timid play, in standard deviations.
func (l ladder) skill() float64 {
	lead := l.sum(func(t trial) float64 { return t.best.mean() - t.timid.mean() })
	return lead / math.Sqrt(l.sum(func(t trial) float64 { return t.best.variance() + t.timid.variance() }))
}

// finish returns the best run that starts with l, each of whose lines is longer by two
// and more densely mined than the last. It is nil if none suits.
func (l ladder) finish(candidates []trial) (best ladder) {
	if len(l) == 5 {
		if l.suits() {
			return l
		}
		return nil
	}
	for _, next := range candidates {
		if len(l) > 0 && !harder(next.line, l[len(l)-1].line) {
			continue
		}
		if run := append(slices.Clip(l), next).finish(candidates); run != nil && (best == nil || run.skill() > best.skill()) {
			best = run
		}
	}
	return best
}

func harder(a, b linesweeper.Preset) bool {
	return a.Length >= b.Length+2 && a.Mines*b.Length > b.Mines*a.Length
}

func tryRun(tb testing.TB, rounds int) (run ladder) {
	tb.Helper()
	for _, line := range linesweeper.RunLines() {
		run = append(run, try(tb, line, rounds, 2)) // The lines were chosen on seed 1.
	}
	return run
}

func TestTheRunGrowsHarderAndRewardsSkill(t *testing.T) {
	run := tryRun(t, 1000)
	for i := 1; i < len(run); i++ {
		if !harder(run[i].line, run[i-1].line) {
			t.Errorf("%v is no harder than %v", run[i].line, run[i-1].line)
		}
	}
	if !run.suits() || run.skill() < 1.4 {
		t.Errorf("it is perfect %.3f of the time, takes %.0f s, and shows skill by %.2f deviations", run.perfect(), run.seconds(), run.skill())
	}
}

// BenchmarkChooseRun picks the lines of a run, and fails if they are not RunLines. None is
// longer than 21 positions, which keeps the coach quick.
func BenchmarkChooseRun(b *testing.B) {
	for b.Loop() {
		var candidates []trial
		for length := 10; length <= 21; length++ {
			for mines := (length + 5) / 6; 3*mines <= length; mines++ {
				candidates = append(candidates, try(b, linesweeper.Preset{Length: length, Mines: mines}, 4000, 1))
			}
		}
		var chosen []linesweeper.Preset
		for _, t := range (ladder{}).finish(candidates) {
			chosen = append(chosen, t.line)
		}
		if !slices.Equal(chosen, linesweeper.RunLines()) {
			b.Errorf("the best lines are %v", chosen)
		}
	}
}

// BenchmarkRunSpread prints how 20,000 runs go for each kind of player.
func BenchmarkRunSpread(b *testing.B) {
	const runs, sitting = 20_000, 10
	for b.Loop() {
		run := tryRun(b, runs)
		for _, t := range run {
			b.Logf("%d/%d: a close choice in %.0f%% of rounds, a mine in %.0f%%", t.line.Length, t.line.Mines, 100*t.tense, 100*t.best.share(0))
		}
		b.Logf("%.0f s by the model of pace", run.seconds())
		var better scores
		for _, player := range []struct {
			name string
			of   func(trial) scores
		}{
			{"best", func(t trial) scores { return t.best }},
			{"three steps", func(t trial) scores { return t.threeSteps }},
			{"timid", func(t trial) scores { return t.timid }},
			{"reckless", func(t trial) scores { return t.reckless }},
		} {
			totals, sittings := make(scores, runs), make(scores, runs/sitting)
			for i := range totals {
				totals[i] = run.sum(func(t trial) float64 { return player.of(t)[i] })
				sittings[i/sitting] += totals[i]
			}
			slices.Sort(totals)
			most := run.sum(func(t trial) float64 { return float64(t.line.Length - t.line.Mines) })
			b.Logf("%s: mean %.1f; 10th, 50th and 90th percentile %v, %v, %v; perfect %.2f%%; over ten runs, behind the last player %.1f%%",
				player.name, totals.mean(), totals[runs/10], totals[runs/2], totals[runs*9/10], 100*totals.share(int(most)), 100*sittings.behind(better))
			better = sittings
		}
	}
}

// behind returns the chance that one of s is less than one of other, each taken at random.
func (s scores) behind(other scores) (chance float64) {
	for _, mine := range s {
		for _, theirs := range other {
			if mine < theirs {
				chance += 1 / float64(len(s)*len(other))
			}
		}
	}
	return chance
}

// BenchmarkRunCoach plays runs by the three steps, with a hint before every move. It
// reports the slowest hint, the slowest review of a whole run, and the mean judgement.
func BenchmarkRunCoach(b *testing.B) {
	random := rand.New(rand.NewPCG(3, 4))
	var slowestHint, slowestReview time.Duration
	judgement := 0
	for b.Loop() {
		var reviews []coach.Review
		var reviewing time.Duration
		for _, line := range linesweeper.RunLines() {
			played := playRound(line.Length, line.Mines, random.Uint64(), func(sight coach.Sight) int {
				start := time.Now()
				_, _ = sight.Hint(b.Context(), 1)
				slowestHint = max(slowestHint, time.Since(start))
				return style(threeSteps).player(random)(sight)
			})
			start := time.Now()
			review, _ := coach.Round{Cells: played.Cells(), Mines: line.Mines, SafeStart: true, Reveals: played.Selections()}.Review(b.Context())
			reviewing += time.Since(start)
			reviews = append(reviews, review)
		}
		slowestReview = max(slowestReview, reviewing)
		judgement += coach.Total(reviews).Judgement
	}
	b.ReportMetric(slowestHint.Seconds()*1000, "ms/slowest-hint")
	b.ReportMetric(slowestReview.Seconds()*1000, "ms/slowest-review")
	b.ReportMetric(float64(judgement)/float64(b.N), "judgement")
}
