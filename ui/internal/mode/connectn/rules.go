package connectn

import (
	"encoding/json"
	"errors"
	"fmt"
	"strings"

	tea "github.com/charmbracelet/bubbletea"

	"dropline/connectn"
	"dropline/connectn/board"
	"dropline/connectn/engine"
	"dropline/logs/records"
	"dropline/ui/internal/arena"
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

// Record returns the game so far.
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
		Moves    string `json:"moves"`
		Over     bool   `json:"over"`
		Winner   int    `json:"winner,omitempty"`
		Invented int    `json:"invented,omitempty"`
	}{r.board().Shape(), r.board().Notation(), r.over(), int(r.winner()), invented})
	return string(text)
}
