package linesweeper

import (
	"fmt"
	"slices"
	"strings"

	tea "github.com/charmbracelet/bubbletea"

	"dropline/linesweeper"
	"dropline/logs/records"
	"dropline/ui/internal/draw"
	"dropline/ui/internal/game"
	"dropline/ui/internal/mode"
	"dropline/ui/internal/screen"
)

// play is the page of some rounds on one kind of line. It turns keys into moves for
// the round's owner, and draws.
type play struct {
	env      *screen.Env
	owner    *game.Owner
	rules    *rules
	calendar records.Calendar // as it was when the page opened
	// outcome is the line and verdict of the last round that ended.
	outcome []string

	cursor  cursor
	note    string // why the last key did nothing
	adviser adviser
	ending  *ending // nil during a round
	stage   stage
}

func newPlay(env *screen.Env, slot *game.Slot, start records.Game, known mode.Known) *play {
	round := *start.Linesweeper
	env.Keeper.Remember(func(settings *records.Settings) {
		settings.Name = start.Player
		if round.Daily == "" {
			settings.Line = round.Line
		}
	})
	best := 0
	if !round.Foreseen() { // Such rounds keep a best score of their own, which is not stored.
		best = known.Player.BestOn(round.Line)
	}
	rules := &rules{start: start, model: modelOf(start, best, nil), flags: map[int]bool{}}
	p := &play{env: env, owner: game.Own(rules, slot, start.Assisted), rules: rules, calendar: known.Player.Calendar, cursor: cursor{at: 1}, stage: stage{pans: true}}
	for _, position := range round.Flags {
		rules.flags[position] = true
	}
	if len(round.Reveals) > 0 {
		p.cursor.at = round.Reveals[len(round.Reveals)-1]
	}
	if p.setsNoRecord() {
		rules.model.Update(linesweeper.NoRecordMsg{})
	}
	return p
}

// Init has nothing to start.
func (p *play) Init() tea.Cmd { return nil }

// Update handles a key, the mouse, or the answer to background work.
func (p *play) Update(msg tea.Msg) (screen.Route, tea.Cmd) {
	switch msg := msg.(type) {
	case tea.KeyMsg:
		return p.press(msg)
	case screen.PointerMsg:
		return p.point(msg)
	}
	if p.ending != nil {
		p.ending.review.Accept(msg)
	}
	p.adviser.accept(msg, &p.cursor)
	return nil, nil
}

func (p *play) isDaily() bool { return p.rules.start.Linesweeper.Daily != "" }

// isPractice reports whether this is a daily line that has counted already.
func (p *play) isPractice() bool {
	return p.isDaily() && p.calendar.On(p.rules.start.Linesweeper.Daily).Line != nil
}

// setsNoRecord reports whether the round is kept from the best score.
func (p *play) setsNoRecord() bool { return p.owner.Assisted() || p.isPractice() }

func (p *play) assist() {
	p.owner.Assist()
	p.rules.model.Update(linesweeper.NoRecordMsg{})
}

func (p *play) reveal(position int) tea.Cmd {
	if p.rules.flags[position] {
		p.note = flaggedNote
		return nil
	}
	switch event, _ := p.owner.Play(revealMsg{position}); event {
	case game.Ended:
		return p.endRound()
	case game.Nothing:
		p.note = game.Sentence(p.rules.refusal)
		return nil
	default:
		p.adviser.hint.Drop()
		return p.adviser.askOdds(p.rules.sight)
	}
}

func (p *play) bank() tea.Cmd {
	p.owner.Play(bankMsg{})
	return p.endRound()
}

func (p *play) endRound() tea.Cmd {
	p.noteOutcome()
	p.adviser.stop()
	p.cursor.typed = ""
	p.ending = &ending{round: p.rules.round()}
	if round := p.owner.Result().Linesweeper; p.isDaily() && !p.isPractice() {
		streak := p.calendar.StreakAfter(round.Daily)
		p.ending.share.headline = headline(records.DailyLine{Date: round.Daily, Score: round.Score, Assisted: p.owner.Assisted()}, streak)
	}
	return p.ending.review.Start(p.ending.round.Review)
}

func (p *play) noteOutcome() {
	const longestShown = 80
	p.outcome = []string{p.verdict()}
	// The daily line's mines stay off the terminal, where they would be copied.
	if line := p.rules.model.Line(); line.Length() <= longestShown && !p.isDaily() {
		p.outcome = slices.Insert(p.outcome, 0, draw.CompactLine(line))
	}
}

// verdict says what a round that has ended scored.
func (p *play) verdict() string {
	switch result, _ := p.rules.model.Result(); {
	case !result.Record:
		return fmt.Sprintf("You scored %d, but your best score is %d.", result.Score, p.rules.model.Player().MaxScore())
	case p.rules.start.Linesweeper.Foreseen():
		return fmt.Sprintf("You scored %d, your best of this sitting.", result.Score)
	default:
		return fmt.Sprintf("You have a new high score of %d!", result.Score)
	}
}

func (p *play) playAgain() {
	p.ending.review.Drop()
	p.rules.model.PlayAgain()
	p.owner = game.Own(p.rules, p.env.Keeper.NewSlot(), false)
	p.ending = nil
	p.cursor = cursor{at: 1}
	clear(p.rules.flags)
}

// AppendFrame appends the classic frame.
func (p *play) AppendFrame(dst []byte) []byte {
	return append(p.rules.model.AppendFrame(dst), p.cursor.typed...)
}

// Close calls off the coach, and returns the last result and the farewell. A
// round that cannot be continued is banked, as at the end of input.
func (p *play) Close() string {
	p.adviser.stop()
	switch saved := p.owner.Leave(); {
	case p.ending != nil:
		if p.ending.share.headline != "" {
			p.outcome = append(p.outcome, p.ending.share.text(p.ending.review.Result(), true))
		}
		p.ending.review.Drop()
	case saved:
		p.outcome = []string{"The round is saved. Choose Continue in the menu to go on."}
	case p.rules.model.Line().Score() > 0:
		p.rules.model.Bank()
		p.noteOutcome()
	}
	return strings.Join(append(p.outcome, p.rules.model.Farewell()), "\n")
}
