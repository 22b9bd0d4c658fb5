package connectn

import (
	"cmp"
	"context"
	"slices"

	tea "github.com/charmbracelet/bubbletea"

	"dropline/connectn"
	"dropline/connectn/board"
	"dropline/connectn/coach"
	"dropline/connectn/engine"
	"dropline/ui/internal/draw"
	"dropline/ui/internal/screen"
)

// adviser gets a game's hints and verdicts in the background.
type adviser struct {
	mode    *Mode
	hint    screen.Job[coach.Ply]
	askedAt int // the cursor when the hint was asked for
	line    lineShown

	showVerdicts bool
	verdicts     surveyor
	ahead        screen.Job[struct{}]
}

func (a *adviser) askHint(position *board.Board, cursor int) tea.Cmd {
	a.ahead.Drop() // The engine serves one call at a time.
	a.askedAt, a.line = cursor, lineShown{}
	teacher, position := a.mode.coach, position.Clone()
	return a.hint.Start(func(ctx context.Context) (coach.Ply, error) { return teacher.Hint(ctx, position) })
}

// askVerdicts drops the old verdicts, and asks for new ones if they are wanted.
func (a *adviser) askVerdicts(position *board.Board, canMove bool) tea.Cmd {
	a.ahead.Drop()
	a.verdicts.Drop()
	if !a.showVerdicts || !canMove {
		return nil
	}
	return a.verdicts.ask(a.mode.engine, position)
}

// acceptVerdicts takes an answer, and after the last one uses the player's thinking
// time: it surveys what each move would lead to, the best first, and the engine
// remembers that. The opponent is nil for a person.
func (a *adviser) acceptVerdicts(msg tea.Msg, position *board.Board, opponent connectn.Player) tea.Cmd {
	a.ahead.Accept(msg)
	survey := a.verdicts.Accept(msg)
	computer, isComputer := opponent.(connectn.Computer)
	if survey == nil || a.verdicts.Running() || a.hint.Running() || opponent != nil && !isComputer {
		return a.verdicts.More()
	}
	const mostAhead = 9
	likely := slices.SortedStableFunc(slices.Values(*survey), func(x, y engine.Finding) int { return cmp.Compare(y.Chances(), x.Chances()) })
	surveyor, position := a.mode.engine, position.Clone()
	return a.ahead.Start(func(ctx context.Context) (none struct{}, err error) {
		for _, move := range likely[:min(len(likely), mostAhead)] {
			next := position.Clone()
			_ = next.Drop(move.Col)
			if isComputer && !next.Over() {
				if reply, err := computer.Move(ctx, next); err == nil {
					_ = next.Drop(reply)
				}
			}
			_, _ = surveyor.Survey(ctx, next, nil) // It fails only once the game is over, or the job dropped.
		}
		return none, nil
	})
}

// acceptHint takes an answer. It returns the column to aim at, unless the player has
// aimed elsewhere in the meantime.
func (a *adviser) acceptHint(msg tea.Msg, cursor int) (col int, aim bool) {
	if hint := a.hint.Accept(msg); hint != nil {
		return hint.Best.Col, cursor == a.askedAt
	}
	return 0, false
}

func (a *adviser) stop() {
	a.hint.Drop()
	a.verdicts.Drop()
	a.ahead.Drop()
}

// says returns the hint, or else spells out the verdict under the cursor. It is
// empty if there is neither.
func (a *adviser) says(cursor int) string {
	if a.hint.Running() {
		return draw.Faint.Render("Looking for a hint…")
	}
	verdict, ok := a.verdicts.of(cursor)
	if hint := a.hint.Result(); hint != nil {
		verdict, ok = hint.Best, true
	}
	if !ok {
		return ""
	}
	return draw.Accent.Renderf("Column %d", verdict.Col+1) + " " + verdictPhrase(verdict)
}

// label returns the text over a column.
func (a *adviser) label(col, width int) string {
	if hint := a.hint.Result(); hint != nil && hint.Best.Col == col && !a.showVerdicts {
		return draw.Accent.Render(draw.FirstToFit(width, "hint", "!"))
	}
	return a.verdicts.label(col, width)
}
