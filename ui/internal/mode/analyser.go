package mode

import (
	"context"
	"slices"

	tea "github.com/charmbracelet/bubbletea"

	"dropline/logs/records"
	"dropline/ui/internal/game"
	"dropline/ui/internal/screen"
)

// Analyser gives finished games their analyses in the background: those that are
// stored, and then new ones, one at a time. A page keeps it at work only while it is on
// top, so that no game or review has to share the coach. The zero Analyser is idle.
type Analyser struct {
	job    screen.Job[[]*records.Entry] // its result is copies of wanted
	wanted []*records.Entry
}

// Unanalysed returns the games that still wait for their analysis.
func Unanalysed(games []*records.Entry) []*records.Entry {
	return slices.DeleteFunc(slices.Clone(games), func(e *records.Entry) bool { return e.InProgress || e.Analysis != nil })
}

// Next starts on the games that have no analysis, unless it is at work already.
func (a *Analyser) Next(keeper *game.Keeper, modes Games, games []*records.Entry) tea.Cmd {
	if a.job.Running() {
		return nil
	}
	a.wanted = Unanalysed(games)
	if len(a.wanted) == 0 {
		return nil
	}
	var copies []*records.Entry
	for _, each := range a.wanted {
		copies = append(copies, new(*each))
	}
	return a.job.Start(func(ctx context.Context) ([]*records.Entry, error) {
		keeper.ReadAnalyses(copies)
		if len(Unanalysed(copies)) < len(copies) {
			return copies, nil
		}
		first := copies[0]
		if err := modes.Analyse(ctx, first); err != nil {
			return nil, err
		}
		keeper.Write(func(store *records.Store) error {
			_ = store.Analysed(first.Game, *first.Analysis) // If it cannot be kept, it is only made again.
			return nil
		})
		return copies, nil
	})
}

// Accept reports whether msg brings analyses, which it gives to their games.
func (a *Analyser) Accept(msg tea.Msg) bool {
	copies := a.job.Accept(msg)
	if copies == nil {
		return false
	}
	for i, done := range *copies {
		a.wanted[i].Analysis = done.Analysis
	}
	return true
}

// Stop calls off the work.
func (a *Analyser) Stop() { a.job.Drop() }

// Analyse gives a finished game its analysis. It fails only if ctx ends:
// a game that cannot have been played has nothing to judge, and is not tried again.
func (g Games) Analyse(ctx context.Context, played *records.Entry) error {
	analysis, err := g.For(played.Kind()).Analyse(ctx, played.Game)
	if ctx.Err() != nil {
		return ctx.Err()
	}
	if err != nil {
		analysis = records.Analysis{}
	}
	played.Analysis = &analysis
	return nil
}
