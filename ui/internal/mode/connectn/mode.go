// Package connectn has all the screens of ConnectN: its set-up, the game, the
// study board, puzzles, and classic and piped play.
package connectn

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync"

	"dropline/connectn/board"
	"dropline/connectn/coach"
	"dropline/connectn/engine"
	"dropline/connectn/judge"
	"dropline/connectn/notation"
	"dropline/connectn/train"
	"dropline/logs/records"
	"dropline/ui/internal/arena"
	"dropline/ui/internal/draw"
	"dropline/ui/internal/game"
	"dropline/ui/internal/mode"
	"dropline/ui/internal/screen"
)

// Given is what the command line says about ConnectN.
type Given struct {
	Start *board.Board
	// Unordered marks a start that came from a picture.
	Unordered bool
	// Players holds nil for a person.
	Players [2]*arena.Spec
	// Friend marks the person who is to come over ssh.
	Friend [2]bool
	Clock  records.Clock
	// JSON prints the game as JSON when it is left.
	JSON bool
}

var noPrograms [2]*arena.Spec

// Mode is ConnectN.
type Mode struct {
	Given   Given
	env     *screen.Env
	engine  *engine.Engine
	judge   *judge.Judge
	coach   *coach.Coach
	teacher *train.Teacher
	// trainer is made at its first use, as the lessons take some milliseconds.
	trainer func() *mode.Trainer
}

// New returns the mode, with two people at an empty standard board.
func New(env *screen.Env) *Mode {
	var options judge.Options
	if env.Guest { // A guest's review leaves the other cores to the host.
		options.Threads = 1
	}
	j := judge.New(options)
	m := &Mode{Given: Given{Start: sample(board.Standard(), "")}, env: env, engine: engine.New(), judge: j, coach: coach.New(j)}
	m.teacher = train.New(m.coach, m.engine)
	m.trainer = sync.OnceValue(m.newTrainer)
	return m
}

// Name returns what the game is called.
func (*Mode) Name() string { return "ConnectN" }

// Start opens the game that the command line asks for.
func (m *Mode) Start() screen.Route {
	start := m.Given.Start
	setUp := records.ConnectN{
		Board: records.Board(start.Shape()), Seed: m.env.NewSeed(), Clock: m.Given.Clock,
		Moves: start.Notation(), Given: start.Played(), Unordered: m.Given.Unordered,
	}
	for seat, spec := range m.Given.Players {
		switch {
		case m.Given.Friend[seat]:
			setUp.Players[seat] = records.Friend
		case spec == nil:
			setUp.Players[seat] = records.Human
		case spec.Outside():
			setUp.Players[seat] = records.Program
			setUp.Names[seat] = spec.Name()
		default:
			setUp.Players[seat] = spec.Level.String()
		}
	}
	name := m.env.Name
	if name != "" {
		m.env.Keeper.Remember(func(settings *records.Settings) { settings.Name = name })
	} else if setUp.Players != twoPeople { // Either of two people may be a guest.
		name = m.env.KnownName()
	}
	// A chosen start could be a won one.
	return m.play(m.env.Keeper.NewSlot(), records.Game{Player: name, Assisted: setUp.Given > 0, ConnectN: &setUp}, m.Given.Players)
}

// play opens a game from wherever its moves have got to. Outside programs come only
// from the command line: nothing stored can name one.
func (m *Mode) play(slot *game.Slot, start records.Game, programs [2]*arena.Spec) screen.Route {
	adaptive := slices.Contains(start.ConnectN.Players[:], engine.Adaptive.String())
	open := func(player standing) screen.Route {
		if adaptive && start.ConnectN.Rating == 0 { // It stays for the whole game, so that a seed replays.
			start.ConnectN.Rating = int(player.rating)
		}
		rules, err := m.newRules(start, programs)
		switch {
		case err != nil:
			return screen.Quit{Err: err}
		case start.ConnectN.Find(records.Seat.Invited) >= 0:
			return m.invite(slot, rules)
		case m.env.Full():
			return screen.Open{Screen: newPlay(m, rules, slot, player)}
		default:
			return screen.Open{Screen: &classic{mode: m, rules: rules}}
		}
	}
	start = named(start)
	if needsRating := adaptive || isRatable(start.ConnectN); needsRating && m.env.Full() {
		return mode.Load(m.env, start.Player, func(known mode.Known) screen.Route {
			before, _ := standingOf(known)
			return open(before)
		})
	}
	return open(standing{})
}

