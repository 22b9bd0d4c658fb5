package connectn

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/charmbracelet/bubbles/key"
	tea "github.com/charmbracelet/bubbletea"

	"dropline/connectn"
	"dropline/connectn/board"
	"dropline/connectn/coach"
	"dropline/connectn/notation"
	"dropline/connectn/puzzle"
	"dropline/logs/records"
	"dropline/ui/internal/draw"
	"dropline/ui/internal/game"
	"dropline/ui/internal/mode"
	"dropline/ui/internal/screen"
	"dropline/ui/internal/term"
)

// course is a run of puzzles: endless ones, the daily one, or the player's mistakes.
type course struct {
	title string
	// length is the number of puzzles, or 0 if there is no end.
	length int
	// pose makes the i-th puzzle for a player of some rating, in a command.
	pose func(ctx context.Context, i, rating int) (task, error)
	// request is nil unless the puzzles can be chosen.
	request *puzzle.Request
}

// task is a puzzle, and what an attempt at it is filed under.
type task struct {
	puzzle.Puzzle
	daily, card string
	// slip is the 1-based column that the player chose in a game of their own, or 0.
	slip int
}

// Puzzles opens endless puzzles, near the player's rating unless the request has its own.
func (m *Mode) Puzzles(request puzzle.Request) screen.Route {
	title := "Puzzles"
	if request.Idea != coach.NoIdea {
		title += " • " + request.Idea.Title()
	}
	return m.openCourse(course{title: title, request: &request, pose: func(ctx context.Context, i, rating int) (posed task, err error) {
		next := request
		next.Number += uint64(i)
		if next.Rating == 0 {
			next.Rating = rating
		}
		posed.Puzzle, err = puzzle.Make(ctx, next)
		return posed, err
	}})
}

// Practise opens puzzles on an idea, or on any if that is empty.
func (m *Mode) Practise(idea string) screen.Route {
	return m.Puzzles(puzzle.Request{Shape: board.Standard(), Seed: m.env.NewSeed(), Idea: coach.Idea(idea)})
}

func (m *Mode) dailyCourse() course {
	now := m.env.Now()
	date := now.Format(time.DateOnly)
	return course{title: "Daily puzzle • " + date, length: 1, pose: func(ctx context.Context, _, _ int) (task, error) {
		posed, err := puzzle.Daily(ctx, now)
		return task{Puzzle: posed, daily: date}, err
	}}
}

func (m *Mode) mistakesCourse(due []*records.Card) course {
	teacher := m.coach
	return course{title: "Your mistakes", length: len(due), pose: func(ctx context.Context, i, _ int) (task, error) {
		before, err := board.Parse(board.Shape(due[i].Board), due[i].Position)
		if err != nil {
			return task{}, err
		}
		mistake, err := teacher.Move(ctx, before, due[i].Column-1)
		if err != nil {
			return task{}, err
		}
		posed, ok := puzzle.FromMistake(before, mistake)
		if !ok {
			return task{}, puzzle.ErrNone
		}
		return task{Puzzle: posed, card: due[i].Key(), slip: due[i].Column}, nil
	}}
}

func (m *Mode) openCourse(c course) screen.Route {
	page := &puzzles{mode: m, course: c, player: game.CleanName(m.env.KnownName()), rating: puzzle.FirstRating}
	return screen.Load(func() mode.Known { return mode.Read(m.env, page.player) }, func(known mode.Known) screen.Route {
		rated := known.History.RatedAttempts(known.Player.Name, m.Kind())
		page.calendar = known.Player.Calendar
		page.tried = len(rated)
		if page.tried > 0 {
			page.rating = rated[len(rated)-1].Rating
		}
		return screen.Open{Screen: page}
	})
}

