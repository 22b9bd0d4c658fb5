package match

import (
	"fmt"
	"strings"

	"dropline/connectn/engine"
	"dropline/ui/internal/draw"
	"dropline/ui/internal/game"
)

// forfeitsShown is how many causes of a side's forfeits the text gives.
const forfeitsShown = 3

// Names returns the shortest names that tell the sides apart.
func (m Match) Names() [2]string {
	switch a, b := m.Sides[0], m.Sides[1]; {
	case a.Short != b.Short:
		return [2]string{a.Short, b.Short}
	case a.Name != b.Name:
		return [2]string{a.Name, b.Name}
	default:
		return [2]string{a.Short + " (A)", b.Short + " (B)"}
	}
}

// String returns the report for a person to read.
func (r Report) String() string {
	var text strings.Builder
	names, games := r.match.Names(), game.Count(r.match.Games, "game")
	if r.Games < r.match.Games {
		games = fmt.Sprint(r.Games, " of ", games)
	}
	fmt.Fprintf(&text, "%s against %s: %s on %v, seed %d\n", names[0], names[1], games, r.match.Shape, r.Seed)
	if r.Games == 0 {
		return text.String()
	}
	r.writeTable(&text, names)
	fmt.Fprintf(&text, "\nElo difference: %s\n", r.describeElo())
	r.explainShares(&text)
	for i, side := range r.Sides {
		side.writeForfeits(&text, names[i])
	}
	for i, side := range r.Sides {
		side.writeMistakes(&text, names[i])
	}
	return text.String()
}

func (r Report) writeTable(text *strings.Builder, names [2]string) {
	width := max(draw.Width(names[0]), draw.Width(names[1]))
	row := func(name string, cells ...any) {
		text.WriteString(name + strings.Repeat(" ", width-draw.Width(name)))
		fmt.Fprintf(text, " %5v %6v %5v %7v %7v %8v\n", cells...)
	}
	text.WriteString("\n")
	row("", "won", "drawn", "lost", "points", "good", "perfect")
	for i, s := range [...]Score{r.Score, {r.Lost, r.Drawn, r.Won}} {
		side := r.Sides[i]
		row(names[i], s.Won, s.Drawn, s.Lost, percent(2*s.Won+s.Drawn, 2*r.Games),
			percent(side.Good, side.Judged), percent(side.Perfect, side.Judged))
	}
}

func (r Report) describeElo() string {
	switch low, high := int(r.Interval[0]), int(r.Interval[1]); {
	case r.Won == r.Games:
		return fmt.Sprintf("%+d or more (95%% interval)", low)
	case r.Lost == r.Games:
		return fmt.Sprintf("%+d or less (95%% interval)", high)
	default:
		return fmt.Sprintf("%+d (95%% interval: %+d to %+d)", int(r.Elo), low, high)
	}
}

func (r Report) explainShares(text *strings.Builder) {
	judged, played := r.Sides[0].Judged+r.Sides[1].Judged, r.Sides[0].Played+r.Sides[1].Played
	if judged > 0 {
		text.WriteString("A good move keeps the outcome of best play, and a perfect one its score.\n")
	}
	if judged < played {
		fmt.Fprintf(text, "The solver judged %d of %s, working back from each game's end.\n", judged, game.Count(played, "move"))
	}
}

func (s SideReport) writeForfeits(text *strings.Builder, name string) {
	others := 0
	for i, f := range s.Forfeits {
		if i >= forfeitsShown {
			others += f.Count
			continue
		}
		games := fmt.Sprint("game ", f.Game)
		if f.Count > 1 {
			games += fmt.Sprintf(" and %d more", f.Count-1)
		}
		fmt.Fprintf(text, "\n%s forfeited %s (%s): it %s\n", name, games, f.Ending, f.Cause)
		for line := range strings.Lines(f.Stderr) {
			fmt.Fprintln(text, "  |", strings.TrimSuffix(line, "\n"))
		}
	}
	if others > 0 {
		fmt.Fprintf(text, "\n%s forfeited %s for other causes, which --json lists\n", name, game.Count(others, "game"))
	}
}

var outcomeNames = map[engine.Outcome]string{engine.Win: "win", engine.Draw: "draw", engine.Loss: "loss"}

func (s SideReport) writeMistakes(text *strings.Builder, name string) {
	if len(s.Mistakes) > 0 {
		fmt.Fprintf(text, "\nWorst mistakes of %s:\n", name)
	}
	for _, m := range s.Mistakes {
		fmt.Fprintf(text, "  game %d, move %d: column %d turned a %s into a %s\n    %s\n",
			m.Game, m.Move, m.Column, outcomeNames[outcome(m.Best)], outcomeNames[outcome(m.Score)], m.Command)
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
