// Package bitboard searches boards that fit in a 64-bit word. Its subpackage
// double is the same search on 128 bits, generated from this one.
//
// The search is alpha-beta with a null window: it asks only whether a position
// reaches a target score. Before it searches any child of a node, it tries to
// decide each of them cheaply: by playing out forced moves, by a pairing strategy
// for the opponent, and from the transposition table.
//
// A group is N cells in a straight line, which win for a player who holds them
// all. A threat is an empty cell that would complete one.
package bitboard

//go:generate go run ../widen -o double/search.go
