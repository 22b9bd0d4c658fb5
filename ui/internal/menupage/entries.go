package menupage

import (
	"fmt"
	"slices"
	"sync"

	"dropline/connectn/board"
	"dropline/linesweeper"
	"dropline/logs/records"
	"dropline/ui/internal/game"
	"dropline/ui/internal/screen"
)

// entry is a line of the menu.
type entry struct {
	key, title, blurb string
	// preview is worked out only if the entry is looked at, as it may read files.
	preview func() preview
	open    func() screen.Route
}

func leadsTo(route screen.Route) func() screen.Route { return func() screen.Route { return route } }

func (p *Page) buildEntries() []entry {
	s := p.sitting
	entries := []entry{
		{
			"1", "ConnectN", "Four in a row, for two players",
			sampleBoard(board.Standard(), "44535564366", "Drop pieces until four line up."),
			func() screen.Route { return screen.Play{Game: s.NewConnectN(board.Standard())} },
		},
		{
			"2", "Linesweeper", "Minesweeper on a line",
			sampleLine(".101..1.", "Every safe cell is a point.", "Bank them, or risk them all."),
			func() screen.Route { return screen.Play{Game: s.NewLinesweeper(0, 0)} },
		},
		{
			"3", "Play the computer", "ConnectN, from easy to perfect",
			sampleBoard(board.Standard(), "4444433353", "With hints, and a review after."),
			leadsTo(screen.SetUp{Computer: true}),
		},
		{
			"4", "Custom board", "ConnectN with any size and N",
			sampleBoard(board.Shape{Rows: 7, Cols: 9, N: 5}, "5546647738255", "Up to a million cells."),
			leadsTo(screen.SetUp{}),
		},
		{"5", "Daily line", "One line a day, the same for all", p.dailyPreview, p.openDaily},
		{"6", "Records", "Best scores, wins and streaks", p.recordsPreview, leadsTo(screen.Records{})},
	}
	if len(p.saved) > 0 {
		entries = slices.Insert(entries, 0, p.continueEntry())
	}
	for i := range entries {
		entries[i].preview = sync.OnceValue(entries[i].preview)
	}
	return entries
}

func (p *Page) continueEntry() entry {
	saved := p.saved[p.offered]
	title := "Continue"
	if len(p.saved) > 1 {
		title = fmt.Sprintf("Continue ◂ %d of %d ▸", p.offered+1, len(p.saved))
	}
	var blurb string
	switch {
	case saved.ConnectN != nil:
		blurb = "ConnectN " + game.DescribeBoard(saved.ConnectN.Board)
	case isDaily(saved):
		blurb = "Daily line of " + saved.Linesweeper.Daily
	default:
		blurb = fmt.Sprintf("Linesweeper, %d at stake", len(saved.Linesweeper.Reveals))
	}
	return entry{"c", title, blurb, func() preview { return savedPreview(saved) }, func() screen.Route { return p.resume(saved) }}
}

func isDaily(saved records.Game) bool {
	return saved.Linesweeper != nil && saved.Linesweeper.Daily != ""
}

// openDaily takes up today's line where it was left, so that leaving it is no
// way to start again.
func (p *Page) openDaily() screen.Route {
	name, today := p.sitting.KnownName(), p.sitting.Today()
	for _, saved := range p.saved {
		if isDaily(saved) && saved.Linesweeper.Daily == today && saved.Player == name {
			return p.resume(saved)
		}
	}
	return screen.Play{Game: game.Daily(name, today)}
}

func (p *Page) known() records.Player {
	return p.sitting.Keeper.Totals().Player(linesweeper.NewPlayer(p.sitting.KnownName()).Name())
}

func (p *Page) dailyPreview() preview {
	today, daily := p.sitting.Today(), p.known().Daily
	line := game.Daily("", today).Linesweeper.Line
	state := "Not played yet today."
	if streak := daily.StreakOn(today); daily.Date == today {
		state = game.Share(daily)
	} else if streak > 0 {
		state = "Play today to keep your streak of " + game.Count(streak, "day") + "."
	}
	return linePreview(string(slices.Repeat([]linesweeper.Cell{linesweeper.Hidden}, line.Length)), game.DescribeLine(line), state)
}

func (p *Page) recordsPreview() preview {
	player := p.known()
	wins, best := 0, 0
	for _, tally := range player.ConnectN {
		wins += tally.Unassisted.Wins
	}
	for _, line := range player.Linesweeper {
		best = max(best, line.Score)
	}
	return preview{caption: []string{
		player.Name, "",
		game.Count(wins, "win") + " at ConnectN",
		fmt.Sprint("Best Linesweeper score ", best),
		"Daily streak of " + game.Count(player.Daily.StreakOn(p.sitting.Today()), "day"),
	}}
}
