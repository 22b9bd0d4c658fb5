package linesweeper

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/charmbracelet/bubbles/key"
	tea "github.com/charmbracelet/bubbletea"

	"dropline/linesweeper"
	"dropline/linesweeper/coach"
	"dropline/linesweeper/odds"
	"dropline/logs/records"
	"dropline/ui/internal/game"
	"dropline/ui/internal/mode"
	"dropline/ui/internal/screen"
	"dropline/ui/internal/term"
)

// play is the page of some rounds on one kind of line, or of a run. It turns keys into
// moves for the game's owner.
type play struct {
	screen.Still
	mode  *Mode
	owner *game.Owner
	rules *rules
	known records.Player // as when the page opened

	cursor  cursor
	refusal error  // of the last move, until the next key
	ending  ending // of the last round that ended
	stage   stage

	showsOdds bool
	hint      screen.Job[coach.Remark]
	askedAt   int // the cursor when the hint was asked for
}

func newPlay(m *Mode, slot *game.Slot, start records.Game, known mode.Known) *play {
	round := start.Rounds()[0]
	m.env.Keeper.Remember(func(settings *records.Settings) {
		settings.Name = start.Player
		if start.Run != nil {
			settings.Line = records.Line{} // The set-up then offers a run.
		} else if round.Daily == "" {
			settings.Line = round.Line
		}
	})
	best := 0
	if start.Run == nil && !round.Foreseen() { // Foreseen rounds keep a best score of their own, which is not stored.
		best = known.Player.BestOn(round.Line)
	}
	rules := newRules(start, best)
	p := &play{mode: m, owner: game.Own(rules, slot, start.Assisted), rules: rules, known: known.Player, cursor: cursor{at: lastOf(rules.start.Reveals)}}
	if start.Assisted || p.isPractice() {
		p.owner.Play(linesweeper.NoRecordMsg{})
	}
	return p
}

func (p *play) Update(msg tea.Msg) (screen.Route, tea.Cmd) {
	p.stage.scroll(msg)
	switch msg := msg.(type) {
	case tea.KeyMsg:
		return p.press(msg)
	case screen.PointerMsg:
		return nil, p.pick(msg)
	}
	p.ending.review.Accept(msg)
	stayed := p.cursor.at == p.askedAt
	if hint := p.hint.Accept(msg); hint != nil && hint.Position != odds.Bank && stayed {
		p.cursor = cursor{at: hint.Position}
	}
	return nil, nil
}

func (p *play) isDaily() bool { return p.rules.start.Daily != "" }

// isPractice reports whether this is a daily line that has counted already.
func (p *play) isPractice() bool {
	return p.isDaily() && p.known.Calendar.On(p.rules.start.Daily).Line != nil
}

func (p *play) assist() {
	p.owner.Assist()
	p.owner.Play(linesweeper.NoRecordMsg{})
}

// pick hands the owner the move that a key or the mouse makes, and follows up.
func (p *play) pick(msg tea.Msg) tea.Cmd {
	picked := p.cursor.pick(msg, p.rules.model.Line().Length())
	if p.rules.roundOver() {
		p.cursor.typed = ""
		return nil
	}
	move := p.cursor.message(picked)
	if move == nil {
		return nil
	}
	event, _ := p.owner.Play(move)
	p.refusal = p.rules.model.Refusal()
	if event != game.Nothing && picked != flag {
		p.hint.Drop()
	}
	if !p.rules.roundOver() {
		return nil
	}
	p.showsOdds = false
	rounds, _ := finished(p.rules.round()) // It has just been played.
	p.ending = ending{round: rounds[0]}
	if p.isDaily() && !p.isPractice() {
		p.ending.headline = headline(p.owner.Result(), p.known.Calendar.StreakAfter(p.rules.start.Daily))
	}
	return p.ending.review.Start(p.ending.round.Review)
}

// verdict says what a round that has ended scored.
func (p *play) verdict() string {
	switch result, _ := p.rules.model.Result(); {
	case !result.Record:
		return fmt.Sprintf("You scored %d.", result.Score)
	case p.rules.start.Foreseen():
		return fmt.Sprintf("You scored %d, your best of this sitting.", result.Score)
	default:
		return fmt.Sprintf("You scored %d, a new record!", result.Score)
	}
}

// next goes on from a round that has ended: to another, or to the ending of its run.
func (p *play) next() screen.Route {
	switch {
	case !p.rules.inRun:
		p.owner = game.Own(p.rules, p.mode.env.Keeper.NewSlot(), false)
	case !p.rules.runGoesOn():
		return screen.Instead{Route: p.mode.Review(*p.owner.Result())}
	}
	p.owner.Play(linesweeper.AgainMsg{})
	p.ending.review.Drop()
	p.cursor = cursor{at: 1}
	return nil
}

func (p *play) AppendFrame(dst []byte) []byte {
	return append(p.rules.model.AppendFrame(dst), p.cursor.typed...)
}

// Close calls off the coach, and returns the last result and the farewell. A
// round that cannot be continued is banked, as at the end of input.
func (p *play) Close() string {
	const longestShown = 80
	p.hint.Drop()
	defer p.ending.review.Drop()
	model := p.rules.model
	points := p.rules.earlier.Total() + model.Line().Score()
	switch saved := p.owner.Leave(); {
	case p.rules.inRun && saved:
		return "The run is saved. Choose Continue in the menu to go on."
	case p.rules.inRun && points == 0: // The result of the run before it stays.
		return ""
	case p.rules.inRun:
		return fmt.Sprintf("%s, your run scored %d.", p.rules.player, points)
	case saved:
		return "The round is saved. Choose Continue in the menu to go on.\n" + model.Farewell()
	case points == 0 && !p.rules.roundOver():
		return model.Farewell()
	}
	model.Update(linesweeper.BankMsg{}) // Only for these words: the owner has let go.
	words := []string{p.verdict(), model.Farewell()}
	if p.ending.headline != "" {
		words = slices.Insert(words, 1, p.ending.share(true))
	}
	// The daily line's mines stay off the terminal, where they would be copied.
	if model.Line().Length() <= longestShown && !p.isDaily() {
		words = slices.Insert(words, 0, model.Line().Cells())
	}
	return strings.Join(words, "\n")
}

var (
	oddsKey   = screen.Bind("v", "odds", "v", "o")
	hintKey   = screen.Bind("h", "hint", "h")
	againKey  = screen.Bind("n", "new round", "n")
	reviewKey = screen.Bind("v", "review", "v")
)

func (p *play) press(msg tea.KeyMsg) (screen.Route, tea.Cmd) {
	p.refusal = nil
	switch over := p.rules.roundOver(); {
	case !over && key.Matches(msg, oddsKey):
		p.assist()
		p.showsOdds = !p.showsOdds
	case !over && key.Matches(msg, hintKey):
		p.assist()
		p.askedAt = p.cursor.at
		sight, near := p.rules.sight(), p.cursor.at
		return nil, p.hint.Start(func(ctx context.Context) (coach.Remark, error) { return sight.Hint(ctx, near) })
	case over && key.Matches(msg, againKey) && !p.isDaily():
		return p.next(), nil
	case over && key.Matches(msg, reviewKey):
		return p.mode.reviewOf(p.ending.round, p.ending.headline), nil
	case key.Matches(msg, p.ending.copyKey()):
		return nil, term.Copy(p.ending.share(p.mode.env.Terminal.ASCII))
	default:
		return nil, p.pick(msg)
	}
	return nil, nil
}
