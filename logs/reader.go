package logs

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"math"
	"os"
	"sort"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// bookmarkSpacing is how many bytes a Reader scans at most to reach a frame.
const bookmarkSpacing = 16 << 10

// Reader gives any frame of a log, and keeps only bookmarks in memory.
type Reader struct {
	file      *os.File
	temporary bool // the file is to be deleted once closed
	scanner   frameScanner
	upcoming  int // the frame that the scanner reads next
	frames    int
	bookmarks []bookmark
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
	r := &Reader{file: file, scanner: frameScanner{buffer: make([]byte, 2*bookmarkSpacing)}}
	start, err := r.findText()
	if err == nil {
		err = r.index(start, visit)
	}
	if err != nil {
		return nil, errors.Join(err, r.Close())
	}
	return r, nil
}

// findText returns the offset of the text. Bookmarks need UTF-8 in a file that
// can seek, so UTF-16 and pipes are first decoded into a temporary file.
func (r *Reader) findText() (start int64, err error) {
	head := make([]byte, 3)
	_, err = r.file.ReadAt(head, 0)
	switch {
	case bytes.Equal(head, []byte("\ufeff")):
		return int64(len(head)), nil
	case (err == nil || errors.Is(err, io.EOF)) && head[0] < 0xfe:
		return 0, nil
	}
	decoded, err := os.CreateTemp("", "dropline-log-")
	if err != nil {
		return 0, err
	}
	original := r.file
	defer original.Close()
	// Where an open file can be deleted, not even a crash leaves it behind.
	r.file, r.temporary = decoded, os.Remove(decoded.Name()) != nil
	_, err = io.Copy(decoded, transform.NewReader(original, unicode.BOMOverride(transform.Nop)))
	return 0, err
}

func (r *Reader) index(start int64, visit func(Frame) error) error {
	r.bookmarks = []bookmark{{place: place{offset: start, line: 1}}}
	r.seek(r.bookmarks[0])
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
	r.scanner.reset(io.NewSectionReader(r.file, mark.place.offset, math.MaxInt64-mark.place.offset), mark.place)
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
		if r.upcoming++; r.upcoming > i {
			return frame, nil
		}
	}
}

// Close releases the file.
func (r *Reader) Close() error {
	err := r.file.Close()
	if r.temporary {
		return errors.Join(err, os.Remove(r.file.Name()))
	}
	return err
}
