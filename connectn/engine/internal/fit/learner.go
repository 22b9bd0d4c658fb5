package main

import (
	"math"
	"sync"

	"dropline/connectn/engine/internal/lanes"
	"dropline/connectn/engine/internal/network"
)

const (
	batchSize = 4096

	// How much a step counts in the running means of a slope and of its square. They
	// start at 0, so the rate is eased in over the first steps.
	driftGain, unrestGain = 0.1, 0.005
	easedSteps            = 200

	// shrink pulls each weight towards 0, in proportion to the rate.
	shrink = 0.03
)

// learner fits weights to examples by AdamW, a batch at a time, on every core.
type learner struct {
	weights *network.Weights
	shares  []share // one for each core

	// The running means of each weight's slope, and of its square.
	drift, unrest *network.Weights
	steps         int
}

// share is what one core works with, on its part of a batch.
type share struct {
	pass     network.Pass
	gradient network.Weights
}

func newLearner(w *network.Weights, cores int) *learner {
	return &learner{weights: w, shares: make([]share, cores), drift: new(network.Weights), unrest: new(network.Weights)}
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
	var slopes lanes.Vector
	for i := range l.shares {
		part := &l.shares[i].gradient[row]
		for lane, slope := range part {
			slopes[lane] += slope
		}
		*part = lanes.Vector{}
	}
	if slopes == (lanes.Vector{}) {
		return // No position had the feature.
	}
	weights, drift, unrest := &l.weights[row], &l.drift[row], &l.unrest[row]
	for lane, slope := range &slopes {
		drift[lane] += driftGain * (slope - drift[lane])
		unrest[lane] += unrestGain * (slope*slope - unrest[lane])
		weights[lane] -= rate * (drift[lane]/float32(math.Sqrt(float64(unrest[lane]+1e-6))) + shrink*weights[lane])
	}
}

// miss returns the root mean square error of the points that the weights predict.
func miss(w *network.Weights, examples []example) float64 {
	var sum float64
	pass := new(network.Pass)
	for _, e := range examples {
		off := float64(chances(pass.Forward(w, e.position)) - e.points)
		sum += off * off
	}
	return math.Sqrt(sum / float64(len(examples)))
}
