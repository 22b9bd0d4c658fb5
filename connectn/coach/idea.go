package coach

import "slices"

// Idea is a pattern on the board that explains a move. Its value is its name for
// scripts and stored data, and never changes.
//
// A threat is an empty cell that would complete a group.
type Idea string

// The ideas, simplest first. Meaning defines each.
const (
	NoIdea         Idea = ""
	WinInOne       Idea = "win-in-one"
	Block          Idea = "block"
	UnderThreat    Idea = "under-threat"
	DoubleThreat   Idea = "double-threat"
	StackedThreats Idea = "stacked-threats"
	ForcedRun      Idea = "forced-run"
	SpoiledThreat  Idea = "spoiled-threat"
	QuietMove      Idea = "quiet-move"
	OddThreat      Idea = "odd-threat"
	EvenThreat     Idea = "even-threat"
)

type entry struct {
	idea           Idea
	title, meaning string
}

var glossary = []entry{
	{WinInOne, "Win in one", "A piece dropped now completes a group and wins."},
	{Block, "Block", "When the opponent could win with their next piece, you must take that cell first."},
	{UnderThreat, "Under a threat", "A piece just below a cell where the opponent would win lets them drop into it."},
	{DoubleThreat, "Double threat", "One move makes two ways to win at once, and only one can be blocked."},
	{StackedThreats, "Stacked threats", "Two winning cells lie one on top of the other, so blocking the lower opens the upper."},
	{ForcedRun, "Forced run", "Each move threatens to win and must be blocked, until one comes that cannot be."},
	{SpoiledThreat, "Spoiled threat", "A piece just below your own winning cell lets the opponent fill it."},
	{QuietMove, "Quiet move", "A move with no threat to win next turn prepares forced moves that even the best reply cannot stop."},
	{OddThreat, "Odd threat", "A winning cell in row 3, 5 and so on waits until the opponent runs out of safe moves and must play below it."},
	{EvenThreat, "Even threat", "A winning cell in row 2, 4 and so on waits until the opponent runs out of safe moves and must play below it."},
}

// Ideas returns every idea but NoIdea, simplest first.
func Ideas() []Idea {
	ideas := make([]Idea, len(glossary))
	for i, e := range glossary {
		ideas[i] = e.idea
	}
	return ideas
}

// Title returns the idea's name for people, such as "Double threat". It is empty
// for what is not among Ideas.
func (i Idea) Title() string { return i.entry().title }

// Meaning explains the idea in a sentence. It is empty for what is not among Ideas.
func (i Idea) Meaning() string { return i.entry().meaning }

func (i Idea) entry() entry {
	if at := slices.IndexFunc(glossary, func(e entry) bool { return e.idea == i }); at >= 0 {
		return glossary[at]
	}
	return entry{}
}
