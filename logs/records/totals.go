package records

import (
	"cmp"
	"slices"
	"strconv"
	"time"
)

// Totals sums up the finished games of every player, in order of name.
type Totals struct {
	Players []Player `json:"players"`
}

// Player is the records made under one name.
type Player struct {
	Name        string   `json:"name"`
	ConnectN    []Tally  `json:"connectn"`
	Linesweeper []Best   `json:"linesweeper"`
	Runs        Runs     `json:"runs,omitzero"`
	Daily       Daily    `json:"daily,omitzero"`
	Calendar    Calendar `json:"-"`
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

// Daily is a player's last daily line, the number of them, and the streak, which
// either daily keeps.
type Daily struct {
	Date          string `json:"date"`
	Score         int    `json:"score"`
	Assisted      bool   `json:"assisted"`
	Days          int    `json:"days"`
	Streak        int    `json:"streak"`
	LongestStreak int    `json:"longest_streak"`
}

// Totals returns every player's records, with their streaks as they stand today.
func (h History) Totals(today string) Totals {
	t := Totals{Players: []Player{}}
	for _, game := range slices.Backward(h.Games) {
		for seat, name := range game.People() {
			if name != "" && !game.InProgress {
				game.details().count(t.player(name), seat, &game.Game)
			}
		}
	}
	for _, attempt := range h.Attempts {
		if attempt.Daily == "" {
			continue
		}
		if day := t.player(attempt.Player).Calendar.day(attempt.Daily); day.Puzzle == nil || day.Puzzle.Unfinished {
			day.Puzzle = &attempt
		}
	}
	for i := range t.Players {
		t.Players[i].Daily = t.Players[i].Calendar.sumUp(today)
	}
	return t
}

func (t *Totals) player(name string) *Player {
	return findOrInsert(&t.Players, Player{Name: name, ConnectN: []Tally{}, Linesweeper: []Best{}}, byName)
}

// Names returns every player's name.
func (t Totals) Names() (names []string) {
	for _, player := range t.Players {
		names = append(names, player.Name)
	}
	return names
}

// Player returns the records of name, which are empty for a new name.
func (t Totals) Player(name string) Player {
	return find(t.Players, Player{Name: usualSpelling(name)}, byName)
}

// BestOn returns the player's best score on a kind of line, or 0.
func (p Player) BestOn(line Line) int { return find(p.Linesweeper, Best{Line: line}, byLine).Score }

func (c *ConnectN) count(player *Player, seat int, game *Game) {
	tally := findOrInsert(&player.ConnectN, Tally{Board: c.Board, Opponent: c.Players[1-seat]}, byBoardAndOpponent)
	count := &tally.Unassisted
	if game.Assisted {
		count = &tally.Assisted
	}
	switch c.outcome(seat) {
	case Tied:
		count.Ties++
	case Won:
		count.Wins++
	default:
		count.Losses++
	}
}

func (l *Linesweeper) count(player *Player, _ int, game *Game) {
	if l.Daily != "" {
		day := player.Calendar.day(l.Daily)
		if day.Line != nil { // A second try knows where the mines are.
			return
		}
		day.Line = game
	}
	if !game.Assisted && !l.Foreseen() {
		best := findOrInsert(&player.Linesweeper, Best{Line: l.Line}, byLine)
		best.Score = max(best.Score, l.Score)
		best.Rounds++
	}
}

// Day is a date on which a player did a daily. What was not done is nil.
type Day struct {
	Date   string   // as 2006-01-02
	Line   *Game    // the first round that was finished, which is the one that counts
	Puzzle *Attempt // the first finished attempt at the daily puzzle, or else the last
}

// Calendar is the days on which a player did a daily, in order of date.
type Calendar []Day

func (c *Calendar) day(date string) *Day { return findOrInsert((*[]Day)(c), Day{Date: date}, byDate) }

// On returns what was done on a date. A daily that was done is only practice
// when it is played again.
func (c Calendar) On(date string) Day { return find(c, Day{Date: date}, byDate) }

// StreakOn returns how many days in a row had a daily done, up to date. The
// streak lives through a date on which none is done yet.
func (c Calendar) StreakOn(date string) (streak int) {
	if c.On(date) == (Day{Date: date}) {
		date = dayBefore(date)
	}
	for ; c.On(date) != (Day{Date: date}); date = dayBefore(date) {
		streak++
	}
	return streak
}

// StreakAfter returns the streak once a daily is done on date.
func (c Calendar) StreakAfter(date string) int {
	c = slices.Clone(c)
	c.day(date).Line = new(Game)
	return c.StreakOn(date)
}

// LongestStreak returns the most days in a row that had a daily done.
func (c Calendar) LongestStreak() (longest int) {
	run := 0
	for i, day := range c {
		if i > 0 && c[i-1].Date != dayBefore(day.Date) {
			run = 0
		}
		run++
		longest = max(longest, run)
	}
	return longest
}

// sumUp passes over a line of a later date, which a wrong clock may have left, for
// the last one up to today.
func (c Calendar) sumUp(today string) Daily {
	daily := Daily{Streak: c.StreakOn(today), LongestStreak: c.LongestStreak()}
	for _, day := range c {
		if day.Line == nil {
			continue
		}
		daily.Days++
		if daily.Date == "" || day.Date <= today {
			daily.Date, daily.Score, daily.Assisted = day.Date, day.Line.Linesweeper.Score, day.Line.Assisted
		}
	}
	return daily
}

func dayBefore(date string) string {
	day, _ := time.Parse(time.DateOnly, date) // Dates are checked as they are read.
	return day.AddDate(0, 0, -1).Format(time.DateOnly)
}

// find returns the element of a sorted list that compares equal to fresh, or else fresh.
func find[T any](list []T, fresh T, compare func(a, b T) int) T {
	if i, found := slices.BinarySearchFunc(list, fresh, compare); found {
		return list[i]
	}
	return fresh
}

// findOrInsert is find, but inserts fresh.
func findOrInsert[T any](list *[]T, fresh T, compare func(a, b T) int) *T {
	i, found := slices.BinarySearchFunc(*list, fresh, compare)
	if !found {
		*list = slices.Insert(*list, i, fresh)
	}
	return &(*list)[i]
}

func byName(a, b Player) int { return cmp.Compare(a.Name, b.Name) }

func byDate(a, b Day) int { return cmp.Compare(a.Date, b.Date) }

func byBoardAndOpponent(a, b Tally) int {
	return cmp.Or(cmp.Compare(a.Rows, b.Rows), cmp.Compare(a.Cols, b.Cols), cmp.Compare(a.N, b.N),
		cmp.Compare(a.Opponent, b.Opponent))
}

func byLine(a, b Best) int {
	return cmp.Or(cmp.Compare(a.Length, b.Length), cmp.Compare(a.Mines, b.Mines),
		cmp.Compare(strconv.FormatBool(a.SafeStart), strconv.FormatBool(b.SafeStart)))
}
