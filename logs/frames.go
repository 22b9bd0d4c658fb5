package logs

import (
	"bufio"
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
	lines  *bufio.Scanner
	buffer []byte // the lines' first buffer, reused after each seek
	next   place
	text   []byte
	begin  func(Frame) error // is yet to see the first line, unless nil
}

// reset makes the scanner read r, which starts at a place in the file.
func (s *frameScanner) reset(r io.Reader, at place) {
	s.lines, s.next = bufio.NewScanner(r), at
	s.lines.Buffer(s.buffer, maxFrameBytes)
	s.lines.Split(s.splitLine)
}

// splitLine ends a line at LF, CR, CRLF or the end of the file, and keeps count.
func (s *frameScanner) splitLine(data []byte, atEOF bool) (advance int, line []byte, err error) {
	end := 0
	for end < len(data) && data[end] != '\n' && data[end] != '\r' {
		end++
	}
	switch rest := data[end:]; {
	case len(rest) > 1 && rest[0] == '\r' && rest[1] == '\n':
		advance = end + 2
	case len(rest) > 1, len(rest) == 1 && rest[0] == '\n', atEOF && len(data) > 0:
		advance = min(end+1, len(data))
	default: // The line, or its CRLF, may go on.
		return 0, nil, nil
	}
	s.next = place{s.next.offset + int64(advance), s.next.line + 1}
	return advance, data[:end], nil
}

// scan returns the next frame, which is valid until the next call, or io.EOF.
func (s *frameScanner) scan() (Frame, error) {
	frame := Frame{Text: s.text[:0]}
	for !frame.Closed && len(frame.Text) <= maxFrameBytes && s.lines.Scan() {
		switch line := s.lines.Bytes(); {
		case isBlank(line):
			frame.Closed = len(frame.Text) > 0
		case len(frame.Text) == 0:
			frame.Text, frame.Line = append(frame.Text, line...), s.next.line-1
			if begin := s.begin; begin != nil {
				s.begin = nil
				if err := begin(frame); err != nil {
					return Frame{}, err
				}
			}
		default:
			frame.Text = append(append(frame.Text, '\n'), line...)
		}
	}
	s.text = frame.Text
	switch err := s.lines.Err(); {
	case len(frame.Text) > maxFrameBytes || errors.Is(err, bufio.ErrTooLong):
		return Frame{}, fmt.Errorf("line %d: too long for a frame of a log", s.next.line)
	case err == nil && len(frame.Text) == 0:
		return Frame{}, io.EOF
	default:
		return frame, err
	}
}

func isBlank(line []byte) bool {
	for _, b := range line {
		if b != ' ' && b != '\t' {
			return false
		}
	}
	return true
}
