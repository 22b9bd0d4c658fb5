package linesweeper

import (
	"errors"
	"fmt"
	"hash/fnv"
	"io"
	"maps"
	"slices"
	"strings"

	"github.com/charmbracelet/bubbles/key"
	tea "github.com/charmbracelet/bubbletea"

	"dropline/linesweeper"
	"dropline/linesweeper/coach"
	"dropline/logs/records"
	"dropline/ui/internal/draw"
	"dropline/ui/internal/game"
	"dropline/ui/internal/mode"
	"dropline/ui/internal/screen"
	"dropline/ui/internal/term"
)

// The moves of a round.
type (
	revealMsg struct{ position int }
	flagMsg   struct{ position int } // puts a flag on, or takes it off
	bankMsg   struct{}
)

// rules is the current round of Linesweeper, for its owner to drive.
type rules struct {
	start records.Game
	model *linesweeper.Model
	flags map[int]bool
	// refusal is why the last reveal did nothing.
	refusal error
}

// modelOf returns a stored round's model, with its reveals made.
func modelOf(stored records.Game, best int, transcript io.Writer) *linesweeper.Model {
	round := stored.Linesweeper
	config := linesweeper.Config{
		Name: stored.Player, Length: round.Length, Mines: round.Mines, SafeStart: round.SafeStart,
		Seed: round.Seed, Round: round.Round, Best: best, Transcript: transcript,
	}
	if len(round.MinesAt) > 0 {
		var err error
		config.Layout, err = linesweeper.NewLayout(round.Length, round.MinesAt)
		if err != nil {
			config.Length = 0 // No line is dealt, which Check refuses.
		}
	}
	model := linesweeper.New(config)
	for _, position := range round.Reveals {
		_ = model.Reveal(position) // Callers compare the reveals that were made.
	}
	return model
}

// roundOf returns a finished round as the coach reads it.
func roundOf(stored records.Game) (coach.Round, error) {
	model := modelOf(stored, 0, nil)
	model.Bank()
	if model.Line() == nil || !slices.Equal(model.Line().Selections(), stored.Linesweeper.Reveals) {
		return coach.Round{}, errors.New("no round has these reveals")
	}
	return (&rules{start: stored, model: model}).round(), nil
}

// round returns the round for its review, once it is over.
func (r *rules) round() coach.Round {
	sight := r.sight()
	return coach.Round{Cells: sight.Cells, Mines: sight.Mines, SafeStart: sight.SafeStart, Reveals: r.model.Line().Selections()}
}

// sight returns what the player sees, which is all that the coach is given.
func (r *rules) sight() coach.Sight {
	line := r.model.Line()
	return coach.Sight{Cells: draw.CompactLine(line), Mines: line.Mines(), SafeStart: r.start.Linesweeper.SafeStart}
}

// Apply makes a move. A line that is cleared is banked at once.
func (r *rules) Apply(move tea.Msg) (game.Event, tea.Cmd) {
	line := r.model.Line()
	switch move := move.(type) {
	case flagMsg:
		if line.At(move.position) != linesweeper.Hidden {
			return game.Nothing, nil
		}
		r.flags[move.position] = !r.flags[move.position]
		maps.DeleteFunc(r.flags, func(_ int, flagged bool) bool { return !flagged })
	case revealMsg:
		r.refusal = r.model.Reveal(move.position)
		if r.refusal != nil {
			return game.Nothing, nil
		}
		if line.Cleared() {
			r.model.Bank()
		}
	case bankMsg:
		r.model.Bank()
	}
	if _, over := r.model.Result(); over {
		return game.Ended, nil
	}
	return game.Moved, nil
}

// Record returns the round so far.
func (r *rules) Record() (played records.Game, worthSaving bool) {
	result, _ := r.model.Result()
	round := *r.start.Linesweeper
	round.Round = r.model.Round()
	round.Reveals = r.model.Line().Selections()
	round.Flags = slices.Sorted(maps.Keys(r.flags))
	round.Score = result.Score
	played = r.start
	played.Linesweeper = &round
	return played, true
}

const reviewing = "Reviewing the round…"

// ending is a round that has just ended, while its review comes in.
type ending struct {
	round  coach.Round
	review screen.Job[coach.Review]
	share  share
}

// hitIn returns the mine that ended a round, or 0.
func hitIn(round coach.Round) int {
	if n := len(round.Reveals); n > 0 && linesweeper.Cell(round.Cells[round.Reveals[n-1]-1]) == linesweeper.Mine {
		return round.Reveals[n-1]
	}
	return 0
}

// howItEnded makes sense of a round's score.
func howItEnded(round coach.Round) string {
	switch hit, points := hitIn(round), len(round.Reveals); {
	case hit != 0 && points == 1:
		return fmt.Sprintf("Mine at %d, on the first reveal.", hit)
	case hit != 0:
		return fmt.Sprintf("Mine at %d: %s lost.", hit, game.Count(points-1, "point"))
	case points > 0 && points == len(round.Cells)-round.Mines:
		return "You cleared the line."
	default:
		return fmt.Sprintf("You banked %s.", game.Count(points, "point"))
	}
}

