package probe

import (
	"math/bits"
	"runtime"
	"sync/atomic"
	"unsafe"
)

// MaxScore bounds the scores that a table can hold, on both sides of zero.
const MaxScore = 31

// baseFor serves boards whose scores go beyond MaxScore. It returns what to count bounds
// from while probing target, so that the table can hold those that decide it.
func baseFor(target int) int {
	const width = 2 * MaxScore
	if target > 0 {
		return (target + MaxScore - 1) / width * width
	}
	return (target - MaxScore) / width * width
}

// MinTableBytes is the size of the smallest table. With this many buckets, a bucket's
// index and an entry's tag together give the whole key, so no lookup is ever
// answered with another position's entry.
const MinTableBytes = bucketBytes << tagShift

// An entry is one word, so that it is read and written atomically. From the
// top: 48 bits of tag, 4 of work, 6 of upper bound and 6 of lower bound. Bounds
// are kept as distances from the extremes, so zero bits say nothing.
const (
	upperShift = 6
	workShift  = 12
	tagShift   = 16
	boundMask  = 1<<upperShift - 1
	workMask   = 1<<(tagShift-workShift) - 1
)

type bucket [2]atomic.Uint64

const bucketBytes = int(unsafe.Sizeof(bucket{}))

// Table is a transposition table: a fixed-size cache of the bounds that searches have
// proved. Any number of goroutines may share it without locks.
type Table struct {
	buckets []bucket
}

// NewTable returns an empty table of the given size, or of MinTableBytes if that is more.
func NewTable(bytes int) *Table {
	t := new(Table)
	t.allocate(max(bytes, MinTableBytes) / bucketBytes)
	return t
}

// Clear forgets everything. Nothing else may use the table meanwhile.
func (t *Table) Clear() {
	clear(t.buckets)
	runtime.KeepAlive(t)
}

// Absorb copies in the entries of a table whose size is a power of two.
func (t *Table) Absorb(small *Table) {
	indexShift := bits.LeadingZeros64(uint64(len(small.buckets) - 1))
	for i := range small.buckets {
		for way := range small.buckets[i] {
			if entry := small.buckets[i][way].Load(); entry != 0 {
				hash := uint64(i)<<indexShift | entry>>tagShift // Where the two overlap, they agree.
				t.slot(hash).merge(entry&boundMask, entry>>upperShift&boundMask, entry>>workShift&workMask)
			}
		}
	}
}

// Slot is the place in a table of one question: whether a position reaches a target.
type Slot struct {
	bucket       *bucket
	tag          uint64
	base, target int
}

// Slot returns the place for a key and a target. It is valid while the table is reachable.
func (t *Table) Slot(key uint64, target int) Slot {
	base := baseFor(target)
	s := t.slot((key + uint64(base)) * 0x9e3779b97f4a7c15) // An odd factor maps keys to hashes one to one.
	s.base, s.target = base, target
	return s
}

func (t *Table) slot(hash uint64) Slot {
	index, _ := bits.Mul64(hash, uint64(len(t.buckets)))
	return Slot{bucket: &t.buckets[index], tag: hash << tagShift}
}

// Prefetch starts to bring the slot into the processor's cache.
func (s Slot) Prefetch() { prefetch(s.bucket) }

// Recall returns the bound that is known for the position, if it decides the target.
func (s Slot) Recall() (bound int, decided bool) {
	first, second := s.bucket[0].Load()^s.tag, s.bucket[1].Load()^s.tag
	var entry uint64
	if second>>tagShift == 0 {
		entry = second
	}
	if first>>tagShift == 0 {
		entry = first
	}
	if lower := s.base + int(entry&boundMask) - MaxScore; lower >= s.target {
		return lower, true
	}
	upper := s.base + MaxScore - int(entry>>upperShift&boundMask)
	return upper, upper < s.target
}

// Remember records the answer to a probe that took so many nodes. It adds to what is
// known of the position, or else evicts the cheaper entry of the bucket.
func (s Slot) Remember(bound int, nodes int64) {
	work := min(uint64(bits.Len64(uint64(nodes))), workMask)
	if bound >= s.target {
		s.merge(uint64(MaxScore+min(bound-s.base, MaxScore)), 0, work)
	} else {
		s.merge(0, uint64(MaxScore+min(s.base-bound, MaxScore)), work)
	}
}

func (s Slot) merge(low, high, work uint64) {
	way, old, other := 0, s.bucket[0].Load()^s.tag, s.bucket[1].Load()^s.tag
	if old>>tagShift != 0 && (other>>tagShift == 0 || other>>workShift&workMask < old>>workShift&workMask) {
		way, old = 1, other
	}
	if old>>tagShift == 0 {
		low = max(low, old&boundMask)
		high = max(high, old>>upperShift&boundMask)
		work = max(work, old>>workShift&workMask)
	}
	s.bucket[way].Store(s.tag | work<<workShift | high<<upperShift | low)
}

// Scramble spreads every bit of a hash over all the others.
func Scramble(hash uint64) uint64 {
	hash = (hash ^ hash>>32) * 0xbf58476d1ce4e5b9
	hash = (hash ^ hash>>29) * 0x94d049bb133111eb
	return hash ^ hash>>32
}
