// Package ugi makes dropline an engine of the Universal Game Interface, the
// protocol of kz04px/ugi.
package ugi

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"log"
	"math"
	"slices"
	"strconv"
	"strings"
	"time"

	"dropline/connectn/board"
	"dropline/connectn/engine"
	"dropline/connectn/judge"
	"dropline/connectn/notation"
	"dropline/logs"
	"dropline/ui/internal/arena"
	"dropline/ui/internal/draw"
	"dropline/ui/internal/game"
)

// server answers the commands of one match runner. A search has its own copy of
// the position and the options, so no command but another go waits for it.
type server struct {
	settings Settings
	board    *board.Board
	engine   *engine.Engine // nil until a search needs one with the latest settings
	search   *search        // the latest, if any
	out      *log.Logger    // which keeps the lines of a search apart from others
	fail     context.CancelCauseFunc
}

// Serve answers the lines of in until quit, their end or an error.
func Serve(ctx context.Context, version string, defaults Settings, in io.Reader, out io.Writer) error {
	ctx, fail := context.WithCancelCause(ctx)
	defer fail(nil)
	b, err := board.New(defaults.Shape)
	if err != nil {
		return err
	}
	s := &server{settings: defaults, board: b, out: log.New(out, "", 0), fail: fail}
	defer func() { s.search.stop(0) }()
	lines := bufio.NewScanner(logs.Text(in))
	lines.Buffer(nil, notation.MaxText)
	for ctx.Err() == nil && lines.Scan() {
		words := strings.Fields(lines.Text())
		if len(words) == 0 {
			continue
		}
		switch command, args := strings.ToLower(words[0]), words[1:]; command {
		case "ugi":
			s.introduce(version, defaults)
		case "isready":
			s.say("readyok")
		case "setoption":
			s.explain(command, s.setOption(args))
		case "uginewgame":
			s.explain(command, s.setPosition([]string{"startpos"}))
		case "position":
			s.explain(command, s.setPosition(args))
		case "go":
			s.startSearch(ctx, args)
		case "query":
			s.answer(strings.ToLower(strings.Join(args, " ")))
		case "stop":
			s.search.stop(0)
		case "quit":
			if s.search != nil && s.search.limits.Time == 0 {
				s.search.stop(time.Second) // So that go and quit, sent together, always get the same move.
			}
			return context.Cause(ctx)
		}
	}
	if errors.Is(lines.Err(), bufio.ErrTooLong) {
		return fmt.Errorf("a command is too long: a line may have at most %d MiB", notation.MaxText>>20)
	}
	if err := lines.Err(); err != nil {
		return fmt.Errorf("cannot read a command: %w", err)
	}
	s.search.stop(forever)
	return context.Cause(ctx)
}

func (s *server) introduce(version string, defaults Settings) {
	s.say("id name dropline", version)
	s.say("id author the dropline authors")
	s.say("option name Level type combo default", defaults.Level, "var", strings.Join(arena.LevelNames(), " var "))
	// This offers only the seeds that fit a runner's int.
	s.say("option name Seed type spin default", defaults.Seed, "min 0 max", max(defaults.Seed, math.MaxInt32))
	for _, option := range defaults.spins() {
		s.say("option name", option.name, "type spin default", *option.value, "min", option.least, "max", option.most)
	}
	s.say("ugiok")
}

