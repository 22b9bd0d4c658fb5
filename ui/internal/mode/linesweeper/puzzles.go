package linesweeper

import (
	"context"
	"errors"
	"fmt"

	"github.com/charmbracelet/bubbles/key"
	tea "github.com/charmbracelet/bubbletea"

	"dropline/linesweeper"
	"dropline/linesweeper/coach"
	"dropline/linesweeper/odds"
	"dropline/linesweeper/puzzle"
	"dropline/logs/records"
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

// Update handles a key, the mouse, a new puzzle or a hint.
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
	p.note = (coach.Remark{})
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
	p.settled, p.clean = true, result.Solved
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
	result.Player, result.Kind, result.At = p.player, records.KindLinesweeper, p.env.Now()
	result.Puzzle, result.Difficulty = fmt.Sprint(dealt.Mines, " ", dealt.Cells), int(ratingOf(p.puzzle.Difficulty))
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