// puzzleEntries returns ConnectN's lines of the page of puzzles.
func (m *Mode) puzzleEntries(known mode.Known) []mode.Entry {
	today := "Not tried yet today."
	if attempt := known.Player.Calendar.On(m.env.Today()).Puzzle; attempt != nil {
		today = shareText(*attempt, known.Player.Calendar.StreakOn(m.env.Today()))
	}
	cards := known.History.Cards(known.Player.Name)
	due := slices.DeleteFunc(slices.Clone(cards), func(card *records.Card) bool { return card.Due.After(m.env.Now()) })
	mistakes := mode.Entry{Section: mode.Practice, Title: "Your mistakes", Open: func() screen.Route { return nil }}
	switch {
	case len(due) > 0:
		mistakes.Blurb = fmt.Sprint(len(due), " to solve today")
		mistakes.Open = func() screen.Route { return m.openCourse(m.mistakesCourse(due)) }
		if position, err := board.Parse(board.Shape(due[0].Board), due[0].Position); err == nil {
			mistakes.Preview = preview(position, "You went wrong here.")
		}
	case len(cards) > 0:
		mistakes.Blurb = "None due today"
		mistakes.Preview.Caption = []string{"The next comes back on " + cards[0].Due.Format("Monday, 2 January") + "."}
	default:
		mistakes.Blurb = "None so far"
		mistakes.Preview.Caption = []string{"Finish a game of ConnectN. Its mistakes come back here, at growing intervals, until you solve them."}
	}
	return []mode.Entry{{
		Section: mode.Daily, Title: "Daily puzzle", Blurb: "ConnectN, the same for all",
		Preview: mode.Preview{Caption: []string{"Easy on Monday, hard on Sunday.", today}},
		Open:    func() screen.Route { return m.openCourse(m.dailyCourse()) },
	}, {
		Section: mode.Practice, Title: "ConnectN puzzles", Blurb: "Proven, and near your rating",
		Preview: preview(sample(board.Standard(), "45423434"), "Win, or find the only defence."),
		Open:    func() screen.Route { return m.Practise("") },
	}, mistakes}
}

// shareText returns a daily result in one line that names no column.
func shareText(attempt records.Attempt, streak int) string {
	text := fmt.Sprintf("dropline puzzle %s: ", attempt.Daily)
	switch {
	case attempt.Solved:
		text += "solved at the first try"
	case attempt.Assisted:
		text += "not solved"
	default:
		text += "solved after " + game.Count(attempt.Misses, "wrong move")
	}
	if streak > 1 {
		text += fmt.Sprint(", streak ", streak)
	}
	return text
}

// newPuzzleChoice returns the form that chooses puzzles by idea and board. It takes
// the place of the puzzles that it was opened from.
func (m *Mode) newPuzzleChoice(request puzzle.Request) *screen.Form {
	const anyIdea = "Any"
	ideas, titles := append([]coach.Idea{coach.NoIdea}, puzzle.Ideas()...), []string{anyIdea}
	for _, each := range puzzle.Ideas() {
		titles = append(titles, each.Title())
	}
	idea, size := screen.ChoiceField("Idea", "Idea", titles[slices.Index(ideas, request.Idea)], titles...), newShapeFields(request.Shape)
	chosen := func() coach.Idea { return ideas[slices.Index(titles, idea.Value())] }
	return &screen.Form{
		Title: "Puzzles • choose", Fields: append([]*screen.Field{idea}, size.fields()...), Verb: "Start",
		Remark: func() string { return chosen().Meaning() },
		Start: func() screen.Route {
			return screen.Instead{Route: m.Puzzles(puzzle.Request{Shape: size.shape(), Seed: m.env.NewSeed(), Idea: chosen()})}
		},
	}
}

// puzzles is the page that sets a course of puzzles, one after another.
type puzzles struct {
	mode          *Mode
	course        course
	player        string
	calendar      records.Calendar // as it was when the page opened
	rating, tried int

	number            int // of the current puzzle, from 0
	current, upcoming screen.Job[task]
	solving           solving
	judging           screen.Job[puzzle.Attempt]
	share             string // the daily result

	table  table
	picker picker
}

