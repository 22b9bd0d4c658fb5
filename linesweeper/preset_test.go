package linesweeper_test

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"dropline/linesweeper"
	"dropline/linesweeper/coach"
	"dropline/linesweeper/odds"
)

func TestParIsExactOnEveryPreset(t *testing.T) {
	for _, preset := range append(linesweeper.Presets(), linesweeper.RunLines()...) {
		sight := coach.Sight{Cells: strings.Repeat(".", preset.Length), Mines: preset.Mines, SafeStart: true}
		if par := bestPlay(t, sight); !par.Exact {
			t.Errorf("%v: par is an estimate: %+v", preset, par)
		}
	}
}

func bestPlay(tb testing.TB, sight coach.Sight) odds.Advice {
	tb.Helper()
	line, err := oddsOf(sight)
	if err != nil {
		tb.Fatal(err)
	}
	advice, err := line.Advise(tb.Context())
	if err != nil {
		tb.Fatal(err)
	}
	return advice
}

// ruleOfThumb takes the first position with the lowest risk, while that is worth
// it for one more point.
func ruleOfThumb(sight coach.Sight) int {
	line, _ := oddsOf(sight)
	stake := float64(len(sight.Cells) - strings.Count(sight.Cells, "."))
	choice, worth := odds.Bank, stake
	for i, risk := range line.MineProbabilities() {
		if sight.Cells[i] == '.' && (1-risk)*(stake+1) > worth {
			choice, worth = i+1, (1-risk)*(stake+1)
		}
	}
	return choice
}

// playRound returns the line of one round with a safe start, when that is over.
func playRound(length, mines int, seed uint64, choose func(coach.Sight) int) *linesweeper.LineOfMines {
	m := linesweeper.New(linesweeper.Config{Name: "Ada", Length: length, Mines: mines, SafeStart: true, Seed: seed})
	for m.Question() != linesweeper.AskAgain {
		if choice := choose(coach.Sight{Cells: m.Line().Cells(), Mines: mines, SafeStart: true}); choice == odds.Bank {
			m.Bank()
		} else {
			_ = m.Reveal(choice)
		}
	}
	return m.Line()
}

// BenchmarkPresets measures the presets and their neighbours: how often best
// play scores nothing, how many choices it faces with nothing certain, and how
// much of par a rule of thumb gets.
func BenchmarkPresets(b *testing.B) {
	for _, length := range []int{12, 16, 20, 24} {
		for mines := length / 8; mines <= length/3+1; mines++ {
			b.Run(fmt.Sprintf("%d-%d", length, mines), func(b *testing.B) {
				known := map[coach.Sight]odds.Advice{}
				random := rand.New(rand.NewPCG(1, 2))
				var zeros, dilemmas, thumb float64
				best := func(sight coach.Sight) int {
					if _, ok := known[sight]; !ok {
						known[sight] = bestPlay(b, sight)
					}
					advice := known[sight]
					if advice.Risk > 0 || advice.Position == odds.Bank && strings.Count(sight.Cells, ".") > mines {
						dilemmas++
					}
					return advice.Position
				}
				for b.Loop() {
					seed := random.Uint64()
					if playRound(length, mines, seed, best).Score() == 0 {
						zeros++
					}
					thumb += float64(playRound(length, mines, seed, ruleOfThumb).Score())
				}
				rounds := float64(b.N)
				par := known[coach.Sight{Cells: strings.Repeat(".", length), Mines: mines, SafeStart: true}].Expected
				b.ReportMetric(par, "par")
				b.ReportMetric(100*zeros/rounds, "%zero")
				b.ReportMetric(dilemmas/rounds, "dilemmas")
				b.ReportMetric(100*thumb/rounds/par, "%thumb")
			})
		}
	}
}

func oddsOf(sight coach.Sight) (odds.Line, error) {
	line, err := odds.Parse(sight.Mines, sight.Cells)
	if err == nil && sight.SafeStart {
		line = line.WithSafeStart()
	}
	return line, err
}
