package records

import (
	"bytes"
	"encoding/json"
	"errors"
	"os"
	"slices"
	"time"
)

// Delete removes a game, finished or in progress, from the history and from all
// that is counted. It gives ErrGone for a game that is open in a window, and an
// error that says so while another program has the folder locked.
func (s *Store) Delete(id string) error {
	files, err := s.saveFiles()
	if err != nil {
		return err
	}
	if slices.ContainsFunc(files, func(file saveFile) bool { return file.id == id }) {
		slot := s.slot(id)
		if slot.acquire(claimWait) != nil {
			return ErrGone
		}
		if err := slot.Discard(); err != nil || !s.recorded(id) {
			return err
		}
	}
	return s.write(func() error {
		err := games.rewrite(s, holding(id), func(line []byte, game *storedGame) []byte {
			if game.ID == id {
				return nil
			}
			return line
		})
		if err != nil {
			return err
		}
		return unlessAbsent(os.Remove(s.analysisPath(id)))
	})
}

// Rename gives all that is stored under one name to another, which may have
// records already. A game that is open in a window keeps its names. After an
// error, renaming again finishes the job.
func (s *Store) Rename(from, to string) error {
	r := renaming{usualSpelling(from), usualSpelling(to)}
	if r.from == "" || r.to == "" {
		return errors.New("a name cannot be empty")
	}
	err := s.write(func() error {
		return errors.Join(
			games.rewrite(s, mentioning(r.from), r.game),
			attempts.rewrite(s, mentioning(r.from), r.attempt),
		)
	})
	if err != nil {
		return err
	}
	return errors.Join(s.renameSaves(r), s.Remember(func(settings *Settings) {
		settings.Name, settings.Guest = r.of(settings.Name), r.of(settings.Guest)
	}))
}

func (s *Store) renameSaves(r renaming) error {
	files, err := s.saveFiles()
	for _, file := range files {
		if slot := s.slot(file.id); slot.acquire(0) == nil {
			err = errors.Join(err, r.save(slot.file(), file.modified))
			slot.Release()
		}
	}
	return err
}

// renaming edits stored lines in place, so that fields from a newer release stay.
type renaming struct{ from, to string }

func (r renaming) of(name string) string {
	if usualSpelling(name) == r.from {
		return r.to
	}
	return name
}

func (r renaming) attempt(line []byte, attempt *storedAttempt) []byte {
	return r.player(line, attempt.Player)
}

func (r renaming) player(line []byte, player string) []byte {
	if r.of(player) == player {
		return line
	}
	return withField(line, "player", func([]byte) []byte { return marshal(r.to) })
}

func (r renaming) game(line []byte, game *storedGame) []byte {
	line = r.player(line, game.Player)
	if game.ConnectN == nil {
		return line
	}
	names := game.ConnectN.Names
	for seat, player := range game.ConnectN.Players {
		if player == Human {
			names[seat] = r.of(names[seat])
		}
	}
	if names == game.ConnectN.Names {
		return line
	}
	return withField(line, "connectn", func(object []byte) []byte {
		return withField(object, "names", func([]byte) []byte { return marshal(names) })
	})
}

// save keeps the file's time, which is when its game was last played.
func (r renaming) save(path string, modified time.Time) error {
	data, err := os.ReadFile(path)
	data = asUTF8(data)
	var game storedGame
	if sound := err == nil && decode(data, &game) == nil; !sound {
		return unlessAbsent(err)
	}
	renamed := r.game(data, &game)
	if bytes.Equal(renamed, data) {
		return nil
	}
	return errors.Join(replace(path, renamed, quick), os.Chtimes(path, time.Time{}, modified))
}

// marshal takes what cannot fail to be encoded.
func marshal[T string | [2]string](value T) []byte {
	data, _ := json.Marshal(value)
	return data
}

// withField returns a sound JSON object with the value of a field changed, and
// every other byte as it was.
func withField(object []byte, field string, change func(value []byte) []byte) []byte {
	var edited []byte
	copied := 0
	decoder := json.NewDecoder(bytes.NewReader(object))
	for _, err := decoder.Token(); err == nil && decoder.More(); {
		var value json.RawMessage
		token, _ := decoder.Token()
		name, _ := token.(string)
		// Decoding matches a field's name in any case.
		err = decoder.Decode(&value)
		if err == nil && bytes.EqualFold([]byte(name), []byte(field)) {
			end := int(decoder.InputOffset())
			edited = append(append(edited, object[copied:end-len(value)]...), change(value)...)
			copied = end
		}
	}
	return append(edited, object[copied:]...)
}
