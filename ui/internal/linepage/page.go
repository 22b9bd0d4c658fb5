// Package linepage is the styled page of Linesweeper: the rounds, the coach and
// the review.
package linepage

import (
	"maps"
	"slices"
	"strings"

	tea "github.com/charmbracelet/bubbletea"

	"dropline/linesweeper"
	"dropline/logs/records"
	"dropline/ui/internal/game"
	"dropline/ui/internal/lineview"
	"dropline/ui/internal/screen"
	"dropline/ui/internal/sitting"
)

// Page is a sitting of Linesweeper on one kind of line. It only reads the model
// and sends it messages.
type Page struct {
	sitting *sitting.Sitting
	model   *linesweeper.Model
	record  records.Game
	// practice marks a daily line that has already counted today.
	practice bool
	// outcome is the line and verdict of the last round that ended.
	outcome []string
	share   string

	cursor   int // a position
	pointing bool
	flags    map[int]bool
	typed    string // the digits of a position
	note     string // why the last key did nothing
	coach    coach
	review   *review // nil during a round
	view     lineview.View
	hasCards bool // as last drawn
}

// New returns the page for a round whose set-up is complete, from wherever its
// reveals have got to.
func New(s *sitting.Sitting, start records.Game) *Page {
	round := *start.Linesweeper
	start.Linesweeper, start.Player = &round, linesweeper.NewPlayer(start.Player).Name()
	s.Keeper.Remember(func(settings *records.Settings) {
		if settings.Name = start.Player; round.Daily == "" {
			settings.Line = round.Line
		}
	})
	known := s.Keeper.Totals().Player(start.Player)
	p := &Page{
		sitting: s, record: start, model: game.Linesweeper(start, known.BestOn(round.Line), nil),
		practice: round.Daily != "" && round.Daily <= known.Daily.Date,
		cursor:   1, flags: map[int]bool{},
	}
	for _, position := range round.Flags {
		p.flags[position] = true
	}
	if len(round.Reveals) > 0 {
		p.cursor = round.Reveals[len(round.Reveals)-1]
	}
	return p
}

// Init has nothing to start.
func (p *Page) Init() tea.Cmd { return nil }

// Update handles a key, the mouse, or the answer to background work.
func (p *Page) Update(msg tea.Msg) (screen.Route, tea.Cmd) {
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

func (p *Page) isDaily() bool { return p.record.Linesweeper.Daily != "" }

func (p *Page) reveal(position int) tea.Cmd {
	p.typed = ""
	if p.flags[position] {
		p.note = "That position is flagged. Press f to take the flag off."
		return nil
	}
	line := p.model.Line()
	before := line.Score()
	p.model.Update(linesweeper.RevealMsg{Position: position})
	switch {
	case line.HasHitMine():
		return p.endRound()
	case line.Score() == before:
		p.note = strings.Join(p.model.Messages(), " ")
		return nil
	case line.Score() == line.Length()-line.Mines():
		return p.bank()
	}
	p.sitting.Keeper.Save(p.snapshot())
	p.coach.advice.Drop()
	return p.coach.askOdds(p.seen())
}

func (p *Page) flag() {
	p.typed = ""
	switch {
	case p.model.Line().At(p.cursor) != linesweeper.Hidden:
		return
	case p.flags[p.cursor]:
		delete(p.flags, p.cursor)
	default:
		p.flags[p.cursor] = true
	}
	p.sitting.Keeper.Save(p.snapshot())
}

// markAssisted comes before the coach answers, so that quitting cannot shed it.
func (p *Page) markAssisted() {
	if !p.record.Assisted {
		p.record.Assisted = true
		p.sitting.Keeper.Save(p.snapshot())
	}
}

func (p *Page) bank() tea.Cmd {
	p.model.Update(linesweeper.BankMsg{})
	return p.endRound()
}

// endRound records the round before its end is drawn, so that no way of quitting
// takes back a mine that the player has seen.
func (p *Page) endRound() tea.Cmd {
	finished := p.snapshot()
	p.sitting.Keeper.Finish(finished)
	if p.isDaily() && !p.practice {
		result := p.sitting.Keeper.Totals().Player(finished.Player).Daily
		if round := finished.Linesweeper; result.Date != round.Daily { // Nothing is being stored.
			result = records.Daily{Date: round.Daily, Score: round.Score, Assisted: finished.Assisted}
		}
		p.share = game.Share(result)
	}
	p.noteOutcome()
	p.coach.stop()
	p.typed, p.review = "", newReview(p.model.Line(), finished.Linesweeper.SafeStart)
	return p.review.next()
}

func (p *Page) noteOutcome() {
	const longestShown = 80
	p.outcome = []string{p.verdict()}
	// The daily line's mines stay off the terminal, where they would be copied.
	if line := p.model.Line(); line.Length() <= longestShown && !p.isDaily() {
		p.outcome = slices.Insert(p.outcome, 0, lineview.Compact(line))
	}
}

// verdict returns the model's last word on a round that has ended.
func (p *Page) verdict() string {
	messages := p.model.Messages()
	return messages[len(messages)-1]
}

func (p *Page) playAgain() {
	p.review.stop()
	p.model.Update(linesweeper.AgainMsg{})
	p.record.Assisted = false
	p.review, p.coach, p.flags, p.cursor = nil, coach{}, map[int]bool{}, 1
}

// snapshot returns the round as it is stored.
func (p *Page) snapshot() records.Game {
	snapshot, round, line := p.record, *p.record.Linesweeper, p.model.Line()
	round.Round, round.Reveals, round.Flags = p.model.Round(), line.Selections(), slices.Sorted(maps.Keys(p.flags))
	if p.model.Question() == linesweeper.AskAgain {
		round.Score = line.Score()
	}
	snapshot.Linesweeper = &round
	return snapshot
}

// AppendFrame appends the classic frame.
func (p *Page) AppendFrame(dst []byte) []byte { return append(p.model.AppendFrame(dst), p.typed...) }

// Close calls off the coach, and returns the last result and the farewell. A
// round that cannot be continued is banked, as at the end of input.
func (p *Page) Close() string {
	p.coach.stop()
	switch saved := p.sitting.Keeper.Leave(); {
	case p.review != nil:
		p.review.stop()
	case saved:
		p.outcome = []string{"The round is saved. Choose Continue in the menu to go on."}
	case p.model.Line().Score() > 0:
		p.model.Update(linesweeper.BankMsg{})
		p.noteOutcome()
	}
	if p.share != "" {
		p.outcome = append(p.outcome, p.share)
	}
	return strings.Join(append(p.outcome, p.model.Farewell()), "\n")
}
