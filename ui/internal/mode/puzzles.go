package mode

import (
	"context"
	"fmt"
	"hash/fnv"
	"slices"
	"strings"

	"github.com/charmbracelet/bubbles/key"
	tea "github.com/charmbracelet/bubbletea"

	"dropline/logs/records"
	"dropline/ui/internal/draw"
	"dropline/ui/internal/game"
	"dropline/ui/internal/screen"
	"dropline/ui/internal/term"
)

// Puzzle is a puzzle on its game's board, as far as it has been solved. Play and Hint
// run in a command, on a Clone that then takes its place.
type Puzzle interface {
	Clone() Puzzle
	// Pick follows a key or the mouse, and returns the move that it chose, if any.
	Pick(tea.Msg) (move int, chosen bool)
	// Play makes a move. The error is for one that is no answer at all.
	Play(ctx context.Context, move int) (right bool, err error)
	// Hint shows the idea of the next move at step 0, then its cells, then the move.
	Hint(ctx context.Context, step int) error
	Over() bool
	// Describe returns the board's own keys and help.
	Describe() ([]key.Binding, screen.Help)
	// Draw paints the board, its words and the status, which is styled and may be empty.
	Draw(c draw.Canvas, status string)
}

// hintSteps is how many hints a move has.
const hintSteps = 3

// Task is a puzzle as it is set.
type Task struct {
	Puzzle
	// Attempt has what the game knows of the puzzle, for the store.
	Attempt records.Attempt
	// Guessable is the chance of solving it blind.
	Guessable float64
	// Study, unless nil, opens the position once the puzzle is over.
	Study func() screen.Route
}

// Request asks for a puzzle. The same request must give the same one.
type Request struct {
	Seed           uint64
	Number, Rating int
}

// Series is a run of puzzles.
type Series struct {
	Title string
	// Length is 0 if there is no end.
	Length int
	// Make runs in a command.
	Make func(context.Context, Request) (Task, error)
	// Rated marks a game's main series. Any other could be chosen for being easy.
	Rated bool
	// Daily is the date of a daily puzzle.
	Daily string
	// Choose, unless nil, returns a form whose route replaces the series.
	Choose func() *screen.Form

	lesson     *Lesson // nil unless the series is one
	nextLesson string  // its key, if there is one
}

// Trainer sets one game's puzzles and lessons.
type Trainer struct {
	Env         *screen.Env
	Name        string // of the game
	Kind        records.Kind
	Elo         game.Elo
	FirstRating int
	Lessons     []Lesson
}

// Open returns the way to a series. It asks for a rated puzzle by nothing but what is
// stored: the name, the number of attempts, and the rating as it was a puzzle ago, when
// this one was made. So one that is left comes back, however the program ends.
func (t *Trainer) Open(series Series) screen.Route {
	name := game.CleanName(t.Env.KnownName())
	series.Rated = series.Rated && t.Env.Seed == nil // A seed prints the answers.
	return Load(t.Env, name, func(known Known) screen.Route {
		ratings := []int{t.FirstRating, t.FirstRating}
		rated := known.History.RatedAttempts(known.Player.Name, t.Kind)
		for _, attempt := range rated {
			ratings = append(ratings, attempt.Rating)
		}
		page := &puzzlePage{
			trainer: t, series: series, player: name, calendar: known.Player.Calendar,
			rating: ratings[len(ratings)-1], rated: len(rated),
			request: Request{Seed: t.Env.NewSeed(), Rating: ratings[len(ratings)-2]},
		}
		if series.Rated && t.Env.DataDir != "" {
			page.request.Seed = SeedOf(name)
			page.request.Number = len(rated)
		}
		return screen.Open{Screen: page}
	})
}

// SeedOf returns the seed that a text stands for, in every release.
func SeedOf(text string) uint64 {
	hash := fnv.New64a()
	_, _ = hash.Write([]byte(text))
	return hash.Sum64()
}

