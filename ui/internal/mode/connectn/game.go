package connectn

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"

	tea "github.com/charmbracelet/bubbletea"

	"dropline/connectn"
	"dropline/connectn/board"
	"dropline/connectn/engine"
	"dropline/logs/records"
	"dropline/ui/internal/arena"
	"dropline/ui/internal/draw"
	"dropline/ui/internal/game"
)

// resignMsg is the move by which a person gives up.
type resignMsg struct{}

// rules is one game of ConnectN, for its owner to drive.
type rules struct {
	start    records.Game
	seats    seats
	model    *connectn.Model
	players  [2]connectn.Player // nil for a person
	programs [2]*arena.Spec
	bots     []*arena.Bot
	// loser is the side that resigned or failed, or Empty.
	loser board.Piece
}

func (m *Mode) newRules(start records.Game, programs [2]*arena.Spec) (*rules, error) {
	position, err := positionOf(start.ConnectN)
	if err != nil {
		return nil, err
	}
	r := &rules{start: start, seats: seatsOf(start), programs: programs}
	for seat, name := range r.seats {
		if name == game.Unnamed { // As the banner has it.
			r.seats[seat] = bySeat(seat)
		}
	}
	config := connectn.Config{Classic: m.env.Classic}
	for seat, player := range start.ConnectN.Players {
		level, err := engine.ParseLevel(player)
		switch {
		case err == nil:
			config.Seats[seat] = connectn.Computer{Engine: m.engine, Level: level, Rating: engine.Rating(start.ConnectN.Rating), Seed: start.ConnectN.Seed}
		case player == records.Program && programs[seat] != nil:
			bot := programs[seat].Start(arena.Settings{Seed: start.ConnectN.Seed})
			config.Seats[seat] = bot
			r.bots = append(r.bots, bot)
		case player != records.Human:
			return nil, fmt.Errorf("no player is called %q", player)
		}
	}
	r.model = connectn.New(position, config)
	r.players = config.Seats
	return r, nil
}

func (r *rules) board() *board.Board { return r.model.Board() }

func (r *rules) over() bool { return r.board().Over() || r.loser != board.Empty }

func (r *rules) winner() board.Piece {
	if r.loser != board.Empty {
		return r.loser.Opponent()
	}
	return r.board().Winner()
}

func (r *rules) isPerson(piece board.Piece) bool {
	return r.start.ConnectN.Players[seatOf(piece)] == records.Human
}

func (r *rules) hasPerson() bool { return r.isPerson(board.X) || r.isPerson(board.O) }

// Apply takes a resignMsg, or any message of the model.
func (r *rules) Apply(move tea.Msg) (game.Event, tea.Cmd) {
	if r.loser != board.Empty {
		return game.Nothing, nil
	}
	position := r.board()
	if move == (resignMsg{}) {
		r.model.Stop()
		r.loser = position.Turn()
		if !r.isPerson(r.loser) {
			r.loser = r.loser.Opponent()
		}
		return game.Ended, nil
	}
	played := position.Played()
	_, search := r.model.Update(move)
	switch {
	case r.model.Err() != nil:
		r.loser = position.Turn()
		return game.Ended, nil
	case position.Played() == played:
		return game.Nothing, search
	case position.Played() < played:
		r.start.ConnectN.Given = min(r.start.ConnectN.Given, position.Played())
		return game.TookBack, search
	case position.Over():
		return game.Ended, nil
	default:
		return game.Moved, search
	}
}

func (r *rules) Record() (played records.Game, worthSaving bool) {
	stored := *r.start.ConnectN
	stored.Moves = r.board().Notation()
	stored.Winner = int(r.winner())
	stored.Forfeit = r.model.Err() != nil
	stored.Resigned = r.loser != board.Empty && !stored.Forfeit
	played = r.start
	played.ConnectN = &stored
	return played, r.board().Played() > 0 || stored.Match != records.Match{}
}

// failure says how the player to move failed, with the end of its error output.
func (r *rules) failure() string {
	name, err := r.seats.of(r.board().Turn()), r.model.Err()
	if fault, ok := errors.AsType[*arena.Fault](err); ok {
		return strings.TrimSpace(name + " " + fault.Cause + "\n" + fault.Tail)
	}
	return fmt.Sprint(name, " failed: ", err)
}

// stop calls off the search, and has the keeper end any outside program.
func (r *rules) stop(keeper *game.Keeper) {
	r.model.Stop()
	for _, bot := range r.bots {
		keeper.Queue(bot.Close)
	}
}

// json returns the game as --json prints it.
func (r *rules) json() string {
	invented := 0
	if r.start.ConnectN.Unordered {
		invented = r.start.ConnectN.Given
	}
	text, _ := json.Marshal(struct { // Nothing in it can fail to encode.
		board.Shape
		Given    int    `json:"given,omitempty"`
		Moves    string `json:"moves"`
		Over     bool   `json:"over"`
		Winner   int    `json:"winner,omitempty"`
		Invented int    `json:"invented,omitempty"`
	}{r.board().Shape(), r.start.ConnectN.Given, r.board().Notation(), r.over(), int(r.winner()), invented})
	return string(text)
}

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
	start.Player = game.CleanName(start.Player)
	start.ConnectN = &setUp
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
