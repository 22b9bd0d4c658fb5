package connectn

import (
	"context"
	"fmt"

	tea "github.com/charmbracelet/bubbletea"

	"dropline/connectn/board"
	"dropline/connectn/engine"
	"dropline/ui/internal/draw"
	"dropline/ui/internal/screen"
)

var outcomeWords = map[engine.Outcome]struct {
	style draw.Style
	// noun, verb and letter are for a proof, and guess and sign for an estimate.
	noun, verb, letter, guess, sign string
}{
	engine.Win:  {draw.Good, "win", "wins", "W", "good", "+"},
	engine.Draw: {draw.Strong, "draw", "draws", "D", "even", "~"},
	engine.Loss: {draw.Bad, "loss", "loses", "L", "bad", "-"},
}

// verdictLabel gives a proven verdict in colour, as a word or a capital, and an
// estimate faintly, as a question or a sign. The wording goes by the room and
// not by the verdict, so that a row of labels reads alike.
func verdictLabel(verdict engine.Verdict, width int) string {
	words := outcomeWords[verdict.Outcome]
	switch roomForWords := width >= len("good?"); {
	case !verdict.Proven && roomForWords:
		return draw.Faint.Render(words.guess + "?")
	case !verdict.Proven:
		return draw.Faint.Render(draw.FirstToFit(width, words.sign+"?", words.sign))
	case verdict.Moves > 0 && width >= len("loss 20"):
		return words.style.Renderf("%s %d", words.noun, verdict.Moves)
	case verdict.Moves > 0:
		return words.style.Render(draw.FirstToFit(width, fmt.Sprint(words.letter, verdict.Moves), words.letter))
	case roomForWords:
		return words.style.Render(words.noun)
	default:
		return words.style.Render(words.letter)
	}
}

// verdictPhrase spells a verdict out.
func verdictPhrase(verdict engine.Verdict) string {
	switch words := outcomeWords[verdict.Outcome]; {
	case !verdict.Proven:
		return "looks " + words.guess + ", by estimate"
	case verdict.Moves > 0:
		return fmt.Sprint(words.verb, " in ", verdict.Moves)
	default:
		return words.verb + " with best play"
	}
}

// surveyor gets every column's verdict in the background, each as it is proven.
type surveyor struct {
	screen.Job[engine.Survey]
}

func (s *surveyor) ask(e *engine.Engine, position *board.Board) tea.Cmd {
	position = position.Clone()
	return s.Stream(func(ctx context.Context, report func(engine.Survey)) (engine.Survey, error) {
		return e.Survey(ctx, position, report)
	})
}

func (s *surveyor) of(col int) (engine.Verdict, bool) {
	if s.Result() == nil {
		return engine.Verdict{}, false
	}
	finding, ok := s.Result().Of(col)
	return finding.Verdict, ok
}

// label returns the text over a column. An estimate is not shown while a proof may
// still take its place.
func (s *surveyor) label(col, width int) string {
	switch verdict, ok := s.of(col); {
	case ok && (verdict.Proven || !s.Running()):
		return verdictLabel(verdict, width)
	case s.Running() && (ok || s.Result() == nil):
		return draw.Faint.Render("·")
	default:
		return ""
	}
}
