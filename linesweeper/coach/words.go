package coach

import (
	"fmt"
	"math"
	"strconv"
	"strings"

	"dropline/linesweeper/internal/chains"
)

// list joins items with commas and a last "and".
func list(items []string) string {
	if last := len(items) - 1; last > 0 {
		return strings.Join(items[:last], ", ") + " and " + items[last]
	}
	return strings.Join(items, "")
}

// positions lists positions, as in "3, 5 and 9".
func positions(all []int) string {
	items := make([]string, len(all))
	for i, position := range all {
		items[i] = strconv.Itoa(position)
	}
	return list(items)
}

// count returns a number with its noun, as in "1 mine" and "2 mines".
func count(n int, noun string) string {
	if n == 1 {
		return "1 " + noun
	}
	return fmt.Sprintf("%d %ss", n, noun)
}

// Percent returns a chance in whole per cent, and never rounds a doubt to a
// certainty. A half goes to the even side, so that a chance and its opposite add
// up to 100.
func Percent(chance float64) string {
	exact := math.Round(1e10*chance) / 1e8 // without the noise that would tip a half
	switch rounded := math.RoundToEven(exact); {
	case rounded == 0 && chance > 0:
		return "<1%"
	case rounded == 100 && chance < 1:
		return ">99%"
	default:
		return fmt.Sprintf("%.0f%%", rounded)
	}
}

// average returns an average score with one decimal, or none where that would
// be noise.
func average(score float64) string {
	if score >= 20 {
		return fmt.Sprintf("%.0f", score)
	}
	return strings.TrimSuffix(fmt.Sprintf("%.1f", score), ".0")
}

// points is average with its noun.
func points(score float64) string {
	if number := average(score); number != "1" {
		return number + " points"
	}
	return "1 point"
}

func byEstimate(exact bool) string {
	if exact {
		return ""
	}
	return " (an estimate)"
}

func about(exact bool) string {
	if exact {
		return ""
	}
	return "about "
}

// sentence starts a clause with a capital and ends it with a full stop.
func sentence(clause string) string { return strings.ToUpper(clause[:1]) + clause[1:] + "." }

// mostNamed is the longest list of positions that is worth reading.
const mostNamed = 8

// inWords returns a proof in at most three sentences.
func inWords(p chains.Proof) string {
	sentences := []string{sentence(premise(p) + ", so " + verdict(p, 0))}
	links := p.Links()
	step := p.Step()
	switch {
	case links == 2:
		sentences = append(sentences, link(p, 1))
	case links > 2:
		sentences = append(sentences, fmt.Sprintf("Mines and safe positions alternate along the 1s from %d to %d, so %s.",
			p.First+step, p.Position-3*step, verdict(p, links-1)))
	}
	if links > 0 {
		sentences = append(sentences, link(p, links))
	}
	return strings.Join(sentences, " ")
}

// verdict says what lies a number of links from First.
func verdict(p chains.Proof, links int) string {
	at := p.First + 2*links*p.Step()
	if p.MineAfter(links) {
		return fmt.Sprintf("%d is a mine", at)
	}
	return fmt.Sprintf("%d is safe", at)
}

// link says what the nth 1 from First passes on.
func link(p chains.Proof, n int) string {
	clue := p.First + (2*n-1)*p.Step()
	has := "already has its mine"
	if p.MineAfter(n) {
		has = "has no mine"
	}
	return fmt.Sprintf("The 1 at %d %s at %d, so %s.", clue, has, clue-p.Step(), verdict(p, n))
}

func premise(p chains.Proof) string {
	switch p.Rule {
	case chains.Zero:
		return fmt.Sprintf("the 0 at %d has no mine beside it", p.Clue)
	case chains.Two:
		return fmt.Sprintf("the 2 at %d has a mine on each side", p.Clue)
	case chains.OneAtEnd:
		return fmt.Sprintf("the 1 at %d has only one neighbour", p.Clue)
	case chains.OneByOpen:
		return fmt.Sprintf("the 1 at %d has no mine at %d", p.Clue, 2*p.Clue-p.First)
	case chains.AllFound:
		return allFound(p)
	default:
		return noRoom(p)
	}
}

func allFound(p chains.Proof) string {
	switch p.Total {
	case 0:
		return "the line has no mines"
	case 1:
		return "the only mine is accounted for" + account(p)
	case 2:
		return "both mines are accounted for" + account(p)
	default:
		return fmt.Sprintf("all %d mines are accounted for%s", p.Total, account(p))
	}
}

func noRoom(p chains.Proof) string {
	counted := len(p.Found) + len(p.Pairs)
	if counted == 0 {
		return "there is only just room for " + count(p.Total, "mine")
	}
	return fmt.Sprintf("with %s accounted for%s, there is only just room for %d more",
		count(counted, "mine"), account(p), p.Total-counted)
}

// idea names what to look for, and no position.
func idea(p chains.Proof) string {
	switch p.Rule {
	case chains.AllFound:
		return "Count the mines. Once all are accounted for, the rest of the line is safe."
	case chains.NoRoom:
		return "Count the mines. If there is only just room for them, they fill it."
	case chains.Zero:
		return "A 0 has no mine beside it."
	default:
		return "Find a mine that a clue gives away. A 1 beside a mine is safe on its other side."
	}
}

// evidence says where to look, and draws no conclusion.
func evidence(p chains.Proof) Remark {
	if p.Counts() {
		text := fmt.Sprintf("You can account for %s%s.", count(len(p.Found)+len(p.Pairs), "mine"), account(p))
		return Remark{Text: text, Topic: CountingMines, Clues: p.Pairs, Mines: p.Found}
	}
	clues, _ := p.Marks()
	text := fmt.Sprintf("Look at the clues at %s.", positions(clues))
	if len(clues) == 1 {
		text = fmt.Sprintf("Look at the clue at %d.", p.Clue)
	}
	return Remark{Text: text, Topic: ReadingClues, Clues: clues}
}

// account says in brackets where the counted mines are, if there are any.
func account(p chains.Proof) string {
	var places []string
	switch n := len(p.Found); {
	case n > mostNamed:
		places = append(places, fmt.Sprintf("%d that the clues settle", n))
	case n > 0:
		places = append(places, "at "+positions(p.Found))
	}
	switch n := len(p.Pairs); {
	case n > mostNamed:
		places = append(places, fmt.Sprintf("one beside each of %d separate 1s", n))
	case n > 1:
		places = append(places, "one beside each of the 1s at "+positions(p.Pairs))
	case n == 1:
		places = append(places, fmt.Sprintf("one beside the 1 at %d", p.Pairs[0]))
	}
	if places == nil {
		return ""
	}
	return " (" + strings.Join(places, ", and ") + ")"
}
