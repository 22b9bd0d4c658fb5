package page

import (
	"time"

	"github.com/charmbracelet/bubbles/key"
	tea "github.com/charmbracelet/bubbletea"

	"dropline/ui/internal/draw"
	"dropline/ui/internal/mode"
	"dropline/ui/internal/replay"
	"dropline/ui/internal/screen"
)

// Playing lingers on a move, and hurries through the keys between moves.
const (
	movePause = 500 * time.Millisecond
	keyPause  = 70 * time.Millisecond
)

var (
	playKey         = screen.Bind("space", "play", " ")
	reviewKey       = screen.Bind("v", "review", "v")
	nextMoveKey     = key.NewBinding(key.WithKeys("down", "n"))
	previousMoveKey = key.NewBinding(key.WithKeys("up", "p"))
)

// replayPage is the replay of a log.
type replayPage struct {
	log     *replay.Log
	viewers []mode.Viewer
	index   int
	// before is the frame before the last move, to tell what that move was.
	frame, before replay.Frame
	note          string
	broken        *replay.RuleError // nil if the log keeps to the rules
	ticker        screen.Ticker
}

// reviewer is a mode.Viewer whose games can go on to the review.
type reviewer interface {
	// Review returns the way to the review of the game that a frame belongs to.
	Review(log *replay.Log, frame int) (screen.Route, error)
}

// Replay returns the way to a log's first frame, or to the one that breaks a rule.
func Replay(modes mode.Games, log *replay.Log, broken *replay.RuleError) screen.Route {
	p := &replayPage{log: log, broken: broken}
	if broken != nil {
		p.index = broken.Frame
	}
	for _, m := range modes {
		p.viewers = append(p.viewers, m.NewViewer())
	}
	return screen.Open{Screen: p}
}

// Init shows the first frame.
func (p *replayPage) Init() tea.Cmd { return p.goTo(p.index, false) }

func (p *replayPage) atEnd() bool { return p.index == p.log.Len()-1 }

// viewer returns what shows the current frame, or nil if it is of no game.
func (p *replayPage) viewer() mode.Viewer {
	for _, viewer := range p.viewers {
		if viewer.Shows(p.frame) {
			return viewer
		}
	}
	return nil
}

// Update handles a key, the mouse or a tick.
func (p *replayPage) Update(msg tea.Msg) (screen.Route, tea.Cmd) {
	switch msg := msg.(type) {
	case tea.KeyMsg:
		p.note = ""
		if game, ok := p.viewer().(reviewer); ok && key.Matches(msg, reviewKey) {
			return p.review(game), nil
		}
		return nil, p.press(msg)
	case screen.PointerMsg:
		if msg.Scroll() != 0 {
			return nil, p.goTo(p.index+msg.Scroll(), false)
		}
	}
	if p.ticker.Fired(msg) {
		return nil, p.goTo(p.index+1, true)
	}
	return nil, nil
}

func (p *replayPage) review(game reviewer) screen.Route {
	p.ticker.Stop()
	route, err := game.Review(p.log, p.index)
	if err != nil {
		p.note = "No review: " + err.Error() + "."
	}
	return route
}

// goTo shows a frame, and plays on from there or pauses.
func (p *replayPage) goTo(index int, play bool) tea.Cmd {
	p.ticker.Stop()
	p.index = max(0, min(index, p.log.Len()-1))
	move := p.log.MoveAt(p.index)
	p.frame = p.log.Frame(p.index)
	p.before = p.log.Frame(p.log.FrameOf(move - 1))
	switch {
	case !play || p.atEnd():
		return nil
	case p.index == p.log.FrameOf(move):
		return p.ticker.Next(movePause)
	default:
		return p.ticker.Next(keyPause)
	}
}

func (p *replayPage) press(msg tea.KeyMsg) tea.Cmd {
	switch log, index := p.log, p.index; {
	case key.Matches(msg, playKey) && p.atEnd():
		return p.goTo(0, true)
	case key.Matches(msg, playKey):
		return p.goTo(index, !p.ticker.Running())
	case key.Matches(msg, nextMoveKey):
		return p.goTo(log.FrameOf(log.MoveAt(index)+1), false)
	case key.Matches(msg, previousMoveKey):
		return p.goTo(log.FrameOf(log.MoveAt(index-1)), false)
	}
	index, _ := screen.Jump(msg, p.index, p.log.Len())
	return p.goTo(index+screen.Step(msg), false)
}

// Close stops the playing.
func (p *replayPage) Close() string {
	p.ticker.Stop()
	return ""
}

var replayHelp = &screen.Help{
	Rules: []string{"A log has a frame for every key that was pressed. A move is a frame in which the board or the line changed."},
	Keys: []screen.Term{
		{Name: "←→ a s j k", Means: "step by frame; pgup and pgdn step by ten"},
		{Name: "↑↓ p n", Means: "step by move"},
		{Name: "home, end", Means: "go to either end"},
		{Name: "space", Means: "play or pause"},
		{Name: "v", Means: "review this game of ConnectN"},
	},
}

// Describe tells the chrome about the replay.
func (p *replayPage) Describe() screen.Description {
	play := playKey
	if p.ticker.Running() {
		play.SetHelp("space", "pause")
	}
	_, canReview := p.viewer().(reviewer)
	return screen.Description{
		Title: "Replay", Help: replayHelp,
		Aside: []string{
			draw.Plain.Renderf("move %d/%d", p.log.MoveAt(p.index), p.log.Moves()),
			draw.Faint.Renderf(" • frame %d/%d", p.index+1, p.log.Len()),
		},
		Keys: []key.Binding{screen.Bind("←→", "frame"), screen.Bind("↑↓", "move"), play, screen.When(canReview, reviewKey)},
	}
}

// Draw paints the frame in the manner of its game, over a progress bar that
// also carries the status.
func (p *replayPage) Draw(c draw.Canvas) {
	last, announcement := c.Height()-1, ""
	p.drawBar(c.Row(last).Centre(c.Width()-2, 1))
	if body, viewer := c.Sub(0, 0, c.Width(), last), p.viewer(); viewer != nil {
		announcement = viewer.Draw(body, p.frame, p.before)
	} else {
		mode.Preview{Caption: []string{p.frame.String()}}.Draw(body)
	}
	switch {
	case p.note != "":
		c.WriteCentred(last, draw.Bad.Render(" "+p.note+" "))
	case p.broken != nil && p.broken.Frame == p.index:
		c.WriteCentred(last, draw.Bad.Render(" Against the rules: "+p.broken.Reason+". "))
	case announcement != "":
		c.WriteCentred(last, " "+draw.Selected.Render("  "+announcement+"  ")+" ")
	case p.atEnd() && p.log.CutShort():
		c.WriteCentred(last, draw.Faint.Render(" The log is cut short here. "))
	}
}

func (p *replayPage) drawBar(c draw.Canvas) {
	last, width := p.log.Len()-1, c.Width()
	c.Fill(draw.Faint, "─")
	c.Sub(0, 0, 1+p.index*(width-1)/max(1, last), 1).Fill(draw.Accent, "━")
}
