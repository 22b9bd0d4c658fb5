package arena

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"sync"
	"time"

	"dropline/connectn/board"
)

const (
	// Kaggle's clock, which is the default: a time for each move, and more to
	// spare over a game.
	kaggleMoveTime, kaggleSpareTime = 2 * time.Second, time.Minute
	// grace is for the answer to travel, from a bot that uses all of its time.
	grace = 100 * time.Millisecond
	// startTime is how much longer than a move a bot may take to get ready.
	startTime = 10 * time.Second
)

// Settings are the terms on which a bot plays.
type Settings struct {
	// MoveTime is the limit for a move. 0 means 2 s, and 60 s to spare in a game.
	MoveTime time.Duration
	// Seed goes to Python's random numbers, or to an engine's Seed option.
	Seed uint64
}

// clock is the time that a bot has for its next move.
type clock struct{ move, spare time.Duration }

// protocol is one side of the talk with one process.
type protocol interface {
	newGame(ctx context.Context, shape board.Shape, seed uint64) error
	// move returns a playable column.
	move(ctx context.Context, b *board.Board, left clock) (col int, err error)
}

// Bot is an outside program in a seat. It is safe for concurrent use.
type Bot struct {
	spec   Spec
	open   context.Context // ends at Close
	cancel context.CancelFunc

	mu       sync.Mutex
	settings Settings
	process  *process // nil until the first move, and after a failure
	protocol protocol
	game     *board.Board // after the bot's last move; nil between games
	clock    clock
}

// Start returns the bot of an outside player, which must be closed. Its program
// begins with its first move.
func (s Spec) Start(settings Settings) *Bot {
	open, cancel := context.WithCancel(context.Background())
	return &Bot{spec: s, open: open, cancel: cancel, settings: settings}
}

// Name returns the player's short name.
func (bot *Bot) Name() string { return bot.spec.Name() }

// NewGame makes the next move the first of a game with the given seed.
func (bot *Bot) NewGame(seed uint64) {
	bot.mu.Lock()
	defer bot.mu.Unlock()
	bot.game, bot.settings.Seed = nil, seed
}

// Move returns the bot's move, which is legal. A board that does not follow from
// its last move, as after an undo, is a new game to it. The error is a *Fault, or
// else the context's. Either ends the program, and the next move starts it again.
func (bot *Bot) Move(ctx context.Context, b *board.Board) (col int, err error) {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	defer context.AfterFunc(bot.open, cancel)()
	bot.mu.Lock()
	defer bot.mu.Unlock()
	if err := cmp.Or(bot.open.Err(), ctx.Err()); err != nil {
		return 0, err
	}
	col, err = bot.move(ctx, b)
	if err == nil {
		return col, nil
	}
	tail := bot.stop(0)
	if fault, ok := errors.AsType[*Fault](err); ok && ctx.Err() == nil {
		fault.Tail = tail
		return 0, fault
	}
	return 0, cmp.Or(ctx.Err(), err)
}

func (bot *Bot) move(ctx context.Context, b *board.Board) (col int, err error) {
	if !follows(b, bot.game) {
		if err := bot.prepare(ctx, b.Shape()); err != nil {
			return 0, err
		}
	}
	ctx, cancel := within(ctx, bot.clock.move+bot.clock.spare, "gave no move in %v")
	defer cancel()
	bot.process.forgive()
	asked := time.Now()
	col, err = bot.protocol.move(ctx, b, bot.clock)
	if err != nil {
		return 0, err
	}
	overrun := max(0, time.Since(asked)-bot.clock.move)
	bot.clock.spare = max(0, bot.clock.spare-overrun)
	bot.game = b.Clone()
	return col, bot.game.Drop(col)
}

func follows(b, earlier *board.Board) bool {
	return earlier != nil && earlier.Shape() == b.Shape() && earlier.Played() <= b.Played() &&
		slices.Equal(earlier.Moves(), b.Moves()[:earlier.Played()])
}

// prepare starts the program if need be, and a game, off the clock.
func (bot *Bot) prepare(ctx context.Context, shape board.Shape) (err error) {
	bot.clock = (clock{move: bot.settings.MoveTime})
	if bot.clock.move == 0 {
		bot.clock = clock{kaggleMoveTime, kaggleSpareTime}
	}
	if bot.process != nil && bot.process.hasEnded() {
		bot.stop(0) // Some end with their game.
	}
	if bot.process == nil {
		bot.process, err = startProcess(bot.spec.argv)
		if err != nil {
			return faultf(Crash, "could not be started: %v", err)
		}
		bot.protocol = (&ugiEngine{process: bot.process})
		if bot.spec.isAgent {
			bot.protocol = kaggleAgent{bot.process}
		}
	}
	limit := startTime + bot.clock.move
	if bot.spec.isAgent {
		limit += bot.clock.spare // On Kaggle, it loads on that time.
	}
	ctx, cancel := within(ctx, limit, "was not ready after %v")
	defer cancel()
	bot.process.forgive()
	return bot.protocol.newGame(ctx, shape, bot.settings.Seed)
}

// within returns a context that a Timeout ends, after limit and then the grace.
// The grace has its own timer so that it is whole even if dropline was suspended.
func within(ctx context.Context, limit time.Duration, cause string) (context.Context, context.CancelFunc) {
	ctx, cancel := context.WithCancelCause(ctx)
	timer := time.AfterFunc(limit, func() {
		time.Sleep(grace)
		cancel(faultf(Timeout, cause, limit.Round(time.Millisecond)))
	})
	return ctx, func() {
		timer.Stop()
		cancel(nil)
	}
}

// stop ends the program, which may take patience to go by itself, and returns the
// tail of its error output.
func (bot *Bot) stop(patience time.Duration) (tail string) {
	if bot.process != nil {
		tail = bot.process.stop(patience)
	}
	bot.process, bot.game = nil, nil
	return tail
}

// Close calls off any move, and returns when the program has ended.
func (bot *Bot) Close() {
	bot.cancel()
	bot.mu.Lock()
	defer bot.mu.Unlock()
	if bot.process != nil {
		bot.process.send("quit")
		bot.stop(2 * grace)
	}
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
