package connectn

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/charmbracelet/bubbles/key"
	tea "github.com/charmbracelet/bubbletea"

	"dropline/connectn"
	"dropline/connectn/board"
	"dropline/connectn/notation"
	"dropline/logs/records"
	"dropline/ui/internal/draw"
	"dropline/ui/internal/game"
	"dropline/ui/internal/mode"
	"dropline/ui/internal/screen"
)

// spectatorPause lets a game between two computers be followed.
const spectatorPause = 400 * time.Millisecond

// play is the page of one game. It turns keys into moves for the owner, and draws.
type play struct {
	mode  *Mode
	owner *game.Owner
	rules *rules // for reading

	// standing is as it was before the game, or zero if the game could not be rated.
	standing standing

	ticker  screen.Ticker // of the clock
	stage   stage
	falls   falls
	adviser adviser
	aim     aim
	replied bool // the other side has moved since the player did anything
	refused bool // the player's last move was a drop into a full column
}

func newPlay(m *Mode, rules *rules, slot *game.Slot, player standing) *play {
	return &play{mode: m, owner: game.Own(rules, slot, rules.start.Assisted), rules: rules, standing: player, adviser: adviser{mode: m}}
}

// canMove reports whether it is the turn of someone at this keyboard.
func (p *play) canMove() bool {
	return !p.rules.over() && p.rules.seat(p.rules.board().Turn()).AtKeyboard()
}

func (p *play) canResign() bool {
	return !p.rules.over() && p.rules.hasPerson() && p.rules.board().Played() > 0 && p.owner.Result() == nil
}

// score returns the score of the match, with this game once it has a result.
func (p *play) score() records.Match {
	if result := p.owner.Result(); result != nil {
		return scoreAfter(result.ConnectN)
	}
	return p.rules.start.ConnectN.Match
}

func (p *play) Init() tea.Cmd { return tea.Batch(p.rules.model.Init(), p.send(attendMsg(true))) }

func (p *play) Update(msg tea.Msg) (screen.Route, tea.Cmd) {
	if p.adviser.walk.press(msg) {
		return nil, nil
	}
	switch msg := msg.(type) {
	case tea.KeyMsg:
		p.replied = false
		p.refused = false
		return p.press(msg)
	case screen.PointerMsg:
		return nil, p.pick(msg, p.drop)
	}
	if _, isReply := msg.(connectn.ComputerMoveMsg); isReply || p.ticker.Fired(msg) {
		return nil, p.send(msg)
	}
	if col, ok := p.adviser.acceptHint(msg, p.rules.board(), p.rules.model.Cursor()); ok {
		p.aim = aim{}
		p.replied = false
		return nil, p.send(connectn.AimMsg{Col: col})
	}
	p.adviser.verdicts.Accept(msg)
	return nil, tea.Batch(p.falls.update(msg, p.rules.board().Shape().Rows), p.adviser.verdicts.More())
}

func (p *play) press(msg tea.KeyMsg) (screen.Route, tea.Cmd) {
	position, keys := p.rules.board(), connectn.Keys()
	switch over := p.rules.over(); {
	case over && key.Matches(msg, rematchKey):
		return screen.Instead{Route: p.again()}, nil
	case over && key.Matches(msg, reviewKey):
		return p.review(), nil
	case p.canResign() && key.Matches(msg, resignKey):
		return nil, p.send(p.rules.resignation())
	case key.Matches(msg, keys.Undo, keys.Redo):
		return nil, p.send(msg)
	case p.canMove() && key.Matches(msg, hintKey):
		p.owner.Assist()
		return nil, p.adviser.askHint(position, p.rules.model.Cursor())
	case key.Matches(msg, verdictsKey):
		p.owner.Assist()
		p.adviser.verdicts.shown = !p.adviser.verdicts.shown
		return nil, p.askVerdicts()
	default:
		return nil, p.pick(msg, p.drop)
	}
}

