//go:build !purego

package network

import (
	"golang.org/x/sys/cpu"
)

var fast = cpu.X86.HasAVX2

// sumFast and spreadFast stop and return false at a row that is not in the table,
// which leaves it to the plain code to panic.

//go:noescape
func sumFast(sum *Vector, table []Vector, rows []uint16) bool

//go:noescape
func spreadFast(table []Vector, rows []uint16, v *Vector) bool

//go:noescape
func mixFast(out *Vector, m *Matrix, in *Vector)

//go:noescape
func unmixFast(mSlope *Matrix, inSlope, outSlope *Vector, m *Matrix, in *Vector)
