//go:build !purego

package network

import "golang.org/x/sys/cpu"

var fast = cpu.X86.HasAVX2

// sumFast stops and returns false at a row that is not in the table, which leaves it to
// the plain code to panic.
//
//go:noescape
func sumFast(sum *Vector, table []Vector, rows []uint16) bool

//go:noescape
func mixFast(out *Vector, m *Matrix, in *Vector)
