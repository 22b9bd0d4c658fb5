//go:build !linux

package table

func (t *Table) allocate(buckets int) { t.buckets = make([]bucket, buckets) }
