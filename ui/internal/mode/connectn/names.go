package connectn

import (
	"cmp"
	"fmt"
	"strings"

	"dropline/connectn/board"
	"dropline/logs/records"
	"dropline/ui/internal/draw"
	"dropline/ui/internal/game"
)

var twoPeople = [2]string{records.Human, records.Human}

// seatNames holds the names that are shown for X and for O.
type seatNames [2]string

// seatsOf names both seats of a game, as it and its review show them.
func seatsOf(stored records.Game) seatNames {
	names := recordedNames(stored)
	for i, name := range names {
		if name == game.Unnamed {
			names[i] = bySeat(i)
		}
	}
	return names
}

// recordedNames names both seats of a game, as the records know them. The game's own
// player sits in the first seat at the keyboard, unless the seats say otherwise.
func recordedNames(stored records.Game) (names seatNames) {
	own := game.CleanName(stored.Player)
	shared := stored.ConnectN.Players == twoPeople
	for i, seat := range stored.ConnectN.Seats() {
		ownsFirstSeat := i == 0 && own != game.Unnamed
		switch name := stored.ConnectN.Names[i]; {
		case name != "":
			names[i] = game.CleanName(name)
		case !seat.AtKeyboard():
			word := game.CleanName(string(seat))
			names[i] = strings.ToUpper(word[:1]) + word[1:]
		case !shared || ownsFirstSeat:
			names[i] = own
		default:
			names[i] = bySeat(i)
		}
	}
	return names
}

func bySeat(seat int) string { return fmt.Sprint("Player ", seat+1) }

func seatOf(piece board.Piece) int { return int(piece - board.X) }

func sideOf(seat int) board.Piece { return board.X + board.Piece(seat) }

func (s seatNames) of(piece board.Piece) string { return s[seatOf(piece)] }

// within returns the names cut to a width, to fit in a sentence.
func (s seatNames) within(width int) seatNames {
	width = max(width, len(bySeat(0)))
	return seatNames{draw.Shorten(s[0], width), draw.Shorten(s[1], width)}
}

// result returns the banner of a game that has ended.
func (s seatNames) result(winner board.Piece) string {
	switch {
	case winner != board.X && winner != board.O:
		return "Tie Game"
	case s.of(winner) == game.Unnamed, s[0] == s[1]:
		return bySeat(seatOf(winner)) + " Won!"
	default:
		return s.of(winner) + " Won!"
	}
}

// named returns a game with each person's name written into their seat, so that its
// result goes to the names shown.
func named(start records.Game) records.Game {
	setUp, names := *start.ConnectN, recordedNames(start)
	for i, seat := range setUp.Seats() {
		if seat.AtKeyboard() {
			setUp.Names[i] = names[i]
			start.Player = cmp.Or(start.Player, names[i])
		}
	}
	start.Player = game.CleanName(start.Player)
	start.ConnectN = &setUp
	return start
}

// learnersOf returns whose mistakes a review is about: the game's own player, or else
// whoever is coached.
func learnersOf(played records.Game) (sides []board.Piece) {
	names := recordedNames(played)
	for i, seat := range played.ConnectN.Seats() {
		isOwn := seat.AtKeyboard() && names[i] == played.Player && played.Player != bySeat(0)
		if isOwn {
			return []board.Piece{sideOf(i)}
		}
		if seat.Coached() {
			sides = append(sides, sideOf(i))
		}
	}
	return sides
}
