package cli

import (
	"bufio"
	"cmp"
	"fmt"
	"os"

	"dropline/logs"
	"dropline/ui/cli/internal/batch"
	"dropline/ui/cli/internal/status"
)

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

// printJSON prints value on one line, at once.
func (o *output) printJSON(value any) error {
	err := batch.WriteJSON(o, value)
	return cmp.Or(o.flush(), err)
}

// statusLine returns where long work shows its progress, or nil if nobody is watching.
func statusLine() *status.Line {
	if !isScreen(os.Stderr) {
		return nil
	}
	return status.On(os.Stderr)
}
