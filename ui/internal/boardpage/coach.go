package boardpage

import (
	"context"
	"fmt"
	"slices"
	"strings"

	tea "github.com/charmbracelet/bubbletea"

	"dropline/connectn/board"
	"dropline/connectn/engine"
	"dropline/ui/internal/canvas"
	"dropline/ui/internal/screen"
	"dropline/ui/internal/theme"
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

// says returns the coach's part of the announcement, or nil.
func (c *coach) says() canvas.Text {
	if c.hint.Running() {
		return canvas.Styled(theme.Faint, "Looking for a hint…")
	}
	hint := c.hint.Result()
	if hint == nil {
		return nil
	}
	return canvas.Styledf(theme.Accent, "Column %d", hint.Col+1).Then(theme.Plain, ": "+hint.Reason)
}

// label returns the text over a column.
func (c *coach) label(col, width int) canvas.Span {
	if c.verdicts.Running() {
		return canvas.Span{Style: theme.Faint, Text: "…"}
	}
	if verdicts := c.verdicts.Result(); verdicts != nil {
		if i, found := slices.BinarySearchFunc(*verdicts, col, func(v engine.Verdict, col int) int { return v.Col - col }); found {
			return verdictLabel((*verdicts)[i], width)
		}
	}
	if hint := c.hint.Result(); hint != nil && hint.Col == col {
		return canvas.Span{Style: theme.Accent, Text: canvas.FirstToFit(width, "hint", "!")}
	}
	return canvas.Span{}
}

var outcomeWords = map[engine.Outcome]struct {
	style                       theme.Style
	proven, letter, guess, sign string
}{
	engine.Win:  {theme.Good, "win", "W", "good?", "+"},
	engine.Draw: {theme.Strong, "draw", "D", "even?", "~"},
	engine.Loss: {theme.Bad, "loss", "L", "bad?", "-"},
}

// verdictLabel gives a proven verdict in bold words or capitals, and an estimate
// faintly, as a question or a sign.
func verdictLabel(verdict engine.Verdict, width int) canvas.Span {
	const roomForWords = len("good?")
	words := outcomeWords[verdict.Outcome]
	if !verdict.Proven {
		text := canvas.FirstToFit(width, words.sign+"?", words.sign)
		if width >= roomForWords {
			text = words.guess
		}
		return canvas.Span{Style: theme.Faint, Text: text}
	}
	long, short := words.proven, words.letter
	if verdict.Moves > 0 {
		long, short = fmt.Sprint(long, " ", verdict.Moves), fmt.Sprint(short, verdict.Moves)
	}
	if width < roomForWords {
		long = short
	}
	return canvas.Span{Style: words.style, Text: canvas.FirstToFit(width, long, strings.Replace(long, " ", "", 1), short, words.letter)}
}
