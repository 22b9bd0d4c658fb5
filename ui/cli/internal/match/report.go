package match

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"dropline/connectn/board"
	"dropline/connectn/coach"
	"dropline/ui/internal/arena"
	"dropline/ui/internal/draw"
	"dropline/ui/internal/game"
)

const (
	mistakesKept  = 3 // how many of its worst mistakes a side is shown
	forfeitsShown = 3 // how many causes of its forfeits the text gives
	// otherIdea counts the mistakes in which the coach finds none of its ideas.
	otherIdea coach.Idea = "other"
)

// Report sums up a match.
type Report struct {
	Games int `json:"games"`
	// Pairing is the only one of a match of two, and otherwise nil.
	*Pairing
	Test     *Test      `json:"sprt,omitempty"`
	Seed     uint64     `json:"seed"`
	Sides    []Side     `json:"sides"`
	Pairings []*Pairing `json:"pairings,omitempty"` // of a round robin

	match Match
	// These count over all sides.
	played, judged, forfeits int
	pairings                 map[[2]int]*Pairing // by the places of their players, the lower first
}

// Side is how one player played. The moves of the openings are not its own.
type Side struct {
	Name     string    `json:"name"`
	Played   int       `json:"played"`
	Judged   int       `json:"judged"`  // the moves whose score the solver found
	Good     int       `json:"good"`    // those that kept the outcome
	Perfect  int       `json:"perfect"` // those that kept the score
	Mistakes []Mistake `json:"mistakes"`
	Forfeits []Forfeit `json:"forfeits"`
	Score
	Slowest float64            `json:"slowest_ms"`
	Spare   float64            `json:"spare_ms"` // the most that it used in one game
	Ideas   map[coach.Idea]int `json:"mistakes_by_idea"`
	Stages  [3]int             `json:"mistakes_by_stage"` // by thirds of a full board

	builtIn bool // its mistakes are nobody's to mend, and are left out
}

// Mistake is a move that gave away a win or a draw.
type Mistake struct {
	Game int `json:"game"`
	Move int `json:"move"` // from 1
	Answer
	Command string `json:"command"`
}

// Forfeit counts the games that were lost for one cause, and describes the first.
type Forfeit struct {
	Ending Ending `json:"ending"`
	Cause  string `json:"cause"`
	Count  int    `json:"count"`
	Game   int    `json:"game"`
	Stderr string `json:"stderr,omitempty"`
}

func newReport(m Match) *Report {
	r := &Report{Seed: m.Seed, match: m, pairings: map[[2]int]*Pairing{}}
	for _, spec := range m.Players {
		r.Sides = append(r.Sides, Side{
			Name: spec.String(), Mistakes: []Mistake{}, Forfeits: []Forfeit{}, Ideas: map[coach.Idea]int{}, builtIn: spec.BuiltIn(),
		})
	}
	for _, two := range m.pairings() {
		r.pairings[two] = newPairing(r.Sides[two[0]].Name, r.Sides[two[1]].Name)
		r.Pairings = append(r.Pairings, r.pairings[two])
	}
	if len(r.Pairings) == 1 {
		r.Pairing = r.Pairings[0]
		r.Pairings = nil
	}
	if m.Margin > 0 {
		r.Test = &Test{Margin: m.Margin, Verdict: Undecided}
	}
	return r
}

// add takes the games in order.
func (r *Report) add(game Game) {
	r.Games++
	r.played += len(game.Times)
	r.judged += len(game.grades)
	mover := func(ply int) *Side { return &r.Sides[game.seats[ply%2]] }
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
		r.addResult(game)
	case game.Cause != "": // No answer is a wrong one.
		mover(0).Played++
		mover(0).Judged++
	}
}

