package linesweeper

import (
	"cmp"
	"strings"
	"unicode"
)

// Player is a name and the best score made under it.
type Player struct {
	name     string
	maxScore int
}

// NewPlayer returns a player whose best score is 0. The name is trimmed and
// loses its control characters; an empty one is "Player".
func NewPlayer(name string) *Player {
	name = strings.Map(func(r rune) rune {
		if isControl(r) {
			return -1
		}
		return r
	}, name)
	return &Player{name: cmp.Or(strings.TrimSpace(name), "Player")}
}

// Name returns the player's name.
func (p *Player) Name() string { return p.name }

// MaxScore returns the best score so far.
func (p *Player) MaxScore() int { return p.maxScore }

// CheckRecord reports whether score is strictly above the best so far, and if
// so keeps it as the new best.
func (p *Player) CheckRecord(score int) bool {
	if score <= p.maxScore {
		return false
	}
	p.maxScore = score
	return true
}

// isControl reports whether r would steer a terminal instead of showing on it.
// The joiners that some scripts and emoji need are text.
func isControl(r rune) bool {
	return unicode.IsControl(r) || r > unicode.MaxLatin1 && unicode.In(r, unicode.Bidi_Control, unicode.Zl, unicode.Zp)
}
