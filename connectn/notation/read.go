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
	"slices"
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
// An error names its line. The reading goes on after it, unless the text may be read in
// two ways: then that error is all there is.
func Read(r io.Reader, options Options) iter.Seq2[Position, error] {
	return func(yield func(Position, error) bool) {
		text := newReader(r, options)
		start := text.readStart()
		if options.Again != nil && text.mayCountFromZero() {
			if err := newReader(options.Again, options).findZero(); err != nil {
				yield(Position{}, err)
				return
			}
		}
		for _, read := range start {
			if !yield(read.position, read.err) {
				return
			}
		}
		for text.more() {
			if !yield(text.next()) {
				return
			}
		}
		if !errors.Is(text.err, io.EOF) {
			yield(Position{}, text.err)
		}
	}
}

// reader finds where each position of a text starts and ends.
type reader struct {
	parser
	*lines
	first   line  // of the latest position
	table   table // for that form; lines of moves and scores have only its separator
	figures int   // how many fields of such a line are its moves and numbers
}

func newReader(r io.Reader, options Options) *reader {
	return &reader{parser: parser{Options: options, seen: new(evidence)}, lines: newLines(r, options.Live)}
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
	guessed := r.Format == ""
	err := r.decide(sample)
	for cells := 0; err == nil && cells < mostCells && len(r.ahead) > 0 && r.ahead[0].number <= sample[len(sample)-1].number && r.more(); {
		position, err := r.next()
		if err == nil {
			cells += position.Board.Shape().Cells()
		}
		start = append(start, reading{position, err})
	}
	if err := cmp.Or(err, r.findDoubt(start, guessed)); err != nil {
		r.stop(err)
		return nil
	}
	return start
}

// findDoubt returns the reason not to trust any of the first readings, or nil. Where most
// lines are no moves, those that pass for some do so by chance.
func (r *reader) findDoubt(start []reading, guessed bool) error {
	const mostStrays = 20
	var misfits []error
	for _, read := range start {
		_, doubted := errors.AsType[doubtError](read.err)
		settled := errors.Is(read.err, errColumnZero) && r.seen.highest == r.Shape().Cols
		if doubted && !settled {
			return read.err
		}
		if read.err != nil {
			misfits = append(misfits, read.err)
		}
	}
	switch id := slices.IndexFunc(misfits, func(err error) bool { return errors.Is(err, errMayBeID) }); {
	case !guessed || 2*len(misfits) < len(start) || !slices.Contains([]Format{columnsForm, scoredForm, lettersForm}, r.Format):
	case id >= 0:
		return misfits[id]
	case len(misfits) > mostStrays:
		return fmt.Errorf("%w; most lines at the start are no positions, so none is read: give one a line, or say --format", misfits[0])
	}
	return nil
}

// mayCountFromZero reports whether the text has had numbers, but none too large to count from 0.
func (r *reader) mayCountFromZero() bool {
	return r.seen.highest > 0 && r.seen.highest < r.Shape().Cols
}

// findZero returns the error of a column 0 after the start, if no last column comes before it.
func (r *reader) findZero() error {
	for r.readStart(); r.mayCountFromZero() && r.more(); {
		if _, err := r.next(); errors.Is(err, errColumnZero) {
			return err
		}
	}
	return nil
}

// sample returns the first lines that are no gaps, and takes none of them.
func (r *reader) sample() (sample []line) {
	r.more()
	deadline := time.Now().Add(sampleTime)
	for i, size := 0, 0; i < sampleLines && size < MaxText; i++ {
		next, ok := r.peek(i, time.Until(deadline))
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
	}
	r.Format = cmp.Or(form, columnsForm)
	if r.Format == columnsForm || r.Format == lettersForm {
		return cmp.Or(r.decideScores(sample), r.checkFields(sample))
	}
	return nil
}

// formOf returns the form that a line looks like, or "".
func (p parser) formOf(text string) Format {
	unquoted := strings.TrimLeft(text, `"'`)
	first := firstWord(unquoted)
	switch {
	case tag.MatchString(text), numbered.MatchString(unquoted):
		return recordForm
	case bracketed.MatchString(text):
		return jsonForm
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
	r.size = 0
	for {
		next, ok := r.peek(0, forEver)
		if !ok || !r.table.isGap(next) {
			r.first = next
			return ok
		}
		r.take()
	}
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
	if r.size > MaxText {
		err = errTooLong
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
	return fmt.Errorf("line %d: %.60q: %w", l.number, l.text, reason)
}

// lines reads lines, and can look ahead.
type lines struct {
	ahead []line
	read  int   // how many have come
	size  int   // the bytes taken of one position, or of the gap before it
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
		l.read++
		switch {
		case ok:
			raw := l.scanner.Text()
			l.ahead = append(l.ahead, line{raw, strings.TrimSpace(strings.Map(plain, raw)), l.read})
		case errors.Is(l.scanner.Err(), bufio.ErrTooLong):
			l.err = fmt.Errorf("line %d: %w, so the reading stops here", l.read, errTooLong)
		default:
			l.err = cmp.Or(l.scanner.Err(), io.EOF)
		}
	}
	if len(l.ahead) <= i {
		return line{}, false
	}
	return l.ahead[i], true
}

// take drops the line that has been peeked at. Past MaxText it ends the reading.
func (l *lines) take() {
	const least = 8 // Even an empty line takes time.
	taken := l.ahead[0]
	l.ahead = l.ahead[1:]
	l.size += max(len(taken.raw), least)
	if l.size > MaxText {
		l.stop(taken.refuse(errors.New("there is no end to the blank lines and comments")))
	}
}

// stop ends the reading, for a reason.
func (l *lines) stop(reason error) {
	l.ahead = nil
	l.err = reason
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
