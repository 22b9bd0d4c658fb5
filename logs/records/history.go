package records

import (
	"cmp"
	"crypto/sha256"
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"
	"time"
)

// History is all that was played, under the names that its players have now. Its
// methods take such a name, as Current returns it.
type History struct {
	// Games holds the finished games and those in progress, newest first.
	Games []*Entry
	// Attempts holds the attempts at puzzles, oldest first.
	Attempts []Attempt
	unseen   Renames
}

// Entry is a game of the history.
type Entry struct {
	Game
	// At is when the game was finished, or else last played.
	At         time.Time
	InProgress bool
	// Analysis is nil until Store.ReadAnalyses has found one.
	Analysis *Analysis
}

// History reads everything but the analyses. With an error comes what could be read.
func (s *Store) History() (History, error) {
	renames, renamesErr := renameJournal.read(s)
	saves, savesErr := s.inProgress(renames) // First: a game that ends meanwhile is then not missed.
	games, gamesErr := gameJournal.read(s)
	attempts, attemptsErr := attemptJournal.read(s)

	h := History{unseen: Renames(renames).after(s.renames.Load())}
	finished := make(map[string]bool, len(games))
	for _, game := range slices.Backward(games) {
		for len(saves) > 0 && !saves[0].At.Before(game.Finished) {
			h.Games = append(h.Games, saves[0])
			saves = saves[1:]
		}
		finished[game.ID] = true
		h.Games = append(h.Games, &Entry{Game: game.current(renames), At: game.Finished})
	}
	h.Games = slices.DeleteFunc(append(h.Games, saves...), func(e *Entry) bool { return e.InProgress && finished[e.ID] })
	for _, attempt := range attempts {
		attempt.Player = Renames(renames).after(attempt.Renames).Of(attempt.Player)
		h.Attempts = append(h.Attempts, attempt.Attempt)
	}
	return h, errors.Join(renamesErr, savesErr, gamesErr, attemptsErr)
}

// Current returns what has become of a name that the caller holds.
func (h History) Current(name string) string { return h.unseen.Of(name) }

// Knows reports whether any game or attempt is under a name.
func (h History) Knows(name string) bool {
	name = usualSpelling(name)
	return len(h.Select(Filter{Player: name})) > 0 || slices.ContainsFunc(h.Attempts, func(a Attempt) bool { return a.Player == name })
}

// Delete removes a game, finished or in progress, from the history and from all
// that is counted. It gives ErrGone for a game that is open in a window, and an
// error that says so while another program has the folder locked.
func (s *Store) Delete(game Entry) error {
	if game.InProgress {
		slot := s.slot(game.ID)
		if slot.acquire(claimWait) != nil {
			return ErrGone
		}
		return slot.Discard()
	}
	return s.write(func() error {
		if err := gameJournal.rewrite(s, func(stored *storedGame) bool { return stored.ID == game.ID }); err != nil {
			return err
		}
		_ = s.slot(game.ID).Discard() // A save that outlived the game must not stand in for it.
		return unlessAbsent(os.Remove(s.analysisPath(game.ID)))
	})
}

// Outcome is how a game stands for one player.
type Outcome string

// The outcomes. A round of Linesweeper is won if it scored.
const (
	Won        Outcome = "won"
	Lost       Outcome = "lost"
	Tied       Outcome = "tied"
	Unfinished Outcome = "unfinished"
)

// Outcome returns how the game stands for a seat.
func (e *Entry) Outcome(seat int) Outcome {
	if e.InProgress {
		return Unfinished
	}
	return e.details().outcome(seat)
}

// Filter chooses games of the history. A zero field lets every game pass.
type Filter struct {
	Kind Kind
	// Player is a name to which the game's result goes.
	Player string
	// Search holds words. Each must be part of a name or a level in the game, in
	// any case, or of its local date as 2006-01-02, or else be its Kind or its Outcome.
	Search string
	// Outcome is that of Player, or else of the game's first named person.
	Outcome Outcome
}

// Select returns the games that pass a filter, newest first.
func (h History) Select(f Filter) (games []*Entry) {
	words := strings.Fields(strings.ToLower(usualSpelling(f.Search)))
	for _, e := range h.Games {
		seat, seated := e.Seat(f.Player)
		switch {
		case f.Kind != "" && e.Kind() != f.Kind:
		case f.Player != "" && !seated:
		case f.Outcome != "" && e.Outcome(seat) != f.Outcome:
		case len(words) == 0 || e.mentions(words, seat):
			games = append(games, e)
		}
	}
	return games
}

func (e *Entry) mentions(words []string, seat int) bool {
	people := e.People()
	parts := append(e.details().words(), people[0], people[1], e.At.Local().Format(time.DateOnly))
	text := strings.ToLower(usualSpelling(strings.Join(parts, " ")))
	return !slices.ContainsFunc(words, func(word string) bool {
		return !strings.Contains(text, word) && Kind(word) != e.Kind() && Outcome(word) != e.Outcome(seat)
	})
}

// SeriesLength is how many of a player's latest games or attempts of one kind make up a series.
const SeriesLength = 500

// Latest returns a player's latest finished games of one kind, newest first.
func (h History) Latest(name string, kind Kind) []*Entry {
	games := slices.DeleteFunc(h.Select(Filter{Player: name, Kind: kind}), func(e *Entry) bool { return e.InProgress })
	return games[:min(len(games), SeriesLength)]
}

// Progress is how a player has done at one game. Each series is oldest first.
type Progress struct {
	// Grades holds the accuracy or the judgement of each unassisted game.
	Grades []Point
	// PuzzleRating holds the rating after each rated puzzle.
	PuzzleRating []Point
	// RunTotals holds the total of each run of Linesweeper that counts.
	RunTotals []Point
	// Missed holds the ideas missed in games, the most frequent first.
	Missed []Missed
}

