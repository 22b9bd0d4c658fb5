package menu

import (
	"fmt"
	"slices"
	"strconv"

	"dropline/logs/records"
	"dropline/ui/internal/mode"
	"dropline/ui/internal/page/history"
	"dropline/ui/internal/page/progress"
	"dropline/ui/internal/screen"
)

// continueKey chooses Continue, which has no number as it comes and goes.
const continueKey = "c"

// entry is a line of a menu, and the key that chooses it.
type entry struct {
	mode.Entry
	key string
}

// inSections returns the games' entries of each section in turn.
func (p *page) inSections(sections ...mode.Section) (entries []mode.Entry) {
	var all []mode.Entry
	for _, m := range p.modes {
		all = append(all, m.Entries(p.known)...)
	}
	for _, section := range sections {
		for _, each := range all {
			if each.Section == section {
				entries = append(entries, each)
			}
		}
	}
	return entries
}

func (p *page) buildEntries() []entry {
	if !p.isMain {
		return numbered(slices.Concat(p.dailyEntries(), p.inSections(mode.Practice)))
	}
	games := p.inSections(mode.Play)
	entries := numbered(slices.Concat(games, []mode.Entry{p.puzzlesEntry()}, p.inSections(mode.Study), []mode.Entry{p.historyEntry(), p.progressEntry()}))
	if len(p.known.Saved) > 0 {
		entries = slices.Insert(entries, len(games), entry{p.continueEntry(), continueKey})
	}
	return entries
}

func numbered(plain []mode.Entry) (entries []entry) {
	for i, each := range plain {
		entries = append(entries, entry{each, strconv.Itoa(i + 1)})
	}
	return entries
}

func (p *page) continueEntry() mode.Entry {
	saved := p.known.Saved[p.offered]
	owner := p.modes.For(saved)
	summary, title := owner.Describe(saved), "Continue"
	if count := len(p.known.Saved); count > 1 {
		title = fmt.Sprintf("Continue ◂ %d of %d ▸", p.offered+1, count)
	}
	return mode.Entry{
		Title: title, Blurb: summary.Title, Preview: summary.Preview,
		Open: func() screen.Route { return mode.Resume(p.env, owner, saved) },
	}
}

func (p *page) puzzlesEntry() mode.Entry {
	return mode.Entry{
		Title: "Puzzles", Blurb: "Today's two, and endless more", Preview: p.inSections(mode.Practice)[0].Preview,
		Open: func() screen.Route { return OpenPuzzles(p.env, p.modes) },
	}
}

// dailyEntries shows the calendar with each daily.
func (p *page) dailyEntries() []mode.Entry {
	entries := p.inSections(mode.Daily)
	for i := range entries {
		entries[i].Preview = progress.WithCalendar(entries[i].Preview, p.known.Calendar, p.env.Now())
	}
	return entries
}

func (p *page) historyEntry() mode.Entry {
	return mode.Entry{
		Title: "History", Blurb: "Every game, to review", Preview: history.Preview(p.modes, p.known.Last),
		Open: func() screen.Route { return history.Open(p.env, p.modes, records.Filter{}) },
	}
}

func (p *page) progressEntry() mode.Entry {
	caption := mode.Preview{Caption: []string{"Your rating, your accuracy and", "the ideas that you miss most."}}
	return mode.Entry{
		Title: "Progress", Blurb: "Charts, records and streaks", Preview: progress.WithCalendar(caption, p.known.Calendar, p.env.Now()),
		Open: func() screen.Route { return progress.Open(p.env, p.modes) },
	}
}
