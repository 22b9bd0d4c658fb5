package review

import (
	"bufio"
	"bytes"
	"context"
	"fmt"
	"io"
	"iter"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"dropline/connectn/notation"
	"dropline/ui/cli/internal/batch"
	"dropline/ui/internal/replay"
)

// Argument returns the games in the file that arg names, or else the one that it
// spells out.
func Argument(ctx context.Context, arg string, options notation.Options) iter.Seq[batch.Input] {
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
		Stream(ctx, file, arg, options)(yield)
	}
}

// pathLike reports whether text is more likely a file's name than a game.
func pathLike(text string) bool {
	extension := strings.TrimPrefix(filepath.Ext(text), ".")
	return len(extension) >= 3 && strings.Trim(extension, "abcdefghijklmnopqrstuvwxyz") == "" && !strings.Contains(text, "://")
}

// Stream returns the games in r, which is a log of ConnectN or has a game a line.
func Stream(ctx context.Context, r io.Reader, name string, options notation.Options) iter.Seq[batch.Input] {
	return func(yield func(batch.Input) bool) {
		lines := bufio.NewReader(r)
		first, _ := lines.ReadSlice('\n') // An error comes again with the next read.
		text := io.MultiReader(bytes.NewReader(bytes.Clone(first)), lines)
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

// opensLog reports whether a line, in UTF-8 or UTF-16, is the first of a frame that
// may lead to ConnectN: a lone piece among spaces, or the title of the menu.
func opensLog(line []byte) bool {
	word := slices.DeleteFunc(bytes.Clone(line), func(c byte) bool { return c <= ' ' || c > '~' })
	return slices.Contains([]string{"X", "O", "dropline"}, string(word))
}
