package connectn

import (
	"slices"

	"github.com/charmbracelet/bubbles/key"
	tea "github.com/charmbracelet/bubbletea"

	"dropline/connectn"
	"dropline/connectn/board"
	"dropline/logs/records"
	"dropline/ui/internal/draw"
	"dropline/ui/internal/screen"
)

// request is all that either side of a game with a friend can do. The host's page rules on it.
type request struct {
	wish wish
	// col is the column of a drop, and played the number of moves on the board that it was meant for.
	col, played int
}

// wish is the key that asks for something. An offer and the consent to it have the same key.
type wish string

const (
	noWish     wish = ""
	toDrop     wish = " "
	toResign   wish = "x"
	toTakeBack wish = "u"
	toRematch  wish = "n"
	toDecline  wish = "d" // the other side's offer, or one's own
)

// offer is a wish that needs both sides.
type offer struct {
	wish     wish
	by       board.Piece
	declined bool
}

// standing reports whether the offer awaits an answer.
func (o offer) standing() bool { return o.wish != noWish && !o.declined }

// friendly is what the host's page and the guest's have in common: a game as one side sees it,
// in whose start that side is at the keyboard and the other is invited.
type friendly struct {
	*play
	offer offer
	away  bool // the other side is not connected
	// ask takes a request of this side to the host.
	ask func(request) tea.Cmd
	// earlier is the parting of the game before, which stands until this one has a move.
	earlier string
}

func (f *friendly) side() board.Piece {
	return sideOf(f.rules.start.ConnectN.Find(records.Seat.AtKeyboard))
}

func (f *friendly) otherName() string {
	return f.rules.seats.within(longestName).of(f.side().Opponent())
}

// toLastTurn returns how many moves must go for a side to make its last one again.
func (f *friendly) toLastTurn(side board.Piece) int {
	if f.rules.board().Turn() == side {
		return 2
	}
	return 1
}

// allows reports whether a side can have a wish now.
func (f *friendly) allows(side board.Piece, what wish) bool {
	over, played := f.rules.over(), f.rules.board().Played()-f.rules.given()
	repeats := f.offer == offer{wish: what, by: side}
	consents := f.offer == offer{wish: what, by: side.Opponent()}
	switch {
	case f.away || repeats:
		return false
	case what == toDecline:
		return f.offer.standing()
	case what == toRematch:
		return over
	case what == toDrop:
		return f.turn() == side
	case what == toResign:
		return !over && played > 0
	default:
		return !over && (consents || played >= f.toLastTurn(side))
	}
}

func (f *friendly) try(r request) tea.Cmd {
	if !f.allows(f.side(), r.wish) {
		return nil
	}
	return f.ask(r)
}

var (
	takeBackKey = screen.Bind("u", "take back", "u")
	declineKey  = screen.Bind("d", "decline", "d")
)

// Update turns keys and the mouse into requests. Hints and verdicts have no key here.
func (f *friendly) Update(msg tea.Msg) (screen.Route, tea.Cmd) {
	pressed, isKey := msg.(tea.KeyMsg)
	if _, isPointer := msg.(screen.PointerMsg); !isKey && !isPointer {
		return f.play.Update(msg)
	}
	switch {
	case key.Matches(pressed, resignKey, takeBackKey, rematchKey, declineKey):
		return nil, f.try(request{wish: wish(pressed.String())})
	case key.Matches(pressed, reviewKey) && f.rules.over():
		var withdrawn tea.Cmd
		if f.offer.by == f.side() { // Or the next game would start behind the review.
			withdrawn = f.try(request{wish: toDecline})
		}
		played, _ := f.rules.Record()
		return f.mode.Review(played), withdrawn
	default:
		return nil, f.pick(msg, func(col int) tea.Cmd {
			return f.try(request{wish: toDrop, col: col, played: f.rules.board().Played()})
		})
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
	when := func(what wish, binding key.Binding) key.Binding {
		return screen.When(f.allows(f.side(), what), binding)
	}
	page, over := f.header(friendlyHelp), f.rules.over()
	page.Keys = []key.Binding{
		screen.When(!over, moveKeys), screen.When(!over, connectn.Keys().Drop), when(toTakeBack, takeBackKey), when(toRematch, rematchKey),
		screen.When(f.offer.by != f.side(), when(toDecline, declineKey)), screen.When(over, reviewKey), when(toResign, resignKey),
	}
	page.Confirm = []key.Binding{when(toResign, confirmResignKey)}
	return page
}

func (f *friendly) Draw(c draw.Canvas) { f.drawWith(c, f.news()) }

// news says what the other side has done, besides moves.
func (f *friendly) news() note {
	said, asks := note{title: "Take-back", style: draw.Accent}, " asks to take their last move back. u agrees, d declines."
	if f.offer.wish == toRematch {
		said.title, asks = "Rematch", " asks for a rematch. n agrees, d declines."
	}
	switch own := f.offer.by == f.side(); {
	case f.away:
		said.title, said.text = "Friend", f.otherName()+" has left. The same line, which c copies, brings them back."
	case f.offer.standing() && own:
		said.text = "Waiting for " + f.otherName() + " to agree."
	case f.offer.standing():
		said.text = f.otherName() + asks
	case f.offer.declined && own:
		said.text = f.otherName() + " declined."
	}
	return said
}
