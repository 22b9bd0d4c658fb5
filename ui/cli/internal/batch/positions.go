package batch

import (
	"errors"
	"fmt"
	"io"
	"iter"

	"dropline/connectn/notation"
)

// Input is a position that a command was given, or the reason why it is none.
type Input struct {
	notation.Position
	// Index is its place in the input, counting from 1, refused ones included.
	Index int
	// Source is such as "line 3" or "argument 1".
	Source string
	// Err is a whole message, which names the source. With it there is no position.
	Err error
}

// Refuse returns a message like Err, for a position that the command cannot use.
func (in Input) Refuse(reason error) error {
	return fmt.Errorf("%s: %.60q: %w", in.Source, in.String(), reason)
}

// Stream returns the positions in a text, each as soon as it is whole. The report of a
// match and the history's other games are passed over.
func Stream(text io.Reader, options notation.Options) iter.Seq[Input] {
	return func(yield func(Input) bool) {
		index := 0
		for position, err := range notation.Read(text, options) {
			index++
			if !errors.Is(err, notation.ErrNoGame) && !yield(Input{position, index, fmt.Sprint("line ", position.Line), err}) {
				return
			}
		}
	}
}

// Doubts tells the user what was assumed, each thing once. Its zero value is ready.
type Doubts struct{ told map[string]bool }

// Message returns what to say about an input, if anything.
func (d *Doubts) Message(in Input) (string, bool) {
	if in.Assumed == "" || d.told[in.Assumed] {
		return "", false
	}
	if d.told == nil {
		d.told = map[string]bool{}
	}
	d.told[in.Assumed] = true
	return in.Source + ": " + in.Assumed, true
}
