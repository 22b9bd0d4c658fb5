package notation

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"iter"
	"regexp"
	"slices"
	"strings"
	"time"
)

const (
	// The form is decided from sampleLines lines, or as many of a live stream as come in sampleTime.
	sampleLines = 1000
	sampleTime  = 100 * time.Millisecond
	// mostTitles is how far down a heading or the first picture may stand.
	mostTitles = 10
)

// ErrBinary refuses a whole input, which would otherwise get a message for every line.
var ErrBinary = errors.New("the input is not text: unpack it, as with zcat, or save it as UTF-8 text or CSV")

var webPage = regexp.MustCompile(`^(?i)<(?:!|html)`)

// Read returns the positions in r, which is UTF-8 with lines that end in "\n". Blank
// lines are gaps, and # starts a comment.
//
// An error names its line, and may come with the Fields of its record. The reading goes on
// after it, unless the start of the text cannot be trusted: then that error is all there is.
func Read(r io.Reader, options Options) iter.Seq2[Position, error] {
	return func(yield func(Position, error) bool) {
		text := newReader(newLines(r, options.Live), options)
		start, err := text.readStart()
		if err == nil && options.Again != nil && text.mayCountFromZero() {
			err = newReader(newLines(options.Again, false), options).findZero()
		}
		if err != nil {
			yield(Position{}, text.withAdvice(err))
			return
		}
		for _, read := range start {
			if !yield(read.position, text.withAdvice(read.err)) {
				return
			}
		}
		for text.more() {
			if position, err := text.next(); !yield(position, text.withAdvice(err)) {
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
	parser // with the options that the text has settled too
	*lines
	asked   Options
	first   line  // of the latest position
	table   table // for that form; lines of moves and scores have only its separator
	figures int   // how many fields of such a line are its moves and numbers

	start  []line          // the lines of the sample, on which flags are tried
	strays int             // the records of the start that no flag could save
	trials map[string]bool // whether each flag that was tried led to a sound reading
}

func newReader(text *lines, options Options) *reader {
	return &reader{parser: parser{Options: options, seen: new(evidence)}, lines: text, asked: options, trials: map[string]bool{}}
}

type reading struct {
	position Position
	err      error
}

// readStart decides the form, and reads the lines that it was decided from. Its error is
// the reason not to trust any of them.
func (r *reader) readStart() (start []reading, err error) {
	const mostCells = 4 << 20
	sample := r.sample()
	if len(sample) == 0 {
		return nil, nil
	}
	r.start = slices.Clone(r.ahead)
	if err := r.decide(sample); err != nil {
		return nil, err
	}
	inSample := func() bool { return len(r.ahead) > 0 && r.ahead[0].number <= sample[len(sample)-1].number }
	for cells := 0; cells < mostCells && inSample() && r.more(); {
		position, err := r.next()
		if err == nil {
			cells += position.Board.Shape().Cells()
		}
		start = append(start, reading{position, err})
	}
	return start, r.distrust(start)
}

// distrust returns the reason not to trust the first readings, or nil. Where most lines
// are refused, the others may pass only by chance.
func (r *reader) distrust(start []reading) error {
	const mostRefused, oddsOfChance = 20, 5
	var refused []error
	var doubted error
	for _, read := range start {
		if read.err == nil {
			continue
		}
		refused = append(refused, read.err)
		unclear, ok := errors.AsType[unclearError](read.err)
		isSlip := errors.Is(read.err, errNoZero) && r.seen.highest == r.Shape().Cols
		if !ok {
			r.strays++
		} else if unclear.doubt && !isSlip {
			doubted = cmp.Or(doubted, read.err)
		}
	}
	passed := len(start) - len(refused)
	if doubted != nil || len(refused) < passed {
		return doubted
	}
	if i := slices.IndexFunc(refused, r.isCurable); i >= 0 && passed > 0 {
		return refused[i]
	}
	onLines := slices.Contains([]Format{columnsForm, scoredForm, lettersForm}, r.Format)
	tooMany := onLines && len(refused) > mostRefused
	byChance := (onLines || r.Format == tableForm) && passed > 0 && len(refused) >= oddsOfChance*passed
	if r.asked.Format == "" && (tooMany || byChance) {
		return fmt.Errorf("%w; half or more of the lines at the start are no positions, so none is read", refused[0])
	}
	return nil
}

// mayCountFromZero reports whether the text has had numbers, but none too large to count from 0.
func (r *reader) mayCountFromZero() bool {
	return r.seen.highest > 0 && r.seen.highest < r.Shape().Cols
}

// findZero returns the error of a column 0 after the start, if no last column comes before it.
func (r *reader) findZero() error {
	_, _ = r.readStart() // It has been judged.
	for r.mayCountFromZero() && r.more() {
		if _, err := r.next(); errors.Is(err, errNoZero) {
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

// decide settles the form, unless the options name it, and the layout of its lines.
func (r *reader) decide(sample []line) error {
	form := cmp.Or(r.Format, r.formOfSample(sample))
	needsTable := r.Field != "" && form != jsonForm
	switch {
	case strings.Contains(sample[0].text, "\x00"):
		return ErrBinary
	case webPage.MatchString(sample[0].text):
		return errors.New("the input is a web page: of a Kaggle replay, give the episode's JSON")
	case form == tableForm, r.Format == "" && (needsTable || r.findHeading(sample) >= 0):
		r.Format = tableForm
		return r.decideTable(sample)
	case form != jsonForm && (r.Field != "" || r.Turn != ""):
		return errors.New("the input is no table and no JSON, so it has no fields to name")
	}
	r.Format = form
	if r.asked.Format != "" || (form != columnsForm && form != lettersForm) {
		return nil
	}
	return cmp.Or(r.checkIDs(sample), r.decideScores(sample))
}

// formOfSample returns the form of the first line that has one. A title may look like
// moves, so they yield to a picture below, and letters to any other form.
func (p parser) formOfSample(sample []line) (form Format) {
	for i, l := range sample {
		if i < mostTitles && p.isPicture(sample[i:]) {
			return pictureForm
		}
		if form != columnsForm {
			form = cmp.Or(p.formOf(l.text), form)
		}
		if !slices.Contains([]Format{"", columnsForm, lettersForm}, form) {
			break
		}
	}
	return cmp.Or(form, columnsForm)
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
			return ok
		}
		r.take()
	}
}

// next reads the record that more has found.
func (r *reader) next() (position Position, err error) {
	r.first = r.take()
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
	wantsCells := r.asked.Cells != "" || r.asked.namesPiece()
	if r.size > MaxText {
		err = errTooLong
		r.stop(io.EOF)
	} else if err == nil && wantsCells && position.starter == 0 && position.Board.Played() > 0 {
		err = doubt(errors.New("it is moves, and no board: leave out the flags about cells and pieces"))
	}
	if err != nil {
		return Position{Fields: position.Fields}, r.refuse(r.first, err)
	}
	position.Line = r.first.number
	return position, nil
}

// refuse says where an error is, unless the caller has just the one position.
func (r *reader) refuse(at line, reason error) error {
	if r.single {
		return reason
	}
	return at.refuse(reason)
}
