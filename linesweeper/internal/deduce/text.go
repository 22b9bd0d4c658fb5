package deduce

import (
	"fmt"
	"strings"

	"dropline/linesweeper/internal/words"
)

// mostNamed is the longest list of positions that is worth reading.
const mostNamed = 8

// String returns the proof in at most three sentences.
func (p Proof) String() string {
	sentences := []string{words.Sentence(p.premise() + ", so " + p.verdict(0))}
	links, step := p.Links(), p.step()
	switch {
	case links == 2:
		sentences = append(sentences, p.link(1))
	case links > 2:
		sentences = append(sentences, fmt.Sprintf("Mines and safe positions alternate along the 1s from %d to %d, so %s.",
			p.First+step, p.Position-3*step, p.verdict(links-1)))
	}
	if links > 0 {
		sentences = append(sentences, p.link(links))
	}
	return strings.Join(sentences, " ")
}

// verdict says what lies a number of links from First.
func (p Proof) verdict(links int) string {
	at := p.First + 2*links*p.step()
	if p.mineAfter(links) {
		return fmt.Sprintf("%d is a mine", at)
	}
	return fmt.Sprintf("%d is safe", at)
}

// link says what the nth 1 from First passes on.
func (p Proof) link(n int) string {
	clue, has := p.First+(2*n-1)*p.step(), "already has its mine"
	if p.mineAfter(n) {
		has = "has no mine"
	}
	return fmt.Sprintf("The 1 at %d %s at %d, so %s.", clue, has, clue-p.step(), p.verdict(n))
}

func (p Proof) premise() string {
	switch p.Rule {
	case Zero:
		return fmt.Sprintf("the 0 at %d has no mine beside it", p.Clue)
	case Two:
		return fmt.Sprintf("the 2 at %d has a mine on each side", p.Clue)
	case OneAtEnd:
		return fmt.Sprintf("the 1 at %d has only one neighbour", p.Clue)
	case OneByOpen:
		return fmt.Sprintf("the 1 at %d has no mine at %d", p.Clue, 2*p.Clue-p.First)
	case AllFound:
		return p.allFound()
	default:
		return p.noRoom()
	}
}

func (p Proof) allFound() string {
	switch p.Total {
	case 0:
		return "the line has no mines"
	case 1:
		return "the only mine is accounted for" + p.account()
	case 2:
		return "both mines are accounted for" + p.account()
	default:
		return fmt.Sprintf("all %d mines are accounted for%s", p.Total, p.account())
	}
}

func (p Proof) noRoom() string {
	counted := len(p.Found) + len(p.Pairs)
	if counted == 0 {
		return "there is only just room for " + words.Count(p.Total, "mine")
	}
	return fmt.Sprintf("with %s accounted for%s, there is only just room for %d more",
		words.Count(counted, "mine"), p.account(), p.Total-counted)
}

// account says in brackets where the counted mines are.
func (p Proof) account() string {
	var places []string
	switch n := len(p.Found); {
	case n > mostNamed:
		places = append(places, fmt.Sprintf("%d that the clues settle", n))
	case n > 0:
		places = append(places, "at "+words.Positions(p.Found))
	}
	switch n := len(p.Pairs); {
	case n > mostNamed:
		places = append(places, fmt.Sprintf("one beside each of %d separate 1s", n))
	case n > 1:
		places = append(places, "one beside each of the 1s at "+words.Positions(p.Pairs))
	case n == 1:
		places = append(places, fmt.Sprintf("one beside the 1 at %d", p.Pairs[0]))
	}
	return " (" + strings.Join(places, ", and ") + ")"
}
