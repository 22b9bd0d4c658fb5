package train

import (
	"flag"
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"dropline/connectn/board"
	"dropline/connectn/coach"
	"dropline/connectn/engine"
	"dropline/connectn/judge"
)

var (
	mostGames = flag.Int("learner.games", 120, "the most games of training that a simulated learner gets")
	examGames = flag.Int("learner.exam", 40, "the games of each of its exams")
)

func newTeacher() *Teacher { return New(coach.New(judge.New(judge.Options{})), engine.New()) }

// learner knows the plans' rules, short tactics, and what training has shown it. Anywhere else
// it guesses, as the medium level would among the moves that allow no short win.
type learner struct {
	testing.TB
	teacher *Teacher
	// shown holds the position that the taught move leads to, by the position before.
	shown map[key]key
}

func bestMove(s search, b *board.Board) int {
	score, _ := s.solver.Solve(s.ctx, b)
	return s.reaching(b, score)[0]
}

// sees returns a move that wins by a short tactic or begins a plan.
func (l *learner) sees(b *board.Board) (col int, ok bool) {
	s := newSearch(l.Context())
	if s.shortestWin(b) > 0 {
		return bestMove(s, b), true
	}
	col, plan := s.simplestPlan(b)
	return col, plan != nil
}

func (l *learner) move(b *board.Board, seed uint64) int {
	if col, ok := l.sees(b); ok {
		return col
	}
	for _, col := range b.Legal() {
		if keyOf(b.After(col)) == l.shown[keyOf(b)] {
			return col
		}
	}
	guess := l.engineMove(b, engine.Medium, seed)
	s := newSearch(l.Context())
	for _, col := range append([]int{guess}, b.Legal()...) {
		if s.shortestWin(b.After(col)) == 0 {
			return col
		}
	}
	return guess
}

func (l *learner) engineMove(b *board.Board, level engine.Level, seed uint64) int {
	col, err := l.teacher.engine.Move(l.Context(), b, level, seed)
	if err != nil {
		l.Fatal(err)
	}
	return col
}

// train plays a game of training as far as a plan or a short win. The learner takes a detour
// back, and asks for the move after a slip.
func (l *learner) train(g Game) Record {
	for {
		before := g.Board
		if _, seen := l.sees(before); seen {
			g.Board = before.After(l.move(before, g.seed))
			g.Finished = true
			return g.Record
		}
		if next := playing(l, l.teacher, g, l.move(before, g.seed)+1); !next.Detour {
			g = next
		}
		l.shown[keyOf(before)] = keyOf(before.After(advise(l, l.teacher, before, nil).Col))
	}
}

// exam returns the share of its games as X that the learner wins against a level.
func (l *learner) exam(level engine.Level, random *rand.Rand) float64 {
	won := 0
	for range *examGames {
		b, seed := standard(l, ""), random.Uint64()
		for !b.Over() {
			if _, wins := l.sees(b); wins {
				won++
				break
			}
			b = b.After(l.move(b, seed))
			if !b.Over() {
				b = b.After(l.engineMove(b, level, seed))
			}
		}
	}
	return float64(won) / float64(*examGames)
}

// BenchmarkLearner reports the median of the games and positions that a simulated learner needs
// to beat hard nine times in ten, and the master half the time. Each iteration is one learner,
// who plays ten games a day and takes an exam after every five.
func BenchmarkLearner(b *testing.B) {
	const examEvery, gamesADay = 5, 10
	goals := map[engine.Level]float64{engine.Hard: 0.9, engine.Master: 0.5}
	teacher, needs := newTeacher(), map[string][]int{}
	for seed := uint64(0); b.Loop(); seed++ {
		l, progress := &learner{b, teacher, map[key]key{}}, NewProgress()
		random := rand.New(rand.NewPCG(seed, 0))
		left := []engine.Level{engine.Hard, engine.Master}
		for games := 1; len(left) > 0; games++ {
			now := noon.AddDate(0, 0, games/gamesADay).Add(time.Duration(games) * time.Second)
			progress.Add(l.train(progress.Next(nil, now, random.Uint64())), now)
			left = slices.DeleteFunc(left, func(level engine.Level) bool {
				done := games == *mostGames || games%examEvery == 0 && l.exam(level, random) >= goals[level]
				if done {
					needs["games/"+level.String()] = append(needs["games/"+level.String()], games)
					needs["positions/"+level.String()] = append(needs["positions/"+level.String()], len(l.shown))
				}
				return done
			})
		}
	}
	b.Log(needs)
	for unit, each := range needs {
		b.ReportMetric(float64(slices.Sorted(slices.Values(each))[len(each)/2]), unit)
	}
}
