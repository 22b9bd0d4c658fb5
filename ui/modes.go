package ui

import (
	"dropline/ui/internal/mode"
	"dropline/ui/internal/mode/connectn"
	"dropline/ui/internal/mode/linesweeper"
	"dropline/ui/internal/screen"
)

// Modes returns every game, in the order of the menu.
func Modes(env *screen.Env) mode.Table {
	return mode.Table{
		connectn.New(env),
		linesweeper.New(env),
	}
}
