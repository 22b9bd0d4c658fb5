package arena

import "fmt"

// Kind is a way for a bot to forfeit a game.
type Kind string

// The kinds of fault.
const (
	Illegal Kind = "illegal" // its answer was not a playable column
	Crash   Kind = "crash"   // it ended, raised an exception or flooded its output
	Timeout Kind = "timeout" // it gave no answer in time
)

// Fault is the error of a bot that has forfeited its game. Its text is safe to print.
type Fault struct { //nolint:errname // A fault is an error in so many words.
	Kind Kind
	// Cause follows the bot's name in a sentence, as in "played column 4, which is full".
	Cause string
	// Tail is the last few lines of the bot's error output, and may be empty.
	Tail string
}

func (f *Fault) Error() string { return f.Cause }

func faultf(kind Kind, format string, args ...any) *Fault {
	return &Fault{Kind: kind, Cause: oneLine(fmt.Sprintf(format, args...))}
}
