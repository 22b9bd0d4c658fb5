package screen

import (
	"dropline/logs/records"
	"dropline/ui/internal/replay"
)

// Route says which screen comes next. Screens name each other only through
// routes, so none imports another.
type Route interface{ route() }

type (
	// Menu is the main menu.
	Menu struct{}
	// SetUp is the form for a game of ConnectN.
	SetUp struct{ Computer bool }
	// Play starts or continues a game. Linesweeper first asks for whatever its
	// set-up lacks.
	Play struct{ Game records.Game }
	// Review goes through a game of ConnectN, on top of the current screen.
	Review struct{ Game records.Game }
	// Back closes a review.
	Back struct{}
	// Records shows every player's records.
	Records struct{}
	// Replay steps through a log.
	Replay struct{ Log *replay.Log }
	// Quit ends the program, as a failure if there is an error.
	Quit struct{ Err error }
)

func (Menu) route()    {}
func (SetUp) route()   {}
func (Play) route()    {}
func (Review) route()  {}
func (Back) route()    {}
func (Records) route() {}
func (Replay) route()  {}
func (Quit) route()    {}
