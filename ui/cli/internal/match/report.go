package match

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"
	"sync/atomic"

	"dropline/connectn/board"
	"dropline/connectn/coach"
	"dropline/connectn/judge"
	"dropline/ui/internal/arena"
	"dropline/ui/internal/draw"
	"dropline/ui/internal/game"
)

const (
	mistakesShown = 3 // how many of its worst mistakes the text gives
	forfeitsShown = 3 // how many causes of its forfeits the text gives
	// ideasTallied is how many of a bot's mistakes the coach explains, since one can take
	// longer than a whole game of fast bots.
	ideasTallied = 100
	// otherIdea counts the mistakes in which the coach finds none of its ideas.
	otherIdea coach.Idea = "other"
)

// Report sums up a match.
type Report struct {
	Games int `json:"games"`
	// Results is A's in a match of two, and otherwise nil.
	*Results
	Test  *Test   `json:"sprt,omitempty"`
	Seed  uint64  `json:"seed"`
	Sides []*Side `json:"sides"`

	match                    Match
	played, judged, forfeits int                    // over all sides
	tally                    atomic.Pointer[string] // the latest progress, for the status line
}

// Side is how one player played. The moves of the openings are not its own.
type Side struct {
	Name    string `json:"name"`
	Played  int    `json:"played"`
	Judged  int    `json:"judged"`  // the moves whose score the solver found
	Good    int    `json:"good"`    // those that kept the outcome
	Perfect int    `json:"perfect"` // those that kept the score
	// Critical is nil where it is not counted.
	Critical *Critical `json:"critical,omitempty"`
	Mistakes []Mistake `json:"mistakes"` // the worst first
	Forfeits []Forfeit `json:"forfeits"`
	Results
	Slowest float64            `json:"slowest_ms"`
	Spare   float64            `json:"spare_ms"`          // the most that it used in one game
	Ideas   map[coach.Idea]int `json:"mistakes_by_idea"`  // the first ideasTallied of them
	Stages  [3]int             `json:"mistakes_by_stage"` // by thirds of a full board

	label        string // the shortest name that tells it from the others
	hasSpareTime bool
	builtIn      bool // its mistakes are nobody's to mend, and are left out
	// ideasWanted is what Ideas has room for. The referees read it ahead of the tally, so
	// they may explain a mistake too many, but never one too few.
	ideasWanted atomic.Int64
}

// Critical counts the judged positions that allowed a bad move at all. In the others any
// move is good, which flatters a weak player.
type Critical struct {
	Positions int `json:"positions"`
	Good      int `json:"good"`
}

// Mistake is a move that gave away a win or a draw. Its JSON is a position too.
type Mistake struct {
	Game int `json:"game"`
	Move int `json:"move"` // from 1
	board.Shape
	Before   string `json:"moves"`
	Invented int    `json:"invented,omitempty"`
	Answer
	Command string `json:"command"`
}

// Forfeit counts the games that were lost for one cause, and describes the first.
type Forfeit struct {
	Ending string `json:"ending"`
	Cause  string `json:"cause"`
	Count  int    `json:"count"`
	Game   int    `json:"game"`
	Stderr string `json:"stderr,omitempty"`
}

func newReport(m Match) *Report {
	r := &Report{Seed: m.Seed, match: m}
	for i, spec := range m.Players {
		side := &Side{Name: spec.String(), Mistakes: []Mistake{}, Forfeits: []Forfeit{}, Ideas: map[coach.Idea]int{}, label: m.label(i), builtIn: spec.BuiltIn()}
		side.hasSpareTime = spec.HasSpareTime() && m.MoveTime == 0
		side.seen = map[uint64]bool{}
		if !side.builtIn {
			side.ideasWanted.Store(ideasTallied)
		}
		isTested := !side.builtIn || m.Positions != nil
		isQuick := m.Shape == board.Standard() || judge.Small(m.Shape)
		if isTested && isQuick {
			side.Critical = &Critical{}
		}
		r.Sides = append(r.Sides, side)
	}
	if len(r.Sides) == 2 && m.Positions == nil {
		r.Results = &r.Sides[0].Results
	}
	if m.Margin > 0 {
		r.Test = &Test{Margin: m.Margin, Verdict: undecided}
	}
	return r
}

