package connectn

import (
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"

	tea "github.com/charmbracelet/bubbletea"

	"dropline/connectn"
	"dropline/connectn/board"
	"dropline/connectn/engine"
	"dropline/connectn/notation"
	"dropline/logs/records"
	"dropline/ui/internal/arena"
	"dropline/ui/internal/game"
)

// rules is one game of ConnectN, for its owner to drive.
type rules struct {
	start    records.Game // never changes
	seats    seatNames
	model    *connectn.Model
	programs [2]*arena.Spec
	bots     []*arena.Bot
	// unreplaced counts the first moves that were set up, and in whose place no other has
	// been played. Undo and redo leave it alone.
	unreplaced int
	clock      clock
}

func (m *Mode) newRules(start records.Game, programs [2]*arena.Spec) (*rules, error) {
	setUp := start.ConnectN
	position, err := positionOf(setUp)
	if err != nil {
		return nil, err
	}
	r := &rules{start: start, seats: seatsOf(start), programs: programs, unreplaced: setUp.Given, clock: clock{Clock: setUp.Clock, now: m.env.Now}}
	var players [2]connectn.Player // nil for a person
	for i, seat := range setUp.Seats() {
		level, err := engine.ParseLevel(string(seat))
		switch {
		case err == nil:
			players[i] = connectn.Computer{Engine: m.engine, Level: level, Rating: engine.Rating(setUp.Rating), Seed: setUp.Seed}
		case programs[i] != nil:
			bot := programs[i].Start(arena.Settings{Seed: setUp.Seed})
			players[i] = bot
			r.bots = append(r.bots, bot)
		case !seat.AtKeyboard() && !seat.Invited():
			return nil, fmt.Errorf("no player is called %q", seat)
		}
	}
	r.model = connectn.New(position, connectn.Config{Seats: players, Classic: m.env.Classic})
	return r, nil
}

func (r *rules) board() *board.Board { return r.model.Board() }

func (r *rules) ending() board.Ending { return r.model.Ending() }

func (r *rules) over() bool { return r.ending().Over() }

// turn returns the side to move, or Empty after the end.
func (r *rules) turn() board.Piece {
	if r.over() {
		return board.Empty
	}
	return r.board().Turn()
}

func (r *rules) seat(side board.Piece) records.Seat { return r.start.ConnectN.Seats()[seatOf(side)] }

// hasPerson reports whether anyone plays at this keyboard.
func (r *rules) hasPerson() bool { return r.start.ConnectN.Find(records.Seat.AtKeyboard) >= 0 }

// given returns how many of the moves on the board were set up, and not played.
func (r *rules) given() int { return min(r.unreplaced, r.board().Played()) }

// resignation returns the move by which whoever is at the keyboard gives up: of two
// people, the one to move.
func (r *rules) resignation() connectn.EndMsg {
	loser := r.board().Turn()
	if !r.seat(loser).AtKeyboard() {
		loser = loser.Opponent()
	}
	return connectn.EndMsg(board.Loss(loser, board.Resigned))
}

// Apply reads the clock, hands a message to the model, and says what came of it. An early
// ending is final, and a move that comes too late is a loss on time.
func (r *rules) Apply(move tea.Msg) (game.Event, tea.Cmd) {
	if r.ending().Early() {
		return game.Nothing, nil
	}
	if r.clock.Seconds == 0 {
		return r.update(move)
	}
	if attended, isAttend := move.(attendMsg); isAttend {
		r.clock.attended = bool(attended)
	}
	wasRunning := r.clock.running != board.Empty
	if r.clock.charge() {
		move = connectn.EndMsg(board.Loss(r.clock.running, board.TimedOut))
	}
	event, search := r.update(move)
	r.clock.follow(r.turn(), r.board().Played() > r.given())
	if event == game.Nothing && wasRunning && !r.clock.attended {
		return game.Moved, search // The time that was used must be stored.
	}
	return event, search
}

// update hands a message to the model.
func (r *rules) update(move tea.Msg) (game.Event, tea.Cmd) {
	before := r.board().Played()
	_, search := r.model.Update(move)
	after := r.board().Played()
	if after > before && !isRedo(move) {
		r.unreplaced = min(r.unreplaced, before)
		r.clock.reward(moverOf(before))
	}
	switch ending := r.ending(); {
	case ending.Early():
		return game.Ended, nil
	case after == before:
		return game.Nothing, search
	case after < before:
		return game.TookBack, search
	case ending.Over():
		return game.Ended, nil
	default:
		return game.Moved, search
	}
}

// isRedo spells no key out, as a pipe may hold millions of them.
func isRedo(move tea.Msg) bool {
	pressed, isKey := move.(tea.KeyMsg)
	return isKey && character(pressed) == 'r'
}

func (r *rules) Record() (played records.Game, worthSaving bool) {
	stored, ending := *r.start.ConnectN, r.ending()
	stored.Moves = r.board().Notation()
	stored.Given = r.given()
	stored.Winner = int(ending.Winner)
	stored.Resigned = ending.Cause == board.Resigned
	stored.Forfeit = ending.Cause == board.Forfeited
	stored.TimedOut = ending.Cause == board.TimedOut
	stored.Clock = r.clock.Clock
	played = r.start
	played.ConnectN = &stored
	return played, r.board().Played() > 0 || stored.Match != records.Match{}
}

// endingOf returns how a stored game ended, which the store spells in several fields. It
// cannot tell a tie from a game that goes on, and takes both for unfinished: the board knows.
func endingOf(stored *records.ConnectN) board.Ending {
	ending := board.Ending{Winner: board.Piece(stored.Winner)}
	switch {
	case ending.Winner != board.X && ending.Winner != board.O:
		return board.Ending{}
	case stored.Resigned:
		ending.Cause = board.Resigned
	case stored.Forfeit:
		ending.Cause = board.Forfeited
	case stored.TimedOut:
		ending.Cause = board.TimedOut
	default:
		ending.Cause = board.Connected
	}
	return ending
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

// invented returns how many of the first moves are in an order that was made up.
func (r *rules) invented() int {
	if r.start.ConnectN.Unordered {
		return r.given()
	}
	return 0
}

// json returns the game as --json prints it.
func (r *rules) json() string {
	text, _ := json.Marshal(struct { // Nothing in it can fail to encode.
		board.Shape
		Given    int    `json:"given,omitempty"`
		Moves    string `json:"moves"`
		Over     bool   `json:"over"`
		Winner   int    `json:"winner,omitempty"`
		Invented int    `json:"invented,omitempty"`
	}{r.board().Shape(), r.given(), notation.Moves(r.board()), r.over(), int(r.ending().Winner), r.invented()})
	return string(text)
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
		Seed: last.ConnectN.Seed + 1, Match: score, Clock: last.ConnectN.Clock.Wound(),
	}
	slices.Reverse(next.Players[:])
	slices.Reverse(next.Names[:])
	slices.Reverse(next.Match.Wins[:])
	return records.Game{Player: last.Player, ConnectN: &next}
}
