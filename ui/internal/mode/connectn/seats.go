package connectn

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"dropline/connectn/board"
	"dropline/logs/records"
	"dropline/ui/internal/draw"
	"dropline/ui/internal/game"
)

var twoPeople = [2]string{records.Human, records.Human}

// seats holds the names that are shown for X and for O.
type seats [2]string

// seatsOf names both seats of a game. The game's own player sits in the first seat
// of a person, unless the seats say otherwise.
func seatsOf(stored records.Game) (names seats) {
	players, own := stored.ConnectN.Players, game.CleanName(stored.Player)
	for seat, player := range players {
		switch name := stored.ConnectN.Names[seat]; {
		case name != "":
			names[seat] = game.CleanName(name)
		case player != records.Human:
			level := game.CleanName(player)
			names[seat] = strings.ToUpper(level[:1]) + level[1:]
		case players != twoPeople || seat == 0 && own != game.Unnamed:
			names[seat] = own
		default:
			names[seat] = bySeat(seat)
		}
	}
	return names
}

func bySeat(seat int) string { return fmt.Sprint("Player ", seat+1) }

func seatOf(piece board.Piece) int { return int(piece - board.X) }

func (s seats) of(piece board.Piece) string { return s[seatOf(piece)] }

// within returns the names cut to a width, to fit in a sentence.
func (s seats) within(width int) seats {
	width = max(width, len(bySeat(0)))
	return seats{draw.Shorten(s[0], width), draw.Shorten(s[1], width)}
}

// result returns the banner of a game that has ended.
func (s seats) result(winner board.Piece) string {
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
	setUp, names := *start.ConnectN, seatsOf(start)
	for seat, player := range setUp.Players {
		if player == records.Human {
			setUp.Names[seat] = names[seat]
		}
	}
	if seat := slices.Index(setUp.Players[:], records.Human); seat >= 0 {
		start.Player = cmp.Or(start.Player, names[seat])
	}
	start.Player, start.ConnectN = game.CleanName(start.Player), &setUp
	return start
}

// scoreAfter returns the score of a match once a finished game is counted.
func scoreAfter(finished *records.ConnectN) records.Match {
	score := finished.Match
	if finished.Winner == 0 {
		score.Ties++
	} else {
		score.Wins[finished.Winner-1]++
	}
	return score
}

// rematch returns the next game of a match. The seats swap, as the first player has
// a forced win, and the seed moves on, or the computer would repeat itself.
func rematch(last records.Game, score records.Match) records.Game {
	next := records.ConnectN{
		Board: last.ConnectN.Board, Players: last.ConnectN.Players, Names: last.ConnectN.Names,
		Seed: last.ConnectN.Seed + 1, Match: score,
	}
	slices.Reverse(next.Players[:])
	slices.Reverse(next.Names[:])
	slices.Reverse(next.Match.Wins[:])
	return records.Game{Player: last.Player, ConnectN: &next}
}

// learnersOf returns whose mistakes a review is about: the game's own player, or else
// whoever is no level.
func learnersOf(played records.Game) (sides []board.Piece) {
	names := seatsOf(played)
	for _, side := range []board.Piece{board.X, board.O} {
		switch player := played.ConnectN.Players[seatOf(side)]; {
		case player == records.Human && names.of(side) == played.Player && played.Player != bySeat(0):
			return []board.Piece{side}
		case player == records.Human, player == records.Program:
			sides = append(sides, side)
		}
	}
	return sides
}
