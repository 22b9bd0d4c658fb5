package engine

import (
	"slices"
	"sync"

	"dropline/connectn/board"
)

// memoSize is how many moves and findings fill one generation of a memo: about
// 5,000 positions of the standard board.
const memoSize = 1 << 17

// memo remembers the latest surveys. When the younger of its two generations is
// full, the older is forgotten. It is safe for concurrent use.
type memo struct {
	mu         sync.Mutex
	young, old map[memoKey]Survey
	size       int // of young
}

type memoKey struct {
	shape board.Shape
	moves string
}

func (m *memo) recall(b *board.Board) (Survey, bool) {
	key := memoKey{b.Shape(), b.Notation()}
	m.mu.Lock()
	defer m.mu.Unlock()
	survey, ok := m.young[key]
	if !ok {
		survey, ok = m.old[key]
	}
	return slices.Clone(survey), ok
}

func (m *memo) remember(b *board.Board, survey Survey) {
	key := memoKey{b.Shape(), b.Notation()}
	m.mu.Lock()
	defer m.mu.Unlock()
	if m.young == nil || m.size >= memoSize {
		m.young, m.old, m.size = map[memoKey]Survey{}, m.young, 0
	}
	m.young[key] = slices.Clone(survey)
	m.size += b.Played() + len(survey)
}
