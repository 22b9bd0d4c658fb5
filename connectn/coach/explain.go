package coach

import (
	"context"
	"fmt"
	"slices"

	"dropline/connectn/board"
	"dropline/connectn/judge"
)

// Explanation says why a move is good or bad, and shows it on the board as it is before
// that move.
type Explanation struct {
	// Idea is NoIdea where none of them holds.
	Idea Idea
	// Reason is a few sentences in ASCII. They call the players X and O, and count columns
	// and rows from 1.
	Reason string
	// Line is the play that Reason speaks of. It begins with the move itself or a better
	// one, and ends with a win or where Plan starts.
	Line []int
	// Cells holds the groups of Side's that Reason speaks of, filled or not.
	Cells []board.Cell
	Side  board.Piece
	// Plan is nil unless the reason is one.
	Plan *Plan
}

// explainer finds the explanation of one move.
type explainer struct {
	judge        *judge.Judge
	before       *board.Board
	mover, other board.Piece
	ply          Ply
	planner      *planner
	// inSight says that the reason is one that a person could have seen.
	inSight bool
}

func (c *Coach) explainer(before *board.Board, ply Ply, p *planner) *explainer {
	return &explainer{judge: c.judge, before: before, mover: before.Turn(), other: before.Turn().Opponent(), ply: ply, planner: p}
}

// move explains a move that was played.
func (e *explainer) move(ctx context.Context) (Explanation, error) {
	if why, ok := e.atOnce(); ok {
		e.inSight = true
		return why, nil
	}
	if e.ply.Played != e.ply.Best {
		if why, err := e.fault(ctx); why.Reason != "" || err != nil {
			return why, err
		}
	}
	return e.tactic(), nil
}

// hint explains the best move, to the player who is to make it.
func (e *explainer) hint(ctx context.Context) (Explanation, error) {
	if why, ok := e.atOnce(); ok {
		return why, nil
	}
	best, tactic := e.ply.Best, e.tactic()
	if tactic.Idea != NoIdea {
		return tactic, nil
	}
	if best.Proven && best.Outcome != judge.Loss {
		p, err := e.prove(ctx, hintEffort, claim{verdict: best, onlyBest: true})
		if err != nil {
			return Explanation{}, err
		}
		if p != nil {
			return p.explanation(p.tellOwner(fmt.Sprintf("Column %d %s.", best.Col+1, outlook(best)))), nil
		}
	}
	var why Explanation
	switch {
	case !best.Proven:
		why.Reason = fmt.Sprintf("Column %d %s.", best.Col+1, outlook(best))
	case best.Outcome == judge.Loss:
		why.Reason = fmt.Sprintf("Every move loses against best play, and column %d holds out longest.", best.Col+1)
	default:
		why.Reason = fmt.Sprintf("Column %d %s with best play.", best.Col+1, outlook(best))
	}
	if many, few, ok := e.isCentral(best.Col, 0); ok {
		why.Idea = Centre
		why.Reason += fmt.Sprintf(" Its cell lies in %d groups, and column 1's in %d. The rest is theory.", many, few)
	} else if best.Proven && best.Outcome != judge.Loss {
		why.Reason += " Only a long search shows why."
	}
	return why, nil
}

// refute explains a move by the reply to it alone.
func (e *explainer) refute(ctx context.Context) (Explanation, error) {
	played := e.ply.Played
	if threat, punished := punishment(e.before, played.Col); punished {
		reason := fmt.Sprintf("Column %d loses: %v wins at once in column %d.", played.Col+1, e.other, threat.Col+1)
		return Explanation{Reason: reason, Line: []int{played.Col, threat.Col}, Side: e.other, Cells: groupsThrough(e.before, e.other, threat)}, nil
	}
	if played.Outcome == judge.Win {
		return Explanation{Reason: e.verdict()}, nil
	}
	p, err := e.prove(ctx, efforts[Theory], claim{verdict: played, ofReply: true})
	if p == nil {
		return Explanation{Reason: e.verdict()}, err
	}
	return p.explanation(sentences(e.verdictWith(p), p.tellOfOwner())), nil
}

