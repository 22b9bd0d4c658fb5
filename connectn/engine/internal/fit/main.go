// Fit fits the weights of package network to the solver's verdicts.
//
// It has the solver label positions from games of the hard level, and fits a first
// network to those. That knows nothing of openings, which are beyond the solver.
// So in each later round the latest network plays itself until the solver can say
// who wins, and the next is fitted to the labels and to those games.
//
// The labels are kept in a file, so an interrupted run need not make them again.
package main

import (
	"context"
	"encoding/binary"
	"flag"
	"log"
	"os"
	"os/signal"
	"slices"

	"dropline/connectn/engine/internal/network"
)

// plan says how much to learn from.
type plan struct {
	labelled int // games whose positions the solver labels
	rounds   int
	practice int // games in each round
}

func main() {
	var p plan
	flag.IntVar(&p.labelled, "games", 12_000, "how many games to label")
	flag.IntVar(&p.rounds, "rounds", 8, "how many rounds of practice")
	flag.IntVar(&p.practice, "practice", 5000, "how many games in each round")
	labels := flag.String("labels", "labels.txt", "the `file` that keeps the labels")
	output := flag.String("o", "weights.bin", "the `file` to write")
	flag.Parse()
	log.SetFlags(0)

	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt)
	err := p.run(ctx, *labels, *output)
	stop()
	if err != nil {
		log.Fatal(err)
	}
}

func (p plan) run(ctx context.Context, labelsPath, output string) error {
	labels, err := label(ctx, labelsPath, p.labelled)
	if err != nil {
		return err
	}
	solved, heldOut, err := examples(ctx, labels)
	if err != nil {
		return err
	}
	var practised []example
	for round := 0; ; round++ {
		m := newModel()
		m.fit(slices.Concat(solved, practised))
		log.Printf("round %d: %d labels and %d positions from practice; log-loss %.4f, and %.4f on %d labels held out",
			round, len(solved), len(practised), m.loss(solved), m.loss(heldOut), len(heldOut))
		if err := save(output, m.weights()); err != nil || round == p.rounds {
			return err
		}
		practised = practised[len(practised)/3:] // The oldest games were the worst played.
		pupil := newPupil(m.weights())
		for game := range p.practice {
			more, err := pupil.practise(ctx, round*p.practice+game)
			if err != nil {
				return err
			}
			practised = append(practised, more...)
		}
	}
}

func save(path string, w *network.Weights) error {
	file, err := binary.Append(nil, binary.LittleEndian, w)
	if err != nil {
		return err
	}
	return os.WriteFile(path, file, 0o644)
}
