package exact

// table remembers bounds by key. It does what a map would, at a fraction of
// the cost for keys that are hashes already.
type table struct {
	slots  []slot
	used   int
	warmed uint64 // keeps the compiler from dropping the reads of warm
}

type slot struct {
	key   uint64
	value float64 // positive if exact, negative if a bound, 0 in an empty slot
}

func newTable() table { return table{slots: make([]slot, 256)} }

func (t *table) find(key uint64) *slot {
	mask := uint64(len(t.slots) - 1)
	for i := key; ; i++ {
		if s := &t.slots[i&mask]; s.key == key || s.value == 0 {
			return s
		}
	}
}

// warm reads the slots of all outcomes in one tight loop, so that the processor
// waits for their cache misses together rather than in turn.
func (t *table) warm(outcomes []outcome) {
	mask, sum := uint64(len(t.slots)-1), uint64(0)
	for i := range outcomes {
		sum += t.slots[outcomes[i].key()&mask].key
	}
	t.warmed = sum
}

func (t *table) get(key uint64) (b bound, ok bool) {
	value := t.find(key).value
	return bound{value: max(value, -value), exact: value > 0}, value != 0
}

func (t *table) put(key uint64, b bound) {
	s := t.find(key)
	if s.value == 0 {
		t.used++
	}
	*s = slot{key, b.value}
	if !b.exact {
		s.value = -b.value
	}
	if 2*t.used > len(t.slots) {
		t.grow()
	}
}

func (t *table) grow() {
	old := t.slots
	t.slots = make([]slot, 2*len(old))
	for _, s := range old {
		if s.value != 0 {
			*t.find(s.key) = s
		}
	}
}
