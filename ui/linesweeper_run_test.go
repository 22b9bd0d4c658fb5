package ui_test

import (
	"dropline/ui/internal/mode"
	"dropline/ui/internal/mode/linesweeper"
	"dropline/ui/internal/screen"
)

func atRun(_ *screen.Env, modes mode.Games) screen.Route {
	game := mode.Of[*linesweeper.Mode](modes)
	game.Given.Run = true
	return game.Start()
}
