package cli

import (
	"bufio"
	"bytes"
	"cmp"
	"context"
	"fmt"
	"io"
	"iter"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"dropline/connectn/board"
	"dropline/connectn/notation"
	"dropline/ui/cli/internal/batch"
	"dropline/ui/internal/replay"
)

// reviewArgument returns the games in the file that arg names, or else the one that it
// spells out.
func reviewArgument(ctx context.Context, arg string, options notation.Options) iter.Seq[batch.Input] {
	info, err := os.Stat(arg)
	if err != nil || info.IsDir() {
		in := slices.Collect(batch.Arguments([]string{arg}, options))[0]
		switch {
		case in.Err != nil && err == nil:
			in.Err = fmt.Errorf("%q is a folder: give a log, or a file of games", arg)
		case in.Err != nil && pathLike(arg):
			in.Err = fmt.Errorf("there is no file %q, and it is no game: give a log, or moves such as 4453", arg)
		}
		return slices.Values([]batch.Input{in})
	}
	return func(yield func(batch.Input) bool) {
		if info.Mode().IsRegular() { // It can be read twice.
			if log, err := replay.Open(ctx, arg); err == nil {
				defer log.Close()
				logGames(ctx, log, arg, options)(yield)
				return
			}
		}
		file, err := os.Open(arg)
		if err != nil {
			yield(batch.Input{Err: err})
			return
		}
		defer file.Close()
		reviewStream(ctx, file, arg, options)(yield)
	}
}

// pathLike reports whether text is more likely a file's name than a game.
func pathLike(text string) bool {
	extension := strings.TrimPrefix(filepath.Ext(text), ".")
	return len(extension) >= 3 && strings.Trim(extension, "abcdefghijklmnopqrstuvwxyz") == "" && !strings.Contains(text, "://")
}

// reviewStream returns the games in r, which is a log of ConnectN or has a game a line.
func reviewStream(ctx context.Context, r io.Reader, name string, options notation.Options) iter.Seq[batch.Input] {
	return func(yield func(batch.Input) bool) {
		rest := bufio.NewReader(r)
		first := readOpening(rest)
		text := io.MultiReader(bytes.NewReader(first), rest)
		if opensLog(first) {
			log, err := replay.Read(ctx, name, text)
			if err != nil {
				yield(batch.Input{Err: err})
				return
			}
			defer log.Close()
			logGames(ctx, log, name, options)(yield)
			return
		}
		lineGames(text, name, options)(yield)
	}
}

// mostRefusals is after how many bad lines, and no good one, a text is given up on.
const mostRefusals = 20

// lineGames returns the games of a text that has one a line. A blank line is none.
func lineGames(r io.Reader, name string, options notation.Options) iter.Seq[batch.Input] {
	return func(yield func(batch.Input) bool) {
		refusals, games := 0, 0
		for in := range batch.Stream(r, options) {
			switch {
			case in.Err != nil && games == 0 && refusals == mostRefusals:
				yield(batch.Input{Err: fmt.Errorf("%s starts with no game, so the rest is not read: give a log of ConnectN, or one game a line", name)})
				return
			case in.Err != nil:
				refusals++
			case in.Board.Played() == 0 && in.Rest == "":
				continue
			default:
				games++
			}
			if !yield(in) {
				return
			}
		}
	}
}

// readOpening reads to the end of the first line that has a word. An error comes
// again with the next read.
func readOpening(r *bufio.Reader) (text []byte) {
	for hasWord := false; len(text) < longestOpening; {
		c, err := r.ReadByte()
		if err != nil {
			break
		}
		text = append(text, c)
		hasWord = hasWord || c > ' ' && c <= '~'
		if hasWord && (c == '\n' || c == '\r') {
			break
		}
	}
	return text
}

// longestOpening is enough to tell a log by.
const longestOpening = 4 << 10

// logTop matches the first line of a log: a lone piece among spaces, the title of
// the menu, or the start of Linesweeper, whose numbers could pass for a game.
var logTop = regexp.MustCompile(`^ *(?:(?:[XO]|dropline) *$|1 {5}2(?: {5}| *$)|Welcome to Linesweeper)`)

// opensLog reports whether a line, in UTF-8 or UTF-16, is the first of a log.
func opensLog(line []byte) bool {
	return logTop.Match(slices.DeleteFunc(bytes.Clone(line), func(c byte) bool { return c < ' ' || c > '~' }))
}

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
			in.Position, in.Err = gameAt(ctx, log, frame, options)
			if in.Err != nil {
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
		err = cmp.Or(err, ctx.Err())
		if err != nil {
			return nil, err
		}
		lastShape, lastPieces := shape, pieces
		shape, pieces = (board.Shape{}), 0
		if frame.Kind == replay.ConnectN {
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
