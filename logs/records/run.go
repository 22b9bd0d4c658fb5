package records

import "errors"

// Run is some rounds of Linesweeper with one total. In a save, the last is in progress.
type Run []Linesweeper

// Runs is a player's record among the runs that count.
type Runs struct {
	Best  int `json:"best"`
	Count int `json:"count"`
	// BestID is the first run that scored Best, or "" if that is 0.
	BestID string `json:"-"`
}

// Rounds returns the rounds of a run, or the one round, of a game of Linesweeper.
func (g Game) Rounds() Run {
	if g.Linesweeper != nil {
		return Run{*g.Linesweeper}
	}
	return g.Run
}

// isCountedRun reports whether a game is a run that counts towards the record.
func (g Game) isCountedRun() bool { return g.Run != nil && !g.Assisted && !g.Run[0].Foreseen() }

// Total returns the points of the finished rounds.
func (r Run) Total() (total int) {
	for _, round := range r {
		total += round.Score
	}
	return total
}

func (Run) kind() Kind                            { return KindLinesweeper }
func (Run) follow(Renames)                        {}
func (Run) people(player string) [2]string        { return [2]string{player} }
func (Run) words() []string                       { return []string{"run"} }
func (Run) resumable() bool                       { return true }
func (Run) grade(analysis *Analysis, _ int) Grade { return analysis.Judgement }
func (r Run) outcome(seat int) Outcome            { return (&Linesweeper{Score: r.Total()}).outcome(seat) }

func (r Run) validate() (err error) {
	if len(r) == 0 {
		return errors.New("no rounds")
	}
	for _, round := range r {
		err = errors.Join(err, round.validate())
	}
	return err
}

func (r Run) count(player *Player, _ int, game *Game) {
	if !game.isCountedRun() {
		return
	}
	player.Runs.Count++
	if r.Total() > player.Runs.Best {
		player.Runs.Best, player.Runs.BestID = r.Total(), game.ID
	}
}
