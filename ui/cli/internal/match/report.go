package match

import (
	"cmp"
	"fmt"
	"slices"

	"dropline/connectn/board"
)

// mistakesKept is how many of its worst mistakes a side is shown.
const mistakesKept = 3

// Report sums up a match. Its score and ratings are A's.
type Report struct {
	Games int `json:"games"`
	Score
	Elo      Elo           `json:"elo"`
	Interval [2]Elo        `json:"elo_interval"`
	Seed     uint64        `json:"seed"`
	Sides    [2]SideReport `json:"sides"`

	match Match
}

// SideReport is how one side played. The moves of the openings are not its own.
type SideReport struct {
	Name     string    `json:"name"`
	Played   int       `json:"played"`
	Judged   int       `json:"judged"`  // the moves whose score the solver found
	Good     int       `json:"good"`    // those that kept the outcome
	Perfect  int       `json:"perfect"` // those that kept the score
	Mistakes []Mistake `json:"mistakes"`
	Forfeits []Forfeit `json:"forfeits"`
}

// Mistake is a move that gave away a win or a draw.
type Mistake struct {
	Game    int    `json:"game"`
	Move    int    `json:"move"`   // from 1
	Column  int    `json:"column"` // from 1
	Score   int    `json:"score"`
	Best    int    `json:"best_score"`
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

func newReport(m Match) Report {
	r := Report{Seed: m.Seed, match: m}
	for i, side := range m.Sides {
		r.Sides[i] = SideReport{Name: side.Name, Mistakes: []Mistake{}, Forfeits: []Forfeit{}}
	}
	r.rate()
	return r
}

func (r *Report) rate() { r.Games, r.Elo, r.Interval = r.games(), eloOf(r.share()), r.interval() }

// mover returns the side that made the move after ply others.
func (r *Report) mover(game Game, ply int) *SideReport {
	return &r.Sides[game.side(board.X+board.Piece(ply%2))]
}

func (r *Report) addGame(game Game) {
	r.add(game)
	r.rate()
	for ply := game.Opening; ply < game.board.Played(); ply++ {
		r.mover(game, ply).Played++
	}
	if game.Cause != "" {
		r.mover(game, game.board.Played()).addForfeit(game)
	}
}

func (s *SideReport) addForfeit(game Game) {
	forfeit := Forfeit{Ending: game.Ending, Cause: game.Cause, Game: game.Number, Stderr: game.Stderr}
	if i := slices.IndexFunc(s.Forfeits, func(f Forfeit) bool { return f.Cause == game.Cause }); i >= 0 {
		forfeit.Count = s.Forfeits[i].Count
		if s.Forfeits[i].Game < game.Number {
			forfeit = s.Forfeits[i]
		}
		s.Forfeits = slices.Delete(s.Forfeits, i, i+1)
	}
	forfeit.Count++
	s.Forfeits = append(s.Forfeits, forfeit)
	slices.SortFunc(s.Forfeits, func(a, b Forfeit) int { return cmp.Or(b.Count-a.Count, a.Game-b.Game) })
}

// addGrades takes a game's grades, the last move's first.
func (r *Report) addGrades(game Game, grades []grade) {
	b := game.board.Clone()
	for _, g := range grades {
		side := r.mover(game, g.ply)
		side.Judged++
		if g.score == g.best {
			side.Perfect++
		}
		if outcome(g.score) == outcome(g.best) {
			side.Good++
		} else {
			side.addMistake(Mistake{game.Number, g.ply + 1, b.Move(g.ply) + 1, g.score, g.best, reviewCommand(b, game.Invented)})
		}
		b.Undo()
	}
}

// addMistake keeps the worst mistakes, each from another game and position.
func (s *SideReport) addMistake(mistake Mistake) {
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

func (m Mistake) outcomesLost() int { return int(outcome(m.Best) - outcome(m.Score)) }

func reviewCommand(b *board.Board, invented int) string {
	game := b.Notation()
	if invented > 0 { // No shorter form keeps those moves from being judged.
		game = fmt.Sprintf(`'{"moves":%q,"invented":%d}'`, game, invented)
	}
	if shape := b.Shape(); shape != board.Standard() {
		return fmt.Sprintf("dropline review --rows %d --cols %d --n %d %s", shape.Rows, shape.Cols, shape.N, game)
	}
	return "dropline review " + game
}
