//go:build !linux

package probe

func (t *Table) allocate(buckets int) { t.buckets = make([]bucket, buckets) }
