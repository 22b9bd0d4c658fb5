package notation

import (
	"errors"
	"fmt"
	"io"
	"math"
	"strings"
)

// remedy is a flag that may settle an error.
type remedy struct {
	when string         // what must be true for it to be right
	flag string         // as it is typed
	set  func(*Options) // nil if only the user knows its value
}

// unclearError is an error that some flags may settle.
type unclearError struct {
	error
	remedies []remedy
	doubt    bool   // the records around this one may be misread too
	hopeless string // what to add if no remedy works
}

func (e unclearError) Unwrap() error { return e.error }

func unclear(cause error, remedies ...remedy) error {
	return unclearError{error: cause, remedies: remedies}
}

func doubt(cause error, remedies ...remedy) error {
	return unclearError{error: cause, remedies: remedies, doubt: true}
}

// offers reports whether the caller has the flag that a text starts with.
func (o Options) offers(flag string) bool {
	name, _, _ := strings.Cut(strings.ReplaceAll(flag, "=", " "), " ")
	return o.HasFlag != nil && o.HasFlag(strings.TrimPrefix(name, "--"))
}

// withAdvice adds to an error those of its remedies that work best, and those that cannot be tried.
func (r *reader) withAdvice(err error) error {
	unclear, ok := errors.AsType[unclearError](err)
	if !ok {
		return err
	}
	fewest := r.refusedAtBest(err)
	var advice []string
	if fewest == unsound && unclear.hopeless != "" {
		advice = append(advice, unclear.hopeless)
	}
	for _, m := range unclear.remedies {
		works := m.set == nil || fewest != unsound && r.refusedWith(m) == fewest
		if works && r.offers(m.flag) {
			advice = append(advice, fmt.Sprintf("if %s, say %s", m.when, m.flag))
		}
	}
	if advice == nil {
		return err
	}
	return fmt.Errorf("%w: %s", err, strings.Join(advice, "; "))
}

// unsound stands for the number of refusals in a reading that nobody should be led to.
const unsound = math.MaxInt

func (r *reader) isCurable(err error) bool { return r.refusedAtBest(err) != unsound }

// refusedAtBest returns how many records of the start an error's best remedy leaves refused.
func (r *reader) refusedAtBest(err error) int {
	unclear, _ := errors.AsType[unclearError](err)
	fewest := unsound
	for _, m := range unclear.remedies {
		if m.set != nil {
			fewest = min(fewest, r.refusedWith(m))
		}
	}
	return fewest
}

// refusedWith reads the start again with a remedy, and with any that this leads to. To be
// sound, it must read nine in ten of the records that a flag could save.
func (r *reader) refusedWith(m remedy) (refused int) {
	if refused, tried := r.trials[m.flag]; tried {
		return refused
	}
	defer func() { r.trials[m.flag] = refused }()
	options := r.asked
	m.set(&options)
	trial := newReader(&lines{ahead: r.start, err: io.EOF}, options)
	readings, err := trial.readStart()
	if err != nil {
		return trial.refusedAtBest(err)
	}
	longest := -1
	for _, read := range readings {
		if read.err != nil {
			refused++
		} else {
			longest = max(longest, read.position.Board.Played())
		}
	}
	onlyDigits := options.Field != r.asked.Field && longest < 2 // Such a field is an id or a label.
	if longest < 0 || onlyDigits || refused > r.strays+len(readings)/10 {
		return unsound
	}
	return refused
}
