package logs

import (
	"bufio"
	"bytes"
	"compress/flate"
	"errors"
	"fmt"
	"io"
	"sort"
)

const (
	// maxFrameBytes is well above the largest frame, that of a board with a million
	// rows. It keeps a file that is no log out of memory.
	maxFrameBytes = 8 << 20
	// blockBytes is about how much text is unpacked to reach a frame.
	blockBytes = 256 << 10
	// maxPackedBytes holds many gigabytes of play, and ends an endless pipe.
	maxPackedBytes = 256 << 20
)

const frameEnd = "\n\n"

// Frame is one frame of a log.
type Frame struct {
	// Text is the frame's lines, less a blank last one. It is not safe for a terminal:
	// a file can hold anything.
	Text []byte
	// Line is the number of the file's line where the frame starts.
	Line int
	// Closed reports whether a blank line follows. Only a log's last frame can
	// be open: it was cut short, or an editor dropped the empty line.
	Closed bool
}

// Reader gives any frame of a log. It keeps them compressed, which takes little memory
// since each is nearly the one before. It is safe for concurrent use.
type Reader struct {
	blocks []block
}

// block is a run of frames, compressed together.
type block struct {
	first  int // the index of its first frame
	packed []byte
}

// Read reads a log that has passed through Text, and hands each frame to visit. A frame's
// Text is valid only during that call. If visit fails, so does Read.
func Read(text io.Reader, visit func(Frame) error) (*Reader, error) {
	scanner := frameScanner{lines: bufio.NewScanner(text)}
	scanner.lines.Buffer(nil, maxFrameBytes)
	packer, _ := flate.NewWriter(nil, flate.BestSpeed) // It fails only for an unknown level.
	r := new(Reader)
	for frames, kept := 0, 0; kept <= maxPackedBytes; {
		first := frames
		var packed bytes.Buffer
		packer.Reset(&packed)
		for size := 0; size < blockBytes && scanner.scan(); frames++ {
			if err := visit(scanner.frame); err != nil {
				return nil, err
			}
			written, _ := packer.Write(append(scanner.frame.Text, frameEnd...)) // A buffer takes everything.
			size += written
		}
		if frames == first || scanner.err != nil {
			return r, scanner.err
		}
		_ = packer.Close()
		r.blocks = append(r.blocks, block{first, bytes.Clone(packed.Bytes())})
		kept += packed.Len()
	}
	return nil, fmt.Errorf("line %d: even compressed, it takes more than %d MiB", scanner.line, maxPackedBytes>>20)
}

// Frame returns the text of a frame that Read has visited, counting from 0.
func (r *Reader) Frame(i int) []byte {
	after := sort.Search(len(r.blocks), func(n int) bool { return r.blocks[n].first > i })
	holder := r.blocks[after-1]
	text, _ := io.ReadAll(flate.NewReader(bytes.NewReader(holder.packed))) // Read packed it.
	return bytes.Split(text, []byte(frameEnd))[i-holder.first]
}

// frameScanner splits text into frames at any run of blank lines. A frame's own
// blank last line goes with them, since an editor may well have emptied it.
type frameScanner struct {
	lines *bufio.Scanner
	line  int // the number of the latest
	frame Frame
	err   error
}

// scan reads the next frame, and reports whether there is one.
func (s *frameScanner) scan() bool {
	frame := Frame{Text: s.frame.Text[:0], Line: s.line + 1}
	for !frame.Closed && len(frame.Text) <= maxFrameBytes && s.lines.Scan() {
		s.line++
		switch line := s.lines.Bytes(); {
		case len(bytes.TrimLeft(line, " \t")) == 0:
			frame.Closed = len(frame.Text) > 0
		case len(frame.Text) == 0:
			frame.Text = append(frame.Text, line...)
			frame.Line = s.line
		default:
			frame.Text = append(append(frame.Text, '\n'), line...)
		}
	}
	s.frame = frame
	s.err = s.lines.Err()
	if len(frame.Text) > maxFrameBytes || errors.Is(s.err, bufio.ErrTooLong) {
		s.err = fmt.Errorf("line %d: too long for a frame of a log", frame.Line)
	}
	return len(frame.Text) > 0 && s.err == nil
}
