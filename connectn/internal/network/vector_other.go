//go:build !amd64 || purego

package network

const fast = false

// These are never called.
var (
	sumFast func(*Vector, []Vector, []uint16) bool
	mixFast func(*Vector, *Matrix, *Vector)
)