// pick moves the model's piece as a key or the mouse says, and calls drop if that chose a column with room.
func (p *play) pick(msg tea.Msg, drop func(col int) tea.Cmd) tea.Cmd {
	p.replied = false
	if p.rules.over() {
		return nil
	}
	col, chosen := p.aim.move(msg, p.rules.board().Shape(), p.rules.model.Cursor())
	p.refused = chosen && !p.rules.board().CanDrop(col)
	aimed := p.send(connectn.AimMsg{Col: col})
	if !chosen || p.refused {
		return aimed
	}
	return tea.Batch(aimed, drop(col))
}

func (p *play) drop(col int) tea.Cmd { return p.send(connectn.DropMsg{Col: col}) }

func (p *play) review() screen.Route {
	played, _ := p.rules.Record()
	return p.mode.Review(played)
}

func (p *play) askVerdicts() tea.Cmd {
	return p.adviser.verdicts.ask(p.mode.judge, p.rules.board(), p.canMove())
}

// again opens the next game of the match.
func (p *play) again() screen.Route {
	programs := p.rules.programs
	slices.Reverse(programs[:])
	return p.mode.play(p.mode.env.Keeper.NewSlot(), rematch(p.rules.start, p.score()), programs)
}

// send hands a move to the owner, and follows up if anything came of it.
func (p *play) send(move tea.Msg) tea.Cmd {
	played := p.rules.board().Played()
	event, search := p.owner.Play(move)
	if event == game.Nothing {
		return tea.Batch(search, p.nextTick())
	}
	p.adviser.dropHint()
	p.ticker.Stop() // It was in step with the other side's seconds.
	return tea.Batch(p.paced(search), p.showMovesSince(played), p.nextTick(), p.askVerdicts())
}

// showMovesSince follows up a change of the board since so many moves were played.
func (p *play) showMovesSince(played int) tea.Cmd {
	position := p.rules.board()
	if position.Played() == played {
		return nil
	}
	isOneMove := position.Played() == played+1
	p.replied = isOneMove && !p.rules.seat(moverOf(played)).AtKeyboard()
	if !p.replied {
		p.falls = falls{} // The screen never lags behind the keys.
	}
	if !isOneMove || !p.mode.env.Animate {
		return nil
	}
	return p.falls.add(draw.LastMove(position))
}

func (p *play) nextTick() tea.Cmd {
	if p.rules.clock.running == board.Empty || p.ticker.Running() {
		return nil
	}
	return p.ticker.Next(p.rules.clock.untilTick())
}

func (p *play) paced(search tea.Cmd) tea.Cmd {
	if search == nil || !p.mode.env.Animate || p.rules.hasPerson() {
		return search
	}
	return tea.Tick(spectatorPause, func(time.Time) tea.Msg { return search() })
}

func (p *play) AppendFrame(dst []byte) []byte { return p.rules.model.AppendFrame(dst) }

// Close calls off every search and returns the result.
func (p *play) Close() string {
	p.owner.Play(attendMsg(false))
	p.rules.stop(p.mode.env.Keeper)
	p.adviser.stop()
	return p.parting(p.owner.Leave())
}

var (
	hintKey     = screen.Bind("h", "hint", "h")
	verdictsKey = screen.Bind("v", "verdicts", "v")
	resignKey   = screen.Bind("x", "resign", "x")
	rematchKey  = screen.Bind("n", "rematch", "n")
	reviewKey   = screen.Bind("v", "review", "v")
	moveKeys    = screen.Bind("←→", "move")
	dropKey     = connectn.Keys().Drop

	confirmResignKey = screen.Bind("x", "to resign", "x")
)

const rulesOfPlay = "Take turns to drop a piece into a column; X starts. The first to get N in a row, across, up or " +
	"along a diagonal, wins. A full board without that is a tie. With a clock, running out of time loses."

