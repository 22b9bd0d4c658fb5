package notation

import (
	"bufio"
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"iter"
	"math"
	"regexp"
	"strings"
	"time"
	"unicode"
)

const (
	// The form is decided from sampleLines lines, or as many of a live stream as come in sampleTime.
	sampleLines = 1000
	sampleTime  = 100 * time.Millisecond
	// mostTitles is how many lines may stand above a heading or the first picture.
	mostTitles = 10
	// briefly is how long a live stream is given for a line that may belong to the last one.
	briefly               = 200 * time.Millisecond
	forEver time.Duration = math.MaxInt64
)

// ErrBinary refuses a whole input, which would otherwise get a message for every line.
var ErrBinary = errors.New("the input is not text: unpack it, as with zcat, or save it as UTF-8 text or CSV")

// Read returns the positions in r, which is UTF-8 with lines that end in "\n". Blank
// lines are gaps, and # starts a comment.
//
// After a *TextError the reading goes on, unless the start of the text may be read in
// two ways: then that error is all there is. Any other error is the last.
func Read(r io.Reader, options Options) iter.Seq2[Position, error] {
	return func(yield func(Position, error) bool) {
		text := reader{parser: parser{Options: options, seen: new(evidence)}, lines: newLines(r, options.Live)}
		for _, read := range text.readStart() {
			if !yield(read.position, read.err) {
				return
			}
		}
		for text.more() {
			if !yield(text.next()) {
				return
			}
		}
		if !errors.Is(text.lines.err, io.EOF) {
			yield(Position{}, text.lines.err)
		}
	}
}

// reader finds where each position of a text starts and ends.
type reader struct {
	parser
	lines   *lines
	first   line     // of the latest position
	table   table    // for that form; lines of moves and scores have only its separator
	figures int      // how many fields of such a line are its moves and numbers
	objects []string // what is left of a list of them
}

type reading struct {
	position Position
	err      error
}

// readStart decides the form, and reads the lines that it was decided from. No position
// is given before all of them are known to raise no doubt.
func (r *reader) readStart() (start []reading) {
	const mostCells = 4 << 20
	sample := r.sample()
	if len(sample) == 0 {
		return nil
	}
	if err := r.decide(sample); err != nil {
		r.stop(err)
	}
	last := sample[len(sample)-1].number
	for cells := 0; cells < mostCells && (r.lines.taken < last || len(r.objects) > 0) && r.more(); {
		position, err := r.next()
		if err == nil {
			cells += position.Board.Shape().Cells()
		}
		start = append(start, reading{position, err})
	}
	for _, read := range start {
		_, doubted := errors.AsType[doubtError](read.err)
		settled := errors.Is(read.err, errColumnZero) && r.seen.lastColumn
		if doubted && !settled {
			r.stop(read.err)
			return nil
		}
	}
	return start
}

// stop ends the reading, for a reason.
func (r *reader) stop(reason error) {
	r.objects = nil
	r.lines.ahead = nil
	r.lines.err = reason
}

// sample returns the first lines that are no gaps, and takes none of them.
func (r *reader) sample() (sample []line) {
	r.more()
	deadline := time.Now().Add(sampleTime)
	for i, size := 0, 0; i < sampleLines && size < MaxText; i++ {
		next, ok := r.lines.peek(i, time.Until(deadline))
		if !ok {
			break
		}
		size += len(next.text)
		if !isGap(next.text) {
			sample = append(sample, next)
		}
	}
	return sample
}

// decide settles the form: that of the first line which has one, unless the options or a
// heading name it. Letters come last, since a title may look like them.
func (r *reader) decide(sample []line) error {
	const mostStrays = 20
	if strings.Contains(sample[0].text, "\x00") {
		return ErrBinary
	}
	form := r.Format
	for i := 0; i < len(sample) && (form == "" || form == lettersForm && r.Format == ""); i++ {
		form = cmp.Or(r.formOf(sample[i].text), form)
		if i < mostTitles && r.isPicture(sample[i:]) {
			form = pictureForm
		}
	}
	switch {
	case r.Field != "" && form != jsonForm, form == tableForm, r.Format == "" && r.findHeading(sample) >= 0:
		r.Format = tableForm
		return r.decideTable(sample)
	case r.Format != "":
		return nil
	case form == "" && len(sample) > mostStrays:
		return sample[0].refuse(errors.New("the input starts with no positions, so the rest is not read: give one a line, or say --format"))
	}
	r.Format = cmp.Or(form, columnsForm)
	if r.Format == columnsForm || r.Format == lettersForm {
		return cmp.Or(r.checkFields(sample), r.decideScores(sample))
	}
	return nil
}