func (s *server) answer(query string) {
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

// say writes a line. If nobody listens, that ends the search and the session.
func (s *server) say(words ...any) {
	if err := s.out.Output(0, fmt.Sprintln(words...)); err != nil {
		s.fail(fmt.Errorf("cannot write the output: %w", err))
	}
}

// explain tells the runner of a command's error, if it had one.
func (s *server) explain(command string, err error) {
	if err != nil {
		s.say("info string", command+":", draw.Safe(err.Error()))
	}
}

// setPosition takes "startpos" or "fen FEN", and then perhaps "moves" and columns.
// After an error the position is as it was.
func (s *server) setPosition(args []string) error {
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

func (s *server) startingBoard(words []string) (*board.Board, error) {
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

// spin is an option that is a whole number.
type spin struct {
	name        string
	value       *int
	least, most int
}

func (s *Settings) spins() []spin {
	return []spin{
		{"Rows", &s.Shape.Rows, 1, board.MaxCells},
		{"Cols", &s.Shape.Cols, 1, board.MaxCells},
		{"N", &s.Shape.N, 1, math.MaxInt32},
		{"Threads", &s.Threads, 1, 1024},
		{"Hash", &s.Hash, 1, min(1<<16, math.MaxInt>>21)},
		{"MoveOverhead", &s.Overhead, 0, 10_000},
	}
}

// set changes an option. Runners send options that were never offered, so those
// are no error.
func (s *Settings) set(name, text string) (err error) {
	refuse := func(name, wanted string) error { return fmt.Errorf("%s is %.40q, but must be %s", name, text, wanted) }
	switch strings.ToLower(name) {
	case "level":
		s.Level, err = engine.ParseLevel(text)
		if err != nil {
			return refuse("Level", "one of "+strings.Join(arena.LevelNames(), ", "))
		}
	case "seed":
		s.Seed, err = strconv.ParseUint(text, 10, 64)
		if err != nil {
			return refuse("Seed", "a whole number from 0 that fits in 64 bits")
		}
	}
	for _, option := range s.spins() {
		if strings.EqualFold(option.name, name) {
			*option.value, err = strconv.Atoi(text)
			if err != nil || *option.value < option.least || *option.value > option.most {
				return refuse(option.name, fmt.Sprintf("a whole number from %d to %d", option.least, option.most))
			}
		}
	}
	return nil
}

// setOption takes "name NAME value VALUE". After an error the option is as it was.
func (s *server) setOption(args []string) error {
	head, value := cutAt(args, "value")
	_, name := cutAt(head, "name")
	before := s.settings
	if err := s.settings.set(strings.Join(name, ""), strings.Join(value, " ")); err != nil {
		s.settings = before
		return err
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

// search is a go command at work. A nil one has ended.
type search struct {
	limits engine.Limits
	cancel context.CancelFunc
	ended  chan struct{} // closed after bestmove
}

const forever time.Duration = math.MaxInt64

// stop makes it move. One that has a limit may first take so long to reach it.
func (s *search) stop(patience time.Duration) {
	if s == nil {
		return
	}
	if s.limits.Infinite {
		patience = 0
	}
	defer s.cancel()
	defer time.AfterFunc(patience, s.cancel).Stop()
	<-s.ended
}

func (s *server) startSearch(ctx context.Context, args []string) {
	s.search.stop(forever)
	limits, err := parseLimits(args, s.board, milliseconds(int64(s.settings.Overhead)))
	s.explain("go", err)
	if s.engine == nil {
		s.engine = engine.NewWith(engine.Options{Threads: s.settings.Threads, TableBytes: s.settings.Hash << 20})
	}
	ctx, cancel := context.WithCancel(ctx)
	s.search = &search{limits, cancel, make(chan struct{})}
	go s.think(ctx, *s.search, s.engine, s.board, s.settings)
}

// think is given all that later commands may change.
func (s *server) think(ctx context.Context, search search, e *engine.Engine, b *board.Board, settings Settings) {
	defer close(search.ended)
	start := time.Now()
	thought, err := e.Think(ctx, b, settings.Level, settings.Seed, search.limits, func(t engine.Thought) {
		s.say(info(b.Shape(), t, time.Since(start)))
	})
	if err != nil {
		s.explain("go", err)
		s.say("bestmove 0000") // A runner waits for this line, whatever happens.
		return
	}
	s.say("bestmove", arena.ColumnName(b.Shape(), thought.Col))
}

func info(shape board.Shape, t engine.Thought, spent time.Duration) string {
	line := make([]string, len(t.Line))
	for i, col := range t.Line {
		line[i] = arena.ColumnName(shape, col)
	}
	return fmt.Sprintf("info depth %d score %s nodes %d time %d nps %.0f pv %s", t.Depth, score(t),
		t.Nodes, spent.Milliseconds(), float64(t.Nodes)/max(spent, time.Microsecond).Seconds(), strings.Join(line, " "))
}

// score gives a proof in plies. An estimate is the Elo difference that has the
// same chances, and a proof of unknown length is beyond every estimate.
func score(t engine.Thought) string {
	switch {
	case !t.Proven:
		return fmt.Sprint("cp ", int(game.Elo{}.Lead(t.Chances())))
	case t.Moves == 0:
		return fmt.Sprint("cp ", 10_000*int(t.Outcome))
	case t.Outcome == judge.Win:
		return fmt.Sprint("mate ", 2*t.Moves-1)
	default:
		return fmt.Sprint("mate ", -2*t.Moves)
	}
}

// parseLimits reads the arguments of go, for the player to move on b. A limit
// without a number is an error, and the others still hold.
func parseLimits(args []string, b *board.Board, overhead time.Duration) (limits engine.Limits, err error) {
	given := map[string]int64{}
	for i, word := range args {
		word = strings.ToLower(word)
		switch word {
		case "infinite":
			limits.Infinite = true
		case "p1time", "p2time", "p1inc", "p2inc", "movetime", "depth", "nodes":
			n, failed := strconv.ParseInt(strings.Join(args[i+1:min(i+2, len(args))], ""), 10, 64)
			if failed != nil && !errors.Is(failed, strconv.ErrRange) {
				err = fmt.Errorf("%s needs a whole number", word)
				continue
			}
			given[word] = max(n, 0)
		}
	}
	if depth, ok := given["depth"]; ok {
		limits.Depth = int(min(max(depth, 1), board.MaxCells))
	}
	if nodes, ok := given["nodes"]; ok {
		limits.Nodes = max(nodes, 1)
	}
	player := fmt.Sprint("p", int(b.Turn()))
	if left, ok := given[player+"time"]; ok {
		limits.Time = allot(b, milliseconds(left), milliseconds(given[player+"inc"]), overhead)
	}
	if moveTime, ok := given["movetime"]; ok {
		limits.Time = max(milliseconds(moveTime)-overhead, milliseconds(moveTime)/2, time.Microsecond)
	}
	return limits, err
}

// milliseconds stops at some weeks, far from any overflow.
func milliseconds(n int64) time.Duration {
	return time.Duration(min(n, math.MaxInt32)) * time.Millisecond
}

// allot returns one move's share of a clock.
func allot(b *board.Board, left, increment, overhead time.Duration) time.Duration {
	const horizon = 15 // Few games have more moves than this that need thought.
	moves := time.Duration(min(max((b.Shape().Cells()-b.Played()+1)/2, 1), horizon))
	share := (left + (moves-1)*increment - (moves+2)*overhead) / moves
	// A short clock cannot pay the overhead of every move, and seldom has to.
	least := left / (4 * moves)
	return max(min(share, (left-overhead)/3), least, time.Microsecond)
}
