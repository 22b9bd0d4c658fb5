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
	"regexp"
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
		if hasWord = hasWord || c > ' ' && c <= '~'; hasWord && (c == '\n' || c == '\r') {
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
