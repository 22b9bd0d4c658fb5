package probe

import (
	"runtime"
	"unsafe"

	"golang.org/x/sys/unix"
)

const hugePageBytes = 2 << 20

// allocate maps a large table outside the Go heap, where it can have huge pages
// and does not entitle the collector to as much garbage again.
func (t *Table) allocate(buckets int) {
	if buckets*bucketBytes < hugePageBytes {
		t.buckets = make([]bucket, buckets)
		return
	}
	runtime.GC() // The collector feels no pressure from the mappings of dead tables.
	memory, err := unix.Mmap(-1, 0, buckets*bucketBytes, unix.PROT_READ|unix.PROT_WRITE, unix.MAP_PRIVATE|unix.MAP_ANON)
	if err != nil {
		t.buckets = make([]bucket, buckets)
		return
	}
	_ = unix.Madvise(memory, unix.MADV_HUGEPAGE) // Small pages are only slower.
	t.buckets = unsafe.Slice((*bucket)(unsafe.Pointer(&memory[0])), buckets)
	runtime.AddCleanup(t, func(memory []byte) { _ = unix.Munmap(memory) }, memory)
}
