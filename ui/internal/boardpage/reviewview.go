package boardpage

import (
	"fmt"

	"github.com/charmbracelet/bubbles/key"

	"dropline/connectn/engine"
	"dropline/ui/internal/boardview"
	"dropline/ui/internal/chrome"
	"dropline/ui/internal/draw/canvas"
	"dropline/ui/internal/draw/theme"
	"dropline/ui/internal/game"
	"dropline/ui/internal/screen"
)

var (
	nextMistakeKey     = chrome.Bind("n", "next mistake", "n", "down")
	previousMistakeKey = chrome.Bind("p", "previous", "p", "up")
	retryKey           = chrome.Bind("enter", "retry", "enter", "r")
)

var reviewHelp = &chrome.Help{
	Rules: []string{
		"The board is shown just before each move, with the piece over the column that was played. " +
			"A move that threw away a win or a draw is marked ?? if that is proven and ? if it is an " +
			"estimate, and the better column gets its verdict too.",
	},
	Keys: []chrome.KeyHelp{
		{Keys: "←→ a s j k", Does: "step through the game; home, end, pgup and pgdn jump"},
		{Keys: "n, p", Does: "go to the next or previous mistake"},
		{Keys: "enter, r", Does: "play on from this position"},
		{Keys: "mouse", Does: "click a move in the list"},
	},
}

// Describe tells the chrome about the review.
func (r *Review) Describe() chrome.Description {
	judged, mistakes := 0, 0
	for move, judgement := range r.judgements {
		if judgement != nil {
			judged++
		}
		if r.mistake(move) {
			mistakes++
		}
	}
	progress := canvas.Styled(theme.Strong, game.Count(mistakes, "mistake"))
	if judged < len(r.judgements) {
		progress = canvas.Styledf(theme.Faint, "judged %d of %d…", judged, len(r.judgements))
	}
	return chrome.Description{
		Title: "Review", Aside: progress, Help: reviewHelp, Escape: screen.Back{},
		Keys: []key.Binding{
			chrome.Bind("←→", "step"), chrome.When(mistakes > 0, nextMistakeKey), chrome.When(!r.position.Over(), retryKey),
		},
	}
}

// Draw paints the position before the move on show, and what the coach makes of it.
func (r *Review) Draw(c canvas.Canvas) {
	whole := r.played.Board()
	scene := boardview.SceneOf(r.position, whole.Move(min(r.move(), whole.Played()-1)))
	if judgement := r.judgement(r.move()); judgement != nil {
		scene.Label = func(col, width int) canvas.Span {
			switch {
			case col == judgement.Played.Col:
				return verdictLabel(judgement.Played, width)
			case col == judgement.Best.Col && judgement.Mistake():
				return verdictLabel(judgement.Best, width)
			default:
				return canvas.Span{}
			}
		}
	}
	side := panel{names: names(r.record), game: whole, current: r.move(), remark: r.remark}
	r.table.draw(c, scene, side, r.comment(c.Width()))
}

func (r *Review) remark(move int) string {
	switch judgement := r.judgements[move]; {
	case !r.mistake(move):
		return ""
	case judgement.Played.Proven && judgement.Best.Proven:
		return "??"
	default:
		return "?"
	}
}

func (r *Review) comment(width int) canvas.Text {
	move := r.move()
	switch {
	case r.position.Over():
		return banner(r.position)
	case move == len(r.judgements):
		return canvas.Styled(theme.Plain, "The game stopped here")
	}
	line := boardview.Chip(r.position.Turn()).Then(theme.Strong, fmt.Sprintf(" Column %d ", r.played.Board().Move(move)+1))
	switch judgement := r.judgements[move]; {
	case judgement == nil:
		return line.Then(theme.Faint, "is being judged…")
	case !judgement.Mistake():
		return line.Then(theme.Plain, praise(judgement.Played))
	default:
		verb, better := "threw away", judgement.Best.Col+1
		if r.remark(move) == "?" {
			verb = "seems to throw away"
		}
		thrown := outcomeWords[judgement.Best.Outcome].noun
		return line.Then(theme.Bad, canvas.FirstToFit(width-line.Width(),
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
