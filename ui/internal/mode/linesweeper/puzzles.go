package linesweeper

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"github.com/charmbracelet/bubbles/key"
	tea "github.com/charmbracelet/bubbletea"

	"dropline/linesweeper"
	"dropline/linesweeper/coach"
	"dropline/linesweeper/odds"
	"dropline/linesweeper/puzzle"
	"dropline/logs/records"
	"dropline/ui/internal/draw"
	"dropline/ui/internal/game"
	"dropline/ui/internal/mode"
	"dropline/ui/internal/screen"
)

var (
	stopKey       = screen.Bind("b", "bank", "b")
	goOnKey       = screen.Bind("g", "go on", "g")
	nextKey       = screen.Bind("enter", "next puzzle", "enter")
	difficultyKey = screen.Bind("d", "difficulty", "d")
)

// puzzles is the page of one kind of puzzle, one after another.
type puzzles struct {
	env    *screen.Env
	kind   puzzle.Kind
	player string
	rating rating
	chosen *puzzle.Difficulty // nil while the rating decides
	seed   uint64
	dealer screen.Job[puzzle.Puzzle] // its result is the puzzle as it was dealt
	stage  stage
	tried  int
	solved int
	attempt
}

// attempt is the try at the current puzzle.
type attempt struct {
	puzzle  puzzle.Puzzle
	cursor  cursor
	flags   map[int]bool
	adviser adviser
	note    coach.Remark // why the last reveal was refused
	// settled is set by the first wrong answer, hint or solution, which alone counts.
	settled, clean, over bool
	change               rating
}

func (m *Mode) openPuzzles(kind puzzle.Kind) screen.Route {
	player := game.CleanName(m.env.KnownName())
	return screen.Load(func() mode.Known { return mode.Read(m.env, player) }, func(known mode.Known) screen.Route {
		rated := known.History.RatedAttempts(known.Player.Name, m.Kind())
		page := &puzzles{env: m.env, kind: kind, player: player, rating: firstRating, seed: m.env.NewSeed(), stage: stage{pans: true}}
		if len(rated) > 0 {
			page.rating = rating(rated[len(rated)-1].Rating)
		}
		return screen.Open{Screen: page}
	})
}

// Init deals the next puzzle.
func (p *puzzles) Init() tea.Cmd {
	kind, difficulty, seed := p.kind, p.rating.difficulty(), p.seed
	if p.chosen != nil {
		difficulty = *p.chosen
	}
	p.seed++
	p.adviser.stop()
	return p.dealer.Start(func(ctx context.Context) (puzzle.Puzzle, error) { return puzzle.New(ctx, kind, difficulty, seed) })
}

// Waiting reports whether a puzzle is being dealt, which takes milliseconds.
func (p *puzzles) Waiting() bool { return p.dealer.Running() }

func (p *puzzles) Update(msg tea.Msg) (screen.Route, tea.Cmd) {
	if dealt := p.dealer.Accept(msg); dealt != nil {
		p.attempt = attempt{puzzle: *dealt, cursor: cursor{at: 1}, flags: map[int]bool{}}
	}
	if p.dealer.Result() == nil {
		return nil, nil
	}
	switch msg := msg.(type) {
	case tea.KeyMsg:
		return nil, p.press(msg)
	case screen.PointerMsg:
		if pressed, clicked := p.cursor.point(msg, len(p.puzzle.Sight.Cells)); clicked {
			return nil, p.press(pressed)
		}
	default:
		p.adviser.accept(msg, &p.cursor)
	}
	return nil, nil
}

func (p *puzzles) press(msg tea.KeyMsg) tea.Cmd {
	switch clearing := p.kind == puzzle.Clear && !p.over; {
	case p.stage.scroll(msg):
	case key.Matches(msg, difficultyKey):
		p.chosen = new((p.puzzle.Difficulty + 1) % (puzzle.Hard + 1))
		return p.Init()
	case p.over && key.Matches(msg, nextKey):
		return p.Init()
	case clearing:
		return p.pressWhileClearing(msg)
	case !p.over && key.Matches(msg, stopKey, goOnKey):
		p.over = true
		p.settle(records.Attempt{Solved: key.Matches(msg, stopKey) == (p.puzzle.Explanation.Position == odds.Bank)})
	default:
		p.cursor.move(msg, len(p.puzzle.Sight.Cells))
	}
	return nil
}

