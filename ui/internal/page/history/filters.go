package history

import (
	"context"
	"slices"

	"github.com/charmbracelet/bubbles/key"
	"github.com/charmbracelet/bubbles/textinput"
	tea "github.com/charmbracelet/bubbletea"
	"github.com/charmbracelet/lipgloss"

	"dropline/logs/records"
	"dropline/ui/internal/draw/canvas"
	"dropline/ui/internal/draw/theme"
	"dropline/ui/internal/game"
	"dropline/ui/internal/mode"
	"dropline/ui/internal/screen"
	"dropline/ui/internal/screen/form"
	"dropline/ui/internal/term/keys"
)

// Outcomes is every outcome that a filter can ask for.
var Outcomes = []records.Outcome{records.Won, records.Lost, records.Tied, records.Unfinished}

// filters is the row above the list, which says what it holds.
type filters struct {
	records.Filter
	modes  mode.Table
	names  screen.Job[[]string]
	search textinput.Model
	typing bool
}

func newFilters(modes mode.Table, filter records.Filter) filters {
	const longestSearch = 100
	return filters{Filter: filter, modes: modes, search: form.NewInput(filter.Search, longestSearch)}
}

// readNames is apart from reading the list, as a history that was never summed up
// must be read whole for it.
func (f *filters) readNames(env *screen.Env) tea.Cmd {
	return f.names.Start(func(context.Context) (names []string, _ error) {
		for _, player := range game.Read(env.Keeper, (*records.Store).Totals).Players {
			names = append(names, player.Name)
		}
		return names, nil
	})
}

func (f *filters) knownNames() []string {
	if names := f.names.Result(); names != nil {
		return *names
	}
	return nil
}

func (f *filters) active() bool { return f.Filter != records.Filter{} }

// press reports whether a key was for the filters.
func (f *filters) press(msg tea.KeyMsg) bool {
	switch {
	case msg.Type == tea.KeyEsc:
		if f.search.Reset(); !f.typing {
			f.Filter = records.Filter{}
		}
		f.typing, f.Search = false, ""
	case f.typing && (msg.Type == tea.KeyEnter || screen.ScrollBy(msg) != 0):
		f.typing = false
		return msg.Type == tea.KeyEnter
	case f.typing:
		msg.Runes = []rune(canvas.Safe(string(msg.Runes)))
		f.search, _ = f.search.Update(msg)
		f.Search = f.search.Value()
	case key.Matches(msg, searchKey):
		f.typing = true
	case key.Matches(msg, gameKey):
		f.Kind = next(f.modes.Kinds(), f.Kind)
	case key.Matches(msg, playerKey):
		f.Player = next(f.knownNames(), f.Player)
	case key.Matches(msg, outcomeKey):
		f.Outcome = next(Outcomes, f.Outcome)
	default:
		return false
	}
	return true
}

// next returns the option after the current one. Before the first and after the
// last comes "", which lets every game pass.
func next[T ~string](options []T, current T) T {
	if i := slices.Index(options, current) + 1; i < len(options) {
		return options[i]
	}
	return ""
}

func (f *filters) gameName() string {
	for _, each := range f.modes {
		if each.Kind() == f.Kind {
			return each.Name()
		}
	}
	return ""
}

// draw gives each filter its key and its value. A narrow row keeps the room for
// those that are set.
func (f *filters) draw(c canvas.Canvas) {
	const roomForAll, longestValue = 64, 16
	chips := []struct {
		key                 rune
		value, unset, short string
	}{
		{'g', f.gameName(), "all games", "game"},
		{'p', canvas.Safe(f.Player), "all players", "who"},
		{'o', string(f.Outcome), "any outcome", "outcome"},
		{'/', f.Search, "search", "find"},
	}
	if f.typing {
		x := c.Put(0, 0, theme.Accent, "/ ")
		caret := lipgloss.Width(string([]rune(f.search.Value())[:f.search.Position()]))
		c.Sub(x, 0, c.Width()-x, 1).Write(min(0, c.Width()-x-2-caret), 0, f.search.View()+theme.Faint.Render(f.searchHint()))
		return
	}
	x := 0
	for _, chip := range chips {
		label := theme.Accent.Render(string(chip.key))
		switch {
		case chip.value != "":
			label += " " + theme.Selected.Render("["+canvas.Shorten(chip.value, longestValue)+"]")
		case c.Width() >= roomForAll:
			label += theme.Faint.Render(" " + chip.unset)
		case !f.active():
			label += theme.Faint.Render(" " + chip.short)
		}
		c.Sub(x, 0, lipgloss.Width(label), 1).Target(keys.Of(chip.key))
		x = c.Write(x, 0, label) + 2
	}
}

func (f *filters) searchHint() string {
	if f.Search != "" {
		return ""
	}
	return "a name, a level, or a date such as 2026-12"
}
