// Fit fits the weights of package network to the solver's verdicts.
//
// Openings are beyond the solver. So in each round the network plays itself until
// the solver can say who wins, and then learns from the latest games. The verdicts
// work their way back to the first move.
package main

import (
	"flag"
	"log"
	"math"
	"math/rand/v2"
	"os"
	"runtime"
	"slices"
	"sync"

	"dropline/connectn/internal/network"
)

const (
	// firstRate is how fast the first round learns. The rate falls evenly to 0.
	firstRate = 0.005

	// A position is kept for so many rounds, and learnt from so many times on average.
	keptRounds = 100
	revisions  = 4

	roundsPerReport = 20
)

func main() {
	rounds := flag.Int("rounds", 1000, "how many rounds to play")
	games := flag.Int("games", 4000, "how many games a round has")
	output := flag.String("o", "weights.bin", "the `file` to write")
	flag.Parse()
	if *rounds < 1 || *games < len(shapes) {
		log.Fatalf("it takes at least one round of %d games", len(shapes))
	}
	if err := os.WriteFile(*output, fit(*rounds, *games).Encode(), 0o644); err != nil {
		log.Fatal(err)
	}
}

// fit returns the weights that random ones become in so many rounds.
func fit(rounds, games int) *network.Weights {
	w := network.RandomWeights(rand.New(rand.NewPCG(1, 1)))
	l := newLearner(w, runtime.GOMAXPROCS(0))
	var memory [][]example // by round
	for round := 1; round <= rounds; round++ {
		fresh := practise(w, round, games)
		if round%roundsPerReport == 0 {
			log.Printf("round %d: off by %.4f on %d new positions", round, rmsError(w, fresh), len(fresh))
		}
		// The first games are soon outgrown, so the memory starts short.
		memory = append(memory[max(len(memory)-min(round/4, keptRounds-1), 0):], fresh)
		random := rand.New(rand.NewPCG(uint64(round), 2))
		rate := firstRate * float32(rounds+1-round) / float32(rounds)
		for range 1 + revisions*len(fresh)/batchSize {
			l.learn(draw(memory, random), rate)
		}
	}
	return w
}

// practise plays the games of a round on every core, and returns what they teach.
func practise(w *network.Weights, round, games int) []example {
	cores := runtime.GOMAXPROCS(0)
	found := make([][]example, cores)
	inParallel(cores, func(core int) {
		player := newPlayer(w)
		for game := core; game < games; game += cores {
			steps := player.play(shapes[game*len(shapes)/games], round*games+game)
			found[core] = append(found[core], lookBack(steps)...)
		}
	})
	return slices.Concat(found...)
}

// draw returns a batch of examples at random.
func draw(memory [][]example, random *rand.Rand) []example {
	batch := make([]example, batchSize)
	for i := range batch {
		round := memory[random.IntN(len(memory))]
		batch[i] = round[random.IntN(len(round))]
	}
	return batch
}

const (
	batchSize = 4096

	// How much a step counts in the running means of a slope and of its square. They
	// start at 0, so the rate is eased in over the first steps.
	meanGain, squareGain = 0.1, 0.005
	easedSteps           = 200

	// weightDecay pulls each weight towards 0, in proportion to the rate.
	weightDecay = 0.03
)

// learner fits weights to examples by AdamW, a batch at a time, on every core.
type learner struct {
	weights *network.Weights
	shares  []share // one for each core

	// The running means of each weight's slope, and of its square.
	mean, meanSquare *network.Weights
	steps            int
}

// share is what one core works with, on its part of a batch.
type share struct {
	pass     network.Pass
	gradient network.Weights
}

func newLearner(w *network.Weights, cores int) *learner {
	return &learner{weights: w, shares: make([]share, cores), mean: new(network.Weights), meanSquare: new(network.Weights)}
}

// inParallel calls do with each number below n, all at once.
func inParallel(n int, do func(i int)) {
	var wg sync.WaitGroup
	for i := range n {
		wg.Go(func() { do(i) })
	}
	wg.Wait()
}

func chances(logOdds float32) float32 { return float32(1 / (1 + math.Exp(-float64(logOdds)))) }

// learn takes one step down the cross-entropy of a batch.
func (l *learner) learn(batch []example, rate float32) {
	cores := len(l.shares)
	inParallel(cores, func(core int) {
		s := &l.shares[core]
		for _, e := range batch[core*len(batch)/cores : (core+1)*len(batch)/cores] {
			s.pass.Backward(l.weights, &s.gradient, chances(s.pass.Forward(l.weights, e.position))-e.points)
		}
	})
	l.steps++
	rate *= min(1, float32(l.steps)/easedSteps)
	inParallel(cores, func(core int) {
		for row := core * network.Rows / cores; row < (core+1)*network.Rows/cores; row++ {
			l.descend(row, rate)
		}
	})
}

// descend moves a row of weights against the gradient, and clears that.
func (l *learner) descend(row int, rate float32) {
	var slopes network.Vector
	for i := range l.shares {
		part := &l.shares[i].gradient[row]
		for lane, slope := range part {
			slopes[lane] += slope
		}
		*part = network.Vector{}
	}
	if slopes == (network.Vector{}) {
		return // No position had the feature.
	}
	weights, mean, meanSquare := &l.weights[row], &l.mean[row], &l.meanSquare[row]
	for lane, slope := range &slopes {
		mean[lane] += meanGain * (slope - mean[lane])
		meanSquare[lane] += squareGain * (slope*slope - meanSquare[lane])
		weights[lane] -= rate * (mean[lane]/float32(math.Sqrt(float64(meanSquare[lane]+1e-6))) + weightDecay*weights[lane])
	}
}

// rmsError returns the root mean square error of the points that the weights predict.
func rmsError(w *network.Weights, examples []example) float64 {
	var sum float64
	pass := new(network.Pass)
	for _, e := range examples {
		off := float64(chances(pass.Forward(w, e.position)) - e.points)
		sum += off * off
	}
	return math.Sqrt(sum / float64(len(examples)))
}
