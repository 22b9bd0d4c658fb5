package logs

import (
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
		return Read(Text(file), nil, visit)
	}
	r := newReader(file)
	r.seek(r.bookmarks[0])
	return r.indexed(visit)
}

// Read is Open for a stream of UTF-8. It keeps a copy as it goes, in a temporary file if
// the log is long, and reads no further than the frame that visit refuses.
//
// So that it need not wait for a whole frame of what is no log, it first hands the
// first line that is not blank to begin, unless that is nil.
func Read(stream io.Reader, begin, visit func(Frame) error) (*Reader, error) {
	kept := new(spool)
	r := newReader(kept)
	r.scanner.begin = begin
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
