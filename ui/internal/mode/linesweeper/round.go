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
	"dropline/ui/internal/game"
)

var runLines = linesweeper.RunLines()

// rules is the current round of Linesweeper, for its owner to drive. It may be part of a run.
type rules struct {
	player string
	start  records.Linesweeper // of the current round
	model  *linesweeper.Model

	inRun   bool
	earlier records.Run // the finished rounds of the run
}

// newRules returns a stored game at its last round.
func newRules(stored records.Game, best int) *rules {
	rounds := stored.Rounds()
	last := len(rounds) - 1
	return &rules{
		player: stored.Player, start: rounds[last], model: modelOf(stored.Player, rounds[last], best, nil),
		inRun: stored.Run != nil, earlier: slices.Clone(rounds[:last]),
	}
}

// modelOf returns a stored round's model, with its reveals made.
func modelOf(player string, round records.Linesweeper, best int, transcript io.Writer) *linesweeper.Model {
	config := linesweeper.Config{
		Name: player, Length: round.Length, Mines: round.Mines, SafeStart: round.SafeStart,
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
	for _, position := range round.Flags {
		model.Update(linesweeper.FlagMsg{Position: position})
	}
	return model
}

// finished returns rounds that have ended as the coach reads them.
func finished(stored ...records.Linesweeper) (rounds []coach.Round, err error) {
	for _, round := range stored {
		model := modelOf(game.Unnamed, round, 0, nil)
		model.Update(linesweeper.BankMsg{})
		line := model.Line()
		if line == nil || !slices.Equal(line.Selections(), round.Reveals) {
			return nil, errors.New("no round has these reveals")
		}
		rounds = append(rounds, coach.Round{Cells: line.Cells(), Mines: line.Mines(), SafeStart: round.SafeStart, Reveals: round.Reveals})
	}
	return rounds, nil
}

// sight returns what the player sees, which is all that the coach is given.
func (r *rules) sight() coach.Sight {
	line := r.model.Line()
	return coach.Sight{Cells: line.Cells(), Mines: line.Mines(), SafeStart: r.start.SafeStart}
}

func (r *rules) roundOver() bool {
	_, over := r.model.Result()
	return over
}

// runGoesOn reports whether another line of a run follows the current one.
func (r *rules) runGoesOn() bool { return r.inRun && len(r.earlier)+1 < len(runLines) }

// Apply hands a move to the model. A round is stored only from its first move on.
func (r *rules) Apply(move tea.Msg) (game.Event, tea.Cmd) {
	if _, again := move.(linesweeper.AgainMsg); again && r.runGoesOn() {
		r.earlier = append(r.earlier, r.round())
		r.start = nextRound(r.earlier)
		move = linesweeper.AgainMsg{Line: runLines[len(r.earlier)]}
	}
	r.model.Update(move)
	switch move.(type) {
	case linesweeper.AgainMsg, linesweeper.NoRecordMsg:
		return game.Nothing, nil
	}
	switch {
	case r.roundOver() && !r.runGoesOn():
		return game.Ended, nil
	case r.model.Refusal() != nil:
		return game.Nothing, nil
	default:
		return game.Moved, nil
	}
}

// round returns the current round as it stands.
func (r *rules) round() records.Linesweeper {
	result, _ := r.model.Result()
	round := r.start
	round.Round = r.model.Round()
	round.Reveals = r.model.Line().Selections()
	round.Flags = slices.Sorted(maps.Keys(r.model.Flags()))
	round.Score = result.Score
	return round
}

// Record saves a run that is between two lines at the start of the second.
func (r *rules) Record() (played records.Game, worthSaving bool) {
	if !r.inRun {
		return records.Game{Player: r.player, Linesweeper: new(r.round())}, true
	}
	run := append(slices.Clone(r.earlier), r.round())
	if r.roundOver() && r.runGoesOn() {
		run = append(run, nextRound(run))
	}
	return records.Game{Player: r.player, Run: run}, true
}

// runRound returns an untouched round of a run, counting from 0.
func runRound(index int, seed uint64, seeded bool) records.Linesweeper {
	line := records.Line{Length: runLines[index].Length, Mines: runLines[index].Mines, SafeStart: true}
	return records.Linesweeper{Line: line, Seed: seed, Round: index, Seeded: seeded}
}

func nextRound(run records.Run) records.Linesweeper {
	return runRound(len(run), run[0].Seed, run[0].Seeded)
}
