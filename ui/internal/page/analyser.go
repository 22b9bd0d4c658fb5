package page

import (
	"context"
	"slices"

	tea "github.com/charmbracelet/bubbletea"

	"dropline/logs/records"
	"dropline/ui/internal/mode"
	"dropline/ui/internal/screen"
)

// analyser gives finished games their analyses in the background: those that are
// stored, and then new ones, one at a time. A page keeps it at work only while it is on
// top, so that no game or review has to share the coach.
type analyser struct {
	env    *screen.Env
	modes  mode.Games
	job    screen.Job[[]*records.Entry] // its result is copies of wanted
	wanted []*records.Entry
}

func unanalysed(games []*records.Entry) []*records.Entry {
	return slices.DeleteFunc(slices.Clone(games), func(e *records.Entry) bool { return e.InProgress || e.Analysis != nil })
}

// analyse starts on the games that have no analysis, unless it is at work already.
func (a *analyser) analyse(games []*records.Entry) tea.Cmd {
	if a.job.Running() {
		return nil
	}
	a.wanted = unanalysed(games)
	if len(a.wanted) == 0 {
		return nil
	}
	var copies []*records.Entry
	for _, each := range a.wanted {
		copies = append(copies, new(*each))
	}
	return a.job.Start(func(ctx context.Context) ([]*records.Entry, error) {
		a.env.Keeper.ReadAnalyses(copies)
		if len(unanalysed(copies)) < len(copies) {
			return copies, nil
		}
		first := copies[0]
		if err := a.modes.Analyse(ctx, first); err != nil {
			return nil, err
		}
		a.env.Keeper.Write(func(store *records.Store) error {
			_ = store.Analysed(first.Game, *first.Analysis) // If it cannot be kept, it is only made again.
			return nil
		})
		return copies, nil
	})
}

// accept reports whether msg brings analyses, which it gives to their games.
func (a *analyser) accept(msg tea.Msg) bool {
	copies := a.job.Accept(msg)
	if copies == nil {
		return false
	}
	for i, done := range *copies {
		a.wanted[i].Analysis = done.Analysis
	}
	return true
}

func (a *analyser) Close() string {
	a.job.Drop()
	return ""
}