func (r *Report) addResult(game Game) {
	halves := map[board.Piece]int{board.X: 2, board.Empty: 1, board.O: 0}[game.Winner]
	a, b := game.seats[0], game.seats[1]
	if a > b {
		a, b = b, a
		halves = 2 - halves
	}
	r.Sides[a].add(halves)
	r.Sides[b].add(2 - halves)
	r.pairings[[2]int{a, b}].add(outcome{game.Moves, halves})
	if r.Test != nil {
		r.Test.update(r.Pairing)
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
	switch {
	case g.outcomesLost() == 0:
		s.Good++
	case !s.builtIn:
		s.Stages[len(s.Stages)*g.ply/game.Cells()]++
		s.Ideas[cmp.Or(g.idea, otherIdea)]++
		s.addMistake(Mistake{game.Number, g.ply + 1, g.Answer, reviewCommand(game, g.ply+1)})
	}
}

// addMistake keeps the worst mistakes, each from another game and position.
func (s *Side) addMistake(mistake Mistake) {
	all := append([]Mistake{mistake}, s.Mistakes...)
	slices.SortFunc(all, func(a, b Mistake) int {
		return cmp.Or(b.outcomesLost()-a.outcomesLost(), (b.Best-b.Score)-(a.Best-a.Score), a.Game-b.Game, a.Move-b.Move)
	})
	s.Mistakes = nil
	for _, m := range all {
		alike := func(kept Mistake) bool { return kept.Game == m.Game || kept.Command == m.Command }
		if len(s.Mistakes) < mistakesKept && !slices.ContainsFunc(s.Mistakes, alike) {
			s.Mistakes = append(s.Mistakes, m)
		}
	}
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

// names returns the shortest names that tell the players apart.
func (m Match) names() (names []string) {
	for i, spec := range m.Players {
		others := slices.Delete(slices.Clone(m.Players), i, i+1)
		switch {
		case slices.ContainsFunc(others, func(o arena.Spec) bool { return o.String() == spec.String() }):
			names = append(names, fmt.Sprintf("%s (%s)", spec.Name(), Letter(i)))
		case slices.ContainsFunc(others, func(o arena.Spec) bool { return o.Name() == spec.Name() }):
			names = append(names, spec.String())
		default:
			names = append(names, spec.Name())
		}
	}
	return names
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
	if r.Pairing != nil {
		line += fmt.Sprintf("  %s: won %d, drawn %d, lost %d", draw.Shorten(r.match.names()[0], 20), r.Won, r.Drawn, r.Lost)
	}
	if r.forfeits > 0 {
		line += "; " + game.Count(r.forfeits, "forfeit")
	}
	return line
}

// String returns the report for a person to read.
func (r *Report) String() string {
	text := &strings.Builder{}
	names := r.match.names()
	fmt.Fprintf(text, "%s on %v, seed %d\n", r.title(names), r.match.Shape, r.Seed)
	if r.Games == 0 {
		return text.String()
	}
	ranking := r.ranking()
	r.writeTable(text, names, ranking)
	r.writeDifferences(text, names, ranking)
	r.explainShares(text)
	for _, i := range ranking {
		r.Sides[i].writeForfeits(text, names[i], r.match.unit())
		r.Sides[i].writeMistakes(text, names[i], r.match)
	}
	text.WriteString("\nSlowest move:\n")
	for _, i := range ranking {
		fmt.Fprintf(text, "  %s: %.1f ms", names[i], r.Sides[i].Slowest)
		if !r.Sides[i].builtIn && r.match.MoveTime == 0 {
			fmt.Fprintf(text, "; it used at most %.1f s of a game's 60 s to spare", r.Sides[i].Spare/1000)
		}
		text.WriteString("\n")
	}
	return text.String()
}

func (r *Report) title(names []string) string {
	who := strings.Join(names, ", ")
	done, length := r.Games, r.match.length()
	switch {
	case r.Pairing != nil:
		who = strings.Join(names, " against ")
	case r.Pairings != nil:
		who = "A round robin of " + game.Count(len(names), "player")
	default:
		done, length = done/len(names), length/len(names)
	}
	if done < length {
		return fmt.Sprintf("%s: %d of %s", who, done, game.Count(length, r.match.unit()))
	}
	return who + ": " + game.Count(length, r.match.unit())
}

// ranking returns the players' places: by their share of the points in a round robin,
// and otherwise as they were named.
func (r *Report) ranking() (places []int) {
	for i := range r.Sides {
		places = append(places, i)
	}
	if r.Pairings != nil {
		slices.SortStableFunc(places, func(a, b int) int { return cmp.Compare(r.Sides[b].share(), r.Sides[a].share()) })
	}
	return places
}

func (r *Report) writeTable(text *strings.Builder, names []string, ranking []int) {
	width := 0
	for _, name := range names {
		width = max(width, draw.Width(name))
	}
	row := func(name string, cells ...any) {
		text.WriteString(name + strings.Repeat(" ", width-draw.Width(name)))
		if r.match.Positions == nil {
			fmt.Fprintf(text, " %5v %6v %5v %7v", cells[:4]...)
		}
		fmt.Fprintf(text, " %7v %8v\n", cells[4:]...)
	}
	text.WriteString("\n")
	row("", "won", "drawn", "lost", "points", "good", "perfect")
	for _, i := range ranking {
		s := r.Sides[i]
		row(names[i], s.Won, s.Drawn, s.Lost, percent(s.halves(), 2*s.games()), percent(s.Good, s.Judged), percent(s.Perfect, s.Judged))
	}
	text.WriteString("\n")
}

// writeDifferences compares each player with the next in the table.
func (r *Report) writeDifferences(text *strings.Builder, names []string, ranking []int) {
	if r.Pairing != nil {
		fmt.Fprintf(text, "Elo difference: %s\nThe interval rests on %s.\n", r.describe(), r.evidence())
	}
	for rank := 1; r.Pairings != nil && rank < len(ranking); rank++ {
		a, b := ranking[rank-1], ranking[rank]
		p := *r.pairings[[2]int{min(a, b), max(a, b)}]
		if a > b {
			p.Elo, p.Interval = -p.Elo, [2]Elo{-p.Interval[1], -p.Interval[0]}
		}
		fmt.Fprintf(text, "Elo of %s against %s: %s, from %s\n", names[a], names[b], p.describe(), p.evidence())
	}
	if t := r.Test; t != nil {
		verdict := map[Verdict]string{
			Better:    "%[1]s is better than %[2]s",
			NotBetter: "%[1]s is not %[3]d Elo better than %[2]s",
			Undecided: "it is not yet known whether %[1]s is %[3]d Elo better than %[2]s",
		}[t.Verdict]
		fmt.Fprintf(text, "Sequential test: "+verdict+" (LLR %+.2[4]f, bounds -%.2[5]f and +%.2[5]f)\n", names[0], names[1], t.Margin, t.LLR, testBound)
	}
}

func (p *Pairing) describe() string {
	switch low, high := p.Interval[0], p.Interval[1]; {
	case !low.finite() && !high.finite():
		return "unknown"
	case !high.finite():
		return fmt.Sprintf("%+d or more (95%% interval)", int(low))
	case !low.finite():
		return fmt.Sprintf("%+d or less (95%% interval)", int(high))
	default:
		return fmt.Sprintf("%+d (95%% interval: %+d to %+d)", int(p.Elo), int(low), int(high))
	}
}

func (p *Pairing) evidence() string {
	text := game.Count(p.Distinct, "distinct pair") + " of games"
	if p.Distinct < p.Pairs {
		text += fmt.Sprintf(", not on the %d that repeated them", p.Pairs-p.Distinct)
	}
	return text
}

func (r *Report) explainShares(text *strings.Builder) {
	if r.judged > 0 {
		text.WriteString("A good move keeps the outcome of best play, and a perfect one its score.\n")
	}
	if r.judged < r.played {
		fmt.Fprintf(text, "The solver judged %d of %s: the others came too early for it.\n", r.judged, game.Count(r.played, "move"))
	}
}

func (s Side) writeForfeits(text *strings.Builder, name, unit string) {
	shown := min(len(s.Forfeits), forfeitsShown)
	for _, f := range s.Forfeits[:shown] {
		games := fmt.Sprint(unit, " ", f.Game)
		if f.Count > 1 {
			games += fmt.Sprintf(" and %d more", f.Count-1)
		}
		fmt.Fprintf(text, "\n%s forfeited %s (%s): it %s\n%s", name, games, f.Ending, f.Cause, quote(f.Stderr))
	}
	if others := len(s.Forfeits) - shown; others > 0 {
		fmt.Fprintf(text, "\n%s forfeited for %s, which --json lists\n", name, game.Count(others, "other cause"))
	}
}

// quote sets a bot's own lines apart.
func quote(lines string) string {
	if lines == "" {
		return ""
	}
	return "  | " + strings.ReplaceAll(lines, "\n", "\n  | ") + "\n"
}

func (s Side) writeMistakes(text *strings.Builder, name string, m Match) {
	if len(s.Mistakes) == 0 {
		return
	}
	outcomes := map[int]string{1: "win", 0: "draw", -1: "loss"}
	fmt.Fprintf(text, "\nWorst mistakes of %s:\n", name)
	for _, worst := range s.Mistakes {
		fmt.Fprintf(text, "  %s %d, move %d: column %d turned a %s into a %s\n    %s\n", m.unit(), worst.Game, worst.Move, worst.Column,
			outcomes[cmp.Compare(worst.Best, 0)], outcomes[cmp.Compare(worst.Score, 0)], worst.Command)
	}
	fmt.Fprintf(text, "Its mistakes by stage: %d in the opening, %d in the middle game, %d in the endgame\n", s.Stages[0], s.Stages[1], s.Stages[2])
	text.WriteString("Its mistakes by idea:\n")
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