// solving is how the current puzzle is going.
type solving struct {
	puzzle.Attempt
	start, position *board.Board // nil until the puzzle is made
	gaveUp, filed   bool
	gain            int // in rating
	line            slides
	note            string
}

func (t *solving) done() bool { return t.gaveUp || t.State == puzzle.Solved }

// Init starts on the first puzzle.
func (p *puzzles) Init() tea.Cmd { return p.pose(&p.current, 0) }

func (p *puzzles) has(number int) bool { return p.course.length == 0 || number < p.course.length }

func (p *puzzles) pose(job *screen.Job[task], number int) tea.Cmd {
	if !p.has(number) {
		return nil
	}
	pose, rating := p.course.pose, p.rating
	return job.Start(func(ctx context.Context) (task, error) { return pose(ctx, number, rating) })
}

// begin sets the current puzzle, if it is made, and has the next one made meanwhile.
func (p *puzzles) begin() tea.Cmd {
	p.solving = solving{}
	if p.current.Running() {
		return nil
	}
	if posed := p.current.Result(); posed != nil {
		p.solving.Attempt = puzzle.Attempt{Puzzle: posed.Puzzle}
		p.solving.start = posed.Start
		p.solving.position = p.solving.start
		p.picker = picker{col: posed.Start.Shape().Cols / 2}
	}
	return p.pose(&p.upcoming, p.number+1)
}

func (p *puzzles) Update(msg tea.Msg) (screen.Route, tea.Cmd) {
	switch msg := msg.(type) {
	case tea.KeyMsg:
		p.solving.note = ""
		return p.press(msg)
	case screen.PointerMsg:
		return nil, p.pick(msg)
	}
	p.upcoming.Accept(msg)
	if awaited := p.current.Running(); awaited {
		p.current.Accept(msg)
		if !p.current.Running() {
			return nil, p.begin()
		}
	}
	if attempt := p.judging.Accept(msg); attempt != nil {
		p.solving.Attempt = *attempt
		p.solving.line = slides{}
		p.solving.position = attempt.Board()
		if p.solving.done() {
			p.file()
		}
	}
	return nil, nil
}

// canGoOn reports whether the current puzzle is done with, or could not be made.
func (p *puzzles) canGoOn() bool { return p.solving.done() || p.current.Err() != nil }

func (p *puzzles) press(msg tea.KeyMsg) (screen.Route, tea.Cmd) {
	switch t := &p.solving; {
	case p.canGoOn() && key.Matches(msg, nextPuzzleKey) && !p.has(p.number+1):
		return screen.Back{}, nil
	case p.canGoOn() && key.Matches(msg, nextPuzzleKey):
		p.number++
		p.current, p.upcoming = p.upcoming, screen.Job[task]{}
		return nil, p.begin()
	case p.course.request != nil && key.Matches(msg, chooseKey):
		return screen.Open{Screen: p.mode.newPuzzleChoice(*p.course.request)}, nil
	case t.start == nil:
	case key.Matches(msg, lineKey):
		t.line.turn()
	case !t.done() && key.Matches(msg, answerKey):
		p.judging.Drop()
		t.gaveUp = true
		t.line = slides{}
		p.file()
	case t.done() && key.Matches(msg, studyKey):
		return p.mode.Study(notation.Position{Board: t.start.Clone()}), nil
	case p.share != "" && key.Matches(msg, copyKey):
		t.note = "Copied: " + p.share
		return nil, term.Copy(p.share)
	default:
		return nil, p.pick(msg)
	}
	return nil, nil
}

func (p *puzzles) pick(msg tea.Msg) tea.Cmd {
	if p.solving.start == nil || p.solving.done() || !p.picker.update(msg, p.solving.start.Shape()) || p.judging.Running() {
		return nil
	}
	attempt, col := p.solving.Attempt, p.picker.col
	if !p.solving.position.CanDrop(col) {
		p.solving.note = "That column is full."
		return nil
	}
	return p.judging.Start(func(ctx context.Context) (puzzle.Attempt, error) { return attempt.Play(ctx, col) })
}

