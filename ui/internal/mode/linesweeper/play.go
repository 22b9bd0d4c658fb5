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
	// outcome is the line and verdict of the last round that ended.
	outcome []string

	cursor  cursor
	refusal error   // of the last move, until the next key
	ending  *ending // nil during a round
	stage   stage

	risks   []float64 // nil unless the odds are shown
	hint    screen.Job[coach.Remark]
	askedAt int // the cursor when the hint was asked for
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
	p := &play{mode: m, owner: game.Own(rules, slot, start.Assisted), rules: rules, known: known.Player, cursor: cursor{at: 1}, stage: stage{pans: true}}
	if reveals := rules.start.Reveals; len(reveals) > 0 {
		p.cursor.at = reveals[len(reveals)-1]
	}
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
	if p.ending != nil {
		p.ending.review.Accept(msg)
	}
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
	if p.ending != nil {
		p.cursor.typed = ""
		return nil
	}
	move := p.cursor.message(picked)
	if move == nil {
		return nil
	}
	event, _ := p.owner.Play(move)
	p.refusal = p.rules.model.Refusal()
	if p.rules.roundOver() {
		return p.endRound()
	}
	if event == game.Nothing || picked == flag {
		return nil
	}
	p.hint.Drop()
	if p.risks != nil {
		p.risks = risksOf(p.rules.sight())
	}
	return nil
}

func (p *play) endRound() tea.Cmd {
	p.noteOutcome()
	p.hint.Drop()
	p.risks = nil
	rounds, _ := finished(p.rules.round()) // It has just been played.
	p.ending = &ending{round: rounds[0]}
	if p.isDaily() && !p.isPractice() {
		p.ending.headline = headline(p.owner.Result(), p.known.Calendar.StreakAfter(p.rules.start.Daily))
	}
	return p.ending.review.Start(p.ending.round.Review)
}

func (p *play) noteOutcome() {
	const longestShown = 80
	p.outcome = []string{p.verdict()}
	// The daily line's mines stay off the terminal, where they would be copied.
	if line := p.rules.model.Line(); line.Length() <= longestShown && !p.isDaily() {
		p.outcome = slices.Insert(p.outcome, 0, line.Cells())
	}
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
	p.ending = nil
	p.cursor = cursor{at: 1}
	return nil
}

func (p *play) AppendFrame(dst []byte) []byte {
	return append(p.rules.model.AppendFrame(dst), p.cursor.typed...)
}

// Close calls off the coach, and returns the last result and the farewell. A
// round that cannot be continued is banked, as at the end of input.
func (p *play) Close() string {
	p.hint.Drop()
	if p.ending != nil {
		defer p.ending.review.Drop()
	}
	points := p.rules.earlier.Total() + p.rules.model.Line().Score()
	switch saved := p.owner.Leave(); {
	case p.rules.inRun && saved:
		return "The run is saved. Choose Continue in the menu to go on."
	case p.rules.inRun && points == 0: // The result of the run before it stays.
		return ""
	case p.rules.inRun:
		return fmt.Sprintf("%s, your run scored %d.", p.rules.player, points)
	case p.ending != nil:
		if p.ending.headline != "" {
			p.outcome = append(p.outcome, p.ending.share(true))
		}
	case saved:
		p.outcome = []string{"The round is saved. Choose Continue in the menu to go on."}
	case points > 0:
		p.rules.Apply(linesweeper.BankMsg{}) // Only for these words: the owner has let go.
		p.noteOutcome()
	}
	return strings.Join(append(p.outcome, p.rules.model.Farewell()), "\n")
}

var (
	oddsKey   = screen.Bind("v", "odds", "v", "o")
	hintKey   = screen.Bind("h", "hint", "h")
	againKey  = screen.Bind("n", "new round", "n")
	reviewKey = screen.Bind("v", "review", "v")
)

func (p *play) press(msg tea.KeyMsg) (screen.Route, tea.Cmd) {
	p.refusal = nil
	switch end := p.ending; {
	case end == nil && key.Matches(msg, oddsKey) && p.risks != nil:
		p.risks = nil
	case end == nil && key.Matches(msg, oddsKey):
		p.assist()
		p.risks = risksOf(p.rules.sight())
	case end == nil && key.Matches(msg, hintKey):
		p.assist()
		p.askedAt = p.cursor.at
		sight, near := p.rules.sight(), p.cursor.at
		return nil, p.hint.Start(func(ctx context.Context) (coach.Remark, error) { return sight.Hint(ctx, near) })
	case end != nil && key.Matches(msg, againKey) && !p.isDaily():
		return p.next(), nil
	case end != nil && key.Matches(msg, reviewKey):
		return p.mode.reviewOf(end.round, end.headline), nil
	case end != nil && key.Matches(msg, end.copyKey()):
		return nil, term.Copy(end.share(p.mode.env.Terminal.ASCII))
	default:
		return nil, p.pick(msg)
	}
	return nil, nil
}
