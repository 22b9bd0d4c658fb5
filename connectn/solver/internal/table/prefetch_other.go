//go:build !amd64 && !arm64

package table

// prefetch is only a hint, which other processors go without.
func prefetch(*bucket) {}
