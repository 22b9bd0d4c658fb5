// Package ugi makes dropline an engine of the Universal Game Interface, the
// protocol of kz04px/ugi.
package ugi

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"math"
	"slices"
	"strconv"
	"strings"
	"sync"

	"dropline/connectn/board"
	"dropline/connectn/engine"
	"dropline/connectn/notation"
	"dropline/logs"
	"dropline/ui/internal/arena"
	"dropline/ui/internal/draw"
)

// Server answers the commands of one match runner. A search has its own copy of
// the position and the options, so no command but another go waits for it.
type Server struct {
	version  string
	defaults Settings
	settings Settings
	board    *board.Board
	engine   *engine.Engine // nil until a search needs one with the latest settings
	search   *search        // the latest, if any

	mu     sync.Mutex
	out    io.Writer
	failed error // the first failed write
}

// NewServer returns an engine that writes to out, or why settings has no board.
func NewServer(version string, settings Settings, out io.Writer) (*Server, error) {
	b, err := board.New(settings.Shape)
	return &Server{version: version, defaults: settings, settings: settings, board: b, out: out}, err
}

// Serve answers the lines of in until quit, their end or an error.
func (s *Server) Serve(ctx context.Context, in io.Reader) error {
	defer func() { s.search.stop() }()
	lines := bufio.NewScanner(logs.Text(in))
	lines.Buffer(nil, notation.MaxText)
	for s.err() == nil && lines.Scan() {
		if words := strings.Fields(lines.Text()); len(words) > 0 && !s.obey(ctx, strings.ToLower(words[0]), words[1:]) {
			return s.err()
		}
	}
	if errors.Is(lines.Err(), bufio.ErrTooLong) {
		return fmt.Errorf("a command is too long: a line may have at most %d MiB", notation.MaxText>>20)
	}
	if err := lines.Err(); err != nil {
		return fmt.Errorf("cannot read a command: %w", err)
	}
	s.search.finish()
	return s.err()
}

// obey carries out a command, and reports whether to go on.
func (s *Server) obey(ctx context.Context, command string, args []string) bool {
	var err error
	switch command {
	case "ugi":
		s.introduce()
	case "isready":
		s.say("readyok")
	case "setoption":
		err = s.setOption(args)
	case "uginewgame":
		err = s.setPosition([]string{"startpos"})
	case "position":
		err = s.setPosition(args)
	case "go":
		s.startSearch(ctx, args)
	case "query":
		s.answer(strings.ToLower(strings.Join(args, " ")))
	case "stop":
		s.search.stop()
	case "quit":
		s.search.hurry()
		return false
	}
	if err != nil {
		s.explain(fmt.Errorf("%s: %w", command, err))
	}
	return true
}

func (s *Server) introduce() {
	s.say("id name dropline", s.version)
	s.say("id author the dropline authors")
	for _, o := range options {
		s.say("option name", o.name, "type", o.describe(s.defaults))
	}
	s.say("ugiok")
}

func (s *Server) answer(query string) {
	switch query {
	case "p1turn":
		s.say("response", s.board.Turn() == board.X)
	case "gameover":
		s.say("response", s.board.Over())
	case "result":
		results := map[board.Piece]string{board.X: "p1win", board.O: "p2win", board.Empty: "none"}
		if s.board.Over() {
			results[board.Empty] = "draw"
		}
		s.say("response", results[s.board.Winner()])
	}
}

// say writes a line, and reports whether anyone may still be listening.
func (s *Server) say(words ...any) bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.failed == nil {
		if _, err := fmt.Fprintln(s.out, words...); err != nil {
			s.failed = fmt.Errorf("cannot write the output: %w", err)
		}
	}
	return s.failed == nil
}

func (s *Server) explain(err error) {
	s.say("info string", strings.ReplaceAll(draw.Clean(err.Error()), "\n", " "))
}

func (s *Server) err() error {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.failed
}

// setPosition takes "startpos" or "fen FEN", and then perhaps "moves" and columns.
// After an error the position is as it was.
func (s *Server) setPosition(args []string) error {
	start, moves := cutAt(args, "moves")
	b, err := s.startingBoard(start)
	if err != nil {
		return err
	}
	for i, move := range moves {
		col := arena.ParseColumn(move)
		if shape := b.Shape(); col < 0 || col >= shape.Cols {
			return fmt.Errorf("move %d: %.20q is not a column from %s to %s",
				i+1, move, arena.ColumnName(shape, 0), arena.ColumnName(shape, shape.Cols-1))
		}
		if err := b.Drop(col); err != nil {
			return fmt.Errorf("move %d, %s: %w", i+1, move, err)
		}
	}
	s.board = b
	return nil
}

