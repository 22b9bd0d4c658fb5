package match

import (
	"context"
	"errors"
	"fmt"
	"runtime"
	"slices"
	"strings"
	"sync/atomic"

	"dropline/connectn/board"
	"dropline/connectn/coach"
	"dropline/connectn/judge"
	"dropline/connectn/notation"
	"dropline/ui/internal/arena"
)

// referee runs one game at a time, with bots and a judge of its own.
type referee struct {
	match Match
	sides []*Side
	bots  [][2]*arena.Bot // of each player, as X and as O
	judge *judge.Judge
	coach *coach.Coach

	// These say how far the game in progress is.
	number, played atomic.Int64
	judging        atomic.Bool
}

func (m Match) newReferee(report *Report) *referee {
	r := &referee{match: m, sides: report.Sides, judge: judge.New(judge.Options{Threads: max(1, runtime.GOMAXPROCS(0)/m.Concurrency)})}
	r.coach = coach.New(r.judge)
	r.number.Store(1)
	for i, side := range report.Sides {
		player := m.Players[i]
		settings := arena.Settings{MoveTime: m.MoveTime, Seed: m.Seed, KeepLoaded: m.Positions != nil && player.IsAgent()}
		if m.Show != nil {
			settings.Show = func(line string) { m.Show(fmt.Sprintf("%s %d, %s: %s", m.unit(), r.number.Load(), side.label, line)) }
		}
		asX := player.Start(settings)
		asO := asX
		if settings.KeepLoaded { // An agent may remember which side it has.
			asO = player.Start(settings)
		}
		r.bots = append(r.bots, [2]*arena.Bot{asX, asO})
	}
	return r
}

func (r *referee) close() {
	for _, bots := range r.bots {
		bots[0].Close()
		bots[1].Close()
	}
}

// checkPlayers fails for a bot that cannot begin a game, whose results would mean nothing.
func (r *referee) checkPlayers(ctx context.Context) error {
	seat := 0
	if r.match.Positions != nil {
		seat = r.match.Positions[0].Board.Played() % 2
	}
	for i, player := range r.match.Players {
		err := r.bots[i][seat].Load(ctx, r.match.Shape)
		if fault, ok := errors.AsType[*arena.Fault](err); ok {
			err = errors.New(strings.TrimSpace(fmt.Sprintf("%v cannot play: it %s\n%s", player, fault.Cause, quote(fault.Tail))))
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// progress shows that a long game is going on.
func (r *referee) progress() string {
	switch {
	case r.match.Positions != nil:
		return ""
	case r.judging.Load():
		return fmt.Sprintf("  judging game %d", r.number.Load())
	default:
		return fmt.Sprintf("  game %d, move %d", r.number.Load(), r.played.Load()+1)
	}
}

// run judges a game after it is played, so that the solver takes no time from a clock.
func (r *referee) run(ctx context.Context, game Game) Game {
	r.judging.Store(false)
	game.err = r.play(ctx, &game)
	game.Moves = notation.Moves(game.board)
	if game.err == nil {
		r.judging.Store(true)
		game.err = r.grade(ctx, &game)
	}
	return game
}

// play fails only if ctx ends: a player's fault is an ending.
func (r *referee) play(ctx context.Context, game *Game) error {
	r.number.Store(int64(game.Number))
	for _, bot := range r.bots[slices.Min(game.seats[:])] {
		bot.NewGame(game.seeds[0])
	}
	for _, bot := range r.bots[slices.Max(game.seats[:])] {
		bot.NewGame(game.seeds[1])
	}
	b := game.board
	for !b.Over() {
		r.played.Store(int64(b.Played()))
		seat := b.Played() % 2
		bot := r.bots[game.seats[seat]][seat]
		col, err := bot.Move(ctx, b)
		game.timings = append(game.timings, bot.Timing())
		if fault, ok := errors.AsType[*arena.Fault](err); ok {
			game.Winner = b.Turn().Opponent()
			game.Ending, game.Cause, game.Stderr = fault.Kind, fault.Cause, fault.Tail
			return nil
		}
		if err != nil {
			return err
		}
		game.Times = append(game.Times, milliseconds(bot.Timing().Move))
		_ = b.Drop(col) // A bot's move is legal.
		if r.match.Positions != nil {
			break
		}
	}
	game.Winner = b.Winner()
	if game.Winner != board.Empty {
		game.Ending = "row"
	} else if b.Over() {
		game.Ending = "tie"
	}
	return nil
}

// grade scores the moves, and asks the coach about the mistakes that the report may want.
func (r *referee) grade(ctx context.Context, game *Game) error {
	scores, err := r.judge.Scores(ctx, game.board, game.Opening)
	if err != nil {
		return err
	}
	before := game.board.Clone()
	for _, score := range scores {
		col, _ := before.Undo()
		g := grade{Answer: Answer{col + 1, score.Played, score.Best}, ply: score.Index, before: notation.Moves(before)}
		side := r.sides[game.seats[g.ply%2]]
		isMistake := g.outcomesLost() > 0
		if isMistake && side.ideasWanted.Load() > 0 {
			ply, err := r.coach.Move(ctx, before, col)
			if err != nil {
				return err
			}
			g.idea = ply.Idea
		}
		if side.Critical != nil {
			g.critical = isMistake || r.allowsMistake(ctx, before, g.Best)
		}
		game.grades = append(game.grades, g)
		if r.match.Positions != nil {
			game.Answer = &g.Answer
		}
	}
	return ctx.Err()
}

// allowsMistake reports whether any move on b has a worse outcome than its score. It
// has no budget.
func (r *referee) allowsMistake(ctx context.Context, b *board.Board, score int) bool {
	if score < 0 {
		return false
	}
	refuting := 1 - min(score, 1) // the least score of a reply that shows a mistake
	var open []*board.Board
	for col := range b.Shape().Cols {
		if !b.CanDrop(col) || b.WouldWin(col, b.Turn()) {
			continue
		}
		after := b.After(col)
		if len(after.Wins(after.Turn())) > 0 {
			return true // Most are settled so, without a search.
		}
		open = append(open, after)
	}
	return slices.ContainsFunc(open, func(after *board.Board) bool {
		refuted, _ := r.judge.AtLeast(ctx, after, refuting) // It fails on a full board, which was the only move.
		return refuted
	})
}
