package coach

// Idea is a pattern that explains a move. Its value is its name for scripts and stored
// data, and never changes.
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
	QuietMove      Idea = "quiet-move"
	Centre         Idea = "centre"
	SpoiledThreat  Idea = "spoiled-threat"
	Zugzwang       Idea = "zugzwang"
	OddThreat      Idea = "odd-threat"
	EvenThreat     Idea = "even-threat"
	FollowUp       Idea = "follow-up"
	Pairing        Idea = "pairing"
)

type definition struct {
	idea           Idea
	title, meaning string
}

var glossary = []definition{
	{WinInOne, "Win in one", "A piece dropped now completes a group and wins."},
	{Block, "Block", "When the opponent could win with their next piece, you must take that cell first."},
	{UnderThreat, "Under a threat", "A piece just below a cell where the opponent would win lets them drop into it."},
	{DoubleThreat, "Double threat", "One move makes two ways to win at once, and only one can be blocked."},
	{StackedThreats, "Stacked threats", "Two winning cells lie one on top of the other, so blocking the lower opens the upper."},
	{ForcedRun, "Forced run", "Each move threatens to win and must be blocked, until one comes that cannot be."},
	{QuietMove, "Quiet move", "A move that threatens nothing yet prepares forced moves that cannot be stopped."},
	{Centre, "The centre", "Cells near the middle lie in more groups, so a piece there does more."},
	{SpoiledThreat, "Spoiled threat", "A piece just below your own winning cell lets the opponent fill it."},
	{Zugzwang, "Running out of moves", "Nobody may pass, so whoever runs out of safe moves first must play below a threat."},
	{OddThreat, "Odd threat", "When the board fills up, rows 3 and 5 fall to X, so a threat of X's there wins by waiting."},
	{EvenThreat, "Even threat", "When the board fills up, rows 2, 4 and 6 fall to O, so a threat of O's there wins by waiting."},
	{FollowUp, "Answering on top", "Answer every move in the same column, and you get every second cell of it."},
	{Pairing, "Pairing", "Pair two cells that can both be played. If the opponent takes one, take the other."},
}

// Ideas returns every idea but NoIdea, simplest first.
func Ideas() (ideas []Idea) {
	for _, d := range glossary {
		ideas = append(ideas, d.idea)
	}
	return ideas
}

// Title returns the idea's name for people, such as "Double threat". It is empty
// for what is not among Ideas.
func (i Idea) Title() string { return i.definition().title }

// Meaning explains the idea in a sentence. It is empty for what is not among Ideas.
func (i Idea) Meaning() string { return i.definition().meaning }

func (i Idea) definition() definition {
	for _, d := range glossary {
		if d.idea == i {
			return d
		}
	}
	return definition{}
}