func (s *Server) startingBoard(words []string) (*board.Board, error) {
	switch text := strings.ToLower(strings.Join(words, " ")); {
	case text == "startpos" || text == "fen startpos":
		return board.New(s.settings.Shape)
	case strings.HasPrefix(text, "fen "):
		position, err := notation.Parse(strings.Join(words[1:], " "), notation.Options{Default: s.settings.Shape})
		return position.Board, err
	default:
		return nil, errors.New(`write "position startpos" or "position fen FEN", and then any "moves d d e"`)
	}
}

// Settings are the values of the options.
type Settings struct {
	Level    engine.Level
	Shape    board.Shape
	Seed     uint64
	Threads  int
	Hash     int // in MiB
	Overhead int // the milliseconds that a move may take to reach the runner
}

// DefaultSettings returns the master on the standard board. It has one thread, as
// a runner expects of each of the engines that it runs at once.
func DefaultSettings() Settings {
	return Settings{Level: engine.Master, Shape: board.Standard(), Threads: 1, Hash: 96, Overhead: 20}
}

type option struct {
	name     string
	describe func(defaults Settings) string
	set      func(s *Settings, value string) error
}

var options = []option{
	{"Level", describeLevel, setLevel},
	spin("Rows", 1, board.MaxCells, func(s *Settings) *int { return &s.Shape.Rows }),
	spin("Cols", 1, board.MaxCells, func(s *Settings) *int { return &s.Shape.Cols }),
	spin("N", 1, math.MaxInt32, func(s *Settings) *int { return &s.Shape.N }),
	{"Seed", describeSeed, setSeed},
	spin("Threads", 1, 1024, func(s *Settings) *int { return &s.Threads }),
	spin("Hash", 1, min(1<<16, math.MaxInt>>21), func(s *Settings) *int { return &s.Hash }),
	spin("MoveOverhead", 0, 10_000, func(s *Settings) *int { return &s.Overhead }),
}

func spin(name string, least, most int, field func(*Settings) *int) option {
	describe := func(s Settings) string { return fmt.Sprintf("spin default %d min %d max %d", *field(&s), least, most) }
	return option{name, describe, func(s *Settings, value string) error {
		n, err := strconv.Atoi(value)
		if err != nil || n < least || n > most {
			return fmt.Errorf("must be a whole number from %d to %d", least, most)
		}
		*field(s) = n
		return nil
	}}
}

func describeLevel(s Settings) string {
	return fmt.Sprintf("combo default %v var %s", s.Level, strings.Join(arena.LevelNames(), " var "))
}

func setLevel(s *Settings, value string) error {
	level, err := arena.ParseLevel(value)
	if err == nil {
		s.Level = level
	}
	return err
}

// describeSeed offers only the seeds that fit a runner's int.
func describeSeed(s Settings) string {
	return fmt.Sprintf("spin default %d min 0 max %d", s.Seed, max(s.Seed, math.MaxInt32))
}

func setSeed(s *Settings, value string) error {
	seed, err := strconv.ParseUint(value, 10, 64)
	if err != nil {
		return errors.New("must be a whole number from 0 that fits in 64 bits")
	}
	s.Seed = seed
	return nil
}

// setOption takes "name NAME value VALUE". Runners send options that were never
// offered, so those get no message.
func (s *Server) setOption(args []string) error {
	head, value := cutAt(args, "value")
	_, name := cutAt(head, "name")
	i := slices.IndexFunc(options, func(o option) bool { return strings.EqualFold(o.name, strings.Join(name, "")) })
	if i < 0 {
		return nil
	}
	before := s.settings
	text := strings.Join(value, " ")
	if err := options[i].set(&s.settings, text); err != nil {
		return fmt.Errorf("%s is %.40q, but %w", options[i].name, text, err)
	}
	if s.settings.Threads != before.Threads || s.settings.Hash != before.Hash {
		s.engine = nil
	}
	if s.settings.Shape != before.Shape {
		// A shape that is too large is kept, since the next option may shrink it.
		return s.setPosition([]string{"startpos"})
	}
	return nil
}

// cutAt returns the words before a keyword, and those after it.
func cutAt(words []string, keyword string) (before, after []string) {
	i := slices.IndexFunc(words, func(word string) bool { return strings.EqualFold(word, keyword) })
	if i < 0 {
		return words, nil
	}
	return words[:i], words[i+1:]
}
