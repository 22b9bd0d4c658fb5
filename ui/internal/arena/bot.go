package arena

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"sync"
	"time"

	"dropline/connectn/board"
	"dropline/connectn/engine"
)

const (
	// Kaggle's clock, which is the default: a time for each move, and more to
	// spare over a game.
	kaggleMoveTime  = 2 * time.Second
	kaggleSpareTime = time.Minute
	// grace is for the answer to travel, from a bot that uses all of its time.
	grace = 100 * time.Millisecond
	// startTime is how much longer than a move a bot may take to get ready.
	startTime = 10 * time.Second
)

// Settings are the terms on which a bot plays.
type Settings struct {
	// MoveTime is the limit for a move. 0 means 2 s and 60 s to spare in a game, and
	// leaves a level without a clock.
	MoveTime time.Duration
	// Seed goes to Python's random numbers, or to an engine's Seed option.
	Seed uint64
	// KeepLoaded has an agent that is loaded once, with Seed, play all its games. They
	// must all be for one side. Otherwise each game gets a new process, as on Kaggle.
	KeepLoaded bool
	// Show, unless nil, is given each line that a program prints, made safe for a
	// terminal. It is called from several goroutines.
	Show func(line string)
}

// Timing is how a bot has used its clock.
type Timing struct {
	Move  time.Duration // what it took over its last move, or to join the game if that was longer
	Spare time.Duration // how much of its spare time it has used in this game
}

// The ways for a bot to forfeit a game.
const (
	Illegal = "illegal" // its answer was not a playable column
	Crash   = "crash"   // it ended, raised an exception or flooded its output
	Timeout = "timeout" // it gave no answer in time
)

// Fault is the error of a bot that has forfeited its game. Its text is safe to print.
type Fault struct { //nolint:errname // A fault is an error in so many words.
	Kind string // Illegal, Crash or Timeout
	// Cause follows the bot's name in a sentence, as in "played column 4, which is full".
	Cause string
	// Tail is the last few lines of the bot's error output, and may be empty.
	Tail string
}

func (f *Fault) Error() string { return f.Cause }

func faultf(kind string, format string, args ...any) *Fault {
	return &Fault{Kind: kind, Cause: oneLine(fmt.Sprintf(format, args...))}
}

// clock is the time that a bot has for its next move.
type clock struct{ move, spare time.Duration }

// player is what chooses a bot's moves: one side of the talk with a process, or
// code of dropline's own.
type player interface {
	newGame(ctx context.Context, shape board.Shape, seed uint64) error
	// move returns a playable column.
	move(ctx context.Context, b *board.Board, left clock) (col int, err error)
}

// Bot is a player in a seat, with its clock. It is safe for concurrent use.
type Bot struct {
	spec   Spec
	open   context.Context // ends at Close
	cancel context.CancelFunc

	mu       sync.Mutex
	settings Settings
	seed     uint64       // of the game
	player   player       // nil until it is needed, and after a failure
	process  *process     // the player's, if it has one
	next     *process     // a Python that has started ahead of its game, if any
	folder   string       // where its archive is unpacked, if it is
	isSetUp  bool         // it has been asked for a move since it was started
	game     *board.Board // after the bot's last move; nil between games
	clock    clock
	loading  time.Duration // to be added to the next move's time
	timing   Timing
}

// Start returns a bot, which must be closed. A program begins when it is first needed.
func (s Spec) Start(settings Settings) *Bot {
	if settings.Show == nil {
		settings.Show = func(string) {}
	}
	settings.MoveTime = cmp.Or(s.own.moveTime, settings.MoveTime)
	open, cancel := context.WithCancel(context.Background())
	return &Bot{spec: s, open: open, cancel: cancel, settings: settings, seed: settings.Seed}
}

// NewGame makes the next move the first of a game with the given seed.
func (bot *Bot) NewGame(seed uint64) {
	bot.mu.Lock()
	defer bot.mu.Unlock()
	bot.game = nil
	bot.seed = seed
}

// Timing returns how the last call of Move left the clock.
func (bot *Bot) Timing() Timing {
	bot.mu.Lock()
	defer bot.mu.Unlock()
	return bot.timing
}

// Load finds out whether the bot can begin a game on a board. It fails as Move does.
func (bot *Bot) Load(ctx context.Context, shape board.Shape) error {
	return bot.do(ctx, func(ctx context.Context) error { return bot.load(ctx, shape) })
}

