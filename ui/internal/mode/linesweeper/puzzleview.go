package linesweeper

import (
	"fmt"
	"strings"

	"github.com/charmbracelet/bubbles/key"

	"dropline/linesweeper"
	"dropline/linesweeper/odds"
	"dropline/linesweeper/puzzle"
	"dropline/ui/internal/draw"
	"dropline/ui/internal/game"
	"dropline/ui/internal/mode"
	"dropline/ui/internal/screen"
)

var puzzleKinds = map[puzzle.Kind]struct{ title, blurb, sample, caption string }{
	puzzle.Clear:      {"Clear the line", "Linesweeper with no guessing", "..2.1...", "Every safe position can be proven. Find them all."},
	puzzle.BankOrGoOn: {"Bank or go on?", "Is the next guess worth it?", "0001....", "Nothing is certain, and a rule of thumb is wrong."},
}

var puzzleHelp = &screen.Help{
	Rules: []string{
		cluesMean,
		"Clear the line: reveal every safe position. One can always be proven, from the clues or from " +
			"the number of mines. A guess is wrong even if it would have been lucky.",
		"Bank or go on: say which scores more on average, if you play your best afterwards.",
		"Your first try moves your rating, and the puzzles follow it. After a hint a puzzle does not count. " +
			"Difficulty is an estimate.",
	},
	Keys: []screen.Term{
		{Name: "←→ space", Means: "move, and reveal; or type a position and press enter"},
		{Name: "f, h", Means: "flag a position; a hint, with its reason"},
		{Name: "b, g", Means: "answer bank, or go on"},
		{Name: "d", Means: "another puzzle, and from now on the next difficulty"},
	},
}

func (m *Mode) puzzleEntry(kind puzzle.Kind) mode.Entry {
	words := puzzleKinds[kind]
	return mode.Entry{
		Section: mode.Practice, Title: words.title, Blurb: words.blurb, Preview: preview(words.sample, words.caption),
		Open: func() screen.Route { return m.openPuzzles(kind) },
	}
}

// Describe tells the chrome about the page.
func (p *puzzles) Describe() screen.Description {
	page := screen.Description{
		Title: puzzleKinds[p.kind].title, Help: puzzleHelp,
		Aside: []string{
			draw.Accent.Render(p.puzzle.Difficulty.String()), draw.Faint.Render(" (estimated)"),
			draw.Faint.Renderf(" • your rating %d", p.rating),
		},
	}
	switch {
	case p.over:
		page.Keys = []key.Binding{nextKey, difficultyKey}
	case p.kind == puzzle.Clear:
		page.Keys = []key.Binding{revealKey, hintKey, moveKey, flagKey, difficultyKey}
	default:
		page.Keys = []key.Binding{stopKey, goOnKey, difficultyKey}
	}
	return page
}

// Draw paints what is known, the line, and the question or the answer.
func (p *puzzles) Draw(c draw.Canvas) {
	const roomy, pageRows, textRows = 18, 20, 7
	sight := p.puzzle.Sight
	if sight.Cells == "" {
		return
	}
	stake := len(sight.Cells) - strings.Count(sight.Cells, string(linesweeper.Hidden))
	facts := fmt.Sprintf("%s • %d safe left", game.Count(sight.Mines, "mine"), p.puzzle.Left())
	if p.kind == puzzle.BankOrGoOn {
		facts = draw.FirstToFit(c.Width(), fmt.Sprintf("%s • %d at stake", facts, stake), facts)
	}
	c = c.Centre(c.Width(), pageRows)
	air := min(1, c.Height()/roomy)
	c = c.Below(c.WriteCentred(air, draw.Strong.Render(facts)) + air)
	c = p.stage.drawLine(c, p.scene(), textRows)

	say := func(style draw.Style, text string) string { return draw.Paragraph(style, text, c.Width()) }
	switch hint := p.adviser.says(); {
	case p.over && p.kind == puzzle.Clear:
		p.stage.drawText(c, p.verdict()+"\n"+say(draw.Plain, "The key step: "+p.puzzle.Explanation.Text))
	case p.over:
		p.stage.drawText(c, p.verdict()+"\n"+say(draw.Plain, p.puzzle.Explanation.Text))
	case p.kind == puzzle.BankOrGoOn:
		question := say(draw.Plain, fmt.Sprintf("Bank your %d, or go on?", stake))
		p.stage.drawText(c, question+"\n\n"+say(draw.Faint, "Under each position is its chance of a mine, which would lose all."), question)
	case p.cursor.typed != "":
		p.stage.drawText(c, say(draw.Plain, linesweeper.AskPosition.String()+p.cursor.typed))
	case p.note.Text != "":
		p.stage.drawText(c, say(draw.Bad, p.note.Text))
	case hint != "":
		p.stage.drawText(c, say(draw.Accent, hint))
	default:
		task := say(draw.Plain, "Reveal every safe position, with no guess.")
		p.stage.drawText(c, task+"\n\n"+say(draw.Faint, cluesMean), task)
	}
}

func (p *puzzles) scene() draw.LineScene {
	scene, answer := draw.SceneOfLine(p.puzzle.Sight.Cells), p.puzzle.Explanation
	p.cursor.show(&scene)
	switch {
	case p.kind == puzzle.BankOrGoOn:
		scene.Cursor = false
		risks := risksOf(p.puzzle.Sight)
		for i, risk := range risks {
			if risk == 1 {
				scene.Mines = append(scene.Mines, i+1)
			}
		}
		labelRisks(&scene, risks)
		if p.over && answer.Position != odds.Bank {
			scene.Best = answer.Position
		}
	case p.over:
		scene = draw.SceneOfLine(strings.ReplaceAll(p.puzzle.Sight.Cells, string(linesweeper.Hidden), string(linesweeper.Mine)))
		scene.Focus, scene.Clues = p.cursor.at, answer.Clues
	default:
		scene.Flags, scene.Clues, scene.Mines = p.flags, p.note.Clues, p.note.Mines
		p.adviser.show(&scene)
	}
	return scene
}

func (p *puzzles) verdict() string {
	var verdict string
	switch {
	case p.clean:
		verdict = draw.Good.Render(" Solved ")
	case p.kind == puzzle.Clear:
		verdict = draw.OPiece.Render(" Cleared, but not at the first try ")
	default:
		verdict = draw.BadBadge.Render(" Not this time ")
	}
	if p.change != 0 {
		verdict += draw.Faint.Renderf(" rating %+d", p.change)
	}
	return verdict
}
