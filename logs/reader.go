package logs

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"
	"math"
	"os"
	"sort"
	"unicode/utf8"
)

// bookmarkSpacing is how many bytes a Reader scans at most to reach a frame.
const bookmarkSpacing = 16 << 10

// Reader gives any frame of a log, and keeps only bookmarks in memory.
type Reader struct {
	text      source
	scanner   frameScanner
	upcoming  int // the frame that the scanner reads next
	frames    int
	bookmarks []bookmark
}

// source is a log as UTF-8, which bookmarks can seek in.
type source interface {
	io.ReaderAt
	io.Closer
}

type bookmark struct {
	frame int
	place place
}

// Open reads through the log at path once, and hands each frame to visit. A
// frame's Text is valid only during that call. If visit fails, so does Open.
//
// The log may be UTF-8, or UTF-16 with a byte-order mark, with any line ends.
func Open(path string, visit func(Frame) error) (*Reader, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	var head [1]byte
	_, err = file.ReadAt(head[:], 0)
	if err != nil || head[0] >= utf8.RuneSelf { // It is a pipe, or must be decoded: either way bookmarks need a copy.
		defer file.Close()
		return Read(Text(file), visit)
	}
	r := newReader(file)
	r.seek(r.bookmarks[0])
	return r.indexed(visit)
}

// Read is Open for a stream of UTF-8. It keeps a copy as it goes, in a temporary file if
// the log is long, and reads no further than the frame that visit refuses.
func Read(stream io.Reader, visit func(Frame) error) (*Reader, error) {
	kept := new(spool)
	r := newReader(kept)
	r.scanner.reset(io.TeeReader(stream, kept), r.bookmarks[0].place)
	return r.indexed(visit)
}

func newReader(text source) *Reader {
	return &Reader{
		text:      text,
		scanner:   frameScanner{buffer: make([]byte, 2*bookmarkSpacing)},
		bookmarks: []bookmark{{place: place{line: 1}}},
	}
}

func (r *Reader) indexed(visit func(Frame) error) (*Reader, error) {
	if err := r.index(visit); err != nil {
		return nil, errors.Join(err, r.Close())
	}
	return r, nil
}

func (r *Reader) index(visit func(Frame) error) error {
	for {
		frame, err := r.scanner.scan()
		if errors.Is(err, io.EOF) {
			r.upcoming = r.frames
			return nil
		}
		if err == nil {
			err = visit(frame)
		}
		if err != nil {
			return err
		}
		r.frames++
		if last := r.bookmarks[len(r.bookmarks)-1]; r.scanner.next.offset-last.place.offset >= bookmarkSpacing {
			r.bookmarks = append(r.bookmarks, bookmark{r.frames, r.scanner.next})
		}
	}
}

func (r *Reader) seek(mark bookmark) {
	r.scanner.reset(io.NewSectionReader(r.text, mark.place.offset, math.MaxInt64-mark.place.offset), mark.place)
	r.upcoming = mark.frame
}

// Len returns the number of frames.
func (r *Reader) Len() int { return r.frames }

// Frame returns the i-th frame, counting from 0. Its Text is valid until the
// next call.
func (r *Reader) Frame(i int) (Frame, error) {
	if i < 0 || i >= r.frames {
		return Frame{}, fmt.Errorf("there is no frame %d in a log of %d", i, r.frames)
	}
	after := sort.Search(len(r.bookmarks), func(n int) bool { return r.bookmarks[n].frame > i })
	if mark := r.bookmarks[after-1]; r.upcoming > i || r.upcoming < mark.frame {
		r.seek(mark)
	}
	for {
		frame, err := r.scanner.scan()
		if err != nil {
			return Frame{}, fmt.Errorf("the log changed while it was open: %w", err)
		}
		r.upcoming++
		if r.upcoming > i {
			return frame, nil
		}
	}
}

// Close releases the file.
func (r *Reader) Close() error { return r.text.Close() }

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
}

// reset makes the scanner read r, which starts at a place in the file.
func (s *frameScanner) reset(r io.Reader, at place) {
	s.next = at
	s.lines = bufio.NewScanner(r)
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
			frame.Text = append(frame.Text, line...)
			frame.Line = s.next.line - 1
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

// spoolMemory is how much of a stream is kept without a temporary file.
const spoolMemory = 1 << 20

// spool keeps what is written to it, to be read again from any place.
type spool struct {
	memory    []byte
	file      *os.File // holds all of it, once memory is outgrown
	undeleted bool
}

func (s *spool) Write(p []byte) (n int, err error) {
	if s.file == nil && len(s.memory)+len(p) <= spoolMemory {
		s.memory = append(s.memory, p...)
		return len(p), nil
	}
	if s.file == nil {
		s.file, err = os.CreateTemp("", "dropline-log-")
		if err != nil {
			return 0, err
		}
		// Where an open file can be deleted, not even a crash leaves it behind.
		s.undeleted = os.Remove(s.file.Name()) != nil
		if _, err := s.file.Write(s.memory); err != nil {
			return 0, err
		}
		s.memory = nil
	}
	return s.file.Write(p)
}

func (s *spool) ReadAt(p []byte, offset int64) (int, error) {
	if s.file != nil {
		return s.file.ReadAt(p, offset)
	}
	return bytes.NewReader(s.memory).ReadAt(p, offset)
}

func (s *spool) Close() error {
	if s.file == nil {
		return nil
	}
	err := s.file.Close()
	if s.undeleted {
		return errors.Join(err, os.Remove(s.file.Name()))
	}
	return err
}
