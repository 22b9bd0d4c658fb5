package logs

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"
)

// maxFrameBytes is well above the largest frame, that of a board with a million
// rows and CRLF line ends. It keeps a file that is no log out of memory.
const maxFrameBytes = 8 << 20

// Frame is one frame of a log.
type Frame struct {
	// Text is the frame's lines, less a blank last one, joined by "\n" whatever
	// the file's line ends are. It is not safe for a terminal: a file can hold
	// anything.
	Text []byte
	// Line is the number of the file's line where the frame starts.
	Line int
	// Closed reports whether a blank line follows. Only a log's last frame can
	// be open: it was cut short, or an editor dropped the empty line.
	Closed bool
}

// place is the start of a line of the file.
type place struct {
	offset int64
	line   int
}

// frameScanner splits text into frames at any run of blank lines. A frame's own
// blank last line goes with them, since an editor may well have emptied it.
type frameScanner struct {
	in   *bufio.Reader
	next place
	text []byte
}

// scan returns the next frame, which is valid until the next call, or io.EOF.
func (s *frameScanner) scan() (Frame, error) {
	s.text = s.text[:0]
	frame := Frame{}
	for !frame.Closed {
		start, line := len(s.text), s.next.line
		err := s.appendLine()
		if errors.Is(err, io.EOF) && start > 0 {
			break
		}
		if err != nil {
			return Frame{}, err
		}
		if len(bytes.TrimSpace(s.text[start:])) == 0 {
			s.text, frame.Closed = s.text[:start], start > 0
		} else if start == 0 {
			frame.Line = line
		}
	}
	frame.Text = s.text[:len(s.text)-1]
	return frame, nil
}

// appendLine appends the next line and "\n" to s.text. A line ends at LF, CR,
// CRLF or the end of the file.
func (s *frameScanner) appendLine() error {
	start := len(s.text)
	for {
		ended, err := s.appendBuffered()
		switch {
		case len(s.text) > maxFrameBytes:
			return fmt.Errorf("line %d: too long for a frame of a log", s.next.line)
		case ended, errors.Is(err, io.EOF) && len(s.text) > start:
			s.text = append(s.text, '\n')
			s.next.line++
			return nil
		case err != nil:
			return err
		}
	}
}

// appendBuffered appends the buffered part of the line, and reports whether
// that reached the line's end.
func (s *frameScanner) appendBuffered() (ended bool, err error) {
	if _, err := s.in.Peek(1); err != nil {
		return false, err
	}
	buffered, _ := s.in.Peek(s.in.Buffered())
	end := 0
	for end < len(buffered) && buffered[end] != '\n' && buffered[end] != '\r' {
		end++
	}
	s.text = append(s.text, buffered[:end]...)
	if end == len(buffered) {
		s.skip(end)
		return false, nil
	}
	carriageReturn := buffered[end] == '\r'
	s.skip(end + 1)
	if carriageReturn {
		if next, _ := s.in.Peek(1); string(next) == "\n" {
			s.skip(1)
		}
	}
	return true, nil
}

func (s *frameScanner) skip(n int) {
	_, _ = s.in.Discard(n) // The bytes are buffered.
	s.next.offset += int64(n)
}
