// Package replay reads a log as play: which screen each frame shows, where the
// moves are, what games of ConnectN they make, and whether those keep to the rules.
package replay

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"sort"

	"dropline/logs"
)

// Log is a log with at least one frame. It is safe for concurrent use.
type Log struct {
	reader   *logs.Reader
	frames   int
	moves    []int // the first frame, and each that follows a move
	referee  referee
	cutShort bool
}

// Read checks every frame of a text, which messages call name.
func Read(name string, text io.Reader) (*Log, error) {
	log := new(Log)
	var previous outline
	reader, err := logs.Read(text, func(frame logs.Frame) error { return log.add(frame, &previous) })
	switch _, unreadable := errors.AsType[*fs.PathError](err); {
	case unreadable:
		return nil, err
	case err != nil:
		return nil, fmt.Errorf("%s is not a log: %w", name, err)
	case log.frames == 0:
		return nil, fmt.Errorf("%s is not a log: line 1: it is empty", name)
	}
	log.reader = reader
	log.referee.finish()
	return log, nil
}

func (l *Log) add(frame logs.Frame, previous *outline) error {
	shape, err := recognise(frame, *previous)
	if !frame.Closed && l.frames > 0 {
		shrunk := shape.kind == ConnectN && previous.kind == ConnectN && (shape.rows != previous.rows || shape.cols != previous.cols)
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

// Len returns the number of whole frames.
func (l *Log) Len() int { return l.frames }

// CutShort reports whether an unfinished last frame was left out.
func (l *Log) CutShort() bool { return l.cutShort }

// Frame returns the i-th frame, counting from 0.
func (l *Log) Frame(i int) Frame {
	raw := logs.Frame{Text: l.reader.Frame(i)}
	shape, _ := recognise(raw, outline{}) // Read has checked it.
	return shape.restore(raw)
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