// isRated is false where the player could know the answer: a seed prints it.
func (p *puzzles) isRated() bool { return p.course.request != nil && p.mode.env.Seed == nil }

// file stores how the current puzzle went, once, and rates it. Only the first try at a
// daily puzzle counts.
func (p *puzzles) file() {
	t, posed := &p.solving, p.current.Result()
	if t.filed {
		return
	}
	t.filed = true
	attempt := records.Attempt{
		Player: p.player, Kind: records.KindConnectN, Puzzle: posed.Start.Shape().String() + ":" + posed.Start.Notation(),
		Idea: string(posed.Idea), Difficulty: posed.Difficulty, Daily: posed.daily, Card: posed.card, At: p.mode.env.Now(),
		Solved: t.State == puzzle.Solved && t.Wrong == 0, Misses: t.Wrong, Assisted: t.State != puzzle.Solved,
	}
	if p.isRated() {
		attempt.Rating = ratingAfterPuzzle(p.rating, p.tried, posed.Difficulty, attempt.Solved)
		t.gain = attempt.Rating - p.rating
		p.rating = attempt.Rating
		p.tried++
	}
	if posed.daily != "" {
		day, streak := p.calendar.On(posed.daily), p.calendar.StreakAfter(posed.daily)
		if day.Puzzle != nil {
			p.share = shareText(*day.Puzzle, streak)
			return
		}
		p.share = shareText(attempt, streak)
	}
	p.mode.env.Keeper.Write(func(store *records.Store) error { return store.Attempted(attempt) })
}

// Close calls off the work. Leaving takes back no wrong move.
func (p *puzzles) Close() string {
	if p.solving.Wrong > 0 {
		p.file()
	}
	p.current.Drop()
	p.upcoming.Drop()
	p.judging.Drop()
	return p.share
}

var (
	nextPuzzleKey = screen.Bind("enter", "next", "enter", "n")
	answerKey     = screen.Bind("h", "answer", "h")
	chooseKey     = screen.Bind("i", "choose", "i")
	studyKey      = screen.Bind("v", "study", "v")
)

var puzzlesHelp = screen.Help{
	Rules: []string{
		"Every puzzle is proven by the solver. In a win, any later move that still wins in time is right, and the " +
			"other side resists as long as it can. A wrong move is refuted, and you try again.",
		"Your rating rises if you solve a puzzle without a wrong move, and otherwise falls. A puzzle's " +
			"difficulty is an estimate on the same scale. Seeded puzzles, the daily one and your own mistakes are not rated.",
	},
	Keys: []screen.Term{
		{Name: "←→ space, 1-9", Means: "move and drop, as in a game; or click"},
		{Name: "h", Means: "give up, and see the answer"},
		{Name: "l", Means: "show or hide the line"},
		{Name: "enter, v", Means: "afterwards, go on, or open the position on the study board"},
		{Name: "i", Means: "choose an idea or another board"},
		{Name: "c", Means: "after the daily puzzle, copy your result, which gives nothing away"},
	},
	Terms: terms,
}

func (p *puzzles) Describe() screen.Description {
	t, choose := &p.solving, screen.When(p.course.request != nil, chooseKey)
	page := screen.Description{Title: p.course.title, Help: p.table.help(puzzlesHelp)}
	switch {
	case p.isRated():
		page.Aside = []string{draw.Faint.Render("rating ") + draw.Strong.Renderf("%d", p.rating)}
	case p.course.length > 1:
		page.Aside = []string{fmt.Sprintf("%d of %d", p.number+1, p.course.length)}
	case p.current.Result() != nil && p.calendar.On(p.current.Result().daily).Puzzle != nil:
		page.Aside = []string{draw.Accent.Render("practice")}
	}
	if t.gain != 0 {
		page.Aside = append(page.Aside, draw.Accent.Renderf(" %+d", t.gain))
	}
	next := nextPuzzleKey
	if !p.has(p.number + 1) {
		next.SetHelp("enter", "done")
	}
	switch {
	case t.start == nil:
		page.Keys = []key.Binding{choose, screen.When(p.canGoOn(), next)}
	case t.done():
		page.Keys = []key.Binding{next, screen.When(p.share != "", copyKey), lineKey, studyKey, choose}
	default:
		page.Keys = []key.Binding{screen.Bind("←→", "move"), connectn.Keys().Drop, answerKey, choose}
		page.Confirm = []key.Binding{screen.When(p.course.request == nil || p.isRated(), screen.Bind("h", "to give up, and see the answer", "h"))}
	}
	return page
}

