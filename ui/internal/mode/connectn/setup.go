package connectn

import (
	"cmp"
	"fmt"
	"slices"

	"dropline/connectn/board"
	"dropline/connectn/engine"
	"dropline/logs/records"
	"dropline/ui/internal/arena"
	"dropline/ui/internal/game"
	"dropline/ui/internal/screen"
)

const (
	custom    = "Custom"
	youStart  = "You"
	theyStart = "They"
	noClock   = "None"
)

var presets = []struct {
	name  string
	shape board.Shape
}{
	{"Standard", board.Standard()},
	{"Quick", board.Shape{Rows: 4, Cols: 5, N: 3}},
	{"Roomy", board.Shape{Rows: 7, Cols: 8, N: 4}},
	{"Five in a row", board.Shape{Rows: 9, Cols: 9, N: 5}},
	{"Marathon", board.Shape{Rows: 14, Cols: 18, N: 6}},
}

var opponentRemarks = map[string]string{
	records.Human:            "Two players share the keyboard.",
	records.Friend:           "A friend elsewhere joins with ssh, and installs nothing.",
	engine.Easy.String():     "Easy blocks and builds, but does not look ahead.",
	engine.Medium.String():   "Medium looks a few moves ahead.",
	engine.Hard.String():     "Hard punishes most slips.",
	engine.Master.String():   "Master is perfect on the standard board.",
	engine.Adaptive.String(): "Adaptive plays at your rating, which follows your results.",
}

// lastOpponent returns the level that the command line gives, or else the person or level
// that the set-up last seated here. A newcomer meets the adaptive level.
func (m *Mode) lastOpponent() string {
	for _, spec := range m.Given.Players {
		if spec != nil && !spec.Outside() {
			return spec.Level.String()
		}
	}
	if last := m.env.Keeper.Settings().Level; last == records.Human || slices.Contains(arena.LevelNames(), last) {
		return last
	}
	return engine.Adaptive.String()
}

type setUp struct {
	mode                    *Mode
	opponent, first, preset *screen.Field
	rows, cols, n           *screen.Field
	name, guest, clock      *screen.Field
}

func (s *setUp) shape() board.Shape {
	return board.Shape{Rows: s.rows.Int(), Cols: s.cols.Int(), N: s.n.Int()}
}

// newSetUp returns the form for a game, which opens with what was chosen last.
func newSetUp(m *Mode) *screen.Form {
	last := m.env.Keeper.Settings()
	shape := board.Shape(last.Board)
	if shape.Validate() != nil {
		shape = board.Standard()
	}
	opponents := append([]string{records.Human, records.Friend}, arena.LevelNames()...)
	s := &setUp{
		mode:     m,
		opponent: screen.ChoiceField("Opponent", m.lastOpponent(), opponents...),
		first:    screen.ChoiceField("Who starts", youStart, youStart, theyStart),
		preset:   screen.ChoiceField("Board", custom),
		name:     screen.TextField("Your name", game.CleanName(m.env.KnownName()), game.LongestName),
		guest:    screen.TextField("Their name", game.CleanName(last.Guest), game.LongestName),
		clock:    screen.ChoiceField("Clock", noClock, noClock, "1+0", "3+2", "5+0", "10+5", "15+10"),
	}
	maxCells := func() int { return board.MaxCells }
	s.rows = screen.NumberField("Rows", shape.Rows, 1, maxCells)
	s.cols = screen.NumberField("Columns", shape.Cols, 1, func() int { return board.MaxCells / max(1, s.rows.Int()) })
	s.n = screen.NumberField("In a row", shape.N, 1, maxCells)
	for _, preset := range presets {
		s.preset.Options = append(s.preset.Options, preset.name)
		if preset.shape == shape {
			s.preset.Offer(preset.name)
		}
	}
	s.preset.Options = append(s.preset.Options, custom)
	if last.ComputerStarts {
		s.first.Offer(theyStart)
	}
	if last.Level == records.Friend {
		s.opponent.Offer(records.Friend)
	}
	lastClock, _ := ParseClock(last.Clock) // Any other text is no clock.
	control := cmp.Or(m.Given.Clock, lastClock)
	s.clock.Offer(cmp.Or(clockText(control), noClock))
	s.changed(nil)
	return &screen.Form{
		Title:  "ConnectN • set-up",
		Fields: []*screen.Field{s.opponent, s.first, s.preset, s.rows, s.cols, s.n, s.name, s.guest, s.clock},
		Verb:   "Start", Start: s.start, Changed: s.changed, Remark: s.remark,
	}
}

func (s *setUp) changed(which *screen.Field) {
	s.guest.Hidden = s.opponent.Value() != records.Human
	isCustom := s.preset.Value() == custom
	s.rows.Hidden, s.cols.Hidden, s.n.Hidden = !isCustom, !isCustom, !isCustom
	if which == s.preset && !isCustom {
		shape := presets[s.preset.Index()].shape
		s.rows.Offer(shape.Rows)
		s.cols.Offer(shape.Cols)
		s.n.Offer(shape.N)
	}
}

func (s *setUp) remark() string {
	if shape := s.shape(); shape.N > max(shape.Rows, shape.Cols) {
		return "Too many to fit: every game will tie."
	}
	remark := opponentRemarks[s.opponent.Value()]
	if control, err := ParseClock(s.clock.Value()); err == nil {
		remark += fmt.Sprintf("\n%.5g min each, and %d s more per move.", float64(control.Seconds)/60, control.Increment)
	}
	return remark
}

func (s *setUp) start() screen.Route {
	env, shape, opponent := s.mode.env, records.Board(s.shape()), s.opponent.Value()
	name, guest, second := game.CleanName(s.name.Value()), game.CleanName(s.guest.Value()), s.first.Value() == theyStart
	control, _ := ParseClock(s.clock.Value()) // None is no clock.
	env.Keeper.Remember(func(settings *records.Settings) {
		settings.Board = shape
		settings.Level = opponent
		settings.ComputerStarts = second
		settings.Clock = clockText(control)
		settings.Name, settings.Guest = name, guest
	})
	chosen := &records.ConnectN{Board: shape, Players: [2]string{records.Human, opponent}, Seed: env.NewSeed(), Clock: control}
	if !s.guest.Hidden && guest != game.Unnamed && guest != name {
		chosen.Names[1] = guest
	}
	start := named(records.Game{Player: name, ConnectN: chosen})
	if second {
		slices.Reverse(start.ConnectN.Players[:])
		slices.Reverse(start.ConnectN.Names[:])
	}
	return s.mode.play(env.Keeper.NewSlot(), start, noPrograms)
}
