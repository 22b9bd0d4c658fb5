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

// Title names the idea as the move has to do with it, such as "Stops the double threat".
func (why Explanation) Title() string {
	if why.Stops {
		return "Stops the " + strings.ToLower(why.Idea.Title())
	}
	return why.Idea.Title()
}

// inSight reports whether a proof is a tactic short enough for a person to see.
func (why Explanation) inSight() bool { return why.Plan == nil && len(why.Line) <= 2*shortWin }

// explainer finds the explanation of one move. Its steps can fail only as its context ends, so
// they return no error, and its caller looks at the context.
type explainer struct {
	ctx          context.Context
	judge        *judge.Judge
	before       *board.Board
	mover, other board.Piece
	ply          Ply
	planner      *planner
	effort       effort
}

func (c *Coach) explainer(ctx context.Context, before *board.Board, ply Ply, p *planner, effort effort) *explainer {
	return &explainer{ctx, c.judge, before, before.Turn(), before.Turn().Opponent(), ply, p, effort}
}

// move explains a move that was played.
func (e *explainer) move() Explanation {
	if why, ok := e.atOnce(); ok {
		return why
	}
	if why, ok := e.fault(); ok {
		return why
	}
	return e.tactic()
}

// hint explains the best move.
func (e *explainer) hint() Explanation {
	best := e.ply.Best
	switch why := e.move(); {
	case why.Idea != NoIdea:
		return why
	case !best.Proven:
		return e.unproven(fmt.Sprintf("Column %d looks best, by estimate.", best.Col+1))
	case best.Outcome == judge.Loss:
		return e.unproven(fmt.Sprintf("Every move loses against best play, and column %d holds out longest.", best.Col+1))
	}
	if p := e.prove(claim{verdict: best, onlyBest: true}); p != nil {
		return p.explanation(p.recommend())
	}
	return e.unproven(e.instead())
}

// refute explains a move by what follows it alone.
func (e *explainer) refute() Explanation {
	played := e.ply.Played
	if why, punished := e.punished(); punished {
		return why
	}
	if played.Outcome != judge.Win {
		if p := e.prove(claim{verdict: played, first: 1}); p != nil {
			return e.allows(p)
		}
	}
	line, _ := e.judge.Line(e.ctx, e.before, played, e.before.Shape().Cells())
	why := Explanation{Reason: e.verdict() + ".", Line: line, Side: e.other}
	if winner := e.before.After(line...).Winner(); winner != board.Empty {
		why.Side, why.Cells = winner, finalGroup(e.before, line)
		why.Reason += fmt.Sprintf(" Best play can end with %v getting %s.", winner, nameGroup(why.Cells))
	}
	return why
}

// atOnce explains a move by a win in one that it makes, misses or allows.
func (e *explainer) atOnce() (_ Explanation, ok bool) {
	wins := e.before.Wins(e.mover)
	if len(wins) == 0 {
		why, punished := e.punished()
		if e.ply.Mark == AllowedWin {
			why.Reason = join(why.Reason, e.instead())
		}
		return why, punished
	}
	col, missed := e.ply.Played.Col, ""
	if !slices.Contains(wins, col) {
		col, missed = wins[0], e.verdict()+"."
	}
	cell := e.before.Landing(col)
	reason := join(missed, fmt.Sprintf("Column %d wins at once, with %s.", col+1, nameGroup(e.before.GroupAt(cell, e.mover))))
	return Explanation{Idea: WinInOne, Reason: reason, Line: []int{col}, Side: e.mover, Cells: e.before.Connected(cell, e.mover)}, true
}

// punished explains a move after which the other side wins at once.
func (e *explainer) punished() (_ Explanation, ok bool) {
	col := e.ply.Played.Col
	threat, ok := punishment(e.before, col)
	if !ok {
		return Explanation{}, false
	}
	group := nameGroup(e.before.GroupAt(threat, e.other))
	why := Explanation{Line: []int{col, threat.Col}, Side: e.other, Cells: e.before.Connected(threat, e.other)}
	var how string
	switch against, avoidable := e.before.Wins(e.other), hasSafeMove(e.before); {
	case avoidable && len(against) > 0:
		why.Idea, how = Block, fmt.Sprintf("it ignores %v's threat in column %d, and %[1]v gets %[3]s", e.other, threat.Col+1, group)
	case avoidable:
		why.Idea, how = UnderThreat, fmt.Sprintf("%v wins on top of it, with %s", e.other, group)
	case len(against) == 0:
		why.Idea, how = Zugzwang, fmt.Sprintf("%v has no safe move left, and %v wins on top, with %s", e.mover, e.other, group)
	default:
		why.Idea, why.Cells = StackedThreats, slices.Concat(threatCells(e.before, e.other), why.Cells)
		if len(against) > 1 {
			why.Idea = DoubleThreat
		}
		how = fmt.Sprintf("%v has more threats than %v can block, and gets %s", e.other, e.mover, group)
	}
	why.Reason = join(fmt.Sprintf("Column %d loses: %s.", col+1, how), whyNoThreat(e.before, why))
	return why, true
}

// allows explains a move by a proof of the other side's.
func (e *explainer) allows(p *proof) Explanation {
	if !p.wins() {
		return p.explanation(e.verdict()+":", p.asReply())
	}
	why := p.explanation(fmt.Sprintf("Column %d loses:", e.ply.Played.Col+1), p.asReply()) // The verdict may be only an estimate.
	why.Reason = join(why.Reason, whyNoThreat(e.before, why))
	return why
}

