package solve

import (
	"errors"
	"fmt"
	"io"
	"iter"
	"strings"
	"unicode"

	"dropline/ui/internal/term/keys"
)

// longestMoves holds any legal game. What is cut off an endless line could not
// have made it legal.
const longestMoves = 8 << 20

// Position is some moves, and where they were given, for a message.
type Position struct {
	Moves, Source string
}

// Arguments returns each argument as a position.
func Arguments(args []string) iter.Seq2[Position, error] {
	return func(yield func(Position, error) bool) {
		for i, arg := range args {
			moves := strings.Join(strings.Fields(arg), "")
			if !yield(Position{moves, fmt.Sprint("argument ", i+1)}, nil) {
				return
			}
		}
	}
}

// Lines returns the first word of each line as a position, as soon as the line
// is whole.
func Lines(r io.Reader) iter.Seq2[Position, error] {
	return func(yield func(Position, error) bool) {
		text := keys.NewText(r)
		for line := 1; ; line++ {
			moves, err := firstWord(text)
			if errors.Is(err, io.EOF) || !yield(Position{moves, fmt.Sprint("line ", line)}, err) || err != nil {
				return
			}
		}
	}
}

// firstWord reads a line. The last one needs no newline, unless it is blank.
func firstWord(text *keys.Text) (string, error) {
	var word strings.Builder
	for ended := false; ; {
		switch r, err := text.Next(); {
		case r == '\n', errors.Is(err, io.EOF) && word.Len() > 0:
			return word.String(), nil
		case err != nil:
			return "", err
		case unicode.IsSpace(r):
			ended = word.Len() > 0
		case !ended && word.Len() < longestMoves:
			word.WriteRune(r)
		}
	}
}