var moveHelp = []screen.Term{
	{Name: "←→ a s j k", Means: "move the piece; home, end, pgup and pgdn jump"},
	{Name: "space, enter", Means: "drop it"},
	{Name: "1-9", Means: "drop straight into that column; past nine columns, type its number and enter"},
	{Name: "mouse", Means: "point to move, click to drop"},
}

var playHelp = screen.Help{
	Rules: []string{
		rulesOfPlay,
		"▾ is where the piece will land, [X] the last move and *X* the winning group. Games with undo, " +
			"hints or verdicts are assisted, and recorded apart. A game's first result stands.",
	},
	Keys: slices.Concat(moveHelp, []screen.Term{
		{Name: "u, r", Means: "undo, redo"},
		{Name: "x", Means: "resign"},
		{Name: "n", Means: "after the game, a rematch in which the other side starts"},
		{Name: "v", Means: "a verdict over every column; after the game, the review"},
		{Name: "h", Means: "a hint, with its reason"},
	}, walkHelp),
	Terms: terms,
}

// header returns a description with the title, the clock and how the game counts.
func (p *play) header(help screen.Help) screen.Description {
	page := screen.Description{Title: "ConnectN • " + describeShape(p.rules.board().Shape()), Help: p.stage.help(help)}
	switch {
	case p.owner.Result() != nil && !p.rules.over():
		page.Aside = []string{draw.Accent.Render("replaying"), draw.Faint.Render(": the result stands")}
	case p.owner.Assisted():
		page.Aside = []string{draw.Accent.Render("assisted")}
	case p.standing != (standing{}) && p.rules.hasPerson():
		now := p.standing.after(p.owner.Result()).rating
		page.Aside = mode.RatingAside(int(now), int(now-p.standing.rating))
	}
	if p.rules.clock.Seconds > 0 {
		page.Aside = slices.Insert(page.Aside, 0, p.rules.clock.faces(p.rules.turn()), " ")
	}
	return page
}

func (p *play) Describe() screen.Description {
	keys, page := connectn.Keys(), p.header(playHelp)
	if p.rules.over() {
		page.Keys = []key.Binding{rematchKey, reviewKey, screen.When(!p.rules.ending().Early(), keys.Undo)}
		return page
	}
	page.Keys = p.adviser.walk.keys()
	if !p.adviser.walk.away() {
		page.Keys = slices.Concat([]key.Binding{moveKeys, dropKey}, page.Keys, []key.Binding{
			keys.Undo, screen.When(!p.adviser.hinting(), hintKey), verdictsKey, screen.When(p.canResign(), resignKey),
		})
	}
	page.Confirm = []key.Binding{screen.When(p.canResign(), confirmResignKey)}
	if p.owner.AtStake() && p.rules.hasPerson() {
		const cost = ": the game will count as assisted"
		page.Confirm = append(page.Confirm,
			screen.When(p.canMove(), screen.Bind("h", "for a hint"+cost, "h")), screen.Bind("v", "for verdicts"+cost, "v"))
	}
	return page
}

func (p *play) Draw(c draw.Canvas) {
	var said note
	if p.rules.ending().Cause == board.Forfeited {
		said = note{title: "Forfeit", text: p.rules.failure()}
	}
	p.drawWith(c, said)
}

// drawWith paints the game, and beside it a note, which may be empty, or else the hint.
func (p *play) drawWith(c draw.Canvas, said note) {
	position := p.rules.board()
	scene := draw.SceneOfBoard(position, p.rules.model.Cursor())
	scene.Still = p.aim.pointing
	scene.Label = p.adviser.verdicts.label
	if !p.canMove() {
		scene.Landing = draw.Nowhere
	}
	if p.replied && scene.Last != draw.Nowhere {
		scene.Focus = scene.Last
	}
	p.falls.apply(&scene)
	want := wants{leastSide: 22, mostSide: 26, under: 1, instead: 1}
	if p.adviser.hinting() {
		said = p.adviser.walk.show(&scene, "")
		said.heading = cmp.Or(said.heading, p.adviser.says(p.rules.model.Cursor()))
		want = besideWords
	} else if said.text != "" {
		want.instead = 4
	}
	around := p.stage.draw(c, scene, want)
	if aboutKeys := p.refused || p.aim.typed != ""; aboutKeys || !p.adviser.hinting() { // A hint has the verdict as its heading.
		around.announce(p.announcement(c.Width()))
	}
	panel{seats: p.rules.seats, turn: p.rules.turn(), score: p.score(), game: position}.draw(around, said)
}