// Point is a value at a time.
type Point struct {
	At    time.Time
	Value float64
}

// Missed is how often an idea was missed.
type Missed struct {
	Idea  string
	Times int
}

// Progress returns how a player has done lately at one game.
func (h History) Progress(name string, kind Kind) (p Progress) {
	rated := h.RatedAttempts(name, kind)
	for _, attempt := range rated[max(0, len(rated)-SeriesLength):] {
		p.PuzzleRating = append(p.PuzzleRating, Point{attempt.At, float64(attempt.Rating)})
	}
	for _, game := range slices.Backward(h.Latest(name, kind)) {
		seat, _ := game.Seat(name)
		if grade := game.Grade(seat); grade.Moves > 0 && !game.Assisted {
			p.Grades = append(p.Grades, Point{game.At, grade.Percent})
		}
		if game.isCountedRun() {
			p.RunTotals = append(p.RunTotals, Point{game.At, float64(game.Run.Total())})
		}
		for _, mistake := range game.MistakesOf(name) {
			if mistake.Idea != "" {
				findOrInsert(&p.Missed, Missed{Idea: mistake.Idea}, func(a, b Missed) int { return cmp.Compare(a.Idea, b.Idea) }).Times++
			}
		}
	}
	slices.SortStableFunc(p.Missed, func(a, b Missed) int { return b.Times - a.Times })
	return p
}

// Grade returns a seat's accuracy or judgement, which is zero without an analysis.
func (e *Entry) Grade(seat int) Grade {
	if e.Analysis == nil {
		return Grade{}
	}
	return e.details().grade(e.Analysis, seat)
}

// MistakesOf returns the mistakes of the seat whose result goes to name.
func (e *Entry) MistakesOf(name string) []Mistake {
	if e.Analysis == nil {
		return nil
	}
	seat, _ := e.Seat(name)
	return slices.DeleteFunc(slices.Clone(e.Analysis.Mistakes), func(m Mistake) bool { return m.Seat != seat })
}

const analysesDir = "analyses"

// gradingMethods holds each game's present way of grading. Raise a number when its
// coach changes: what an older method made then reads as absent, and is made again.
var gradingMethods = map[Kind]int{KindConnectN: 2, KindLinesweeper: 1}

// Analysis is what a coach made of a finished game. The zero Analysis says that
// there was nothing to judge.
type Analysis struct {
	// Method numbers the way of grading that made it. The store fills it in.
	Method int `json:"method,omitempty"`
	// Accuracy grades player 1 and player 2 of a game of ConnectN.
	Accuracy [2]Grade `json:"accuracy,omitzero"`
	// Judgement grades a round of Linesweeper.
	Judgement Grade `json:"judgement,omitzero"`
	// Estimated marks an analysis that is not proven throughout.
	Estimated bool `json:"estimated,omitempty"`
	// TurningPoint is the number of the move that the review's summary names, from 1, or 0.
	TurningPoint int       `json:"turning_point,omitempty"`
	Mistakes     []Mistake `json:"mistakes,omitempty"`
}

// Grade is how well someone played.
type Grade struct {
	Percent float64 `json:"percent"`
	// Moves is how many moves were judged. With none, Percent means nothing.
	Moves int `json:"moves"`
}

// Mistake is a move that a coach marked.
type Mistake struct {
	// Move is its number, from 1.
	Move int `json:"move"`
	// Seat is 0 for player 1, and for the player of Linesweeper; 1 for player 2.
	Seat int `json:"seat"`
	// Idea names what was missed, or is "".
	Idea string `json:"idea,omitempty"`
	// Label is what the review of a round calls it, such as "Blunder, step 4 of 6".
	Label string `json:"label,omitempty"`
	// Position holds the moves before a mistake that is fit to become a puzzle, and
	// Column the mistake itself, from 1.
	Position string `json:"position,omitempty"`
	Column   int    `json:"column,omitempty"`
}

type storedAnalysis struct {
	header
	Analysis
}

func (a *storedAnalysis) validate() error {
	for _, grade := range []Grade{a.Accuracy[0], a.Accuracy[1], a.Judgement} {
		if !(0 <= grade.Percent && grade.Percent <= 100) {
			return fmt.Errorf("%v is no percentage", grade.Percent)
		}
	}
	for _, mistake := range a.Mistakes {
		if mistake.Move < 1 || mistake.Seat < 0 || mistake.Seat > 1 {
			return errors.New("a mistake has no move or no seat")
		}
	}
	return nil
}

// Analysed keeps the analysis of a finished game in place of any earlier one, unless
// that is from a newer release.
func (s *Store) Analysed(game Game, analysis Analysis) error {
	path := s.analysisPath(game.ID)
	if _, err := s.load(path, new(storedAnalysis)); err != nil {
		return err
	}
	analysis.Method = gradingMethods[game.Kind()]
	return publish(path, &storedAnalysis{header{Version: formatVersion}, analysis})
}

// ReadAnalyses gives each of the games its analysis, if one by the present method is
// kept. Each is a file of its own, so History leaves them out.
func (s *Store) ReadAnalyses(games []*Entry) {
	for _, game := range games {
		var stored storedAnalysis
		if found, _ := s.load(s.analysisPath(game.ID), &stored); found && stored.Method >= gradingMethods[game.Kind()] {
			game.Analysis = &stored.Analysis
		}
	}
}

func (s *Store) analysisPath(id string) string {
	// An id from an edited history need not be fit for a file's name.
	if len(id) != 16 || strings.Trim(id, "abcdefghijklmnopqrstuvwxyz0123456789") != "" {
		id = fmt.Sprintf("%x", sha256.Sum256([]byte(id)))
	}
	return s.path(analysesDir, id+".json")
}