// atOnce explains a move by a win in one that it makes, misses or allows.
func (e *explainer) atOnce() (_ Explanation, ok bool) {
	col := e.ply.Played.Col
	show := func(idea Idea, reason string, side board.Piece, line []int, threats ...board.Cell) (Explanation, bool) {
		return Explanation{Idea: idea, Reason: reason, Line: line, Side: side, Cells: groupsThrough(e.before, side, threats...)}, true
	}
	if e.before.WouldWin(col, e.mover) {
		reason := fmt.Sprintf("Column %d completes %d in a row and wins.", col+1, e.before.Shape().N)
		return show(WinInOne, reason, e.mover, []int{col}, e.before.Landing(col))
	}
	if wins := e.before.Wins(e.mover); len(wins) > 0 {
		reason := fmt.Sprintf("%s %v could have won at once in column %d.", e.verdict(), e.mover, wins[0]+1)
		return show(WinInOne, reason, e.mover, wins[:1], e.before.Landing(wins[0]))
	}
	threat, punished := punishment(e.before, col)
	line := []int{col, threat.Col}
	switch against := e.before.Wins(e.other); {
	case !punished:
		return Explanation{}, false
	case e.ply.Mark == AllowedWin && len(against) > 0:
		reason := fmt.Sprintf("Column %d loses: it ignores %v's threat in column %d. %v had to block there.", col+1, e.other, threat.Col+1, e.mover)
		return show(Block, reason, e.other, line, threat)
	case e.ply.Mark == AllowedWin:
		reason := sentences(fmt.Sprintf("Column %d loses: %v wins right on top of it.", col+1, e.other), e.instead())
		return show(UnderThreat, reason, e.other, line, threat)
	case len(against) == 0:
		reason := fmt.Sprintf("%v has no safe move left and loses: wherever %[1]v plays, %v wins on top.", e.mover, e.other)
		return show(Zugzwang, reason, e.other, line, threat)
	case len(against) == 1:
		reason := fmt.Sprintf("It is too late, and %v loses: after a block in column %d, %v wins on top.", e.mover, against[0]+1, e.other)
		return show(StackedThreats, reason, e.other, line, unstoppable(e.before)...)
	default:
		reason := fmt.Sprintf("It is too late, and %v loses: %v threatens to win in %s.", e.mover, e.other, nameColumns(against...))
		return show(DoubleThreat, reason, e.other, line, unstoppable(e.before)...)
	}
}

// tactic explains a move by the run that it starts, or the win that it stops.
func (e *explainer) tactic() Explanation {
	played := e.ply.Played
	col, landing := played.Col, e.before.Landing(played.Col)
	if r, found := findRun(e.before, col); found {
		p := proof{side: e.mover, run: &r}
		return p.explanation(p.tellOwner(fmt.Sprintf("Column %d wins.", col+1)))
	}
	if e.before.Threat(landing, e.other) {
		reason := sentences(fmt.Sprintf("Column %d blocks %v, who would have won there.", col+1, e.other), e.stillLoses())
		return Explanation{Idea: Block, Reason: reason, Side: e.other, Cells: groupsThrough(e.before, e.other, landing)}
	}
	if wrong, r, ok := e.danger(); ok {
		reason := fmt.Sprintf("Column %d stops an attack. After column %d, say, %v's reply in column %d %s.",
			col+1, wrong+1, e.other, r.line[0]+1, r.how())
		return Explanation{Idea: r.idea(), Reason: sentences(reason, e.stillLoses()), Side: e.other, Cells: r.cells()}
	}
	return Explanation{}
}

// danger returns a run that the move played prevents, and that most other moves allow,
// with one such move. A move that only puts it off, by forcing a block, prevents nothing.
func (e *explainer) danger() (wrong int, _ run, ok bool) {
	const mostColumns = 20
	allows := func(col int) (_ run, found, quiet bool) {
		next := e.before.After(col)
		if !e.before.CanDrop(col) || len(next.Wins(e.mover))+len(next.Wins(e.other)) > 0 {
			return run{}, false, false
		}
		r, found := findRun(next, anyColumn)
		return r, found, true
	}
	if e.before.Shape().Cols > mostColumns {
		return 0, run{}, false
	}
	if _, found, quiet := allows(e.ply.Played.Col); found || !quiet {
		return 0, run{}, false
	}
	var shortest run
	lead := 0 // of the moves that lose over those that do not
	for col := range e.before.Shape().Cols {
		switch r, found, quiet := allows(col); {
		case found:
			lead++
			if shortest.line == nil || r.moves() < shortest.moves() {
				wrong, shortest = col, r
			}
		case quiet:
			lead--
		}
	}
	return wrong, shortest, lead >= 0 && shortest.line != nil
}

func (e *explainer) stillLoses() string {
	if played := e.ply.Played; played.Outcome == judge.Loss && played.Proven {
		return fmt.Sprintf("Against best play, %v still loses.", e.mover)
	}
	return ""
}

