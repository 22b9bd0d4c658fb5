package review

import (
	"cmp"
	"context"
	"fmt"
	"iter"
	"strings"

	"dropline/connectn/board"
	"dropline/connectn/notation"
	"dropline/ui/cli/internal/batch"
	"dropline/ui/internal/replay"
)

// logGames returns every game of ConnectN in a log, or an error if it has none.
func logGames(ctx context.Context, log *replay.Log, name string, options notation.Options) iter.Seq[batch.Input] {
	return func(yield func(batch.Input) bool) {
		games, err := lastFrames(ctx, log)
		if err == nil && len(games) == 0 {
			err = fmt.Errorf("%s has no move of ConnectN: 'dropline replay' shows what it does have", name)
		}
		if err != nil {
			yield(batch.Input{Err: err})
			return
		}
		for i, frame := range games {
			in := batch.Input{Index: i + 1, Source: name}
			if in.Position, in.Err = gameAt(ctx, log, frame, options); in.Err != nil {
				in.Err = fmt.Errorf("%s: game %d: %w", name, i+1, in.Err)
			} else if log.CutShort() && i == len(games)-1 {
				in.Assumed = strings.TrimSuffix("the log is cut short, so its last game may be too; "+in.Assumed, "; ")
			}
			if !yield(in) {
				return
			}
		}
	}
}

// lastFrames returns the frame in which each game of ConnectN ends or is left. Within
// a game, a move adds a piece, and taking back removes one or two.
func lastFrames(ctx context.Context, log *replay.Log) (frames []int, err error) {
	var shape board.Shape
	pieces := 0
	for move := range log.Moves() + 1 {
		frame, err := log.Frame(log.FrameOf(move))
		if err = cmp.Or(err, ctx.Err()); err != nil {
			return nil, err
		}
		lastShape, lastPieces := shape, pieces
		if shape, pieces = (board.Shape{}), 0; frame.Kind == replay.ConnectN {
			shape = frame.Shape()
			for col := range shape.Cols {
				pieces += frame.Height(col)
			}
		}
		if lastPieces > 0 && (shape != lastShape || pieces < lastPieces-2) {
			frames = append(frames, log.FrameOf(move-1))
		}
	}
	if pieces > 0 {
		frames = append(frames, log.FrameOf(log.Moves()))
	}
	return frames, nil
}

// gameAt returns the game of a frame. A log never says N, so it is the one given, or
// else the nearest to the usual one that fits how the game ends.
func gameAt(ctx context.Context, log *replay.Log, frame int, options notation.Options) (position notation.Position, err error) {
	game, err := log.FindGame(ctx, frame)
	if err != nil {
		return position, err
	}
	given := options.Given
	shape := board.Shape{Rows: game.Rows, Cols: game.Cols, N: min(max(options.Shape().N, game.LeastN), game.MostN)}
	switch {
	case given.Rows != 0 && given.Rows != shape.Rows, given.Cols != 0 && given.Cols != shape.Cols:
		return position, fmt.Errorf("it has %d rows and %d columns: leave out --rows and --cols", shape.Rows, shape.Cols)
	case given.N != 0 && given.N != shape.N:
		return position, fmt.Errorf("it would not end as it does with --n %d: try --n %d", given.N, shape.N)
	case given.N == 0 && game.LeastN != game.MostN:
		position.Assumed = fmt.Sprintf("the log does not show how many in a row win, so it is read as %d; --n gives another", shape.N)
	}
	position.Invented = game.Invented
	position.Board, err = board.Parse(shape, game.Moves)
	return position, err
}
