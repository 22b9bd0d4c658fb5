// Package cli is dropline's command line. It checks the arguments, tells a
// terminal from a pipe, and wires the models to a driver and a log.
package cli

import (
	"bufio"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"os/signal"
	"runtime"
	"runtime/debug"
	"slices"
	"syscall"
	"time"

	"github.com/spf13/cobra"

	"dropline/logs"
	"dropline/ui/cli/internal/batch"
	"dropline/ui/internal/draw"
	"dropline/ui/internal/term"
)

// The exit statuses. After signal n the status is statusSignal + n.
const (
	statusOK      = 0
	statusFailure = 1
	statusUsage   = 2
	statusSignal  = 128
)

// Main runs the program on the process's arguments and standard streams, and
// returns its exit status.
func Main() int {
	ctx := watchSignals()
	help := newOutput() // Cobra itself takes no notice of a failed write.
	root := newRootCommand(help)
	root.SetArgs(escapeNegatives(root, os.Args[1:]))
	command, err := root.ExecuteContextC(ctx)
	if args := root.Flags().Args(); err == nil && command == root && len(args) > 0 {
		unescapeNegatives(args)
		err = checkCommand(root, args) // Cobra answers --help before any check.
	}
	if err == nil {
		err = failure(help.flush())
	}

	var signalled signalError
	var failed failureError
	switch {
	case errors.As(context.Cause(ctx), &signalled):
		return signalled.status()
	case err == nil:
		return statusOK
	case isOutputClosed(err):
		return signalError{syscall.SIGPIPE}.status()
	case errors.Is(err, errReported):
		return statusFailure
	case errors.As(err, &failed):
		complain(err.Error())
		return statusFailure
	default:
		complain(fmt.Sprintf("%v\nRun '%s --help' for more.", err, command.CommandPath()))
		return statusUsage
	}
}

// isOutputClosed reports whether the reader of standard output has had enough, as head
// does. That ends a filter quietly.
func isOutputClosed(err error) bool {
	closed := []error{syscall.EPIPE}
	if runtime.GOOS == "windows" {
		const brokenPipe, noData syscall.Errno = 109, 232
		closed = []error{brokenPipe, noData}
	}
	write, ok := errors.AsType[*fs.PathError](err)
	return ok && write.Path == os.Stdout.Name() && slices.Contains(closed, write.Err)
}

// complain prints a message, which may quote the user, on standard error.
func complain(message string) { fmt.Fprintln(os.Stderr, "dropline:", draw.Clean(message)) }

// failureError is a failure while running. Any other error is a wrong command line.
type failureError struct{ error }

func (e failureError) Unwrap() error { return e.error }

func failure(err error) error {
	if err == nil {
		return nil
	}
	return failureError{err}
}

// errReported is a failure whose messages have been printed already.
var errReported = errors.New("reported")

// version names the release, and its archives.
const version = "3.0.0"

// versionLine returns what --version prints, with the commit if the build knows it.
func versionLine() string {
	if build, ok := debug.ReadBuildInfo(); ok {
		for _, setting := range build.Settings {
			if setting.Key == "vcs.revision" {
				return fmt.Sprintf("dropline %s (commit %.7s)\n", version, setting.Value)
			}
		}
	}
	return "dropline " + version + "\n"
}

func newRootCommand(help io.Writer) *cobra.Command {
	cobra.MousetrapHelpText = "" // On Windows, a double click opens the menu.
	var options playFlags
	root := &cobra.Command{
		Use:   "dropline [ROWS COLS N LOG]",
		Short: "ConnectN and Linesweeper, on a terminal or through a pipe",
		Long: `dropline has two games: ConnectN, which is Connect Four on any board, and
Linesweeper, which is Minesweeper on a line. Alone it opens the menu. With four
arguments it plays classic ConnectN and writes every frame to LOG.

When input or output is not a terminal, the same games are played as plain text.`,
		Example: `  dropline                          the menu
  dropline connectn --p2 hard       play the computer
  dropline 6 7 4 game.log           classic ConnectN, logged
  echo 4455667 | dropline connectn  a scripted game`,
		Version:           version,
		Args:              cobra.ArbitraryArgs,
		ValidArgsFunction: completeLog,
		SilenceErrors:     true,
		SilenceUsage:      true,
		PersistentPreRun:  func(_ *cobra.Command, args []string) { unescapeNegatives(args) },
		RunE:              func(cmd *cobra.Command, args []string) error { return runRoot(cmd, &options, args) },
	}
	root.SetVersionTemplate(versionLine())
	root.SetFlagErrorFunc(explainFlagError)
	root.SetOut(help)
	options.addConnectN(root)
	options.addLinesweeper(root)
	options.addCommon(root)
	addGroup(root, "Play",
		newConnectNCommand(),
		newLinesweeperCommand(),
		newDailyCommand(),
	)
	addGroup(root, "Study",
		newTrainCommand(),
		newReviewCommand(),
		newPuzzlesCommand(),
		newReplayCommand(),
		newSolveCommand(),
		newOddsCommand(),
	)
	addGroup(root, "Bots",
		newMatchCommand(),
		newEngineCommand(),
	)
	addGroup(root, "Your games",
		newHistoryCommand(),
		newRecordsCommand(),
	)
	addHelp(root)
	return root
}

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

// output is standard output and the log, both buffered.
type output struct {
	*bufio.Writer
	sink *logs.Sink // nil without a log
}

func newOutput() *output { return &output{Writer: bufio.NewWriterSize(os.Stdout, 64<<10)} }

// flush writes the log first, so that it is whole by the time a script sees the
// output that goes with it.
func (o *output) flush() (err error) {
	if o.sink != nil {
		err = o.sink.Flush()
	}
	if outErr := o.Flush(); err == nil && outErr != nil {
		return fmt.Errorf("cannot write the output: %w", outErr)
	}
	return err
}

// complain flushes first, so that on one terminal a message follows the output before it.
func (o *output) complain(message string) error {
	err := o.flush()
	if err == nil {
		complain(message)
	}
	return err
}

// failed returns the error of an earlier write, which the buffer repeats.
func (o *output) failed() error {
	_, err := o.Write(nil)
	return err
}

// printJSON prints value on one line, at once.
func (o *output) printJSON(value any) error {
	err := batch.WriteJSON(o, value)
	return cmp.Or(o.flush(), err)
}

// statusLine returns where long work shows its progress, or nil if nobody is watching.
func statusLine() *term.StatusLine {
	if !isScreen(os.Stderr) {
		return nil
	}
	return term.StatusOn(os.Stderr)
}
