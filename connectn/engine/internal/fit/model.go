package main

import (
	"math"
	"math/rand/v2"

	"dropline/connectn/engine/internal/field"
	"dropline/connectn/engine/internal/network"
)

const (
	epochs    = 4
	firstRate = 0.08

	// decay pulls each weight towards 0 whenever it is used.
	decay = 0.002

	// Leaving out one term in dropOdds keeps the model from learning games by heart.
	dropOdds = 10
)

// parameter is a weight that learns by AdaGrad.
type parameter struct {
	value   float32
	squares float32 // the sum of those of its slopes
}

func (p *parameter) descend(slope, rate float32) {
	slope += decay * p.value
	p.squares += slope * slope
	p.value -= rate * slope / float32(math.Sqrt(float64(1+p.squares)))
}

func (p *parameter) rounded() int16 { return int16(math.Round(field.Logit * float64(p.value))) }

// model is a network in floating point.
type model struct {
	input  [network.Features][network.Lanes]parameter
	output [network.Lanes]parameter
	random *rand.Rand
}

func newModel() *model {
	m := &model{random: rand.New(rand.NewPCG(1, 1))}
	m.output[0].value = 1
	for lane := 1; lane < network.Lanes; lane++ {
		m.output[lane].value = 0.3 * float32(lane%2*2-1)
		for feature := range m.input {
			m.input[feature][lane].value = 0.02 * float32(m.random.NormFloat64())
		}
	}
	return m
}

// predict returns the points that the closer can expect, and what each lane passes on.
func (m *model) predict(terms []term, scale float32) (points float32, lanes [network.Lanes]float32) {
	for _, t := range terms {
		row, times := &m.input[t.feature], scale*float32(t.times)
		for lane := range lanes {
			lanes[lane] += times * row[lane].value
		}
	}
	var logOdds float32
	for lane := range lanes {
		if lane > 0 {
			lanes[lane] = max(lanes[lane], 0)
		}
		logOdds += lanes[lane] * m.output[lane].value
	}
	return float32(1 / (1 + math.Exp(-float64(logOdds)))), lanes
}

func (m *model) fit(examples []example) {
	var kept []term
	for epoch := range epochs {
		rate := firstRate * float32(epochs-epoch) / epochs
		for _, i := range m.random.Perm(len(examples)) {
			kept = kept[:0]
			for _, t := range examples[i].terms {
				if m.random.IntN(dropOdds) > 0 {
					kept = append(kept, t)
				}
			}
			m.learn(example{kept, examples[i].points}, rate)
		}
	}
}

// learn takes one step down the cross-entropy of an example that has lost some terms.
func (m *model) learn(e example, rate float32) {
	const scale = dropOdds / (dropOdds - 1.0)
	points, lanes := m.predict(e.terms, scale)
	miss := points - e.points
	for lane, passed := range lanes {
		if lane > 0 && passed == 0 {
			continue
		}
		slope := scale * miss * m.output[lane].value
		for _, t := range e.terms {
			m.input[t.feature][lane].descend(slope*float32(t.times), rate)
		}
		m.output[lane].descend(miss*passed, rate)
	}
}

// loss returns the mean cross-entropy of the predictions.
func (m *model) loss(examples []example) float64 {
	const least = 1e-6 // keeps a certainty that is wrong from costing infinity
	var sum float64
	for _, e := range examples {
		predicted, _ := m.predict(e.terms, 1)
		p, points := float64(predicted), float64(e.points)
		sum -= points*math.Log(max(p, least)) + (1-points)*math.Log(max(1-p, least))
	}
	return sum / float64(max(len(examples), 1))
}

func (m *model) weights() *network.Weights {
	w := new(network.Weights)
	for lane := range network.Lanes {
		w.Output[lane] = m.output[lane].rounded()
		for feature := range w.Input {
			w.Input[feature][lane] = m.input[feature][lane].rounded()
		}
	}
	return w
}
