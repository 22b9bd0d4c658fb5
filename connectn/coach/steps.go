package coach

import (
	"fmt"
	"slices"

	"dropline/connectn/board"
)

// Step is one move of a line, and a sentence about it.
type Step struct {
	Col  int
	Text string
	// Cells holds the groups that Text speaks of, if any.
	Cells []board.Cell
	// Rule is the place in Plan.Rules, from 1, of the rule that gives the move, or 0.
	Rule int
}

// Steps plays the explanation out from the board that it explains: its Line and then, for a
// plan, one game by its rules to the end. It takes no search.
func (why Explanation) Steps(before *board.Board) []Step {
	line := why.Line
	if why.Plan != nil {
		line = slices.Concat(line, why.Plan.example)
	}
	steps, b := make([]Step, len(line)), before.Clone()
	for i, col := range line {
		steps[i] = describe(b, col)
		isChoice := i > 0 && b.Turn() != why.Side && len(steps[i].Cells) == 0
		switch answer, isRule := why.Plan.Answer(b); {
		case isChoice:
			steps[i].Text = fmt.Sprintf("Say %v plays %d.", b.Turn(), col+1)
		case isRule:
			steps[i].Text, steps[i].Rule = answer.Report, answer.Number
		case why.Plan != nil && i == len(why.Line)-1:
			steps[i].Text += fmt.Sprintf(" From here, %v only follows the plan's rules.", why.Side)
		}
		_ = b.Drop(col) // A proof has played it.
		if b.Over() && b.Winner() == board.Empty {
			steps[i].Text += " The board is full: a draw."
		}
	}
	return steps
}

// describe says what anyone can see a legal move do on the board before: the win, the
// block or the threats that it makes, or the win in one that it allows.
func describe(before *board.Board, col int) Step {
	mover, other := before.Turn(), before.Turn().Opponent()
	after, landing := before.After(col), before.Landing(col)
	if after.Winner() == mover {
		group := before.GroupAt(landing, mover)
		return Step{Col: col, Text: fmt.Sprintf("%v plays %d and wins with %s.", mover, col+1, nameGroup(group)), Cells: group}
	}
	step := Step{Col: col, Text: fmt.Sprintf("%v plays %d", mover, col+1)}
	if before.Threat(landing, other) {
		step.Text = fmt.Sprintf("%v must block in column %d", mover, col+1)
		step.Cells = before.Connected(landing, other)
	}
	if threat, punished := punishment(before, col); punished {
		step.Text += fmt.Sprintf(", and now %v can win in column %d", other, threat.Col+1)
		step.Cells = after.Connected(threat, other)
	} else if threats := liveThreats(after, mover); len(threats) > 0 {
		step.Text += ", and threatens to win in " + nameColumns(threats)
		step.Cells = threatCells(after, mover)
	}
	step.Text += "."
	return step
}