func (p *play) announcement(width int) string {
	position, cursor, names := p.rules.board(), p.rules.model.Cursor(), p.rules.seats.within(width/4)
	turn := position.Turn()
	lead, ending := draw.Chip(turn)+" ", p.rules.ending()
	switch advice := p.adviser.says(cursor); {
	case ending.Cause == board.Forfeited:
		cause, _, _ := strings.Cut(p.rules.failure(), "\n")
		return banner(names, ending.Winner) + " " + draw.Bad.Render(cause)
	case ending.Early():
		return banner(names, ending.Winner) + " " + names.of(ending.Loser()) + " " + ending.Cause.String()
	case ending.Over():
		return banner(names, ending.Winner)
	case !p.canMove():
		return lead + names.of(turn) + " is thinking…"
	case p.refused:
		return lead + draw.Bad.Renderf("Column %d is full", cursor+1)
	case p.aim.typed != "":
		return lead + draw.Strong.Render("Column "+p.aim.typed) + draw.Faint.Render(" • enter drops")
	case advice != "":
		return lead + advice
	case p.rules.seat(turn.Opponent()).AtKeyboard():
		return lead + draw.Strong.Render(names.of(turn)+" to move")
	case position.Played() > 0:
		return lead + draw.Strong.Render("Your turn") +
			draw.Faint.Renderf(" • %s played %d", names.of(turn.Opponent()), draw.LastMove(position).Col+1)
	default:
		return lead + draw.Strong.Render("Your turn")
	}
}

func banner(names seatNames, winner board.Piece) string {
	style := draw.Selected
	if winner != board.Empty {
		style = draw.Face(winner)
	}
	return style.Render("  " + names.result(winner) + "  ")
}

var spacedCells = strings.NewReplacer(".", " ·", "X", " X", "O", " O")

// parting returns the board, if it is small, its moves and how the game stands.
func (p *play) parting(saved bool) string {
	const largestShown = 20
	position := p.rules.board()
	switch {
	case p.mode.Given.JSON:
		return p.rules.json()
	case position.Played() == 0 && !p.rules.over():
		return ""
	}
	var text strings.Builder
	if shape := position.Shape(); max(shape.Rows, shape.Cols) <= largestShown {
		fmt.Fprintln(&text, spacedCells.Replace(notation.Picture(position)))
	}
	switch moves, names := game.Count(position.Played(), "move"), p.rules.seats; {
	case p.rules.over():
		fmt.Fprintf(&text, "%s  (%s; %s)", names.result(p.rules.ending().Winner), moves, scoreText(p.score()))
	case saved && !p.rules.start.Resumable():
		fmt.Fprintf(&text, "Left after %s. The game is in the history, to review.", moves)
	case saved:
		fmt.Fprintf(&text, "Saved after %s. Choose Continue in the menu to go on.", moves)
	default:
		fmt.Fprintf(&text, "Left after %s.", moves)
	}
	if ending := p.rules.ending(); ending.Cause == board.Forfeited {
		text.WriteString("\n" + p.rules.failure())
	} else if ending.Cause == board.TimedOut {
		fmt.Fprintf(&text, "\n%s %s.", p.rules.seats.of(ending.Loser()), ending.Cause)
	}
	if p.rules.invented() > 0 {
		return text.String() + "\nPosition: " + notation.FEN(position)
	}
	return text.String() + "\nMoves: " + notation.Moves(position)
}
