//go:build !amd64 && !arm64

package probe

// prefetch is only a hint, which other processors go without.
func prefetch(*bucket) {}