// Lesson is a few sentences on an example, and then some exercises.
type Lesson struct {
	// Key is stored when the lesson is completed.
	Key, Title, Text string
	Preview          Preview
	// Make returns the example, which is over from the start, for the number 0.
	Make func(context.Context, Request) (Task, error)
}

const exercises = 3

// Lesson returns the lesson that has a key, or nil.
func (t *Trainer) Lesson(key string) *Lesson {
	if i := t.indexOf(key); i >= 0 {
		return &t.Lessons[i]
	}
	return nil
}

func (t *Trainer) indexOf(key string) int {
	return slices.IndexFunc(t.Lessons, func(lesson Lesson) bool { return lesson.Key == key })
}

// Teach opens the lesson that has a key, if there is one.
func (t *Trainer) Teach(key string) screen.Route {
	lesson, number := t.Lesson(key), t.indexOf(key)+1
	if lesson == nil {
		return nil
	}
	series := Series{Title: fmt.Sprintf("%s lesson %d • %s", t.Name, number, lesson.Title), Length: 1 + exercises, Make: lesson.Make, lesson: lesson}
	if number < len(t.Lessons) {
		series.nextLesson = t.Lessons[number].Key
	}
	return t.Open(series)
}

// LessonEntries returns the game's lines of the list of lessons, with a prefix to each title.
func (t *Trainer) LessonEntries(known Known, prefix string) (entries []Entry) {
	for i, lesson := range t.Lessons {
		entries = append(entries, Entry{
			Section: Lessons, Title: prefix + lesson.Title, Blurb: fmt.Sprintf("%s, lesson %d of %d", t.Name, i+1, len(t.Lessons)),
			Preview: lesson.Preview, Done: known.History.Completed(known.Player.Name, t.Kind, lesson.Key),
			Open: func() screen.Route { return t.Teach(lesson.Key) },
		})
	}
	return entries
}

// puzzlePage sets the puzzles of a series, and makes each while the one before is solved.
type puzzlePage struct {
	trainer  *Trainer
	series   Series
	player   string
	calendar records.Calendar // as it was when the page opened

	rating, rated int     // and the number of attempts behind it
	request       Request // of the current puzzle
	current, next screen.Job[Task]
	try           try
	answer        screen.Job[answer]
}

// try is how the current puzzle is going.
type try struct {
	puzzle  Puzzle // nil until it is made
	story   records.Story
	hints   int   // for this move
	wrong   []int // the moves that were refuted in its place
	stored  bool
	change  int    // in the rating
	refusal string // why the last key did nothing
}

// answer is the puzzle after a move or a hint, which is the step.
type answer struct {
	puzzle Puzzle
	step   records.Story
	move   int
}

func (p *puzzlePage) Init() tea.Cmd { return p.prepare(&p.current, p.request) }

func (p *puzzlePage) prepare(job *screen.Job[Task], request Request) tea.Cmd {
	return job.Start(func(ctx context.Context) (Task, error) { return p.series.Make(ctx, request) })
}

func (p *puzzlePage) isLast() bool { return p.request.Number+1 == p.series.Length }

// begin sets the current puzzle, if it is made, and starts on the next.
func (p *puzzlePage) begin() tea.Cmd {
	p.try = try{}
	if task := p.current.Result(); task != nil {
		p.try.puzzle = task.Puzzle
	}
	if earlier := p.earlierDaily(); earlier != nil && earlier.Unfinished {
		p.try.story = earlier.Story.Without(records.Right)
	}
	if p.current.Running() || p.isLast() {
		return nil
	}
	return p.prepare(&p.next, Request{Seed: p.request.Seed, Number: p.request.Number + 1, Rating: p.rating})
}

func (p *puzzlePage) earlierDaily() *records.Attempt { return p.calendar.On(p.series.Daily).Puzzle }

// isPractice reports whether this is a daily puzzle that has counted already.
func (p *puzzlePage) isPractice() bool {
	return p.earlierDaily() != nil && !p.earlierDaily().Unfinished
}

