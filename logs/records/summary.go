package records

import (
	"errors"
	"slices"
)

// summaryFile sums up the history, so that nothing has to read all of it.
const summaryFile = "totals.json"

type summary struct {
	versioned
	History stamp `json:"history"`
	Totals
	// Days holds each player's daily lines, in order of date. The first release
	// counts by other rules and writes no Days, so its sums are made again.
	Days map[string][]DailyLine `json:"days"`
}

func newSummary(history stamp) *summary {
	return &summary{current, history, Totals{Players: []Player{}}, map[string][]DailyLine{}}
}

func (t *summary) validate() error {
	if t.Players == nil || !slices.IsSortedFunc(t.Players, byName) {
		return errors.New("no list of players")
	}
	return nil
}

// Totals returns every player's records.
func (s *Store) Totals() (Totals, error) {
	sum, err := s.summarise()
	return sum.Totals, err
}

func (s *Store) summarise() (sum *summary, err error) {
	sum = newSummary(stamp{})
	err = games.read(s, func(v *view[*storedGame]) {
		var cached bool
		sum, cached = s.cachedSummary(v.stamp)
		if !cached {
			for game := range v.oldestFirst {
				sum.add(game.Game)
			}
			// The first release appends without a look to a history that is summed up.
			v.damaged = v.damaged || !v.appendable
			if !v.damaged && v.err == nil {
				s.cacheSummary(sum)
			}
		}
		for _, game := range v.pending {
			sum.add(game.Game)
		}
	})
	return sum, err
}

// cachedSummary returns the summary of the history with this stamp, or else an
// empty one.
func (s *Store) cachedSummary(history stamp) (sum *summary, cached bool) {
	if history.Size > 0 {
		sum = new(summary)
		if found, _ := s.load(s.path(summaryFile), sum); found && sum.History == history && sum.Days != nil {
			return sum, true
		}
	}
	return newSummary(history), history.Size == 0
}

// cacheSummary may fail in silence: the history is then summed up again.
func (s *Store) cacheSummary(sum *summary) {
	_ = s.overwrite(s.path(summaryFile), new(summary), sum)
}

// extendSummary keeps a summary that was up to date so. A stale one is left for
// a reader to make again, so that storing a result is always quick.
func (s *Store) extendSummary(game *storedGame, before, after stamp) {
	if sum, cached := s.cachedSummary(before); cached {
		sum.add(game.Game)
		sum.History = after
		s.cacheSummary(sum)
	}
}

func (t *summary) add(game Game) {
	switch round := game.Linesweeper; {
	case round == nil:
		t.addConnectN(game)
	case round.Daily == "" || t.addDaily(game):
		t.addLinesweeper(game)
	}
}

// addDaily reports whether a round is the player's first of its date. A second
// try knows where the mines are.
func (t *summary) addDaily(game Game) (first bool) {
	player := t.player(game.Player)
	days := t.Days[player.Name]
	line := DailyLine{Date: game.Linesweeper.Daily, Game: game.ID, Score: game.Linesweeper.Score, Assisted: game.Assisted}
	at, played := slices.BinarySearchFunc(days, line, byDate)
	if played {
		return false
	}
	days = slices.Insert(days, at, line)
	t.Days[player.Name] = days

	// The streak is that of the line just played, whatever later dates a wrong
	// clock has left.
	from, to := runAround(at, len(days), func(i int) string { return days[i].Date })
	last, streak := days[to], to-from+1
	player.Daily = Daily{
		Date: last.Date, Score: last.Score, Assisted: last.Assisted,
		Days: len(days), Streak: streak, LongestStreak: max(streak, player.Daily.LongestStreak),
	}
	return true
}
