package coach

import (
	"fmt"
	"math"
	"math/rand/v2"
	"strings"
	"testing"

	"dropline/linesweeper/internal/exact"
)

// BenchmarkBet plays rounds from a safe start at a random position. Where nothing
// is certain, a rule says whether to go on, and the guess is then the best one. It
// reports how often the rule agrees with best play, and the points that it gives
// up in a round.
func BenchmarkBet(b *testing.B) {
	for _, line := range []struct{ length, mines int }{{12, 3}, {16, 4}, {24, 5}, {14, 5}, {22, 3}} {
		b.Run(fmt.Sprintf("%d-%d/lesson", line.length, line.mines), func(b *testing.B) {
			measureRule(b, line.length, line.mines, func(bet bet) bool { return bet.wins() > bet.losses() })
		})
		b.Run(fmt.Sprintf("%d-%d/next-point", line.length, line.mines), func(b *testing.B) {
			measureRule(b, line.length, line.mines, func(bet bet) bool { return bet.tries-bet.mines > bet.losses() })
		})
	}
}

func measureRule(b *testing.B, length, mines int, goOn func(bet) bool) {
	b.Helper()
	random := rand.New(rand.NewPCG(31, 32))
	start, _ := Sight{Cells: strings.Repeat(".", length), Mines: mines}.analyse()
	search := exact.New(b.Context(), start.board, math.MaxInt32)
	var decisions, agreed, lost, scored float64
	for b.Loop() {
		laid := make([]byte, length+2) // by position, with 1 for a mine
		for _, i := range random.Perm(length)[:mines] {
			laid[i+1] = 1
		}
		cells := strings.Repeat(".", length)
		next := random.IntN(length)
		for laid[next+1] == 1 {
			next = random.IntN(length)
		}
		for laid[next+1] == 0 {
			cells = cells[:next] + string('0'+laid[next]+laid[next+2]) + cells[next+1:]
			a, _ := Sight{Cells: cells, Mines: mines}.analyse()
			stake := float64(a.board.Revealed)
			if a.left() == 0 {
				scored += stake
				break
			}
			if i, risk := a.board.Safest(); risk == 0 {
				next = i
				continue
			}
			guess, best := search.BestGuess(a.board, 0)
			going := goOn(a.bet())
			worth := stake
			if going {
				worth = guess.Value
			}
			cost := max(stake, guess.Value) - worth
			decisions++
			lost += cost
			if cost < exact.Tolerance {
				agreed++
			}
			if !going {
				scored += stake
				break
			}
			next = best[0]
		}
	}
	b.ReportMetric(decisions, "decisions")
	b.ReportMetric(100*agreed/decisions, "%agreed")
	b.ReportMetric(lost/float64(b.N), "lost/round")
	b.ReportMetric(scored/float64(b.N), "scored/round")
}
