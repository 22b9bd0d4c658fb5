package connectn

import (
	"context"
	"slices"

	tea "github.com/charmbracelet/bubbletea"

	"dropline/connectn/board"
	"dropline/connectn/engine"
	"dropline/ui/internal/draw/canvas"
	"dropline/ui/internal/draw/theme"
	"dropline/ui/internal/screen"
)

// coach asks the engine for hints and verdicts in the background.
type coach struct {
	engine       *engine.Engine
	hint         screen.Job[engine.Hint]
	askedAt      int // the cursor when the hint was asked for
	verdicts     screen.Job[[]engine.Verdict]
	showVerdicts bool
}

func (c *coach) askHint(position *board.Board, cursor int) tea.Cmd {
	c.askedAt = cursor
	coach, position := c.engine, position.Clone()
	return c.hint.Start(func(ctx context.Context) (engine.Hint, error) { return coach.Hint(ctx, position) })
}

// askVerdicts drops the old verdicts, and asks for new ones if they are wanted.
func (c *coach) askVerdicts(position *board.Board, canMove bool) tea.Cmd {
	c.verdicts.Drop()
	if !c.showVerdicts || !canMove {
		return nil
	}
	coach, position := c.engine, position.Clone()
	return c.verdicts.Start(func(ctx context.Context) ([]engine.Verdict, error) { return coach.Verdicts(ctx, position) })
}

// accept takes an answer. For a hint it returns the column to aim at, unless the
// player has aimed elsewhere in the meantime.
func (c *coach) accept(msg tea.Msg, cursor int) (col int, aim bool) {
	c.verdicts.Accept(msg)
	if hint := c.hint.Accept(msg); hint != nil {
		return hint.Col, cursor == c.askedAt
	}
	return 0, false
}

func (c *coach) stop() {
	c.hint.Drop()
	c.verdicts.Drop()
}

// verdict returns the verdict on a column, if there is one.
func (c *coach) verdict(col int) (engine.Verdict, bool) {
	if verdicts := c.verdicts.Result(); verdicts != nil {
		if i, found := slices.BinarySearchFunc(*verdicts, col, func(v engine.Verdict, col int) int { return v.Col - col }); found {
			return (*verdicts)[i], true
		}
	}
	return engine.Verdict{}, false
}

// says returns the hint, or else spells out the verdict under the cursor. It is
// empty if there is neither.
func (c *coach) says(cursor int) string {
	about := func(col int, text string) string {
		return theme.Accent.Renderf("Column %d", col+1) + (" • " + text)
	}
	if c.hint.Running() {
		return theme.Faint.Render("Looking for a hint…")
	}
	if hint := c.hint.Result(); hint != nil {
		return about(hint.Col, hint.Reason)
	}
	if verdict, ok := c.verdict(cursor); ok {
		return about(cursor, verdictPhrase(verdict))
	}
	return ""
}

// label returns the text over a column.
func (c *coach) label(col, width int) string {
	if c.verdicts.Running() {
		return theme.Faint.Render("…")
	}
	if verdict, ok := c.verdict(col); ok {
		return verdictLabel(verdict, width)
	}
	if hint := c.hint.Result(); hint != nil && hint.Col == col {
		return theme.Accent.Render(canvas.FirstToFit(width, "hint", "!"))
	}
	return ""
}
