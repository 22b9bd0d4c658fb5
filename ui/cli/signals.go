package cli

import (
	"context"
	"os"
	"os/signal"
	"syscall"
	"time"
)

// signalGrace is how long a signal waits for the log to be flushed and the
// terminal restored. Only a write that nobody reads takes longer.
const signalGrace = 5 * time.Second

type signalError struct{ signal syscall.Signal }

func (e signalError) Error() string { return e.signal.String() }

func (e signalError) status() int { return statusSignal + int(e.signal) }

// watchSignals returns a context that an interrupt, a quit, a termination or a
// hang-up ends, with a signalError as its cause.
func watchSignals() context.Context {
	signal.Ignore(syscall.SIGPIPE) // A closed pipe is a failed write like any other.
	signals := make(chan os.Signal, 1)
	signal.Notify(signals, syscall.SIGINT, syscall.SIGQUIT, syscall.SIGTERM)
	if underNohup := signal.Ignored(syscall.SIGHUP) && !isScreen(os.Stdout); !underNohup {
		signal.Notify(signals, syscall.SIGHUP)
	}
	ctx, cancel := context.WithCancelCause(context.Background())
	go func() {
		number, _ := (<-signals).(syscall.Signal)
		cancel(signalError{number})
		signal.Reset(syscall.SIGQUIT) // If the program hangs, another one shows where.
		time.Sleep(signalGrace)
		os.Exit(signalError{number}.status())
	}()
	return ctx
}
