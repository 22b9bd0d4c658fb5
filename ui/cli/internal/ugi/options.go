package ugi

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"dropline/connectn/board"
	"dropline/connectn/engine"
	"dropline/ui/internal/arena"
)

// Settings are the values of the options.
type Settings struct {
	Level    engine.Level
	Shape    board.Shape
	Seed     uint64
	Threads  int
	Hash     int // in MiB
	Overhead int // the milliseconds that a move may take to reach the runner
}

// DefaultSettings returns the master on the standard board. It has one thread, as
// a runner expects of each of the engines that it runs at once.
func DefaultSettings() Settings {
	return Settings{Level: engine.Master, Shape: board.Standard(), Threads: 1, Hash: 96, Overhead: 20}
}

type option struct {
	name     string
	describe func(defaults Settings) string
	set      func(s *Settings, value string) error
}

var options = []option{
	{"Level", describeLevel, setLevel},
	spin("Rows", 1, board.MaxCells, func(s *Settings) *int { return &s.Shape.Rows }),
	spin("Cols", 1, board.MaxCells, func(s *Settings) *int { return &s.Shape.Cols }),
	spin("N", 1, math.MaxInt32, func(s *Settings) *int { return &s.Shape.N }),
	{"Seed", describeSeed, setSeed},
	spin("Threads", 1, 1024, func(s *Settings) *int { return &s.Threads }),
	spin("Hash", 1, min(1<<16, math.MaxInt>>21), func(s *Settings) *int { return &s.Hash }),
	spin("MoveOverhead", 0, 10_000, func(s *Settings) *int { return &s.Overhead }),
}

func spin(name string, least, most int, field func(*Settings) *int) option {
	describe := func(s Settings) string { return fmt.Sprintf("spin default %d min %d max %d", *field(&s), least, most) }
	return option{name, describe, func(s *Settings, value string) error {
		n, err := strconv.Atoi(value)
		if err != nil || n < least || n > most {
			return fmt.Errorf("must be a whole number from %d to %d", least, most)
		}
		*field(s) = n
		return nil
	}}
}

func describeLevel(s Settings) string {
	return fmt.Sprintf("combo default %v var %s", s.Level, strings.Join(arena.LevelNames(), " var "))
}

func setLevel(s *Settings, value string) error {
	level, err := arena.ParseLevel(value)
	if err == nil {
		s.Level = level
	}
	return err
}

// describeSeed offers only the seeds that fit a runner's int.
func describeSeed(s Settings) string {
	return fmt.Sprintf("spin default %d min 0 max %d", s.Seed, max(s.Seed, math.MaxInt32))
}

func setSeed(s *Settings, value string) error {
	seed, err := strconv.ParseUint(value, 10, 64)
	if err != nil {
		return errors.New("must be a whole number from 0 that fits in 64 bits")
	}
	s.Seed = seed
	return nil
}

// setOption takes "name NAME value VALUE". Runners send options that were never
// offered, so those get no message.
func (s *Server) setOption(args []string) error {
	head, value := cutAt(args, "value")
	_, name := cutAt(head, "name")
	i := slices.IndexFunc(options, func(o option) bool { return strings.EqualFold(o.name, strings.Join(name, "")) })
	if i < 0 {
		return nil
	}
	before, text := s.settings, strings.Join(value, " ")
	if err := options[i].set(&s.settings, text); err != nil {
		return fmt.Errorf("%s is %.40q, but %w", options[i].name, text, err)
	}
	if s.settings.Threads != before.Threads || s.settings.Hash != before.Hash {
		s.engine = nil
	}
	if s.settings.Shape != before.Shape {
		// A shape that is too large is kept, since the next option may shrink it.
		return s.setPosition([]string{"startpos"})
	}
	return nil
}

// cutAt returns the words before a keyword, and those after it.
func cutAt(words []string, keyword string) (before, after []string) {
	i := slices.IndexFunc(words, func(word string) bool { return strings.EqualFold(word, keyword) })
	if i < 0 {
		return words, nil
	}
	return words[:i], words[i+1:]
}
