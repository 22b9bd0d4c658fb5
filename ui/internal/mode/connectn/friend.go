package connectn

import (
	"slices"

	"github.com/charmbracelet/bubbles/key"
	tea "github.com/charmbracelet/bubbletea"

	"dropline/connectn/board"
	"dropline/logs/records"
	"dropline/ui/internal/draw"
	"dropline/ui/internal/screen"
)

// request is all that either side of a game with a friend can do. The host's page rules on it.
type request struct {
	wish wish
	by   board.Piece
	// col is the column of a drop, and played the number of moves on the board that it was meant for.
	col, played int
}

// wish is the key that asks for something. An offer and the consent to it have the same key.
type wish string

const (
	toDrop     wish = " "
	toResign   wish = "x"
	toTakeBack wish = "u"
	toRematch  wish = "n"
	toDecline  wish = "d" // the other side's offer, or one's own
)

// friendly is the page of a game with a friend, for the host and for the guest alike. In the
// game's start, its own side is at the keyboard and the other is invited.
type friendly struct {
	*play
	// latest is the last request that was granted. So an offer lapses with the next one.
	latest request
	away   bool // the other side is not connected
	// submit takes a request of this side to the host.
	submit func(request) tea.Cmd
	// earlier is the parting of the game before, which stands until this one has a move.
	earlier string
}

func (f *friendly) side() board.Piece {
	return sideOf(f.rules.start.ConnectN.Find(records.Seat.AtKeyboard))
}

func (f *friendly) otherName() string {
	return f.rules.seats.within(longestName).of(f.side().Opponent())
}

// offers reports whether a side has asked for something, and awaits the answer.
func (f *friendly) offers(side board.Piece) bool {
	takesBack := f.latest.wish == toTakeBack && !f.rules.over()
	return f.latest.by == side && (takesBack || f.latest.wish == toRematch)
}

// toLastTurn returns how many moves must go for a side to make its last one again.
func (f *friendly) toLastTurn(side board.Piece) int {
	if f.rules.turn() == side {
		return 2
	}
	return 1
}

// allows reports whether a side can have a wish now.
func (f *friendly) allows(side board.Piece, what wish) bool {
	played := f.rules.board().Played() - f.rules.given()
	switch {
	case f.away:
		return false
	case what == toDecline:
		return f.offers(side) || f.offers(side.Opponent())
	case f.rules.over():
		return what == toRematch
	case what == toDrop:
		return f.rules.turn() == side
	case what == toTakeBack:
		return f.offers(side.Opponent()) || played >= f.toLastTurn(side)
	default:
		return what == toResign && played > 0
	}
}

func (f *friendly) ask(what wish, col int) tea.Cmd {
	if !f.allows(f.side(), what) {
		return nil
	}
	return f.submit(request{wish: what, col: col, played: f.rules.board().Played()})
}

var (
	takeBackKey = screen.Bind("u", "take back", "u")
	declineKey  = screen.Bind("d", "decline", "d")
)

// Update turns keys and the mouse into requests. Hints and verdicts have no key here.
func (f *friendly) Update(msg tea.Msg) (screen.Route, tea.Cmd) {
	pressed, isKey := msg.(tea.KeyMsg)
	switch _, isPointer := msg.(screen.PointerMsg); {
	case !isKey && !isPointer:
		return f.play.Update(msg)
	case key.Matches(pressed, resignKey, takeBackKey, rematchKey, declineKey):
		return nil, f.ask(wish(pressed.String()), 0)
	case key.Matches(pressed, reviewKey) && f.rules.over() && f.offers(f.side()):
		return f.review(), f.ask(toDecline, 0) // Or the next game would start behind the review.
	case key.Matches(pressed, reviewKey) && f.rules.over():
		return f.review(), nil
	default:
		return nil, f.pick(msg, func(col int) tea.Cmd { return f.ask(toDrop, col) })
	}
}

var friendlyHelp = screen.Help{
	Rules: []string{rulesOfPlay, "There are no hints or verdicts until the review. The clock stops while the guest is away, and the same ssh line brings them back."},
	Keys: slices.Concat(moveHelp, []screen.Term{
		{Name: "u", Means: "ask to take your last move back, or agree to that"},
		{Name: "n", Means: "after the game, ask for a rematch, or agree to one"},
		{Name: "d", Means: "decline, or withdraw your own request"},
		{Name: "x, v", Means: "resign; after the game, the review"},
	}),
}

func (f *friendly) Describe() screen.Description {
	page, own, over := f.header(friendlyHelp), f.side(), f.rules.over()
	page.Keys = []key.Binding{
		screen.When(!over, moveKeys), screen.When(!over, dropKey),
		screen.When(f.allows(own, toTakeBack), takeBackKey), screen.When(f.allows(own, toRematch), rematchKey),
		screen.When(f.offers(own.Opponent()), declineKey), screen.When(over, reviewKey), screen.When(f.allows(own, toResign), resignKey),
	}
	page.Confirm = []key.Binding{screen.When(f.allows(own, toResign), confirmResignKey)}
	return page
}

func (f *friendly) Draw(c draw.Canvas) {
	f.drawWith(c, note{title: "Friend", text: f.news(), style: draw.Accent})
}

// news says what the other side has done, besides moves.
func (f *friendly) news() string {
	switch other := f.side().Opponent(); {
	case f.away:
		return f.otherName() + " has left."
	case f.offers(f.side()):
		return "Waiting for " + f.otherName() + " to agree."
	case f.offers(other) && f.rules.over():
		return f.otherName() + " asks for a rematch. n agrees, d declines."
	case f.offers(other):
		return f.otherName() + " asks to take their last move back. u agrees, d declines."
	case f.latest.wish == toDecline && f.latest.by == other:
		return f.otherName() + " has called it off."
	default:
		return ""
	}
}
