package linesweeper

import (
	"slices"
	"strings"

	tea "github.com/charmbracelet/bubbletea"

	"dropline/linesweeper"
	"dropline/logs/records"
	"dropline/ui/internal/draw/lineview"
	"dropline/ui/internal/game"
	"dropline/ui/internal/mode"
	"dropline/ui/internal/screen"
)

// play is the page of some rounds on one kind of line. It turns keys into moves for
// the round's owner, and draws.
type play struct {
	env   *screen.Env
	owner *game.Owner
	rules *rules
	known mode.Known // as it was when the page opened
	// outcome is the line and verdict of the last round that ended.
	outcome []string
	share   string

	cursor   int // a position
	pointing bool
	typed    string // the digits of a position
	note     string // why the last key did nothing
	coach    coach
	review   *review // nil during a round
	view     lineview.View
}

func newPlay(env *screen.Env, slot *game.Slot, start records.Game, known mode.Known) *play {
	round := *start.Linesweeper
	env.Keeper.Remember(func(settings *records.Settings) {
		if settings.Name = start.Player; round.Daily == "" {
			settings.Line = round.Line
		}
	})
	best := 0
	if !isForeseen(&round) {
		best = known.Player.BestOn(round.Line)
	}
	rules := &rules{start: start, model: modelOf(start, best, nil), flags: map[int]bool{}}
	p := &play{env: env, owner: game.Own(rules, slot, start.Assisted), rules: rules, known: known, cursor: 1}
	for _, position := range round.Flags {
		rules.flags[position] = true
	}
	if len(round.Reveals) > 0 {
		p.cursor = round.Reveals[len(round.Reveals)-1]
	}
	return p
}

// Init has nothing to start.
func (p *play) Init() tea.Cmd { return nil }

// Update handles a key, the mouse, or the answer to background work.
func (p *play) Update(msg tea.Msg) (screen.Route, tea.Cmd) {
	switch msg := msg.(type) {
	case tea.KeyMsg:
		p.pointing, p.note = false, ""
		return p.press(msg)
	case screen.PointerMsg:
		return nil, p.point(msg)
	}
	if p.review != nil {
		return nil, p.review.accept(msg)
	}
	if position, ok := p.coach.accept(msg, p.cursor); ok {
		p.cursor, p.pointing = position, false
	}
	return nil, nil
}

func (p *play) isDaily() bool { return p.rules.start.Linesweeper.Daily != "" }

// isPractice reports whether this is a daily line that has counted already.
func (p *play) isPractice() bool {
	return p.isDaily() && p.known.Calendar.On(p.rules.start.Linesweeper.Daily).Line != nil
}

// isForeseen reports whether the player chose where the mines lie. Such rounds keep
// a best score of their own, which is not stored.
func isForeseen(round *records.Linesweeper) bool { return round.Seeded || len(round.MinesAt) > 0 }

// setsNoRecord reports whether the round is kept from the best score.
func (p *play) setsNoRecord() bool { return p.owner.Assisted() || p.isPractice() }

func (p *play) reveal(position int) tea.Cmd {
	if p.rules.flags[position] {
		p.typed, p.note = "", "That position is flagged. Press f to take the flag off."
		return nil
	}
	event := p.send(linesweeper.RevealMsg{Position: position})
	switch event {
	case game.Ended:
		return p.endRound()
	case game.Nothing:
		p.note = strings.Join(p.rules.model.Messages(), " ")
		return nil
	default:
		p.coach.advice.Drop()
		return p.coach.askOdds(p.seen())
	}
}

func (p *play) send(move tea.Msg) game.Event {
	if p.typed = ""; p.setsNoRecord() {
		p.rules.model.Update(linesweeper.NoRecordMsg{})
	}
	event, _ := p.owner.Play(move)
	return event
}

func (p *play) bank() tea.Cmd {
	p.send(linesweeper.BankMsg{})
	return p.endRound()
}

func (p *play) endRound() tea.Cmd {
	finished := p.owner.Result()
	if round := finished.Linesweeper; p.isDaily() && !p.isPractice() {
		streak := p.known.Player.Daily.StreakOn(round.Daily) + 1
		p.share = share(records.Daily{Date: round.Daily, Score: round.Score, Assisted: finished.Assisted, Streak: streak})
	}
	p.noteOutcome()
	p.coach.stop()
	p.review = newReview(p.rules.model.Line(), finished.Linesweeper.SafeStart)
	return p.review.next()
}

func (p *play) noteOutcome() {
	const longestShown = 80
	p.outcome = []string{p.verdict()}
	// The daily line's mines stay off the terminal, where they would be copied.
	if line := p.rules.model.Line(); line.Length() <= longestShown && !p.isDaily() {
		p.outcome = slices.Insert(p.outcome, 0, lineview.Compact(line))
	}
}

// verdict returns the model's last word on a round that has ended.
func (p *play) verdict() string {
	messages := p.rules.model.Messages()
	return messages[len(messages)-1]
}

func (p *play) playAgain() {
	p.review.stop()
	p.rules.model.Update(linesweeper.AgainMsg{})
	p.owner = game.Own(p.rules, p.env.Keeper.NewSlot(), false)
	p.review, p.coach, p.rules.flags, p.cursor = nil, coach{}, map[int]bool{}, 1
}

// AppendFrame appends the classic frame.
func (p *play) AppendFrame(dst []byte) []byte {
	return append(p.rules.model.AppendFrame(dst), p.typed...)
}

// Close calls off the coach, and returns the last result and the farewell. A
// round that cannot be continued is banked, as at the end of input.
func (p *play) Close() string {
	p.coach.stop()
	switch saved := p.owner.Leave(); {
	case p.review != nil:
		p.review.stop()
	case saved:
		p.outcome = []string{"The round is saved. Choose Continue in the menu to go on."}
	case p.rules.model.Line().Score() > 0:
		p.rules.Apply(linesweeper.BankMsg{})
		p.noteOutcome()
	}
	if p.share != "" {
		p.outcome = append(p.outcome, p.share)
	}
	return strings.Join(append(p.outcome, p.rules.model.Farewell()), "\n")
}
