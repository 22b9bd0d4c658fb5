package linesweeper

import (
	"errors"
	"io"
	"maps"
	"slices"

	tea "github.com/charmbracelet/bubbletea"

	"dropline/linesweeper"
	"dropline/linesweeper/coach"
	"dropline/logs/records"
	"dropline/ui/internal/draw"
	"dropline/ui/internal/game"
)

// flagMsg is the move that puts a flag on a position, or takes it off.
type flagMsg struct{ position int }

// rules is the current round of Linesweeper, for its owner to drive.
type rules struct {
	start records.Game
	model *linesweeper.Model
	flags map[int]bool
}

// modelOf returns a stored round's model, with its reveals made.
func modelOf(stored records.Game, best int, transcript io.Writer) *linesweeper.Model {
	round := stored.Linesweeper
	config := linesweeper.Config{
		Name: stored.Player, Length: round.Length, Mines: round.Mines, SafeStart: round.SafeStart,
		Seed: round.Seed, Round: round.Round, Best: best, Transcript: transcript,
	}
	if len(round.MinesAt) > 0 {
		var err error
		config.Layout, err = linesweeper.NewLayout(round.Length, round.MinesAt)
		if err != nil {
			config.Length = 0 // No line is dealt, which Check refuses.
		}
	}
	model := linesweeper.New(config)
	for _, position := range round.Reveals {
		model.Update(linesweeper.RevealMsg{Position: position})
	}
	return model
}

// roundOf returns a finished round as the coach reads it.
func roundOf(stored records.Game) (coach.Round, error) {
	model := modelOf(stored, 0, nil)
	model.Update(linesweeper.BankMsg{})
	if model.Line() == nil || !slices.Equal(model.Line().Selections(), stored.Linesweeper.Reveals) {
		return coach.Round{}, errors.New("no round has these reveals")
	}
	return (&rules{start: stored, model: model}).round(), nil
}

// round returns the round for its review, once it is over.
func (r *rules) round() coach.Round {
	sight := r.sight()
	return coach.Round{Cells: sight.Cells, Mines: sight.Mines, SafeStart: sight.SafeStart, Reveals: r.model.Line().Selections()}
}

// sight returns what the player sees, which is all that the coach is given.
func (r *rules) sight() coach.Sight {
	line := r.model.Line()
	return coach.Sight{Cells: draw.CompactLine(line), Mines: line.Mines(), SafeStart: r.start.Linesweeper.SafeStart}
}

func (r *rules) over() bool { return r.model.Question() == linesweeper.AskAgain }

// Apply takes a flagMsg, a linesweeper.RevealMsg or a linesweeper.BankMsg. A line
// that is cleared is banked at once.
func (r *rules) Apply(move tea.Msg) (game.Event, tea.Cmd) {
	line := r.model.Line()
	if flag, ok := move.(flagMsg); ok && line.At(flag.position) == linesweeper.Hidden {
		r.flags[flag.position] = !r.flags[flag.position]
		if !r.flags[flag.position] {
			delete(r.flags, flag.position)
		}
		return game.Moved, nil
	}
	before := line.Score()
	r.model.Update(move)
	if line.Score() > before && line.Score() == line.Length()-line.Mines() {
		r.model.Update(linesweeper.BankMsg{})
	}
	switch {
	case r.over():
		return game.Ended, nil
	case line.Score() > before:
		return game.Moved, nil
	default:
		return game.Nothing, nil
	}
}

// Record returns the round so far.
func (r *rules) Record() (played records.Game, worthSaving bool) {
	played, round, line := r.start, *r.start.Linesweeper, r.model.Line()
	round.Round, round.Reveals, round.Flags = r.model.Round(), line.Selections(), slices.Sorted(maps.Keys(r.flags))
	if r.over() {
		round.Score = line.Score()
	}
	played.Linesweeper = &round
	return played, true
}
