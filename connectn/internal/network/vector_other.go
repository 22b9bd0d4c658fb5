//go:build !amd64 || purego

package network

const fast = false

// These are never called.
var (
	sumFast    func(*Vector, []Vector, []uint16) bool
	spreadFast func([]Vector, []uint16, *Vector) bool
	mixFast    func(*Vector, *Matrix, *Vector)
	unmixFast  func(*Matrix, *Vector, *Vector, *Matrix, *Vector)
)