// tactic explains a move by the run that it starts, or the win that it stops.
func (e *explainer) tactic() Explanation {
	played := e.ply.Played
	col, landing := played.Col, e.before.Landing(played.Col)
	if run := findRun(e.before, col); run != nil {
		p := proof{before: e.before, line: run}
		return p.explanation(p.recommend())
	}
	stillLoses := ""
	if played.Outcome == judge.Loss && played.Proven {
		stillLoses = ", but still loses to best play"
	}
	if group := e.before.GroupAt(landing, e.other); group != nil {
		reason := fmt.Sprintf("Column %d blocks %v from %s%s.", col+1, e.other, nameGroup(group), stillLoses)
		return Explanation{Idea: Block, Reason: reason, Side: e.other, Cells: e.before.Connected(landing, e.other)}
	}
	p := e.danger()
	if p == nil {
		return Explanation{}
	}
	why := p.explanation(fmt.Sprintf("Column %d stops an attack%s. After %d, say,", col+1, stillLoses, p.line[0]+1), p.asReply())
	why.Stops, why.Line = true, nil // The line is of another move.
	return why
}

// danger returns the shortest run that the move played prevents, if most other moves allow one.
// A move that only puts it off, by forcing a block, prevents nothing.
func (e *explainer) danger() *proof {
	const mostColumns = 20
	isQuiet := func(col int) bool {
		next := e.before.After(col)
		return len(next.Wins(e.mover))+len(next.Wins(e.other)) == 0
	}
	allowed := func(col int) *proof { return e.byRun(claim{first: 1, line: []int{col}}, 0) }
	if played := e.ply.Played.Col; e.before.Shape().Cols > mostColumns || !isQuiet(played) || allowed(played) != nil {
		return nil
	}
	var runs []*proof
	quiet := e.before.ColumnsWhere(isQuiet)
	for _, col := range quiet {
		if p := allowed(col); p != nil {
			runs = append(runs, p)
		}
	}
	if 2*len(runs) < len(quiet) {
		return nil
	}
	return shortest(runs)
}

// fault explains a move that is not the best by what it allows or misses. It passes over one that
// is worth no effort and has no mark, unless a short tactic tells it from the best one.
func (e *explainer) fault() (_ Explanation, ok bool) {
	played, best := e.ply.Played, e.ply.Best
	if played == best {
		return Explanation{}, false
	}
	var claims []claim
	if played.Outcome == judge.Loss || played.Outcome < best.Outcome {
		claims = append(claims, claim{verdict: played, first: 1})
	}
	if best.Outcome == judge.Win || played.Outcome < best.Outcome {
		claims = append(claims, claim{verdict: best})
	}
	above := e.before.Landing(played.Col).Above()
	spoils := e.before.Threat(above, e.mover)
	if spoils || played.Outcome == judge.Draw { // Then the win that was missed is the better story.
		slices.Reverse(claims)
	}
	switch p := e.prove(claims...); {
	case p == nil && e.effort.work == 0 && e.ply.Mark == NoMark:
		return Explanation{}, false
	case p == nil:
		return e.unproven(e.verdict() + ". " + e.instead()), true
	case p.side() == e.other:
		why := e.allows(p)
		why.Reason = join(why.Reason, e.instead())
		return why, true
	case spoils && p.plan != nil && slices.Contains(p.plan.Group, above):
		why := p.explanation(fmt.Sprintf("%s: it lets %v block %v's threat.", e.verdict(), e.other, e.mover), p.recommend())
		why.Idea = SpoiledThreat
		return why, true
	default:
		return p.explanation(e.verdict()+".", p.recommend()), true
	}
}

// verdict says what the move does to the game, without a full stop.
func (e *explainer) verdict() string {
	played := e.ply.Played
	does := "wins, but slowly"
	switch {
	case !played.Proven:
		does = "looks worse, by estimate"
	case played.Outcome == judge.Loss:
		does = "loses"
	case played.Outcome == judge.Draw:
		does = "only draws"
	case played.Moves > 1:
		does = fmt.Sprintf("wins, but takes %d moves", played.Moves)
	}
	return fmt.Sprintf("Column %d %s", played.Col+1, does)
}

// instead is a sentence about the best move.
func (e *explainer) instead() string {
	best := e.ply.Best
	does := "lasts longer"
	switch {
	case e.before.WouldWin(best.Col, e.other):
		does = "blocks"
	case !best.Proven:
		does = "looks better"
	case best.Outcome == judge.Win:
		does = "wins"
	case best.Outcome == judge.Draw:
		does = "draws"
	}
	return fmt.Sprintf("Column %d %s.", best.Col+1, does)
}

// unproven adds to the verdicts on moves what can be said where there is no short proof.
func (e *explainer) unproven(verdicts string) Explanation {
	if groups, ok := e.isCentral(); ok {
		return Explanation{Idea: Centre, Reason: fmt.Sprintf("%s No move is more central: its cell lies in %d groups.", verdicts, groups)}
	}
	if e.ply.Proven() {
		verdicts += " No short proof was found."
	}
	return Explanation{Reason: verdicts}
}

// isCentral reports whether it is the opening, and the best move's cell lies in the most groups
// of any move's, and in more than that of another that was played.
func (e *explainer) isCentral() (groups int, ok bool) {
	shape := e.before.Shape()
	if !planned(shape) || e.before.Played() >= shape.Cells()/4 {
		return 0, false
	}
	counts := make([]int, shape.Cols)
	for col := range counts {
		counts[col] = len(shape.GroupsThrough(e.before.Landing(col)))
	}
	best, played := e.ply.Best.Col, e.ply.Played.Col
	standsOut := played == best || counts[played] < counts[best]
	return counts[best], standsOut && counts[best] > 1 && counts[best] == slices.Max(counts)
}