// fault explains a move by what it allows or misses. It says nothing of a move that has no
// grade or mark, unless a short tactic tells it from the best one.
func (e *explainer) fault(ctx context.Context) (Explanation, error) {
	played, best := e.ply.Played, e.ply.Best
	var claims []claim
	if played.Outcome == judge.Loss || played.Outcome < best.Outcome {
		claims = append(claims, claim{verdict: played, ofReply: true})
	}
	if best.Outcome == judge.Win || played.Outcome < best.Outcome {
		claims = append(claims, claim{verdict: best})
	}
	spoils := e.before.Threat(e.before.Landing(played.Col).Above(), e.mover)
	if spoils || played.Outcome == judge.Draw { // Then the win that was missed is the better story.
		slices.Reverse(claims)
	}
	p, err := e.prove(ctx, efforts[e.ply.Grade], claims...)
	switch {
	case err != nil:
		return Explanation{}, err
	case p == nil && e.ply.Grade == NoGrade && e.ply.Mark == NoMark:
		return Explanation{}, nil
	case p == nil:
		return e.unproven(), nil
	}
	e.inSight = p.inSight()
	if p.plan != nil && p.side == e.other {
		p.plan.rival = e.before.After(best.Col, p.first())
	} else if p.plan != nil {
		p.plan.rival = e.before.After(played.Col)
	}
	if p.side == e.other {
		return p.explanation(sentences(e.verdictWith(p), p.tellOfOwner(), e.instead())), nil
	}
	why := p.explanation(p.tellOwner(sentences(e.verdictWith(p), fmt.Sprintf("Column %d %s.", p.first()+1, p.wouldHave()))))
	if spoils && p.plan != nil && slices.Contains(why.Cells, e.before.Landing(played.Col).Above()) {
		why.Idea = SpoiledThreat
		why.Reason = sentences(fmt.Sprintf("%v needs the threat in column %d, and a piece below it lets %v block.", e.mover, played.Col+1, e.other), why.Reason)
	}
	return why, nil
}

// verdict says what a move that is not the best does to the game.
func (e *explainer) verdict() string {
	played, best := e.ply.Played, e.ply.Best
	does := "looks worse, by estimate"
	switch {
	case !played.Proven:
	case played.Outcome == judge.Loss:
		does = "loses"
	case played.Outcome == judge.Win:
		does = "takes the long way to a win"
	case best.Proven:
		does = "gives up the win"
	}
	if e.ply.Grade == Theory {
		return fmt.Sprintf("In theory, column %d %s.", played.Col+1, does)
	}
	return fmt.Sprintf("Column %d %s.", played.Col+1, does)
}

// verdictWith is verdict, with what a proof adds to an estimate.
func (e *explainer) verdictWith(p *proof) string {
	if played := e.ply.Played; !played.Proven && p.side == e.other && p.wins() {
		return fmt.Sprintf("Column %d loses.", played.Col+1)
	}
	return e.verdict()
}

// instead is a sentence about the best move.
func (e *explainer) instead() string {
	best := e.ply.Best
	switch {
	case !best.Proven:
		return fmt.Sprintf("Column %d looks better, by estimate.", best.Col+1)
	case best.Outcome == judge.Win:
		return fmt.Sprintf("Column %d would have won.", best.Col+1)
	case best.Outcome == judge.Draw:
		return fmt.Sprintf("Column %d would have held the draw.", best.Col+1)
	case best.Moves > 0:
		return fmt.Sprintf("After column %d, %v would have needed %d good moves.", best.Col+1, e.other, best.Moves)
	default:
		return fmt.Sprintf("Column %d would have held out longer.", best.Col+1)
	}
}

// unproven says what can be said of a graded move for which there is no short proof.
func (e *explainer) unproven() Explanation {
	played, best := e.ply.Played.Col, e.ply.Best.Col
	why := Explanation{Reason: sentences(e.verdict(), e.instead())}
	if !e.ply.Played.Proven && !e.ply.Best.Proven {
		why.Reason = fmt.Sprintf("By estimate, column %d is not as good as column %d.", played+1, best+1)
	}
	if many, few, ok := e.isCentral(best, played); ok {
		why.Idea = Centre
		why.Reason += fmt.Sprintf(" Its cell lies in %d groups, and column %d's in only %d.", many, played+1, few)
		if e.ply.Grade != Theory {
			why.Reason += " The rest is theory."
		}
		return why
	}
	if e.ply.Grade != Theory && e.ply.Proven() {
		why.Reason += " Only a long search shows why."
	}
	return why
}

// isCentral reports whether it is the opening, and a move's cell lies in clearly more groups
// than another's.
func (e *explainer) isCentral(col, other int) (groups, othersGroups int, ok bool) {
	shape := e.before.Shape()
	if !planned(shape) || e.before.Played() >= shape.Cells()/4 || !e.before.CanDrop(other) {
		return 0, 0, false
	}
	for group := range shape.Groups() {
		if slices.Contains(group, e.before.Landing(col)) {
			groups++
		}
		if slices.Contains(group, e.before.Landing(other)) {
			othersGroups++
		}
	}
	return groups, othersGroups, groups >= othersGroups+2
}

// outlook says what comes of the best move, to follow "column 4".
func outlook(v judge.Verdict) string {
	switch {
	case !v.Proven:
		return "looks best, by estimate"
	case v.Outcome == judge.Draw:
		return "holds the draw"
	default:
		return "wins"
	}
}
