// Fit fits the weights of package network to the solver's verdicts.
//
// Openings are beyond the solver. So in each round the network plays itself until
// the solver can say who wins, and then learns from the latest games. The verdicts
// work their way back to the first move.
//
// An interrupted run carries on from its checkpoint.
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"log"
	"math/rand/v2"
	"os"
	"os/signal"
	"runtime"
	"slices"

	"dropline/connectn/engine/internal/network"
)

const (
	// firstRate is how fast the first round learns. The rate falls evenly to 0.
	firstRate = 0.005

	// A position is kept for so many rounds, and learnt from so many times on average.
	keptRounds = 100
	revisions  = 4

	examRounds, examSize = 20, 3000
)

// plan says how much to learn from, and where to put it.
type plan struct {
	rounds, games      int
	checkpoint, output string
}

func main() {
	var p plan
	flag.IntVar(&p.rounds, "rounds", 1000, "how many rounds to play")
	flag.IntVar(&p.games, "games", 4000, "how many games a round has")
	flag.StringVar(&p.checkpoint, "checkpoint", "fit.partial", "the `file` that keeps the progress")
	flag.StringVar(&p.output, "o", "weights.bin", "the `file` to write")
	flag.Parse()
	log.SetFlags(log.Ltime)

	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt)
	err := p.run(ctx)
	stop()
	if err != nil {
		log.Fatal(err)
	}
}

func (p plan) run(ctx context.Context) error {
	if p.rounds < 1 || p.games < len(shapes) {
		return fmt.Errorf("it takes at least one round of %d games", len(shapes))
	}
	w, played, err := resume(p.checkpoint)
	if err != nil {
		return err
	}
	exam, err := newExam(ctx, examSize)
	if err != nil {
		return err
	}
	var memory [][]example // by round
	l := newLearner(w, runtime.GOMAXPROCS(0))
	for round := played + 1; round <= p.rounds; round++ {
		fresh, err := p.practise(ctx, w, round)
		if err != nil {
			return err
		}
		if round%examRounds == 0 {
			failed, err := exam.failed(ctx, w)
			if err != nil {
				return err
			}
			log.Printf("round %d: off by %.4f on %d new positions, and wrong in %.1f%% of 6x7 openings", round, miss(w, fresh), len(fresh), 100*failed)
		}
		// The first games are soon outgrown, so the memory starts short.
		memory = append(memory[max(len(memory)-min(round/4, keptRounds-1), 0):], fresh)
		random, rate := rand.New(rand.NewPCG(uint64(round), 2)), firstRate*float32(p.rounds+1-round)/float32(p.rounds)
		for range 1 + revisions*len(fresh)/batchSize {
			l.learn(draw(memory, random), rate)
		}
		if err := keep(p.checkpoint, w, round); err != nil {
			return err
		}
	}
	if err := os.WriteFile(p.output, w.Encode(), 0o644); err != nil {
		return err
	}
	return os.Remove(p.checkpoint)
}

// practise plays the games of a round, on every core.
func (p plan) practise(ctx context.Context, w *network.Weights, round int) ([]example, error) {
	cores := runtime.GOMAXPROCS(0)
	found, errs := make([][]example, cores), make([]error, cores)
	inParallel(cores, func(core int) {
		pupil := newPupil(w)
		for game := core; game < p.games && errs[core] == nil; game += cores {
			var more []example
			more, errs[core] = pupil.practise(ctx, shapes[game*len(shapes)/p.games], round*p.games+game)
			found[core] = append(found[core], more...)
		}
	})
	return slices.Concat(found...), errors.Join(errs...)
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
