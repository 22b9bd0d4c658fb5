package notation

import (
	"errors"
	"net/url"
	"regexp"
	"strings"

	"dropline/connectn/board"
)

const site = "connect4.gamesolver.org"

var link = regexp.MustCompile(`^<?(?:https?://|[\w./-]*\?(?:\S*&)?pos=|` + regexp.QuoteMeta(site) + `)`)

// readLink reads the pos of an address. It is on the standard board, and counts from 1.
func (o Options) readLink(text string) (Position, error) {
	address := strings.Fields(text)[0]
	parsed, err := url.Parse(strings.Trim(address, "<>"))
	if err != nil || !parsed.Query().Has("pos") && (parsed.RawQuery != "" || !strings.Contains(address, site)) {
		return Position{}, errors.New("a link must have its moves after ?pos=")
	}
	shape, err := o.shapeShowing(board.Standard())
	if err != nil {
		return Position{}, err
	}
	b, err := board.Parse(shape, parsed.Query().Get("pos"))
	return Position{Board: b, Rest: trimRest(text[len(address):])}, err
}

// Link returns the address of the game on Pascal Pons's solver. It reports false
// for any board but the standard one.
func Link(b *board.Board) (string, bool) {
	if b.Shape() != board.Standard() {
		return "", false
	}
	return "https://" + site + "/?pos=" + b.Notation(), true
}