// add takes the games in order.
func (r *Report) add(game Game) {
	r.Games++
	r.played += len(game.Times)
	r.judged += len(game.grades)
	mover := func(ply int) *Side { return r.Sides[game.seats[ply%2]] }
	for i, timing := range game.timings {
		side := mover(game.Opening + i)
		if i < len(game.Times) {
			side.Played++
		}
		side.Slowest = max(side.Slowest, milliseconds(timing.Move))
		side.Spare = max(side.Spare, milliseconds(timing.Spare))
	}
	for _, g := range game.grades {
		mover(g.ply).addGrade(game, g)
	}
	if game.Cause != "" {
		r.forfeits++
		mover(game.board.Played()).addForfeit(game)
	}
	switch {
	case r.match.Positions == nil:
		halves := halvesOfX(game.Winner)
		rematch := game.seats[0] > game.seats[1]
		mover(0).add(outcome{game.Moves, halves}, rematch)
		mover(1).add(outcome{game.Moves, 2 - halves}, rematch)
	case game.Cause != "": // No answer is a wrong one.
		mover(0).Played++
		mover(0).Judged++
	}
	if r.Test != nil {
		r.Test.update(r.Results)
	}
}

// halvesOfX returns the first player's half points.
func halvesOfX(winner board.Piece) int {
	switch winner {
	case board.X:
		return 2
	case board.O:
		return 0
	default:
		return 1
	}
}

func (s *Side) addForfeit(game Game) {
	i := slices.IndexFunc(s.Forfeits, func(f Forfeit) bool { return f.Cause == game.Cause })
	if i < 0 {
		i = len(s.Forfeits)
		s.Forfeits = append(s.Forfeits, Forfeit{Ending: game.Ending, Cause: game.Cause, Game: game.Number, Stderr: game.Stderr})
	}
	s.Forfeits[i].Count++
	slices.SortFunc(s.Forfeits, func(a, b Forfeit) int { return cmp.Or(b.Count-a.Count, a.Game-b.Game) })
}

func (s *Side) addGrade(game Game, g grade) {
	s.Judged++
	if g.Score == g.Best {
		s.Perfect++
	}
	if g.critical {
		s.Critical.Positions++
	}
	switch {
	case g.outcomesLost() == 0:
		s.Good++
		if g.critical {
			s.Critical.Good++
		}
	case !s.builtIn:
		s.Stages[len(s.Stages)*g.ply/game.Cells()]++
		if s.ideasWanted.Add(-1) >= 0 {
			s.Ideas[cmp.Or(g.idea, otherIdea)]++
		}
		s.Mistakes = append(s.Mistakes, Mistake{
			Game: game.Number, Move: g.ply + 1, Answer: g.Answer, Command: reviewCommand(game, g.ply+1),
			Shape: game.Shape, Before: g.before, Invented: game.Invented,
		})
	}
}

func (s *Side) rankMistakes() {
	slices.SortFunc(s.Mistakes, func(a, b Mistake) int {
		return cmp.Or(b.outcomesLost()-a.outcomesLost(), (b.Best-b.Score)-(a.Best-a.Score), a.Game-b.Game, a.Move-b.Move)
	})
}

// worstMistakes returns a few, each from another game and position.
func (s *Side) worstMistakes() (worst []Mistake) {
	for _, m := range s.Mistakes {
		alike := func(kept Mistake) bool { return kept.Game == m.Game || kept.Command == m.Command }
		if len(worst) < mistakesShown && !slices.ContainsFunc(worst, alike) {
			worst = append(worst, m)
		}
	}
	return worst
}

func (a Answer) outcomesLost() int { return cmp.Compare(a.Best, 0) - cmp.Compare(a.Score, 0) }

// reviewCommand returns the command that reviews so many moves of a game.
func reviewCommand(game Game, moves int) string {
	text := game.Notation(game.board.Moves()[:moves])
	if game.Invented > 0 { // No shorter form keeps those moves from being judged.
		text = fmt.Sprintf(`'{"moves":%q,"invented":%d}'`, text, game.Invented)
	}
	if game.Shape != board.Standard() {
		return fmt.Sprintf("dropline review --rows %d --cols %d --n %d %s", game.Rows, game.Cols, game.N, text)
	}
	return "dropline review " + text
}

// Letter returns what the player in a place is called on the command line.
func Letter(place int) string { return string(rune('A' + place)) }