// Move returns the bot's move, which is legal. A board that does not follow from
// its last move, as after an undo, is a new game to it. The error is a *Fault, or
// else the context's. Either ends the program, and the next move starts it again.
func (bot *Bot) Move(ctx context.Context, b *board.Board) (col int, err error) {
	err = bot.do(ctx, func(ctx context.Context) error {
		bot.timing.Move = 0
		if err := bot.join(ctx, b); err != nil {
			return err
		}
		col, err = bot.ask(ctx, b)
		if err != nil {
			return err
		}
		bot.game = b.Clone()
		return bot.game.Drop(col)
	})
	return col, err
}

// do runs a step that Close calls off, and ends the program if the step fails.
func (bot *Bot) do(ctx context.Context, step func(context.Context) error) error {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	defer context.AfterFunc(bot.open, cancel)()
	bot.mu.Lock()
	defer bot.mu.Unlock()
	if err := cmp.Or(bot.open.Err(), ctx.Err()); err != nil {
		return err
	}
	err := step(ctx)
	if err == nil {
		return nil
	}
	tail := bot.stop(0)
	if fault, ok := errors.AsType[*Fault](err); ok {
		fault.Tail = tail
	}
	return cmp.Or(ctx.Err(), err)
}

// join begins a game, unless b follows from the bot's last move. An agent may set
// itself up on step 0 or 1, so one that joins later is first asked for that step's
// move, which is not played.
func (bot *Bot) join(ctx context.Context, b *board.Board) error {
	if bot.game != nil && follows(b, bot.game) {
		return nil
	}
	if err := bot.load(ctx, b.Shape()); err != nil {
		return err
	}
	if !bot.spec.IsAgent() || bot.isSetUp || b.Played() < 2 {
		return nil
	}
	first := b.Clone()
	for first.Played() >= 2 {
		first.Undo()
		first.Undo()
	}
	_, err := bot.ask(ctx, first)
	if err == nil && bot.settings.KeepLoaded {
		return bot.load(ctx, b.Shape()) // It is seeded again, so that its first answer is like any other.
	}
	return err
}

// follows reports whether b is earlier, or comes of playing on from it.
func follows(b, earlier *board.Board) bool {
	if b.Shape() != earlier.Shape() || b.Played() < earlier.Played() {
		return false
	}
	return slices.Equal(b.Moves()[:earlier.Played()], earlier.Moves())
}

// load starts the player if need be, and a game. That is off the clock, but for an
// agent on Kaggle's, which pays for it with its first move.
func (bot *Bot) load(ctx context.Context, shape board.Shape) error {
	bot.timing = Timing{}
	switch {
	case bot.spec.Level != 0:
		bot.clock = clock{move: 24 * time.Hour} // It keeps its own time.
	case bot.settings.MoveTime == 0:
		bot.clock = clock{kaggleMoveTime, kaggleSpareTime}
	default:
		bot.clock = clock{move: bot.settings.MoveTime}
	}
	if bot.isSpent() {
		bot.quit()
	}
	isNew := bot.player == nil
	if isNew {
		if err := bot.start(ctx); err != nil {
			return faultf(Crash, "could not be started: %v", err)
		}
	}
	pays := bot.spec.IsAgent() && bot.clock.spare > 0
	limit := bot.clock.move + startTime
	if pays {
		limit = bot.clock.move + bot.clock.spare
	}
	ctx, cancel := within(ctx, limit, faultf(Timeout, "was not ready after %v", limit))
	defer cancel()
	if agent, ok := bot.player.(kaggleAgent); ok { // Python's own start is not the agent's to pay for.
		if _, err := agent.ask(ctx, object{}); err != nil {
			return err
		}
	}
	if isNew && bot.settings.KeepLoaded {
		if err := bot.player.newGame(ctx, shape, bot.settings.Seed); err != nil {
			return err
		}
	}
	asked := time.Now()
	err := bot.player.newGame(ctx, shape, bot.seed)
	if pays {
		bot.loading = time.Since(asked)
	}
	return err
}

// isSpent reports whether the bot has a process that cannot serve another game.
func (bot *Bot) isSpent() bool {
	switch {
	case bot.process == nil:
		return false
	case bot.spec.IsAgent() && !bot.settings.KeepLoaded:
		return true
	default:
		return bot.process.ended.Err() != nil // Some end with their game.
	}
}

