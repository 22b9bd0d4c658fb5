package connectn

import (
	"context"
	"fmt"

	tea "github.com/charmbracelet/bubbletea"

	"dropline/connectn/board"
	"dropline/connectn/coach"
	"dropline/connectn/judge"
	"dropline/connectn/train"
	"dropline/ui/internal/draw"
	"dropline/ui/internal/screen"
)

// adviser gets a game's hints and verdicts in the background.
type adviser struct {
	mode    *Mode
	hint    screen.Job[train.Advice]
	askedAt int  // the cursor when the hint was asked for
	walk    walk // through the hint, once it has come
	// plans holds, for each seat, the plan that its last hint kept to, or nil.
	plans    [2]*coach.Plan
	verdicts columnVerdicts
}

func (a *adviser) askHint(position *board.Board, cursor int) tea.Cmd {
	a.askedAt = cursor
	a.walk = walk{}
	position = position.Clone()
	plan := a.plans[seatOf(position.Turn())]
	return a.hint.Start(func(ctx context.Context) (train.Advice, error) { return a.mode.teacher.Advise(ctx, position, plan) })
}

// acceptHint takes an answer. It returns the column to aim at, unless the player has
// aimed elsewhere in the meantime.
func (a *adviser) acceptHint(msg tea.Msg, position *board.Board, cursor int) (col int, aim bool) {
	if hint := a.hint.Accept(msg); hint != nil {
		a.walk = newWalk(position, hint.Explanation)
		a.walk.recommend(hint.Col)
		if hint.Rule > 0 {
			a.walk.carried, a.walk.rule = hint.Keeps, hint.Rule
		}
		a.plans[seatOf(position.Turn())] = hint.Keeps
		return hint.Col, cursor == a.askedAt
	}
	return 0, false
}

// hinting reports whether a hint is on show.
func (a *adviser) hinting() bool { return a.hint.Result() != nil }

func (a *adviser) dropHint() {
	a.hint.Drop()
	a.walk = walk{}
}

func (a *adviser) stop() {
	a.dropHint()
	a.verdicts.Drop()
}

// says returns the hint, or else spells out the verdict under the cursor. It is
// empty if there is neither.
func (a *adviser) says(cursor int) string {
	if a.hint.Running() {
		return draw.Faint.Render("Looking for a hint…")
	}
	verdict, ok := a.verdicts.of(cursor)
	if hint := a.hint.Result(); hint != nil {
		verdict, ok = hint.Verdict, true
	}
	if !ok {
		return ""
	}
	return draw.Accent.Renderf("Column %d", verdict.Col+1) + " " + verdictPhrase(verdict)
}

var outcomeWords = map[judge.Outcome]struct {
	style draw.Style
	// noun, verb and letter are for a proof, and guess and sign for an estimate.
	noun, verb, letter, guess, sign string
}{
	judge.Win:  {draw.Good, "win", "wins", "W", "good", "+"},
	judge.Draw: {draw.Strong, "draw", "draws", "D", "even", "~"},
	judge.Loss: {draw.Bad, "loss", "loses", "L", "bad", "-"},
}

// verdictLabel gives a proven verdict in colour, as a word or a capital, and an
// estimate faintly, as a question or a sign. The wording goes by the room and
// not by the verdict, so that a row of labels reads alike.
func verdictLabel(verdict judge.Verdict, width int) string {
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
func verdictPhrase(verdict judge.Verdict) string {
	switch words := outcomeWords[verdict.Outcome]; {
	case !verdict.Proven:
		return "looks " + words.guess + ", by estimate"
	case verdict.Moves > 0:
		return fmt.Sprint(words.verb, " in ", verdict.Moves)
	default:
		return words.verb + " with best play"
	}
}

// columnVerdicts gets every column's verdict in the background, each as it is proven.
type columnVerdicts struct {
	screen.Job[judge.Columns]
	shown bool
}

// ask drops the old verdicts, and asks for new ones if they are shown.
func (s *columnVerdicts) ask(j *judge.Judge, position *board.Board, canMove bool) tea.Cmd {
	s.Drop()
	if !s.shown || !canMove {
		return nil
	}
	position = position.Clone()
	return s.Stream(func(ctx context.Context, report func(judge.Columns)) (judge.Columns, error) {
		return j.Columns(ctx, position, report)
	})
}

func (s *columnVerdicts) of(col int) (judge.Verdict, bool) {
	if s.Result() == nil {
		return judge.Verdict{}, false
	}
	return s.Result().Of(col)
}

// label returns the text over a column. An estimate is not shown while a proof may
// still take its place.
func (s *columnVerdicts) label(col, width int) string {
	switch verdict, ok := s.of(col); {
	case ok && (verdict.Proven || !s.Running()):
		return verdictLabel(verdict, width)
	case s.Running() && (ok || s.Result() == nil):
		return draw.Faint.Render("·")
	default:
		return ""
	}
}