func (m Match) label(place int) string {
	spec := m.Players[place]
	others := slices.Delete(slices.Clone(m.Players), place, place+1)
	switch {
	case slices.ContainsFunc(others, func(o arena.Spec) bool { return o.String() == spec.String() }):
		return fmt.Sprintf("%s (%s)", spec.Name(), Letter(place))
	case slices.ContainsFunc(others, func(o arena.Spec) bool { return o.Name() == spec.Name() }):
		return spec.String()
	default:
		return spec.Name()
	}
}

// unit returns what the match is made of.
func (m Match) unit() string {
	if m.Positions != nil {
		return "position"
	}
	return "game"
}

// progress returns a bar and the running score.
func (r *Report) progress() string {
	const width = 12
	length := r.match.length()
	done := width * r.Games / length
	line := fmt.Sprintf("[%s%s] %d/%d", strings.Repeat("#", done), strings.Repeat(".", width-done), r.Games, length)
	if r.Results != nil {
		line += fmt.Sprintf("  %s: won %d, drawn %d, lost %d", draw.Shorten(r.Sides[0].label, 20), r.Won, r.Drawn, r.Lost)
	}
	if r.forfeits > 0 {
		line += "; " + game.Count(r.forfeits, "forfeit")
	}
	return line
}

// String returns the report for a person to read.
func (r *Report) String() string {
	text := &strings.Builder{}
	fmt.Fprintf(text, "%s on %v, seed %d\n", r.title(), r.match.Shape, r.Seed)
	if r.Games == 0 {
		return text.String()
	}
	sides := slices.Clone(r.Sides)
	if r.Results == nil {
		slices.SortStableFunc(sides, func(a, b *Side) int { return cmp.Compare(b.share(), a.share()) })
	}
	r.writeTable(text, sides)
	r.writeDifferences(text, sides)
	r.explainShares(text)
	for _, s := range sides {
		s.writeForfeits(text, r.match.unit())
		s.writeMistakes(text, r.match.unit())
	}
	text.WriteString("\nSlowest move:\n")
	for _, s := range sides {
		fmt.Fprintf(text, "  %s: %.1f ms", s.label, s.Slowest)
		if s.hasSpareTime {
			fmt.Fprintf(text, "; it used at most %.1f s of a game's 60 s to spare", s.Spare/1000)
		}
		text.WriteString("\n")
	}
	return text.String()
}

func (r *Report) title() string {
	who := r.Sides[0].label
	if r.Results != nil {
		who += " against " + r.Sides[1].label
	} else if len(r.Sides) > 1 {
		who = game.Count(len(r.Sides), "player")
	}
	done, length := r.Games, r.match.length()
	if r.match.Positions != nil {
		done, length = done/len(r.Sides), length/len(r.Sides)
	} else if r.Results == nil {
		who = "A round robin of " + who
	}
	if done < length {
		return fmt.Sprintf("%s: %d of %s", who, done, game.Count(length, r.match.unit()))
	}
	return who + ": " + game.Count(length, r.match.unit())
}

func (r *Report) writeTable(text *strings.Builder, sides []*Side) {
	width := 0
	for _, s := range sides {
		width = max(width, draw.Width(s.label))
	}
	row := func(name string, cells ...any) {
		text.WriteString("\n" + name + strings.Repeat(" ", width-draw.Width(name)))
		if r.match.Positions == nil {
			fmt.Fprintf(text, " %5v %6v %5v %7v", cells[:4]...)
		}
		fmt.Fprintf(text, " %7v %8v", cells[4:]...)
	}
	row("", "won", "drawn", "lost", "points", "good", "perfect")
	for _, s := range sides {
		row(s.label, s.Won, s.Drawn, s.Lost, percent(s.halves(), 2*s.games()), percent(s.Good, s.Judged), percent(s.Perfect, s.Judged))
	}
	text.WriteString("\n\n")
}

func (r *Report) writeDifferences(text *strings.Builder, sides []*Side) {
	if r.Results != nil {
		fmt.Fprintf(text, "Elo difference: %s\nThe interval rests on %s.\n", r.describe(), r.evidence())
	} else if r.match.Positions == nil {
		text.WriteString("Elo against the others:\n")
		for _, s := range sides {
			fmt.Fprintf(text, "  %s: %s, on %s\n", s.label, s.describe(), s.evidence())
		}
	}
	if t := r.Test; t != nil {
		verdict := map[string]string{
			better:    "%[1]s is better than %[2]s",
			notBetter: "%[1]s is not %[3]d Elo better than %[2]s",
			undecided: "it is not yet known whether %[1]s is %[3]d Elo better than %[2]s",
		}[t.Verdict]
		fmt.Fprintf(text, "Sequential test: "+verdict+" (LLR %+.2[4]f, bounds -%.2[5]f and +%.2[5]f)\n", sides[0].label, sides[1].label, t.Margin, t.LLR, testBound)
	}
}

