// Package logs writes and reads logs of play. A log is a series of frames: plain
// text without empty lines, each followed by one empty line.
package logs

import (
	"bufio"
	"fmt"
	"io"
)

const bufferSize = 64 << 10

// Sink writes frames to a log. It buffers them, so call Flush before waiting
// for input and before exit.
type Sink struct {
	out *bufio.Writer
}

// NewSink returns a sink that writes to w.
func NewSink(w io.Writer) *Sink {
	return &Sink{out: bufio.NewWriterSize(w, bufferSize)}
}

// WriteFrame adds a frame, given without a newline at its end.
func (s *Sink) WriteFrame(frame []byte) error {
	_, _ = s.out.Write(frame) // A bufio.Writer repeats its first error.
	_, err := s.out.WriteString(frameEnd)
	return writeError(err)
}

// Flush writes out every frame so far.
func (s *Sink) Flush() error { return writeError(s.out.Flush()) }

func writeError(err error) error {
	if err != nil {
		return fmt.Errorf("cannot write the log: %w", err)
	}
	return nil
}
