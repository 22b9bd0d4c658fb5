package connectn

import (
	"fmt"

	"github.com/charmbracelet/bubbles/key"

	"dropline/connectn/engine"
	"dropline/ui/internal/draw/boardview"
	"dropline/ui/internal/draw/canvas"
	"dropline/ui/internal/draw/theme"
	"dropline/ui/internal/game"
	"dropline/ui/internal/screen"
)

var (
	nextMistakeKey     = screen.Bind("n", "next mistake", "n", "down")
	previousMistakeKey = screen.Bind("p", "previous", "p", "up")
	retryKey           = screen.Bind("enter", "retry", "enter", "r")
)

var reviewHelp = &screen.Help{
	Rules: []string{
		"The board is shown just before each move, with the piece over the column that was played. " +
			"A move that threw away a win or a draw is marked ?? if that is proven and ? if it is an " +
			"estimate, and the better column gets its verdict too.",
	},
	Keys: []screen.Term{
		{Name: "←→ a s j k", Means: "step through the game; home, end, pgup and pgdn jump"},
		{Name: "n, p", Means: "go to the next or previous mistake"},
		{Name: "enter, r", Means: "play on from this position"},
		{Name: "mouse", Means: "click a move in the list"},
	},
}

// Describe tells the chrome about the review.
func (r *review) Describe() screen.Description {
	judged, mistakes := 0, 0
	for move, judgement := range r.judgements {
		if judgement != nil {
			judged++
		}
		if r.mistake(move) {
			mistakes++
		}
	}
	progress := theme.Strong.Render(game.Count(mistakes, "mistake"))
	if judged < len(r.judgements) {
		progress = theme.Faint.Renderf("judged %d of %d…", judged, len(r.judgements))
	}
	return screen.Description{
		Title: "Review", Aside: []string{progress}, Help: reviewHelp,
		Keys: []key.Binding{
			screen.Bind("←→", "step"), screen.When(mistakes > 0, nextMistakeKey), screen.When(!r.position.Over(), retryKey),
		},
	}
}

// Draw paints the position before the move on show, and what the coach makes of it.
func (r *review) Draw(c canvas.Canvas) {
	whole := r.played
	scene := boardview.SceneOf(r.position, whole.Move(min(r.move(), whole.Played()-1)))
	if judgement := r.judgement(r.move()); judgement != nil {
		scene.Label = func(col, width int) string {
			switch {
			case col == judgement.Played.Col:
				return verdictLabel(judgement.Played, width)
			case col == judgement.Best.Col && judgement.Mistake():
				return verdictLabel(judgement.Best, width)
			default:
				return ""
			}
		}
	}
	side := panel{seats: seatsOf(r.record), score: &r.record.ConnectN.Match, game: whole, current: min(r.move(), whole.Played()-1)}
	r.table.draw(c, scene, side, r.comment(c.Width()))
}

func (r *review) remark(move int) string {
	switch judgement := r.judgements[move]; {
	case !r.mistake(move):
		return ""
	case judgement.Played.Proven && judgement.Best.Proven:
		return "??"
	default:
		return "?"
	}
}

func (r *review) comment(width int) string {
	move := r.move()
	switch {
	case r.position.Over():
		return banner(seatsOf(r.record), r.position.Winner())
	case move == len(r.judgements):
		return "The game stopped here"
	}
	line := boardview.Chip(r.position.Turn()) + theme.Strong.Render(fmt.Sprintf(" Column %d ", r.played.Move(move)+1))
	switch judgement := r.judgements[move]; {
	case judgement == nil:
		return line + theme.Faint.Render("is being judged…")
	case !judgement.Mistake():
		return line + praise(judgement.Played)
	default:
		verb, better := "threw away", judgement.Best.Col+1
		if r.remark(move) == "?" {
			verb = "seems to throw away"
		}
		thrown := outcomeWords[judgement.Best.Outcome].noun
		return line + theme.Bad.Render(canvas.FirstToFit(width-len(" X  Column 1 "),
			fmt.Sprintf("%s a %s; column %d was better", verb, thrown, better),
			fmt.Sprintf("%s %d was better", r.remark(move), better)))

	}
}

// praise describes a move that threw nothing away.
func praise(played engine.Verdict) string {
	switch {
	case !played.Proven:
		return "looks sound"
	case played.Outcome == engine.Win && played.Moves == 1:
		return "wins"
	case played.Outcome == engine.Win:
		return "keeps the win"
	case played.Outcome == engine.Draw:
		return "holds the draw"
	default:
		return "loses, but nothing better was found"
	}
}
