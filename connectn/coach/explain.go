package coach

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"dropline/connectn/board"
	"dropline/connectn/judge"
)

// Explanation says why a move is good or bad, and shows it on the board as it is before
// that move.
type Explanation struct {
	// Idea is NoIdea where none of them holds.
	Idea Idea
	// Stops says that the move prevents the idea, and does not carry it out or allow it.
	Stops bool
	// Reason is at most 35 words in ASCII. They call the players X and O, and count columns
	// and rows from 1. They leave out how to play a plan, which is in its Rules.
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

// Title names the idea as the move has to do with it, such as "Stops a double threat".
func (why Explanation) Title() string {
	title := why.Idea.Title()
	switch {
	case !why.Stops:
		return title
	case why.Idea == StackedThreats:
		return "Stops " + strings.ToLower(title)
	default:
		return "Stops a " + strings.ToLower(title)
	}
}

// explainer finds the explanation of one move.
type explainer struct {
	judge        *judge.Judge
	before       *board.Board
	mover, other board.Piece
	ply          Ply
	planner      *planner
	// effort is for the fault of a move.
	effort effort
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
			return p.explanation(p.recommend()), nil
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

// refute explains a move by what follows it alone.
func (e *explainer) refute(ctx context.Context) (Explanation, error) {
	played := e.ply.Played
	e.ply.Best = played // Then no proof is held against a better move.
	if why, punished := e.punished(); punished {
		return e.withOwnThreat(why), nil
	}
	if played.Outcome != judge.Win {
		p, err := e.prove(ctx, hintEffort, claim{verdict: played, ofReply: true})
		if err != nil {
			return Explanation{}, err
		}
		if p != nil {
			return e.allows(p), nil
		}
	}
	line, err := e.judge.Line(ctx, e.before, played, e.before.Shape().Cells())
	if err != nil || !played.Proven {
		return Explanation{Reason: e.verdict() + "."}, err
	}
	why := Explanation{Reason: e.verdict() + ".", Line: line, Side: e.other}
	if winner := e.before.After(line...).Winner(); winner != board.Empty {
		why.Side, why.Cells = winner, finalGroup(e.before, line)
		why.Reason += fmt.Sprintf(" In one line of best play, %v gets %s.", winner, NameGroup(why.Cells))
	}
	return why, nil
}

// atOnce explains a move by a win in one that it makes, misses or allows.
func (e *explainer) atOnce() (_ Explanation, ok bool) {
	wins := e.before.Wins(e.mover)
	if len(wins) == 0 {
		why, punished := e.punished()
		if !punished {
			return Explanation{}, false
		}
		why = e.withOwnThreat(why)
		switch why.Idea {
		case Block:
			why.Reason = brief(why.Reason, fmt.Sprintf("%v had to block.", e.mover))
		case UnderThreat:
			why.Reason = brief(why.Reason, e.instead())
		default:
		}
		return why, true
	}
	col, missed := e.ply.Played.Col, ""
	if !slices.Contains(wins, col) {
		col, missed = wins[0], e.verdict()+"."
	}
	cell := e.before.Landing(col)
	reason := brief(missed, fmt.Sprintf("Column %d wins at once, with %s.", col+1, NameGroup(groupAt(e.before, cell, e.mover))))
	return Explanation{Idea: WinInOne, Reason: reason, Line: []int{col}, Side: e.mover, Cells: groupsThrough(e.before, e.mover, cell)}, true
}

// punished explains a move after which the other side wins at once.
func (e *explainer) punished() (_ Explanation, ok bool) {
	col := e.ply.Played.Col
	threat, ok := punishment(e.before, col)
	if !ok {
		return Explanation{}, false
	}
	group := NameGroup(groupAt(e.before, threat, e.other))
	why := Explanation{Line: []int{col, threat.Col}, Side: e.other, Cells: groupsThrough(e.before, e.other, threat)}
	var how string
	switch against, avoidable := e.before.Wins(e.other), hasSafeMove(e.before); {
	case avoidable && len(against) > 0:
		why.Idea, how = Block, fmt.Sprintf("it ignores %v's threat in column %d, and %[1]v gets %[3]s", e.other, threat.Col+1, group)
	case avoidable:
		why.Idea, how = UnderThreat, fmt.Sprintf("%v wins on top of it, with %s", e.other, group)
	case len(against) == 0:
		why.Idea, how = Zugzwang, fmt.Sprintf("%v has no safe move left, and %v wins on top, with %s", e.mover, e.other, group)
	case len(against) == 1:
		why.Idea, how = StackedThreats, fmt.Sprintf("%v has two threats stacked in column %d, and gets %s", e.other, threat.Col+1, group)
		why.Cells = groupsThrough(e.before, e.other, unstoppable(e.before)...)
	default:
		threats := unstoppable(e.before)
		why.Idea, how = DoubleThreat, fmt.Sprintf("%v already threatens %s, and gets %s", e.other, nameThreats(threats), group)
		why.Cells = groupsThrough(e.before, e.other, threats...)
	}
	why.Reason = fmt.Sprintf("Column %d loses: %s.", col+1, how)
	return why, true
}

// allows explains a move by a proof of the other side's.
func (e *explainer) allows(p *proof) Explanation {
	verdict := e.verdict()
	if p.wins() { // The verdict may be only an estimate.
		verdict = fmt.Sprintf("Column %d loses", e.ply.Played.Col+1)
	}
	return e.withOwnThreat(p.explanation(verdict + ": " + p.asReply()))
}

func (e *explainer) withOwnThreat(why Explanation) Explanation {
	why.Reason = brief(why.Reason, whyNoThreat(e.before, why))
	return why
}

// tactic explains a move by the run that it starts, or the win that it stops.
func (e *explainer) tactic() Explanation {
	played := e.ply.Played
	col, landing := played.Col, e.before.Landing(played.Col)
	if r, found := findRun(e.before, col); found {
		p := proof{side: e.mover, run: &r}
		return p.explanation(p.recommend())
	}
	stillLoses := ""
	if played.Outcome == judge.Loss && played.Proven {
		stillLoses = ", but still loses to best play"
	}
	if e.before.Threat(landing, e.other) {
		reason := fmt.Sprintf("Column %d blocks %v from %s%s.", col+1, e.other, NameGroup(groupAt(e.before, landing, e.other)), stillLoses)
		return Explanation{Idea: Block, Reason: reason, Side: e.other, Cells: groupsThrough(e.before, e.other, landing)}
	}
	if wrong, r, ok := e.danger(); ok {
		p := proof{side: e.other, run: &r}
		reason := fmt.Sprintf("Column %d stops an attack%s. After %d, say, %s", col+1, stillLoses, wrong+1, p.asReply())
		return Explanation{Idea: r.idea(), Stops: true, Reason: brief(reason), Side: e.other, Cells: r.cells()}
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

// fault explains a move by what it allows or misses. It says nothing of a move that is worth no
// effort and has no mark, unless a short tactic tells it from the best one.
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
	p, err := e.prove(ctx, e.effort, claims...)
	switch {
	case err != nil:
		return Explanation{}, err
	case p == nil && e.effort == effort{} && e.ply.Mark == NoMark:
		return Explanation{}, nil
	case p == nil:
		return e.unproven(), nil
	}
	e.inSight = p.inSight()
	if p.side == e.other {
		if p.plan != nil {
			p.plan.rival = e.before.After(best.Col, p.first())
		}
		why := e.allows(p)
		why.Reason = brief(why.Reason, e.instead())
		return why, nil
	}
	if p.plan == nil {
		return p.explanation(e.verdict()+".", p.recommend()), nil
	}
	p.plan.rival = e.before.After(played.Col)
	if !spoils || !slices.Contains(p.plan.Group, e.before.Landing(played.Col).Above()) {
		return p.explanation(e.verdict()+".", p.recommend()), nil
	}
	why := p.explanation(fmt.Sprintf("%s: it lets %v block %v's threat.", e.verdict(), e.other, e.mover), p.recommend())
	why.Idea = SpoiledThreat
	return why, nil
}

// verdict says what the move does to the game, without a full stop.
func (e *explainer) verdict() string {
	played := e.ply.Played
	var does string
	switch {
	case !played.Proven:
		does = "looks worse, by estimate"
	case played.Outcome == judge.Loss:
		does = "loses"
	case played.Outcome == judge.Draw:
		does = "only draws"
	case played.Moves == 1:
		does = "wins"
	case played.Moves > 0:
		does = fmt.Sprintf("wins, but takes %d moves", played.Moves)
	default:
		does = "wins, but slowly"
	}
	return fmt.Sprintf("Column %d %s", played.Col+1, does)
}

// instead is a sentence about the best move.
func (e *explainer) instead() string {
	best := e.ply.Best
	switch {
	case !best.Proven:
		return fmt.Sprintf("Column %d looks better, by estimate.", best.Col+1)
	case best.Outcome != judge.Loss:
		return fmt.Sprintf("Column %d %s.", best.Col+1, outlook(best))
	case best.Moves > 0:
		return fmt.Sprintf("Column %d lasts %d moves.", best.Col+1, best.Moves)
	default:
		return fmt.Sprintf("Column %d lasts longer.", best.Col+1)
	}
}

// unproven says what can be said of a graded move for which there is no short proof.
func (e *explainer) unproven() Explanation {
	played, best := e.ply.Played, e.ply.Best
	var why Explanation
	switch {
	case !played.Proven && !best.Proven:
		why.Reason = fmt.Sprintf("By estimate, column %d is not as good as column %d.", played.Col+1, best.Col+1)
	case !played.Proven:
		why.Reason = fmt.Sprintf("%s. %s", e.verdict(), e.instead())
	default:
		why.Reason = fmt.Sprintf("%s against best play. %s", e.verdict(), e.instead())
	}
	if many, few, ok := e.isCentral(best.Col, played.Col); ok {
		why.Idea = Centre
		why.Reason += fmt.Sprintf(" The cell in column %d lies in %d groups, and that in column %d in only %d.", best.Col+1, many, played.Col+1, few)
	} else if e.ply.Proven() {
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
		return "draws"
	default:
		return "wins"
	}
}