func (p *puzzlePage) isOver() bool { return p.try.puzzle != nil && p.try.puzzle.Over() }

// Waiting holds the keys while a move is judged, so that none of them is lost.
func (p *puzzlePage) Waiting() bool { return p.answer.Running() }

func (p *puzzlePage) Update(msg tea.Msg) (screen.Route, tea.Cmd) {
	switch msg := msg.(type) {
	case tea.KeyMsg:
		return p.press(msg)
	case screen.PointerMsg:
		return nil, p.pick(msg)
	}
	p.next.Accept(msg)
	if p.current.Running() {
		p.current.Accept(msg)
		if !p.current.Running() {
			return nil, p.begin()
		}
	}
	if got := p.answer.Accept(msg); got != nil {
		p.take(*got)
	} else if err := p.answer.Err(); err != nil {
		p.try.refusal = game.Sentence(err)
		p.answer.Drop()
	}
	return nil, nil
}

func (p *puzzlePage) press(msg tea.KeyMsg) (screen.Route, tea.Cmd) {
	p.try.refusal = ""
	switch keys := p.keys(); {
	case key.Matches(msg, keys.next) && p.isLast():
		return screen.Instead{Route: p.trainer.Teach(p.series.nextLesson)}, nil
	case key.Matches(msg, keys.next):
		p.request.Number++
		p.current = p.next
		p.next = screen.Job[Task]{}
		return nil, p.begin()
	case key.Matches(msg, keys.choose):
		return screen.Open{Screen: p.series.Choose()}, nil
	case key.Matches(msg, keys.study):
		return p.current.Result().Study(), nil
	case key.Matches(msg, keys.copy):
		return nil, term.Copy(p.share(p.trainer.Env.Terminal.ASCII))
	case key.Matches(msg, keys.hint):
		puzzle, step := p.try.puzzle.Clone(), min(p.try.hints, hintSteps-1)
		return nil, p.answer.Start(func(ctx context.Context) (answer, error) {
			return answer{puzzle: puzzle, step: records.Hint}, puzzle.Hint(ctx, step)
		})
	default:
		return nil, p.pick(msg)
	}
}

func (p *puzzlePage) pick(msg tea.Msg) tea.Cmd {
	if p.try.puzzle == nil || p.Waiting() {
		return nil
	}
	move, chosen := p.try.puzzle.Pick(msg)
	if !chosen || p.isOver() {
		return nil
	}
	p.try.refusal = ""
	puzzle := p.try.puzzle.Clone()
	return p.answer.Start(func(ctx context.Context) (answer, error) {
		right, err := puzzle.Play(ctx, move)
		if right {
			return answer{puzzle, records.Right, move}, err
		}
		return answer{puzzle, records.Wrong, move}, err
	})
}

// take adds an answer to the story, unless it tells nothing new.
func (p *puzzlePage) take(got answer) {
	t := &p.try
	t.puzzle = got.puzzle
	switch {
	case got.step == records.Right:
		t.hints = 0
		t.wrong = nil
	case got.step == records.Wrong && !slices.Contains(t.wrong, got.move):
		t.wrong = append(t.wrong, got.move)
	case got.step == records.Hint && t.hints < hintSteps:
		t.hints++
	default:
		return
	}
	t.story += got.step
	if got.step != records.Right || p.isOver() {
		p.store()
	}
}

// store rates a puzzle at its first slip, so that leaving takes nothing back. A daily
// puzzle is stored again as its story goes on, and a lesson only at its end.
func (p *puzzlePage) store() {
	attempt := p.attempt()
	switch {
	case p.series.lesson != nil && p.isLast() && p.isOver():
		attempt.Lesson = p.series.lesson.Key
	case p.series.lesson != nil, p.isPractice(), p.try.stored && p.series.Daily == "":
		return
	case p.series.Rated:
		elo, guessable := p.trainer.Elo, p.current.Result().Guessable
		expected := guessable + (1-guessable)*elo.Expected(p.rating, attempt.Difficulty)
		points := 0.0
		if attempt.Solved {
			points = 1
		}
		attempt.Rating = elo.After(p.rating, p.rated, points, expected)
		p.try.change = attempt.Rating - p.rating
		p.rating = attempt.Rating
		p.rated++
	}
	p.try.stored = true
	p.trainer.Env.Keeper.Write(func(store *records.Store) error { return store.Attempted(attempt) })
}

