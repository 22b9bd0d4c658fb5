// Package replay reads a log as play: which screen each frame shows, where the
// moves are, what games of ConnectN they make, and whether those keep to the rules.
package replay

import (
	"bufio"
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"sort"
	"sync"

	"dropline/logs"
)

// Log is an open log with at least one frame. It is safe for concurrent use.
type Log struct {
	reading  sync.Mutex // guards reader, and the text that it lends
	reader   *logs.Reader
	frames   int
	moves    []int // the first frame, and each that follows a move
	referee  referee
	cutShort bool
}

// Open checks every frame of the log at path.
func Open(ctx context.Context, path string) (*Log, error) {
	return load(ctx, path, func(visit func(logs.Frame) error) (*logs.Reader, error) { return logs.Open(path, visit) })
}

// Read is Open for a text that can be read only once, which messages call name. What is
// no log is refused as soon as its first line has come.
func Read(ctx context.Context, name string, text *bufio.Reader) (*Log, error) {
	return load(ctx, name, func(visit func(logs.Frame) error) (*logs.Reader, error) {
		if !Begins(text) { // No more is needed to say what is wrong.
			return logs.Read(bytes.NewReader(firstLines(text)), visit)
		}
		return logs.Read(text, visit)
	})
}

func load(ctx context.Context, name string, open func(visit func(logs.Frame) error) (*logs.Reader, error)) (*Log, error) {
	log := new(Log)
	var previous outline
	reader, err := open(func(frame logs.Frame) error { return cmp.Or(ctx.Err(), log.add(frame, &previous)) })
	if err == nil && log.frames == 0 {
		err = errors.Join(errors.New("line 1: it is empty"), reader.Close())
	}
	if unreadable := new(fs.PathError); errors.As(err, &unreadable) || err != nil && ctx.Err() != nil {
		return nil, err
	}
	if err != nil {
		return nil, fmt.Errorf("%s is not a log: %w", name, err)
	}
	log.reader = reader
	log.referee.finish()
	return log, nil
}

func (l *Log) add(frame logs.Frame, previous *outline) error {
	shape, err := recognise(frame, *previous)
	if !frame.Closed && l.frames > 0 {
		shrunk := shape.kind == ConnectN && previous.kind == ConnectN && !shape.sameSize(*previous)
		l.cutShort = err != nil || shrunk || lacksVerdict(shape)
		if l.cutShort {
			return nil
		}
	}
	if err != nil {
		return err
	}
	moved := l.frames == 0 || shape.kind != previous.kind || !bytes.Equal(shape.position, previous.position)
	if moved {
		l.moves = append(l.moves, l.frames)
	}
	if moved || shape.announcement != previous.announcement || shape.piece != previous.piece {
		if shape.kind == ConnectN && shape.announcement != studying {
			l.referee.see(Place{l.frames, frame.Line}, shape.restore(frame))
		} else {
			l.referee.interrupted = true
		}
		shape.position = append(previous.position[:0], shape.position...) // The frame's text does not last.
		*previous = shape
	}
	l.frames++
	return nil
}

// Close releases the file.
func (l *Log) Close() error {
	l.reading.Lock()
	defer l.reading.Unlock()
	return l.reader.Close()
}

// Len returns the number of whole frames.
func (l *Log) Len() int { return l.frames }

// CutShort reports whether an unfinished last frame was left out.
func (l *Log) CutShort() bool { return l.cutShort }

// Frame returns the i-th frame, counting from 0.
func (l *Log) Frame(i int) (Frame, error) {
	l.reading.Lock()
	defer l.reading.Unlock()
	raw, err := l.reader.Frame(i)
	if err != nil {
		return Frame{}, err
	}
	shape, err := recognise(raw, outline{})
	if err != nil {
		return Frame{}, err
	}
	return shape.restore(raw), nil
}

// Moves returns the number of moves in the log.
func (l *Log) Moves() int { return len(l.moves) - 1 }

// MoveAt returns how many moves were made by a frame.
func (l *Log) MoveAt(frame int) int {
	return sort.Search(len(l.moves), func(move int) bool { return l.moves[move] > frame }) - 1
}

// FrameOf returns the frame in which a move appears. Move 0 is the opening
// frame, and any move past the last is the last frame.
func (l *Log) FrameOf(move int) int {
	if move > l.Moves() {
		return l.frames - 1
	}
	return l.moves[max(0, move)]
}
