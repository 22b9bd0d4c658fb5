package notation

import (
	"errors"
	"fmt"
	"io"
	"slices"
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

// withAdvice adds to an error those of its remedies that work, and those that cannot be tried.
func (r *reader) withAdvice(err error) error {
	unclear, ok := errors.AsType[unclearError](err)
	if !ok {
		return err
	}
	var advice []string
	if unclear.hopeless != "" && !r.isCurable(err) {
		advice = append(advice, unclear.hopeless)
	}
	for _, m := range unclear.remedies {
		if r.offers(m.flag) && (m.set == nil || r.isCuredBy(m)) {
			advice = append(advice, fmt.Sprintf("if %s, say %s", m.when, m.flag))
		}
	}
	if advice == nil {
		return err
	}
	return fmt.Errorf("%w: %s", err, strings.Join(advice, "; "))
}

func (r *reader) isCurable(err error) bool {
	unclear, _ := errors.AsType[unclearError](err)
	return slices.ContainsFunc(unclear.remedies, func(m remedy) bool { return m.set != nil && r.isCuredBy(m) })
}

// isCuredBy reads the start again with a remedy, and with any that this leads to. To be
// sound, that must read nine in ten of the records that a flag could save.
func (r *reader) isCuredBy(m remedy) (cured bool) {
	if cured, tried := r.trials[m.flag]; tried {
		return cured
	}
	defer func() { r.trials[m.flag] = cured }()
	options := r.asked
	m.set(&options)
	trial := newReader(&lines{ahead: r.start, err: io.EOF}, options)
	readings, err := trial.readStart()
	if err != nil {
		return trial.isCurable(err)
	}
	refused, longest := 0, -1
	for _, read := range readings {
		if read.err != nil {
			refused++
		} else {
			longest = max(longest, read.position.Board.Played())
		}
	}
	onlyDigits := options.Field != r.asked.Field && longest < 2 // Such a field is an id or a label.
	return longest >= 0 && !onlyDigits && refused <= r.strays+len(readings)/10
}
