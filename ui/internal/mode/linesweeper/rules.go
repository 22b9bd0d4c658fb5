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

// The moves of a round.
type (
	revealMsg struct{ position int }
	flagMsg   struct{ position int } // puts a flag on, or takes it off
	bankMsg   struct{}
)

// rules is the current round of Linesweeper, for its owner to drive.
type rules struct {
	start records.Game
	model *linesweeper.Model
	flags map[int]bool
	// refusal is why the last reveal did nothing.
	refusal error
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
		_ = model.Reveal(position) // Callers compare the reveals that were made.
	}
	return model
}

// roundOf returns a finished round as the coach reads it.
func roundOf(stored records.Game) (coach.Round, error) {
	model := modelOf(stored, 0, nil)
	model.Bank()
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

// Apply makes a move. A line that is cleared is banked at once.
func (r *rules) Apply(move tea.Msg) (game.Event, tea.Cmd) {
	line := r.model.Line()
	switch move := move.(type) {
	case flagMsg:
		if line.At(move.position) != linesweeper.Hidden {
			return game.Nothing, nil
		}
		r.flags[move.position] = !r.flags[move.position]
		maps.DeleteFunc(r.flags, func(_ int, flagged bool) bool { return !flagged })
	case revealMsg:
		r.refusal = r.model.Reveal(move.position)
		if r.refusal != nil {
			return game.Nothing, nil
		}
		if line.Cleared() {
			r.model.Bank()
		}
	case bankMsg:
		r.model.Bank()
	}
	if _, over := r.model.Result(); over {
		return game.Ended, nil
	}
	return game.Moved, nil
}

// Record returns the round so far.
func (r *rules) Record() (played records.Game, worthSaving bool) {
	result, _ := r.model.Result()
	round := *r.start.Linesweeper
	round.Round = r.model.Round()
	round.Reveals = r.model.Line().Selections()
	round.Flags = slices.Sorted(maps.Keys(r.flags))
	round.Score = result.Score
	played = r.start
	played.Linesweeper = &round
	return played, true
}
