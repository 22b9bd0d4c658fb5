package batch

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"iter"
	"os"
	"regexp"
	"strconv"
	"strings"

	"dropline/connectn/notation"
	"dropline/logs/records"
)

// Input is a position that a command was given, or the reason why it is none.
type Input struct {
	notation.Position
	// Index is its place in the input, counting from 1, refused ones included.
	Index int
	// Source is "line 3" or "argument 1".
	Source string
	// Err is a whole message, which names the source. With it there is no position.
	Err error
}

// Refuse returns a message like Err, for a position that the command cannot use.
func (in Input) Refuse(reason error) error { return refusal(in.Source, in.String(), reason) }

func refusal(source, text string, reason error) error {
	return fmt.Errorf("%s: %.60q: %w", source, text, reason)
}

// Arguments returns each argument as a position.
func Arguments(args []string, options notation.Options) iter.Seq[Input] {
	return func(yield func(Input) bool) {
		for i, arg := range args {
			input := Input{Index: i + 1, Source: "argument " + strconv.Itoa(i+1)}
			input.Position, input.Err = notation.Parse(arg, options)
			if input.Err != nil {
				if _, err := os.Stat(arg); err == nil {
					input.Err = errors.New("it names a file, not a position: put < before it")
				}
				input.Err = refusal(input.Source, arg, input.Err)
			}
			if !yield(input) {
				return
			}
		}
	}
}

// Stream returns the positions in r, each as soon as it is whole. If r fails or is
// not text, the last input says so. The history's rounds of Linesweeper are passed over.
func Stream(r io.Reader, options notation.Options) iter.Seq[Input] {
	return func(yield func(Input) bool) {
		index, binary := 0, 0
		for position, err := range notation.Read(r, options) {
			index++
			refusal, refused := errors.AsType[*notation.TextError](err)
			switch {
			case err != nil && !refused:
				err = fmt.Errorf("cannot read the input: %w", err)
			case refused && isLinesweeper(refusal.Text):
				continue
			case refused && strings.Contains(refusal.Text, "\x00"):
				binary++
				if binary == mostBinaryLines || index == 1 && packed.MatchString(refusal.Text) {
					yield(Input{Index: index, Err: ErrBinary})
					return
				}
			}
			if !yield(Input{position, index, "line " + strconv.Itoa(position.Line), err}) {
				return
			}
		}
	}
}

// ErrBinary ends the reading of what would get a message for every line.
var ErrBinary = errors.New("the input is not text, so the reading stops: unpack it, as with zcat, or save it as UTF-8 text or CSV")

// mostBinaryLines is more than a damaged text has.
const mostBinaryLines = 5

// packed matches the start of a gzip or a zip file, which a spreadsheet is too.
var packed = regexp.MustCompile(`^(?:\x1f|PK\x03\x04)`)

func isLinesweeper(line string) bool {
	var entry struct{ Game records.Kind }
	return json.Unmarshal([]byte(line), &entry) == nil && entry.Game == records.KindLinesweeper
}

// Doubts tells the user what was assumed, each thing once. Its zero value is ready.
type Doubts struct{ told map[string]bool }

// mostDoubts keeps a file in which every line has its own from flooding the screen.
const mostDoubts = 10

// Message returns what to say about an input, if anything.
func (d *Doubts) Message(in Input) (string, bool) {
	if in.Assumed == "" || d.told[in.Assumed] || len(d.told) == mostDoubts {
		return "", false
	}
	if d.told == nil {
		d.told = map[string]bool{}
	}
	message := in.Source + ": " + in.Assumed
	d.told[in.Assumed] = true
	if len(d.told) == mostDoubts {
		message += " (further doubts are not listed)"
	}
	return message, true
}