func (r *Results) describe() string {
	switch low, high := r.Interval[0], r.Interval[1]; {
	case !low.finite() && !high.finite():
		return "unknown"
	case !high.finite():
		return fmt.Sprintf("%+d or more (95%% interval)", int(low))
	case !low.finite():
		return fmt.Sprintf("%+d or less (95%% interval)", int(high))
	default:
		return fmt.Sprintf("%+d (95%% interval: %+d to %+d)", int(r.Elo), int(low), int(high))
	}
}

func (r *Results) evidence() string {
	text := game.Count(r.Distinct, "distinct pair") + " of games"
	if r.Distinct < r.Pairs {
		text += fmt.Sprintf(", not on the %d that repeated them", r.Pairs-r.Distinct)
	}
	return text
}

func (r *Report) explainShares(text *strings.Builder) {
	if r.judged > 0 {
		text.WriteString("A good move keeps the outcome of best play, and a perfect one its score.\n")
	}
	for _, s := range r.Sides {
		if c := s.Critical; c != nil && s.Judged > 0 {
			fmt.Fprintf(text, "%s could go wrong in %d of %s, and was good in %d of those (%s).\n",
				s.label, c.Positions, game.Count(s.Judged, "position"), c.Good, percent(c.Good, c.Positions))
		}
	}
	if r.judged < r.played {
		fmt.Fprintf(text, "The solver judged %d of %s: the others came too early for it.\n", r.judged, game.Count(r.played, "move"))
	}
}

func (s *Side) writeForfeits(text *strings.Builder, unit string) {
	shown := min(len(s.Forfeits), forfeitsShown)
	for _, f := range s.Forfeits[:shown] {
		games := fmt.Sprint(unit, " ", f.Game)
		if f.Count > 1 {
			games += fmt.Sprintf(" and %d more", f.Count-1)
		}
		fmt.Fprintf(text, "\n%s forfeited %s (%s): it %s\n%s", s.label, games, f.Ending, f.Cause, quote(f.Stderr))
	}
	if others := len(s.Forfeits) - shown; others > 0 {
		fmt.Fprintf(text, "\n%s forfeited for %s, which --json lists\n", s.label, game.Count(others, "other cause"))
	}
}

// quote sets a bot's own lines apart.
func quote(lines string) string {
	if lines == "" {
		return ""
	}
	return "  | " + strings.ReplaceAll(lines, "\n", "\n  | ") + "\n"
}

func (s *Side) writeMistakes(text *strings.Builder, unit string) {
	if len(s.Mistakes) == 0 {
		return
	}
	outcomes := map[int]string{1: "win", 0: "draw", -1: "loss"}
	fmt.Fprintf(text, "\nWorst mistakes of %s:\n", s.label)
	for _, worst := range s.worstMistakes() {
		fmt.Fprintf(text, "  %s %d, move %d: column %d turned a %s into a %s\n    %s\n", unit, worst.Game, worst.Move, worst.Column,
			outcomes[cmp.Compare(worst.Best, 0)], outcomes[cmp.Compare(worst.Score, 0)], worst.Command)
	}
	fmt.Fprintf(text, "Its mistakes by stage: %d in the opening, %d in the middle game, %d in the endgame\n", s.Stages[0], s.Stages[1], s.Stages[2])
	if s.ideasWanted.Load() < 0 {
		fmt.Fprintf(text, "Its first %d mistakes by idea:\n", ideasTallied)
	} else {
		text.WriteString("Its mistakes by idea:\n")
	}
	commonestFirst := func(a, b coach.Idea) int { return cmp.Or(s.Ideas[b]-s.Ideas[a], cmp.Compare(a, b)) }
	for _, idea := range slices.SortedFunc(maps.Keys(s.Ideas), commonestFirst) {
		fmt.Fprintf(text, "%6d  %s\n", s.Ideas[idea], cmp.Or(idea.Title(), "Other"))
	}
}

func percent(part, whole int) string {
	if whole == 0 {
		return "-"
	}
	share := 100 * float64(part) / float64(whole)
	if part < whole {
		share = min(share, 99.9) // Only all of them is 100%.
	}
	return fmt.Sprintf("%.1f%%", share)
}
