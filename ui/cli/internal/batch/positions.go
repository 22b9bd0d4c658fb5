package batch

import (
	"errors"
	"fmt"
	"io"
	"iter"
	"strconv"

	"dropline/connectn/notation"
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
			if input.Position, input.Err = notation.Parse(arg, options); input.Err != nil {
				input.Err = refusal(input.Source, arg, input.Err)
			}
			if !yield(input) {
				return
			}
		}
	}
}

// Stream returns the positions in r, each as soon as it is whole. If r fails,
// the last input says so.
func Stream(r io.Reader, options notation.Options) iter.Seq[Input] {
	return func(yield func(Input) bool) {
		index := 0
		for position, err := range notation.Read(r, options) {
			if _, refused := errors.AsType[*notation.TextError](err); err != nil && !refused {
				err = fmt.Errorf("cannot read the input: %w", err)
			}
			index++
			if !yield(Input{position, index, "line " + strconv.Itoa(position.Line), err}) {
				return
			}
		}
	}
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
	if d.told[in.Assumed] = true; len(d.told) == mostDoubts {
		message += " (further doubts are not listed)"
	}
	return message, true
}