func (p *puzzles) pressWhileClearing(msg tea.KeyMsg) tea.Cmd {
	switch at := p.cursor.at; {
	case key.Matches(msg, revealKey):
		p.reveal(p.cursor.take())
	case key.Matches(msg, hintKey):
		p.note = coach.Remark{}
		p.settle(records.Attempt{Assisted: true})
		return p.adviser.askHint(p.puzzle.Sight, at)
	case key.Matches(msg, flagKey):
		p.cursor.typed = ""
		p.flags[at] = !p.flags[at] && linesweeper.Cell(p.puzzle.Sight.Cells[at-1]) == linesweeper.Hidden
	default:
		p.cursor.press(msg, len(p.puzzle.Sight.Cells))
	}
	return nil
}

func (p *puzzles) reveal(position int) {
	p.adviser.stop()
	next, err := p.puzzle.Reveal(position)
	p.note = coach.Remark{}
	switch {
	case p.flags[position]:
		p.note.Text = flaggedNote
	case errors.Is(err, puzzle.ErrNotCertain):
		p.note, _ = p.puzzle.Sight.Explain(position) // It is hidden, and the clues are sound.
		p.note.Text = "No. " + p.note.Text
		p.settle(records.Attempt{})
	case err != nil:
		p.note.Text = game.Sentence(err)
	default:
		p.puzzle = next
		if next.Left() == 0 {
			p.over = true
			p.settle(records.Attempt{Solved: true})
		}
	}
}

// settle records how the puzzle went, at once, so that leaving takes nothing back.
// Help leaves the rating as it is, and so does a seed, which could be rehearsed.
func (p *puzzles) settle(result records.Attempt) {
	if p.settled {
		return
	}
	p.settled = true
	p.clean = result.Solved
	p.tried++
	switch {
	case result.Solved:
		p.solved++
	case !result.Assisted:
		result.Misses = 1
	}
	if !result.Assisted && p.env.Seed == nil {
		p.change = p.rating.after(p.puzzle, result.Solved) - p.rating
		p.rating += p.change
		result.Rating = int(p.rating)
	}
	dealt := p.dealer.Result().Sight
	result.Player = p.player
	result.Kind = records.KindLinesweeper
	result.At = p.env.Now()
	result.Puzzle = fmt.Sprint(dealt.Mines, " ", dealt.Cells)
	result.Difficulty = int(ratingOf(p.puzzle.Difficulty))
	p.env.Keeper.Write(func(store *records.Store) error { return store.Attempted(result) })
}

// Close stops the page's work, and returns the tally.
func (p *puzzles) Close() string {
	p.dealer.Drop()
	p.adviser.stop()
	if p.tried == 0 {
		return ""
	}
	return fmt.Sprintf("You solved %d of %s at the first try.", p.solved, game.Count(p.tried, "puzzle"))
}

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
		scene.Focus = p.cursor.at
		scene.Clues = answer.Clues
	default:
		scene.Flags = p.flags
		scene.Clues = p.note.Clues
		scene.Mines = p.note.Mines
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

// rating is a player's strength at puzzles, or a puzzle's, on an Elo scale. The
// difficulties' places on it are chosen, not measured.
type rating int

const (
	firstRating         rating = 1000
	easyRating          rating = 900
	ratingPerDifficulty rating = 300
)

var elo = game.Elo{Least: 600, Most: 1900, Stake: func(int) float64 { return 60 }}

func ratingOf(d puzzle.Difficulty) rating { return easyRating + rating(d)*ratingPerDifficulty }

// difficulty returns the one that is nearest.
func (r rating) difficulty() puzzle.Difficulty {
	return max(puzzle.Easy, min(puzzle.Difficulty((r-easyRating+ratingPerDifficulty/2)/ratingPerDifficulty), puzzle.Hard))
}

func (r rating) after(p puzzle.Puzzle, solved bool) rating {
	expected := elo.Expected(int(r), int(ratingOf(p.Difficulty)))
	if p.Kind == puzzle.BankOrGoOn { // A coin gets half of these right.
		expected = (1 + expected) / 2
	}
	points := 0.0
	if solved {
		points = 1
	}
	return rating(elo.After(int(r), 0, points, expected))
}