// drawEnding shows the verdict, what it means, what comes next, and the gist of the
// review.
func (p *play) drawEnding(c draw.Canvas) {
	end, width := p.ending, c.Width()
	style, meaning := draw.Good, howItEnded(end.round)
	if hitIn(end.round) != 0 {
		style = draw.BadBadge
	}
	switch {
	case p.isPractice():
		meaning += " Only the day's first round counts."
	case p.setsNoRecord():
		meaning += " An assisted round sets no record."
	}
	text := style.Gloss().Padding(0, 1).Render(strings.Join(draw.Wrap(p.verdict(), width-2), "\n")) +
		"\n" + draw.Paragraph(draw.Plain, meaning, width)
	result := end.review.Result()
	switch {
	case end.share.headline != "":
		text += "\n\n" + end.share.block(result, width)
	case !p.isDaily():
		text += "\n" + draw.Paragraph(draw.Plain, linesweeper.AskAgain.String(), width)
	}
	if result == nil {
		p.stage.drawText(c, text+"\n\n"+draw.Faint.Render(reviewing), text)
		return
	}
	gist := text + "\n\n" + summaryOf(result, width)
	var fuller []string
	if worst := result.Steps[worstStep(result)]; worst.Grade >= coach.Mistake {
		lesson := draw.Paragraph(draw.Faint, worst.Text, width)
		fuller = []string{gist + "\n\n" + lesson, gist + "\n" + lesson, gist + "\n" + draw.Faint.Render("Press v to see why.")}
	}
	// The question comes before the gist, which the review has too.
	p.stage.drawText(c, append(fuller, gist, text, gist)...)
}

// summaryOf gives judgement and luck a line each.
func summaryOf(review *coach.Review, width int) string {
	judgement, luck, _ := strings.Cut(review.Summary(), ". ")
	return draw.Paragraph(draw.Strong, judgement+".", width) + "\n" + draw.Paragraph(draw.Plain, luck, width)
}

// worstStep returns the step of the worst grade that cost most.
func worstStep(review *coach.Review) (worst int) {
	for i, step := range review.Steps {
		if was := review.Steps[worst]; step.Grade > was.Grade || step.Grade == was.Grade && step.Cost > was.Cost {
			worst = i
		}
	}
	return worst
}

var dailyLine = records.Line{Length: 16, Mines: 4, SafeStart: true}

// daily returns the line that everyone gets on a date, given as 2006-01-02.
func daily(player, date string) records.Game {
	seed := fnv.New64a()
	_, _ = seed.Write([]byte("dropline daily " + date))
	return records.Game{
		Player:      player,
		Linesweeper: &records.Linesweeper{Line: dailyLine, Seed: seed.Sum64(), Daily: date},
	}
}

// headline returns a daily result in one line that names no position.
func headline(result records.DailyLine, streak int) string {
	text := fmt.Sprintf("dropline daily %s: %d/%d", result.Date, result.Score, dailyLine.Length-dailyLine.Mines)
	if streak > 1 {
		text += fmt.Sprintf(", streak %d", streak)
	}
	if result.Assisted {
		text += ", assisted"
	}
	return text
}

// share is the result of a daily line that counted, for others to see.
type share struct {
	headline string // empty for any other round
	copied   bool
}

// text returns the result, with its strip once the round is reviewed. On the terminal
// that is always in ASCII, as many fonts lack the coloured squares.
func (s *share) text(review *coach.Review, ascii bool) string {
	if review == nil {
		return s.headline
	}
	return s.headline + "\n" + review.Strip(ascii)
}

func (s *share) key(review *coach.Review) key.Binding {
	does := "copy result"
	if s.copied {
		does = "copied"
	}
	return screen.When(s.headline != "" && review != nil, screen.Bind("c", does, "c"))
}

func (s *share) copy(review *coach.Review, terminal draw.Terminal) tea.Cmd {
	s.copied = true
	return term.Copy(s.text(review, terminal.ASCII))
}

// block returns the text with its lines kept flush left, wherever it is centred.
func (s *share) block(review *coach.Review, width int) string {
	return draw.Plain.Gloss().Render(draw.Paragraph(draw.Plain, s.text(review, true), width))
}

func (m *Mode) dailyEntry(known mode.Known) mode.Entry {
	name, today := m.env.KnownName(), m.env.Today()
	state := "Not played yet today."
	switch day, streak := known.Player.Calendar.On(today), known.Player.Calendar.StreakOn(today); {
	case day.Line != nil:
		state = headline(*day.Line, streak)
	case day.Puzzle == nil && streak > 0:
		state = "Play today to keep your streak of " + game.Count(streak, "day") + "."
	}
	return mode.Entry{
		Section: mode.Daily, Title: "Daily line", Blurb: "One line a day, the same for all",
		Preview: preview(strings.Repeat(string(linesweeper.Hidden), dailyLine.Length), describeLine(dailyLine), state),
		Open: func() screen.Route {
			for _, saved := range known.Saved { // Leaving the line is no way to start it again.
				if saved.Kind() == m.Kind() && saved.Linesweeper.Daily == today && saved.Player == name {
					return mode.Resume(m.env, m, saved)
				}
			}
			return m.open(daily(name, today))
		},
	}
}
