package mode

import (
	"context"
	"slices"

	tea "github.com/charmbracelet/bubbletea"

	"dropline/logs/records"
	"dropline/ui/internal/game"
	"dropline/ui/internal/screen"
)

// Analyst analyses finished games in the background, one at a time, and has each
// analysis stored. A page keeps one at work only while it is on top, so that no
// game or review has to share the coach.
type Analyst struct {
	keeper *game.Keeper
	modes  Table
	job    screen.Job[records.Entry]
}

// NewAnalyst returns an idle analyst.
func NewAnalyst(env *screen.Env, modes Table) *Analyst {
	return &Analyst{keeper: env.Keeper, modes: modes}
}

// Unanalysed reports whether a game still waits for its analysis.
func Unanalysed(entry records.Entry) bool { return !entry.InProgress && entry.Analysis == nil }

// Next starts on the first of the games that has no analysis, unless the analyst
// is at work already.
func (a *Analyst) Next(games []records.Entry) tea.Cmd {
	i := slices.IndexFunc(games, Unanalysed)
	if i < 0 || a.job.Running() {
		return nil
	}
	entry := games[i]
	return a.job.Start(func(ctx context.Context) (records.Entry, error) { return a.analyse(ctx, entry) })
}

// CatchUp analyses a player's latest games, so that their mistakes are ready as
// puzzles. Games between two people wait until asked for, as those two may never want
// the coach's memory spent.
func (a *Analyst) CatchUp(name string, withGuests bool) tea.Cmd {
	const latest = 20
	return a.job.Start(func(ctx context.Context) (last records.Entry, err error) {
		for _, entry := range ReadHistory(a.keeper, records.Filter{Player: name}, records.Cursor{}, latest).Entries {
			if people := entry.People(); err == nil && Unanalysed(entry) && (withGuests || slices.Contains(people[:], "")) {
				last, err = a.analyse(ctx, entry)
			}
		}
		return last, err
	})
}

func (a *Analyst) analyse(ctx context.Context, entry records.Entry) (records.Entry, error) {
	analysis, err := a.modes.Analyse(ctx, entry.Game)
	if err == nil {
		a.keeper.Write(func(store *records.Store) error { return store.Analysed(entry.ID, analysis) })
	}
	entry.Analysis = &analysis
	return entry, err
}

// Accept reports whether msg brings an analysis, which it gives to its game among
// games.
func (a *Analyst) Accept(msg tea.Msg, games []records.Entry) bool {
	done := a.job.Accept(msg)
	for i := range games {
		if done != nil && games[i].ID == done.ID {
			games[i].Analysis = done.Analysis
		}
	}
	return done != nil
}

// Stop calls off the work.
func (a *Analyst) Stop() { a.job.Drop() }

// Analyse judges a finished game, and fails only if ctx ends. A game that cannot
// have been played has nothing to judge, and so is not tried again.
func (t Table) Analyse(ctx context.Context, played records.Game) (records.Analysis, error) {
	analysis, err := t.For(played).Analyse(ctx, played)
	if err != nil {
		return records.Analysis{}, ctx.Err()
	}
	return analysis, nil
}

// ReadHistory returns a page of the history. It belongs in a command.
func ReadHistory(keeper *game.Keeper, filter records.Filter, from records.Cursor, limit int) records.Page {
	return game.Read(keeper, func(store *records.Store) (records.Page, error) { return store.History(filter, from, limit) })
}