// Entries returns ConnectN's lines of the menus.
func (m *Mode) Entries(known mode.Known) []mode.Entry {
	return append(m.puzzleEntries(known), []mode.Entry{{
		Section: mode.Play, Title: m.Name(), Blurb: "Against the computer or a friend",
		Preview: preview(sample(board.Standard(), "44535564366"), "Drop pieces until four line up."),
		Open: func() screen.Route {
			seatsGiven := m.Given.Players != noPrograms || m.Given.Friend != [2]bool{}
			if m.Given.Start.Played() > 0 || seatsGiven {
				return m.Start()
			}
			return screen.Open{Screen: newSetUp(m)}
		},
	}, {
		Section: mode.Study, Title: "Training", Blurb: "Learn to win from the first move",
		Preview: preview(sample(board.Standard(), "44444334"), "X can always win. Learn how."),
		Open:    func() screen.Route { return m.Train(nil) },
	}, {
		Section: mode.Study, Title: "Study", Blurb: "Any position, explained",
		Preview: preview(sample(board.Standard(), "4444433353"), "Paste a game, or try moves."),
		Open:    func() screen.Route { return m.Study(notation.Position{Board: sample(board.Standard(), "")}) },
	}}...)
}

// Check reports why a saved game cannot be continued, or nil if it can.
func (m *Mode) Check(saved records.Game) error {
	rules, err := m.newRules(saved, noPrograms)
	if err == nil && rules.over() {
		return errors.New("the game is over")
	}
	return err
}

// Continue opens a saved game.
func (m *Mode) Continue(slot *game.Slot, saved records.Game) screen.Route {
	return m.play(slot, saved, noPrograms)
}

// Describe puts a stored game into words and a picture.
func (m *Mode) Describe(stored *records.Entry) mode.Summary {
	played, seats := stored.ConnectN, recordedNames(stored.Game)
	summary := mode.Summary{
		Title:   m.Name() + " " + board.Shape(played.Board).String(),
		Players: seats[0] + " v " + seats[1],
		Result:  seats.result(board.Piece(played.Winner)),
		Versus:  true,
		Moves:   func() string { return "Moves: " + movesOf(played) },
		JSON:    func() any { return listed(stored) },
	}
	if played.TimedOut {
		summary.Result = strings.TrimSuffix(summary.Result, "!") + " on time"
	}
	if stored.Analysis != nil {
		summary.Findings = m.Findings(stored.Game, *stored.Analysis)
	}
	summary.Preview = mode.Preview{Caption: []string{summary.Players}, Picture: func(room draw.Canvas) (int, func(draw.Canvas)) {
		position, err := positionOf(played) // Only now: a list describes many games, and draws one.
		if err != nil {
			return 0, func(draw.Canvas) {}
		}
		return preview(position).Picture(room)
	}}
	return summary
}

type listedGame struct {
	mode.Listed
	board.Shape
	Seats        [2]string  `json:"seats"`
	Moves        string     `json:"moves"`
	Given        int        `json:"given,omitempty"`
	Unordered    bool       `json:"unordered,omitempty"`
	Winner       int        `json:"winner,omitempty"`
	Resigned     bool       `json:"resigned,omitempty"`
	Forfeit      bool       `json:"forfeit,omitempty"`
	TimedOut     bool       `json:"timed_out,omitempty"`
	Clock        string     `json:"clock,omitempty"`
	Accuracy     []*float64 `json:"accuracy,omitempty"`
	TurningPoint int        `json:"turning_point,omitempty"`
}

func listed(stored *records.Entry) listedGame {
	played, names := stored.ConnectN, stored.People()
	for seat := range names {
		names[seat] = cmp.Or(names[seat], played.Names[seat], played.Players[seat])
	}
	listed := listedGame{
		Listed: mode.List(stored, names[:]...), Shape: board.Shape(played.Board), Seats: played.Players,
		Moves: movesOf(played), Given: played.Given, Unordered: played.Unordered,
		Winner: played.Winner, Resigned: played.Resigned, Forfeit: played.Forfeit, TimedOut: played.TimedOut, Clock: clockText(played.Clock),
	}
	if stored.Analysis != nil {
		listed.Accuracy = []*float64{mode.Figure(stored.Grade(0)), mode.Figure(stored.Grade(1))}
		listed.TurningPoint = stored.Analysis.TurningPoint
	}
	return listed
}

// movesOf returns a stored game's moves as they are printed, which is never as nothing.
func movesOf(stored *records.ConnectN) string {
	if stored.Moves == "" {
		return notation.Moves(sample(board.Standard(), ""))
	}
	return stored.Moves
}

func positionOf(stored *records.ConnectN) (*board.Board, error) {
	return board.Parse(board.Shape(stored.Board), stored.Moves)
}

func describeShape(shape board.Shape) string {
	return fmt.Sprintf("%dx%d, %d in a row", shape.Rows, shape.Cols, shape.N)
}

// sample returns a position that is written in the code, and so is legal.
func sample(shape board.Shape, moves string) *board.Board {
	position, _ := board.Parse(shape, moves)
	return position
}

func preview(position *board.Board, caption ...string) mode.Preview {
	scene := draw.PictureOfBoard(position)
	return mode.Preview{Caption: caption, Picture: func(room draw.Canvas) (int, func(draw.Canvas)) {
		layout := draw.FitPicture(scene.Shape, room.Width(), room.Height(), room.Terminal())
		return layout.Height, func(c draw.Canvas) { new(draw.BoardView).Draw(c.Centre(layout.Width, layout.Height), layout, scene) }
	}}
}
