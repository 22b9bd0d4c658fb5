package field

import "context"

// state is all that matters about a window's contents, as an index into the
// tables of a machine.
type state int32

// dead is the state of a window that holds pieces of both sides.
const dead state = 0

// maxDetailed is the largest N whose states tell apart where a window lies and
// on which rows its gaps are. Such states grow in number as N squared.
const maxDetailed = 10

// pattern is a state spelt out. An empty window counts as side 0's.
type pattern struct {
	lie     lie
	owner   Side
	gaps    int
	oddGaps int
}

// step is what one more piece does to a window.
type step struct {
	next   state
	gain   int16 // the change in its worth to the closer
	appeal int16
	blocks uint8 // 1 if the opponent could have completed it until now
	threat uint8 // 1 if it now lacks a single piece
}

// machine tabulates the steps, so that a move needs no branch per window.
type machine struct {
	length   int
	detailed bool
	worth    []int16      // to the closer, by state
	steps    [2][2][]step // by the piece's side and parity, then state
}

func newMachine(ctx context.Context, length int, closer Side) (machine, error) {
	m := machine{length: length, detailed: length <= maxDetailed}
	count := m.state(pattern{lies - 1, 1, length, length}) + 1
	m.worth = make([]int16, count)
	for side := range m.steps {
		even := make([]step, count)
		m.steps[side] = [2][]step{even, even}
		if m.detailed {
			m.steps[side][1] = make([]step, count)
		}
	}
	// Patterns come fullest first, so the worth of what a step leads to is known.
	for p := range m.patterns {
		if p.gaps%pollCells == 0 && ctx.Err() != nil {
			return machine{}, ctx.Err()
		}
		m.worth[m.state(p)] = p.worth(length, closer, m.detailed)
		for side := range Side(2) {
			m.steps[side][0][m.state(p)] = m.step(p, side, 0, closer)
			if m.detailed {
				m.steps[side][1][m.state(p)] = m.step(p, side, 1, closer)
			}
		}
	}
	return m, nil
}

func (m *machine) state(p pattern) state {
	if p.gaps == 0 {
		return dead
	}
	index := 2*p.gaps + int(p.owner)
	if m.detailed {
		index = (index*(m.length+1)+p.oddGaps)*int(lies) + int(p.lie)
	}
	return state(index)
}

func (m *machine) patterns(yield func(pattern) bool) {
	for gaps := 1; gaps <= m.length; gaps++ {
		variants := 2
		if m.detailed {
			variants *= int(lies) * (gaps + 1)
		}
		for i := range variants {
			if !yield(pattern{lie(i/2) % lies, Side(i % 2), gaps, i / 2 / int(lies)}) {
				return
			}
		}
	}
}

func (m *machine) step(p pattern, side Side, parity int, closer Side) step {
	var s step
	empty := p.gaps == m.length
	if empty || p.owner != side {
		s.blocks = 1
	}
	if empty || p.owner == side {
		s.next = m.state(pattern{p.lie, side, p.gaps - 1, max(0, p.oddGaps-parity)})
		if p.gaps == 2 {
			s.threat = 1
		}
	}
	s.gain = m.worth[s.next] - m.worth[m.state(p)]
	s.appeal = s.gain
	if side != closer {
		s.appeal = -s.gain
	}
	if s.threat != 0 {
		s.appeal += weights.threat[roleOf(side, closer)][max(0, min(1, p.oddGaps-parity))][uncovered]
	}
	return s
}