// formOf returns the form that a line looks like, or "".
func (p parser) formOf(text string) Format {
	unquoted := strings.TrimLeft(text, `"'`)
	first := firstWord(unquoted)
	switch {
	case tag.MatchString(text):
		return recordForm
	case bracketed.MatchString(text):
		return jsonForm
	case numbered.MatchString(unquoted):
		return recordForm
	case strings.ContainsAny(text, ".?/") && link.MatchString(unquoted):
		return linkForm
	case p.isFEN(unquoted):
		return fenForm
	case p.hasCells(text):
		return tableForm
	case isNumber(first):
		return columnsForm
	case p.isLettered(first):
		return lettersForm
	}
	return ""
}

// more passes over gaps, and reports whether a position follows.
func (r *reader) more() bool {
	const mostGaps = 1_000_000
	for gaps := 0; len(r.objects) == 0; gaps++ {
		next, ok := r.lines.peek(0, forEver)
		if !ok || !r.table.isGap(next) {
			r.first = next
			return ok
		}
		r.lines.skip(1)
		gaps += len(next.text) / 64
		if gaps >= mostGaps {
			r.stop(next.refuse(errors.New("there is no end to the blank lines and comments")))
		}
	}
	return true
}

func (r *reader) next() (position Position, err error) {
	switch r.Format {
	case pictureForm:
		position, err = r.takePicture()
	case jsonForm:
		position, err = r.takeJSON()
	case recordForm:
		position, err = r.takeRecord()
	case tableForm:
		position, err = r.takeRow()
	default:
		position, err = r.takeLine()
	}
	if errors.Is(err, errTooLong) {
		r.stop(io.EOF)
	}
	if err != nil {
		return Position{}, r.first.refuse(err)
	}
	position.Line = r.first.number
	return position, nil
}

// notComment matches a heading's "#", and what a spreadsheet puts where a formula failed.
var notComment = regexp.MustCompile(`^#(?:[,;\t]|[A-Z/0]+[!?]|N/A)`)

// isGap reports whether a line is blank, a comment, the fence around a quoted picture,
// or a spreadsheet's empty row or hint.
func isGap(text string) bool {
	return strings.Trim(text, ",; \t") == "" || text[0] == '#' && !notComment.MatchString(text) ||
		strings.HasPrefix(text, "```") || strings.HasPrefix(text, "sep=")
}

type line struct {
	raw    string
	text   string // as plain characters, without white space at its ends
	number int
}

func (l line) refuse(reason error) error {
	return &TextError{Line: l.number, Text: l.text, Err: reason}
}

// lines reads lines, and can look ahead.
type lines struct {
	ahead []line
	taken int
	err   error // what follows those ahead, if no line does; io.EOF at the end

	live    bool
	scanner *bufio.Scanner
	ready   bool      // whether the scanner holds the next line
	scanned chan bool // not nil while a goroutine has the scanner
}

func newLines(r io.Reader, live bool) *lines {
	l := &lines{live: live, scanner: bufio.NewScanner(r)}
	l.scanner.Buffer(nil, MaxText+len("\r\n"))
	l.scanner.Split(func(data []byte, atEOF bool) (int, []byte, error) {
		used, text, err := bufio.ScanLines(data, atEOF)
		l.ready = bytes.IndexByte(data[used:], '\n') >= 0
		return used, text, err
	})
	return l
}

// peek returns the i-th line ahead, if there is one within the time.
func (l *lines) peek(i int, patience time.Duration) (line, bool) {
	for len(l.ahead) <= i && l.err == nil {
		var ok bool
		if l.scanned == nil && (!l.live || l.ready || patience == forEver) {
			ok = l.scanner.Scan()
		} else {
			if l.scanned == nil {
				l.scanned = make(chan bool, 1)
				go func(scanned chan<- bool) { scanned <- l.scanner.Scan() }(l.scanned)
			}
			select {
			case ok = <-l.scanned:
				l.scanned = nil
			case <-time.After(patience):
				return line{}, false
			}
		}
		number := l.taken + len(l.ahead) + 1
		switch {
		case ok:
			raw := l.scanner.Text()
			l.ahead = append(l.ahead, line{raw, strings.TrimSpace(strings.Map(plain, raw)), number})
		case errors.Is(l.scanner.Err(), bufio.ErrTooLong):
			l.err = fmt.Errorf("line %d: %w, so the reading stops here", number, errTooLong)
		default:
			l.err = cmp.Or(l.scanner.Err(), io.EOF)
		}
	}
	if len(l.ahead) <= i {
		return line{}, false
	}
	return l.ahead[i], true
}

// skip drops lines that have been peeked at.
func (l *lines) skip(n int) {
	l.ahead = l.ahead[n:]
	l.taken += n
}

// plain undoes what editors and chat programs do to a character.
func plain(r rune) rune {
	const keycap, fullWidth = '\u20e3', '！' - '!'
	switch {
	case r <= unicode.MaxASCII:
		return r
	case unicode.IsSpace(r):
		return ' '
	case r == keycap, unicode.In(r, unicode.Cf, unicode.Variation_Selector):
		return -1
	case r >= '！' && r <= '～':
		return r - fullWidth
	case r == '│', r == '┃', r == '║':
		return '|'
	}
	return r
}
