package records

import (
	"cmp"
	"slices"
	"strings"

	"golang.org/x/text/unicode/norm"
)

// Totals sums up the finished games of every player, in order of name.
type Totals struct {
	Players []Player `json:"players"`
}

// Player is the records made under one name.
type Player struct {
	Name        string  `json:"name"`
	ConnectN    []Tally `json:"connectn"`
	Linesweeper []Best  `json:"linesweeper"`
	Daily       Daily   `json:"daily,omitzero"`
}

// Tally counts the games of ConnectN on one board against one opponent. Between
// two unnamed people, the wins are those of player 1.
type Tally struct {
	Board
	Opponent   string `json:"opponent"`
	Unassisted Count  `json:"unassisted"`
	Assisted   Count  `json:"assisted"`
}

// Count is how some games ended.
type Count struct {
	Wins   int `json:"wins"`
	Losses int `json:"losses"`
	Ties   int `json:"ties"`
}

// Best is the best score on one kind of line, among the rounds that count.
type Best struct {
	Line
	Score  int `json:"best"`
	Rounds int `json:"rounds"`
}

// Daily is a player's run of daily lines, up to the last one played.
type Daily struct {
	Date          string `json:"date"`
	Score         int    `json:"score"`
	Assisted      bool   `json:"assisted"`
	Days          int    `json:"days"`
	Streak        int    `json:"streak"`
	LongestStreak int    `json:"longest_streak"`
}

// StreakOn returns the streak as it stands on a date: 0 once a day was missed.
func (d Daily) StreakOn(date string) int {
	if next := dayAfter(d.Date); next == "" || next < date {
		return 0
	}
	return d.Streak
}

// Player returns the records of name, which are empty for a new name.
func (t Totals) Player(name string) Player {
	name = usualSpelling(name)
	if i, found := slices.BinarySearchFunc(t.Players, Player{Name: name}, byName); found {
		return t.Players[i]
	}
	return Player{Name: name}
}

// BestOn returns the player's best score on a kind of line, or 0.
func (p Player) BestOn(line Line) int {
	if i, found := slices.BinarySearchFunc(p.Linesweeper, Best{Line: line}, byLine); found {
		return p.Linesweeper[i].Score
	}
	return 0
}

func (t *Totals) addConnectN(game Game) {
	for seat, name := range game.People() {
		if name != "" {
			t.player(name).addConnectN(game, seat)
		}
	}
}

func (p *Player) addConnectN(game Game, seat int) {
	played := game.ConnectN
	tally := entry(&p.ConnectN, Tally{Board: played.Board, Opponent: played.Players[1-seat]}, byBoardAndOpponent)
	count := &tally.Unassisted
	if game.Assisted {
		count = &tally.Assisted
	}
	switch played.outcome(seat) {
	case Tied:
		count.Ties++
	case Won:
		count.Wins++
	default:
		count.Losses++
	}
}

func (t *Totals) addLinesweeper(game Game) {
	round := game.Linesweeper
	if game.Assisted || round.Seeded || len(round.MinesAt) > 0 {
		return
	}
	best := entry(&t.player(game.Player).Linesweeper, Best{Line: round.Line}, byLine)
	best.Score = max(best.Score, round.Score)
	best.Rounds++
}

func (t *Totals) player(name string) *Player {
	return entry(&t.Players, Player{Name: usualSpelling(name), ConnectN: []Tally{}, Linesweeper: []Best{}}, byName)
}

// usualSpelling makes one name of those that look the same: keyboards differ in
// whether an accent is a character of its own.
func usualSpelling(name string) string { return norm.NFC.String(strings.TrimSpace(name)) }

// entry returns the element of a sorted list that compares equal to fresh,
// inserting fresh if there is none.
func entry[T any](list *[]T, fresh T, compare func(a, b T) int) *T {
	i, found := slices.BinarySearchFunc(*list, fresh, compare)
	if !found {
		*list = slices.Insert(*list, i, fresh)
	}
	return &(*list)[i]
}

func byName(a, b Player) int { return cmp.Compare(a.Name, b.Name) }

func byBoardAndOpponent(a, b Tally) int {
	return cmp.Or(cmp.Compare(a.Rows, b.Rows), cmp.Compare(a.Cols, b.Cols), cmp.Compare(a.N, b.N),
		cmp.Compare(a.Opponent, b.Opponent))
}

func byLine(a, b Best) int {
	rank := func(safeStart bool) int {
		if safeStart {
			return 1
		}
		return 0
	}
	return cmp.Or(cmp.Compare(a.Length, b.Length), cmp.Compare(a.Mines, b.Mines), rank(a.SafeStart)-rank(b.SafeStart))
}
