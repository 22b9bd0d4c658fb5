package logs

import (
	"bytes"
	"errors"
	"os"
)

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
