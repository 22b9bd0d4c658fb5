package cli

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"iter"
	"slices"
	"sync/atomic"

	"github.com/spf13/cobra"

	"dropline/connectn/board"
	"dropline/connectn/coach"
	"dropline/connectn/judge"
	"dropline/connectn/notation"
	"dropline/ui/cli/internal/batch"
	"dropline/ui/internal/mode"
	"dropline/ui/internal/mode/connectn"
	"dropline/ui/internal/replay"
	"dropline/ui/internal/screen"
	"dropline/ui/internal/term"
)

// mostReviewed is the most moves of a game that are judged. Each may take a second.
const mostReviewed = 1000

func newReviewCommand() *cobra.Command {
	var flags boardFlags
	var screenFlags playFlags
	cmd := &cobra.Command{
		Use:   "review [GAME|FILE...]",
		Short: "Find the mistakes in a game of ConnectN, and say why",
		Long: `Tell the story of a game, and explain its costly moves. GAME is moves in any
notation that solve reads, and FILE a log or a file of games. On a terminal it
opens the study board, which is empty without GAME. In a pipe the games are read
from standard input, and printed with their notes; each may have 1,000 moves.

A move that costs 20 points of a person's chances or more is a blunder (??) if
they could have seen why, and a mistake (?) if that takes a plan.`,
		Example: `  dropline review 4157312
  dropline review game.log
  dropline match easy hard --json | dropline review --json`,
		RunE: func(cmd *cobra.Command, args []string) error {
			options := flags.reading
			if len(args) > 1 && len(args[0]) <= 2 && len(args[1]) <= 2 {
				return fmt.Errorf("extra argument %q: give one GAME, in quotes if it has spaces", args[1])
			}
			shown := !screenFlags.json && onScreen()
			if shown && len(args) == 0 {
				args = []string{""}
			}
			ctx := cmd.Context()
			games := readArguments(ctx, args, options, func(text textFile) iter.Seq[batch.Input] { return text.games(options) })
			if !shown {
				return printReviews(ctx, games, screenFlags.json)
			}
			return reviewOnTerminal(cmd, &screenFlags, games)
		},
	}
	flags.add(cmd)
	screenFlags.addScreen(cmd)
	cmd.Flags().BoolVar(&screenFlags.json, "json", false, "print a JSON object for each game")
	return cmd
}

// reviewOnTerminal opens the study board at a lone game, and prints any more than one.
func reviewOnTerminal(cmd *cobra.Command, flags *playFlags, games iter.Seq[batch.Input]) error {
	all := slices.Collect(games)
	if len(all) != 1 || all[0].Err != nil {
		return printReviews(cmd.Context(), slices.Values(all), false)
	}
	return flags.open(cmd, func(_ *screen.Env, modes mode.Games) screen.Route {
		return mode.Of[*connectn.Mode](modes).StudyGame(all[0].Position)
	})
}

// printReviews gives each worker a judge of one thread, and a lone game one with them all.
func printReviews(ctx context.Context, games iter.Seq[batch.Input], asJSON bool) error {
	progress := statusLine()
	team := coach.New(judge.New(judge.Options{}))
	_, err := answers{asJSON: asJSON, gap: "\n", progress: progress, newAnswerer: func() answerer {
		own := coach.New(judge.New(judge.Options{Threads: 1}))
		return func(ctx context.Context, in batch.Input, alone bool) (answer, error) {
			if alone {
				return reviewGame(ctx, team, in, progress)
			}
			return reviewGame(ctx, own, in, progress)
		}
	}}.print(ctx, games)
	return err
}

func reviewGame(ctx context.Context, c *coach.Coach, in batch.Input, progress *term.StatusLine) (answer, error) {
	moves := in.Board.Played() - in.Unjudged()
	if moves > mostReviewed {
		return answer{}, in.Refuse(fmt.Errorf("it has %d moves to judge, but a printed review takes at most %d", moves, mostReviewed))
	}
	var judged atomic.Int64
	defer progress.Follow(func() string { return fmt.Sprintf("Judged %d of %d moves (ctrl+c stops)", judged.Load(), moves) })()
	review, err := c.Review(ctx, in.Board, in.Unjudged(), func(done coach.Review) { judged.Store(int64(len(done))) })
	if err != nil {
		return answer{}, in.Refuse(err)
	}
	return answer{newReviewedGame(in, review), func(w io.Writer) { writeReview(w, in, review) }}, nil
}

// games returns the games in a text, which is a log or else holds positions.
func (t textFile) games(options notation.Options) iter.Seq[batch.Input] {
	if options.Format != "" || !replay.Begins(t.Reader) {
		return t.positions(options)
	}
	return func(yield func(batch.Input) bool) {
		log, err := t.soundLog(options)
		if err != nil {
			yield(batch.Input{Index: 1, Err: err})
			return
		}
		games := log.Games()
		for i, game := range games {
			in := batch.Input{Index: i + 1, Source: fmt.Sprint("game ", i+1)}
			in.Position, err = loggedPosition(game, options.Given)
			if err != nil {
				in.Err = fmt.Errorf("%s: %w", in.Source, err)
			} else if log.CutShort() && i == len(games)-1 {
				in.Assumed = "the log is cut short, so this game may be too"
			}
			if !yield(in) {
				return
			}
		}
	}
}

// soundLog returns a log that has a game and keeps to the rules.
func (t textFile) soundLog(options notation.Options) (*replay.Log, error) {
	if cmp.Or(options.Field, options.Turn, options.First, options.Mover, string(options.Cells)) != "" {
		return nil, fmt.Errorf("%s is a log: leave out the flags about fields, cells and pieces", t.name())
	}
	n := options.Given.N
	log, err := t.readLog()
	if err != nil {
		return nil, err
	}
	switch broken := log.Check(n); {
	case broken != nil && n != 0:
		return nil, fmt.Errorf("%s: with --n %d, %w", t.name(), n, broken)
	case broken != nil:
		return nil, fmt.Errorf("%s: %w", t.name(), broken)
	case len(log.Games()) == 0:
		return nil, fmt.Errorf("%s has no move of ConnectN: 'dropline replay' shows what it does have", t.name())
	}
	return log, nil
}

func loggedPosition(game *replay.Game, given board.Shape) (notation.Position, error) {
	rows, cols := game.Size()
	switch least, most := game.Bounds(); {
	case cmp.Or(given.Rows, rows) != rows, cmp.Or(given.Cols, cols) != cols:
		return notation.Position{}, fmt.Errorf("it has %d rows and %d columns: leave out --rows and --cols", rows, cols)
	case given.N == 0 && least != most:
		return notation.Position{}, fmt.Errorf("the log does not show how many in a row win: say so, as with --n %d", game.LikelyN())
	default:
		return game.Position(cmp.Or(given.N, least))
	}
}
