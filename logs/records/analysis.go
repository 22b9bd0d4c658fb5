package records

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"strings"
)

const analysesDir = "analyses"

// gradingMethods holds each game's present way of grading. Raise a number when its
// coach changes: what an older method made then reads as absent, and is made again.
var gradingMethods = map[Kind]int{KindConnectN: 1, KindLinesweeper: 0}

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
	// TurningPoint is the number of the move that decided the game, from 1, or 0.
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
