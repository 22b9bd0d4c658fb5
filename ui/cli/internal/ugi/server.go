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

func (s *Server) explain(err error) { s.say("info string", draw.Safe(err.Error())) }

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
	level, err := engine.ParseLevel(value)
	if err != nil {
		return fmt.Errorf("must be one of %s", strings.Join(arena.LevelNames(), ", "))
	}
	s.Level = level
	return nil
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

// search is a go command at work. A nil one has ended.
type search struct {
	limits engine.Limits
	cancel context.CancelFunc
	ended  chan struct{} // closed after bestmove
}

// stop makes it move now.
func (s *search) stop() {
	if s != nil {
		s.cancel()
		<-s.ended
	}
}

// finish lets it reach its limit, if it has one.
func (s *search) finish() {
	if s != nil && !s.limits.Infinite {
		<-s.ended
	}
	s.stop()
}

// hurry stops it, but first gives one without a clock a moment, so that a script
// that sends go and quit together gets the same move every time.
func (s *search) hurry() {
	if s != nil && !s.limits.Infinite && s.limits.Time == 0 {
		select {
		case <-s.ended:
		case <-time.After(time.Second):
		}
	}
	s.stop()
}

func (s *Server) startSearch(ctx context.Context, args []string) {
	s.search.finish()
	limits, err := parseLimits(args, s.board, milliseconds(int64(s.settings.Overhead)))
	if err != nil {
		s.explain(err)
	}
	if s.engine == nil {
		s.engine = engine.NewWith(engine.Options{Threads: s.settings.Threads, TableBytes: s.settings.Hash << 20})
	}
	ctx, cancel := context.WithCancel(ctx)
	s.search = &search{limits, cancel, make(chan struct{})}
	go s.think(ctx, s.search, s.engine, s.board, s.settings)
}

// think is given all that later commands may change.
func (s *Server) think(ctx context.Context, search *search, e *engine.Engine, b *board.Board, settings Settings) {
	defer close(search.ended)
	start := time.Now()
	thought, err := e.Think(ctx, b, settings.Level, settings.Seed, search.limits, func(t engine.Thought) {
		if !s.say(info(b.Shape(), t, time.Since(start))) {
			search.cancel()
		}
	})
	if err != nil {
		s.explain(fmt.Errorf("go: %w", err))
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
				err = fmt.Errorf("go: %s needs a whole number", word)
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