func (bot *Bot) start(ctx context.Context) (err error) {
	own := bot.spec.own
	switch {
	case bot.spec.BuiltIn():
		bot.player = &builtIn{spec: bot.spec, engine: engine.New(), limits: engine.Limits{Time: bot.settings.MoveTime, Nodes: own.nodes}}
	case bot.spec.IsAgent():
		err = bot.startAgent(ctx)
		bot.player = kaggleAgent{bot.process}
	default:
		bot.process, err = startProcess(bot.spec.argv, own.variables, bot.settings.Show)
		bot.player = &ugiEngine{process: bot.process, own: own}
	}
	return err
}

// startAgent takes the Python that was started ahead, and starts one for the next game.
func (bot *Bot) startAgent(ctx context.Context) (err error) {
	bot.process, bot.next = bot.next, nil
	if bot.process == nil {
		bot.process, err = bot.startPython(ctx)
	}
	if err == nil && !bot.settings.KeepLoaded {
		bot.next, _ = bot.startPython(ctx) // If that fails, the next game tries again and says why.
	}
	return err
}

func (bot *Bot) startPython(ctx context.Context) (_ *process, err error) {
	file := bot.spec.agent
	if isArchive(file) {
		if bot.folder == "" {
			bot.folder, err = unpack(ctx, file)
		}
		if err != nil {
			bot.removeFolder()
			return nil, err
		}
		file = filepath.Join(bot.folder, "main.py")
	}
	return startProcess([]string{bot.spec.argv[0], "-c", agentHost, file}, bot.spec.own.variables, bot.settings.Show)
}

// ask gets a move on the clock.
func (bot *Bot) ask(ctx context.Context, b *board.Board) (int, error) {
	late := faultf(Timeout, "gave no move in %v", bot.clock.move)
	if bot.settings.MoveTime == 0 {
		late.Cause += ", and used up its spare time"
	}
	ctx, cancel := within(ctx, bot.clock.move+bot.clock.spare-bot.loading, late)
	defer cancel()
	bot.isSetUp = true
	asked := time.Now()
	col, err := bot.player.move(ctx, b, bot.clock)
	took := bot.loading + time.Since(asked)
	bot.loading = 0
	bot.timing.Move = max(bot.timing.Move, took)
	overrun := min(max(0, took-bot.clock.move), bot.clock.spare)
	bot.clock.spare -= overrun
	bot.timing.Spare += overrun
	return col, err
}

// within returns a context that ends with a fault, after limit and then the grace.
// The grace has its own timer so that it is whole even if dropline was suspended.
func within(ctx context.Context, limit time.Duration, late *Fault) (context.Context, context.CancelFunc) {
	ctx, cancel := context.WithCancelCause(ctx)
	timer := time.AfterFunc(limit, func() {
		time.Sleep(grace)
		cancel(late)
	})
	return ctx, func() {
		timer.Stop()
		cancel(nil)
	}
}

// stop ends the program, which may take patience to go by itself, and returns the tail
// of its error output.
func (bot *Bot) stop(patience time.Duration) (tail string) {
	if bot.process != nil {
		tail = bot.process.stop(patience)
	}
	bot.player, bot.process, bot.game = nil, nil, nil
	bot.isSetUp = false
	return tail
}

// quit asks the program to end, so that it can finish writing its files, and then ends it.
func (bot *Bot) quit() {
	if bot.process != nil {
		bot.process.send("quit")
	}
	bot.stop(2 * grace)
}

func (bot *Bot) removeFolder() {
	_ = os.RemoveAll(bot.folder) // What cannot go is in the system's temporary folder.
	bot.folder = ""
}

// Close calls off any move, and returns when the program has ended.
func (bot *Bot) Close() {
	bot.cancel()
	bot.mu.Lock()
	defer bot.mu.Unlock()
	bot.quit()
	if bot.next != nil {
		bot.next.stop(0)
		bot.next = nil
	}
	bot.removeFolder()
}

// checkColumn returns col if it can be played. The bot's own words for it are said.
func checkColumn(b *board.Board, col int, said string) (int, error) {
	switch {
	case col < 0 || col >= b.Shape().Cols:
		return 0, faultf(Illegal, "%s, which is not a column of the board", said)
	case !b.CanDrop(col):
		return 0, faultf(Illegal, "%s, which is a full column", said)
	}
	return col, nil
}