func (p *puzzlePage) attempt() records.Attempt {
	attempt, story := p.current.Result().Attempt, p.try.story
	attempt.Player = p.player
	attempt.Kind = p.trainer.Kind
	attempt.At = p.trainer.Env.Now()
	attempt.Daily = p.series.Daily
	attempt.Story = story
	attempt.Solved = story.Without(records.Right) == ""
	attempt.Misses = story.Count(records.Wrong)
	attempt.Assisted = story.Count(records.Hint) > 0
	attempt.Unfinished = !p.isOver()
	return attempt
}

// share returns the result of a daily puzzle that is over, or else "".
func (p *puzzlePage) share(ascii bool) string {
	if p.series.Daily == "" || !p.isOver() {
		return ""
	}
	counted := p.attempt()
	if p.isPractice() {
		counted = *p.earlierDaily()
	}
	return Share(counted, p.calendar.StreakAfter(p.series.Daily), ascii)
}

func (p *puzzlePage) Close() string {
	parting := p.share(true)
	p.current.Drop()
	p.next.Drop()
	p.answer.Drop()
	return parting
}

// puzzleKeys is the page's own keys. Those that do not apply are disabled.
type puzzleKeys struct{ next, copy, hint, study, choose key.Binding }

func (p *puzzlePage) keys() puzzleKeys {
	next := "next"
	switch {
	case p.series.lesson != nil && p.request.Number == 0:
		next = "try it"
	case p.isLast() && p.series.nextLesson != "":
		next = "next lesson"
	case p.isLast():
		next = "done"
	}
	hint := [hintSteps]string{"hint", "show where", "show the move"}[min(p.try.hints, hintSteps-1)]
	return puzzleKeys{
		next:   screen.When(p.isOver() || p.current.Err() != nil, screen.Bind("enter", next, "enter", "n")),
		copy:   screen.When(p.isOver() && p.series.Daily != "", CopyKey),
		hint:   screen.When(p.try.puzzle != nil && !p.isOver(), screen.Bind("h", hint, "h")),
		study:  screen.When(p.isOver() && p.current.Result().Study != nil, screen.Bind("v", "study", "v")),
		choose: screen.When(p.series.Choose != nil, screen.Bind("i", "choose", "i")),
	}
}

// CopyKey copies the result of either daily.
var CopyKey = screen.Bind("c", "copy result", "c")

var puzzleHelp = screen.Help{
	Rules: []string{"Your rating rises if you solve a puzzle with no wrong move or hint, and otherwise falls. A rated puzzle " +
		"that you leave comes back. Lessons, the daily puzzle, your mistakes, and seeded or chosen puzzles are not rated."},
	Keys: []screen.Term{
		{Name: "h", Means: "a hint, in three steps: the idea, where to look, the move"},
		{Name: "enter, n", Means: "afterwards, go on"},
		{Name: "i", Means: "choose the kind of puzzle"},
	},
}

