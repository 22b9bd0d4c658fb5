// Package noquery is imported for its effect: it stops Bubble Tea from asking the
// terminal for its background colour at start-up. On a terminal that stays silent
// that question takes five seconds, and it eats the keys typed ahead.
//
// Go runs inits in order of import path once their imports are done, so this one
// runs before Bubble Tea's, as long as this package never imports Bubble Tea.
package noquery

import (
	"github.com/charmbracelet/lipgloss"
)

// The answer is never used: the theme suits dark and light alike.
func init() { lipgloss.SetHasDarkBackground(true) }
