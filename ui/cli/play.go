package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"

	"github.com/spf13/cobra"

	"dropline/logs"
	"dropline/ui"
	"dropline/ui/internal/mode"
	"dropline/ui/internal/screen"
	"dropline/ui/internal/term/driver"
)

// open checks the flags of a command that has no log, and opens its screen.
func (f *playFlags) open(cmd *cobra.Command, first mode.Opening) error {
	options, err := f.options(cmd)
	if err != nil {
		return err
	}
	return play(cmd.Context(), options, "", os.Stdin, first)
}

// play runs the root model from the route that first gives. It comes last, as it
// truncates the log: the rest of the command line must be valid by now.
func play(ctx context.Context, options screen.Options, logPath string, piped io.Reader, first mode.Opening) error {
	log, err := openLog(logPath, options.Headless)
	if err != nil {
		return err
	}
	out := newOutput()
	if log != nil {
		out.sink = logs.NewSink(log)
	}
	if options.Headless && log != os.Stdout {
		options.Transcript = out
	}
	model := ui.New(options, first, out.sink)

	var runErr error
	switch {
	case options.Headless:
		runErr = driver.Headless(ctx, model, driver.Pipe{In: piped, Flush: out.flush}, options.Classic)
	case options.Classic:
		runErr = driver.Classic(ctx, model, os.Stdin, os.Stdout)
	default:
		runErr = driver.Full(ctx, model, os.Stdin, os.Stdout)
	}
	parting, playErr := model.Close()
	if parting != "" { // Only now: the alternate screen leaves nothing behind.
		fmt.Fprintln(out, parting)
	}
	err = cmp.Or(runErr, playErr, out.flush())
	if log != nil && log != os.Stdout {
		err = cmp.Or(err, log.Close())
	}
	return failure(err)
}

// openLog creates the log at path. It returns nil if there is none, and os.Stdout
// for any name of standard output.
func openLog(path string, headless bool) (*os.File, error) {
	switch toOutput := path == "-" || isStream(path, os.Stdout); {
	case path == "":
		return nil, nil
	case toOutput && headless:
		return os.Stdout, nil
	case toOutput:
		return nil, fmt.Errorf("the log is %q, standard output, which the screen needs: name a file", path)
	case isStream(path, os.Stdin):
		return nil, fmt.Errorf("the log is %q, the file being read as standard input: name another", path)
	}
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_TRUNC, 0o666)
	if err != nil {
		return nil, failure(fmt.Errorf("cannot create the log %q: %w", path, errors.Unwrap(err)))
	}
	return file, nil
}

// isStream reports whether path is the file or pipe behind a standard stream. A
// device such as /dev/null can serve as both without harm.
func isStream(path string, stream *os.File) bool {
	named, err := os.Stat(path)
	if err != nil || named.Mode()&os.ModeCharDevice != 0 {
		return false
	}
	open, err := stream.Stat()
	return err == nil && os.SameFile(named, open)
}