// Draw paints the position, the task and what the coach says of the last try.
func (p *puzzles) Draw(c draw.Canvas) {
	t := &p.solving
	if t.start == nil {
		text := "Making a puzzle…"
		if err := p.current.Err(); err != nil {
			text = game.Sentence(err)
		}
		mode.Preview{Caption: []string{text}}.Draw(c.Centre(60, c.Height()))
		return
	}
	scene := draw.SceneOfBoard(t.position, p.picker.col)
	chip := draw.Chip(t.start.Turn())
	said := note{title: "Puzzle", heading: chip + draw.Strong.Render(" to move"), text: t.Task()}
	switch {
	case t.done():
		why := t.Puzzle.Explanation
		said = note{title: why.Idea.Title(), heading: chip + draw.Strong.Renderf(" plays %d", t.Puzzle.Solution[0]+1), text: why.Reason}
		if slip := p.current.Result().slip; slip > 0 {
			said.text += fmt.Sprintf(" In your game you played %d.", slip)
		}
		// A win that was played out stays on the board, until its line is asked for.
		if won := t.position.Over() && !t.gaveUp; !won || t.line.turned%2 == 1 {
			scene = draw.SceneOfBoard(t.start, t.Puzzle.Solution[0])
			scene.Marks = draw.MarksOf(t.start, why)
		}
	case t.State == puzzle.Refuted:
		said = t.line.of(t.Refutation).show(&scene, t.position, draw.Bad.Render("Not that one."))
		if len(t.Refutation.Cells) == 0 {
			said.title = "Puzzle" // An idea that the board does not show may be the answer's.
		}
	case len(t.Played) > 0:
		said.heading = draw.Good.Render(" Right. ")
		said.text = t.Task()
	}
	scene.Still = p.picker.pointing
	around := p.table.draw(c, scene, wants{leastSide: 24, mostSide: 36, under: 1, instead: 4})
	around.announce(p.announcement())
	if rest := around.drawNote(said, 0); rest.Height() >= 2 {
		rest.WriteCentred(0, draw.Faint.Renderf("Difficulty %d\n(an estimate)", t.Puzzle.Difficulty))
		rest.WriteCentred(3, draw.Paragraph(draw.Accent, strings.Replace(p.share, "puzzle ", "puzzle\n", 1), rest.Width()-2))
	}
}

func (p *puzzles) announcement() string {
	switch t := &p.solving; {
	case t.note != "":
		return draw.Accent.Render(t.note)
	case p.judging.Running():
		return draw.Faint.Render("Checking…")
	case t.gaveUp:
		return "The answer is column " + draw.Strong.Renderf("%d", t.Puzzle.Solution[0]+1)
	case t.done() && t.Wrong == 0:
		return draw.Good.Render("  Solved!  ")
	case t.done():
		return draw.Good.Render("  Solved  ") + " after " + game.Count(t.Wrong, "wrong move")
	case t.State == puzzle.Refuted && len(t.Played) == 0:
		return draw.Strong.Render("Try again: ") + t.Puzzle.Task()
	case len(t.Played) > 0:
		reply := t.position.Turn().Opponent().String()
		return draw.Strong.Render("Your turn") + draw.Faint.Renderf(" • %s played %d", reply, t.Played[len(t.Played)-1]+1)
	default:
		return draw.Strong.Render(t.Puzzle.Task())
	}
}