func (p *puzzlePage) Describe() screen.Description {
	var boardKeys []key.Binding
	var help screen.Help
	if p.try.puzzle != nil {
		boardKeys, help = p.try.puzzle.Describe()
	}
	if p.series.lesson != nil && p.request.Number > 0 {
		help.Rules = slices.Concat([]string{p.series.lesson.Text}, help.Rules)
	}
	help.Rules = slices.Concat(help.Rules, puzzleHelp.Rules)
	help.Keys = slices.Concat(help.Keys, puzzleHelp.Keys)
	keys, atStake := p.keys(), p.series.Rated && !p.try.stored && p.try.puzzle != nil && p.trainer.Env.DataDir != ""
	return screen.Description{
		Title: p.series.Title, Aside: p.aside(), Help: &help,
		Keys:    slices.Concat([]key.Binding{keys.next, keys.copy, keys.hint}, boardKeys, []key.Binding{keys.study, keys.choose}),
		Confirm: []key.Binding{screen.When(atStake, screen.Bind("h", "for a hint: the puzzle will count as missed", "h"))},
	}
}

func (p *puzzlePage) aside() []string {
	switch number := p.request.Number; {
	case p.series.Rated:
		return RatingAside(p.rating, p.try.change)
	case p.series.lesson != nil && number > 0:
		return []string{fmt.Sprintf("exercise %d of %d", number, p.series.Length-1)}
	case p.series.lesson != nil, p.series.Daily != "" && !p.isPractice():
		return nil
	case p.series.Length > 0 && p.series.Daily == "":
		return []string{fmt.Sprintf("%d of %d", number+1, p.series.Length)}
	default:
		return []string{draw.Accent.Render("practice")}
	}
}

// RatingAside returns a rating, and its last change if any, for a header.
func RatingAside(rating, change int) []string {
	aside := []string{draw.Faint.Render("rating ") + draw.Strong.Renderf("%d", rating)}
	if change != 0 {
		aside = append(aside, draw.Accent.Renderf(" %+d", change))
	}
	return aside
}

func (p *puzzlePage) Draw(c draw.Canvas) {
	const widest = 60
	switch err := p.current.Err(); {
	case err != nil:
		Preview{Caption: []string{game.Sentence(err)}}.Draw(c.Centre(widest, c.Height()))
	case p.try.puzzle == nil:
		Preview{Caption: []string{"Making a puzzle…"}}.Draw(c)
	default:
		p.try.puzzle.Draw(c, p.status())
	}
}

func (p *puzzlePage) status() string {
	switch story := p.try.story; {
	case p.try.refusal != "":
		return draw.Bad.Render(p.try.refusal)
	case !p.isOver() || story == "":
		return ""
	case strings.HasSuffix(string(story), string(records.Wrong)):
		return draw.BadBadge.Render(" Not this time ")
	case p.series.Daily != "":
		return draw.Good.Render(" Solved ") + " " + strip(story, true) + " " + howSolved(p.attempt())
	default:
		return draw.Good.Render(" Solved ") + " " + howSolved(p.attempt())
	}
}

func howSolved(attempt records.Attempt) string {
	var slips []string
	if attempt.Misses > 0 {
		slips = append(slips, game.Count(attempt.Misses, "wrong move"))
	}
	if attempt.Assisted {
		slips = append(slips, game.Count(max(1, attempt.Story.Count(records.Hint)), "hint"))
	}
	if slips == nil {
		return "at the first try"
	}
	return "after " + strings.Join(slips, " and ")
}

// Share returns a daily puzzle's result for others to see. It names no move.
func Share(attempt records.Attempt, streak int, ascii bool) string {
	headline := fmt.Sprintf("dropline puzzle %s: rated %d", attempt.Daily, attempt.Difficulty)
	if streak > 1 {
		headline += fmt.Sprint(", streak ", streak)
	}
	return headline + "\n" + strings.TrimSpace(strip(attempt.Story, ascii)+" solved "+howSolved(attempt))
}

// strip tells a story in a square a step, and a group of them a move.
func strip(story records.Story, ascii bool) string {
	right, wrong, hint := string(records.Right), string(records.Wrong), string(records.Hint)
	squares := strings.NewReplacer(right, "🟩 ", wrong, "🟥", hint, "🟨")
	if ascii {
		squares = strings.NewReplacer(right, "[#] ", wrong, "[x]", hint, "[?]")
	}
	return strings.TrimSpace(squares.Replace(string(story)))
}
