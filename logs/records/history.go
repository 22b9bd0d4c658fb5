package records

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"time"
)

const (
	// historyFile has one finished game a line, and is the truth.
	historyFile = "games.jsonl"
	// totalsFile sums up the history, so that nothing has to read all of it.
	totalsFile = "totals.json"
)

type storedTotals struct {
	versioned
	History stamp `json:"history"`
	Totals
}

func (t *storedTotals) validate() error {
	if t.Players == nil {
		return errors.New("no list of players")
	}
	return nil
}

// stamp tells whether the history has changed since it was summed up. A history
// that does not exist has the zero stamp.
type stamp struct {
	Size     int64 `json:"size"`
	Modified int64 `json:"modified,string"`
}

func (s *Store) stampHistory() (stamp, error) {
	info, err := os.Stat(s.path(historyFile))
	if errors.Is(err, fs.ErrNotExist) {
		return stamp{}, nil
	}
	if err != nil {
		return stamp{}, err
	}
	return stamp{info.Size(), info.ModTime().UnixNano()}, nil
}

// Totals returns every player's records.
func (s *Store) Totals() (totals Totals, err error) {
	totals = noTotals()
	err = s.read(func() error {
		totals, err = s.loadTotals()
		return err
	})
	return totals, err
}

func noTotals() Totals { return Totals{Players: []Player{}} }

func (s *Store) loadTotals() (Totals, error) {
	history, err := s.stampHistory()
	if err != nil || history.Size == 0 {
		return noTotals(), err
	}
	var cached storedTotals
	if found, _ := s.load(s.path(totalsFile), &cached); found && cached.History == history {
		return cached.Totals, nil
	}
	totals, err := s.sumHistory()
	if err == nil {
		s.cacheTotals(totals)
	}
	return totals, err
}

// cacheTotals may fail in silence: the totals are then summed up again.
func (s *Store) cacheTotals(totals Totals) {
	if _, err := s.load(s.path(totalsFile), &storedTotals{}); err != nil {
		return // The file is not ours to overwrite.
	}
	if history, err := s.stampHistory(); err == nil {
		_ = store(s.path(totalsFile), &storedTotals{current, history, totals})
	}
}

// sumHistory reads the whole history, and leaves it fit to be appended to: sound
// UTF-8 lines that each end in a newline.
func (s *Store) sumHistory() (Totals, error) {
	path := s.path(historyFile)
	data, err := os.ReadFile(path)
	if err != nil {
		return noTotals(), err
	}
	totals, damaged := noTotals(), false
	sound := make([]byte, 0, len(data))
	for line := range bytes.FieldsFuncSeq(asUTF8(data), func(r rune) bool { return r == '\n' || r == '\r' }) {
		if line = bytes.TrimSpace(line); len(line) == 0 {
			continue
		}
		var game storedGame
		switch err := decode(line, &game); {
		case errors.Is(err, ErrNewer):
			return noTotals(), fmt.Errorf("%s %w", path, err)
		case err != nil:
			damaged = true
		default:
			totals.add(game.Game)
			sound = append(append(sound, line...), '\n')
		}
	}
	if damaged {
		// A copy, not a move: the sound games are never without a history.
		err = s.setAside(path, func(aside string) error { return replace(aside, data, synced) })
	}
	if err == nil && !bytes.Equal(sound, data) {
		err = replace(path, sound, synced)
	}
	return totals, err
}

// record adds a finished game to the history.
func (s *Store) record(game Game) error {
	finished := storedGame{current, game, time.Now().UTC().Truncate(time.Second)}
	line, err := json.Marshal(finished)
	if err := errors.Join(err, finished.validate()); err != nil { // It would read back as damage.
		return err
	}
	return s.write(func() error {
		totals, err := s.loadTotals()
		if err != nil {
			return err
		}
		before, err := s.stampHistory()
		if err != nil {
			return err
		}
		if err := writeFile(s.path(historyFile), os.O_APPEND, append(line, '\n'), synced); err != nil {
			_ = os.Truncate(s.path(historyFile), before.Size) // A full disk may have taken half the line.
			return err
		}
		totals.add(game)
		s.cacheTotals(totals)
		return nil
	})
}

// recorded reports whether the history holds the game with this id.
func (s *Store) recorded(id string) bool {
	data, _ := os.ReadFile(s.path(historyFile))
	return bytes.Contains(data, []byte(`"id":"`+id+`"`))
}
