package linesweeper_test

import (
	"slices"
	"strings"
	"testing"

	tea "github.com/charmbracelet/bubbletea"

	"dropline/linesweeper"
)

func play(config linesweeper.Config, keys string) *linesweeper.Model {
	m := linesweeper.New(config)
	for _, r := range keys {
		key := tea.KeyMsg{Type: tea.KeyRunes, Runes: []rune{r}}
		if r == '\b' {
			key = tea.KeyMsg{Type: tea.KeyBackspace}
		}
		m.Update(key)
	}
	return m
}

func TestFrames(t *testing.T) {
	const positions = "1     2     3     4     5\n"
	long := strings.Repeat("a", linesweeper.MaxAnswer)
	for _, test := range []struct{ name, keys, want string }{
		{"typing", "Ada\n51\b2", "How long do you want the line? 52"},
		{
			"a wrong answer", "Ada\n5 6 ",
			"That is out of range: enter a number from 0 to 5.\nHow many mines do you want on the line? ",
		},
		{
			"a safe reveal", "Ada\n5\t1  \n\n3 Ye",
			positions + "_____ _____ __1__ _____ _____\nWould you like to reveal another location[y/n]? Ye",
		},
		{
			"a position twice", "Ada\n5 1 3 YES 3 ",
			positions + "_____ _____ __1__ _____ _____\nPosition 3 is already revealed.\nWhat position would you like to reveal? ",
		},
		{
			"the end of a round", "Ada\n5 1 3 No ",
			positions + "_____ __*__ __1__ _____ _____\nThe mine positions are now revealed:\n" +
				"You have a new high score of 1!\nWould you like to play another game? [y/n] ",
		},
		{"the farewell", "Ada\n5 1 3 n n more", positions + "_____ __*__ __1__ _____ _____\nAda, your top score was 1."},
		{
			"nothing left to reveal", "Ada\n1 0 1 y ",
			"1\n__0__\nThere is no position left to reveal.\nThe mine positions are now revealed:\n" +
				"You have a new high score of 1!\nWould you like to play another game? [y/n] ",
		},
		{"the longest answer", long + "\n", "How long do you want the line? "},
		{"one erased back to the longest", long + "aa\b\b\n", "How long do you want the line? "},
		{"too long an answer", long + "a\n", "That is too long: an answer has at most 1000 characters.\nWhat is your name? "},
	} {
		if got := play(linesweeper.Config{Seed: 7}, test.keys).View(); got != test.want {
			t.Errorf("%s: the frame is\n%s\nwant\n%s", test.name, got, test.want)
		}
	}
}

func TestTheEndOfInput(t *testing.T) {
	for keys, want := range map[string]string{
		"Ada\n5 1 3":       "You have a new high score of 1!\nAda, your top score was 1.\n",
		"Ada\n5 1 3 y ":    "You have a new high score of 1!\nAda, your top score was 1.\n",
		"Ada\n5 1 3 y 2":   "Would you like to play another game? [y/n] \nAda, your top score was 0.\n",
		"Ada\n5 1 3 n n":   "Would you like to play another game? [y/n] n\nAda, your top score was 1.\n",
		"Ada\n5 1 3 n y x": "You scored 0, but your best score is 1.\nAda, your top score was 1.\n",
		"Ada\n5":           "How many mines do you want on the line? \n",
	} {
		var transcript strings.Builder
		play(linesweeper.Config{Seed: 7, Transcript: &transcript}, keys).Update(linesweeper.EndMsg{})
		if !strings.HasSuffix(transcript.String(), want) {
			t.Errorf("after %q the transcript is\n%s\nwant it to end\n%s", keys, &transcript, want)
		}
	}
}

func TestALaterRoundCanBeStartedByItsNumber(t *testing.T) {
	config := linesweeper.Config{Name: "Ada", Length: 30, Mines: 10, Seed: 3}
	played := linesweeper.New(config)
	first := minesOf(played.Line())
	played.Bank()
	played.Update(linesweeper.AgainMsg{})
	config.Round = played.Round()
	second, restarted := minesOf(played.Line()), minesOf(linesweeper.New(config).Line())
	if !slices.Equal(second, restarted) || slices.Equal(first, second) {
		t.Errorf("the rounds have mines at %v and %v, and the second restarts with %v", first, second, restarted)
	}
}

func TestOnlyOneRoundIsKeptFromTheRecord(t *testing.T) {
	m := linesweeper.New(linesweeper.Config{Name: "Ada", Length: 5, Best: 1})
	m.Update(linesweeper.NoRecordMsg{})
	for _, want := range []string{"You scored 5, but your best score is 1.", "You have a new high score of 5!"} {
		_ = m.Reveal(1)
		m.RevealBesideZeros()
		m.Bank()
		if !strings.Contains(m.View(), want) {
			t.Errorf("the round ends with %q, want %q", m.View(), want)
		}
		m.Update(linesweeper.AgainMsg{})
	}
}

func modelWithMines(t *testing.T, length, best int, minesAt ...int) *linesweeper.Model {
	t.Helper()
	layout, err := linesweeper.NewLayout(length, minesAt)
	if err != nil {
		t.Fatal(err)
	}
	return linesweeper.New(linesweeper.Config{Name: "Ada", Layout: layout, Best: best})
}

func TestResult(t *testing.T) {
	m := modelWithMines(t, 4, 1, 3)
	for _, round := range []struct {
		reveals []int
		want    linesweeper.Result
	}{
		{nil, linesweeper.Result{}},
		{[]int{1}, linesweeper.Result{Score: 1}},
		{[]int{1, 2}, linesweeper.Result{Score: 2, Record: true}},
		{[]int{1, 2, 3}, linesweeper.Result{}},
		{[]int{4, 2}, linesweeper.Result{Score: 2}},
		{[]int{4, 2, 1}, linesweeper.Result{Score: 3, Record: true}},
	} {
		if _, over := m.Result(); over {
			t.Errorf("there is a result before %v", round.reveals)
		}
		for _, position := range round.reveals {
			if err := m.Reveal(position); err != nil {
				t.Fatal(err)
			}
		}
		m.Bank()
		if got, over := m.Result(); !over || got != round.want {
			t.Errorf("after %v the result is %+v (%t), want %+v", round.reveals, got, over, round.want)
		}
		if m.Reveal(4) == nil {
			t.Errorf("after %v the round goes on", round.reveals)
		}
		m.Update(linesweeper.AgainMsg{})
	}
}

func TestRevealBesideZeros(t *testing.T) {
	m := modelWithMines(t, 12, 0, 2, 10)
	if n := m.RevealBesideZeros(); n != 0 {
		t.Errorf("%d positions were revealed on an untouched line", n)
	}
	if err := m.Reveal(6); err != nil {
		t.Fatal(err)
	}
	n := m.RevealBesideZeros()
	if got, want := m.Line().Selections(), []int{6, 7, 8, 9, 5, 4, 3}; n != 6 || !slices.Equal(got, want) {
		t.Errorf("%d more reveals make %v, want 6 and %v", n, got, want)
	}
}

func TestNames(t *testing.T) {
	for typed, want := range map[string]string{
		"  Ada Lovelace ":      "Ada Lovelace",
		"":                     "Player",
		" \a\t ":               "Player",
		"A\x1b[2Jd\u009ba":     "A[2Jda",
		"\u202eAda":            "Ada",
		"山田 \U0001f469\u200d💻": "山田 \U0001f469\u200d💻",
	} {
		if got := linesweeper.NewPlayer(typed).Name(); got != want {
			t.Errorf("NewPlayer(%q) is called %q, want %q", typed, got, want)
		}
	}
}

func TestARecordIsStrictlyAboveTheBest(t *testing.T) {
	player := linesweeper.NewPlayer("Ada")
	for _, test := range []struct {
		score, best int
		record      bool
	}{{0, 0, false}, {3, 3, true}, {3, 3, false}, {2, 3, false}, {4, 4, true}} {
		if got := player.CheckRecord(test.score); got != test.record || player.MaxScore() != test.best {
			t.Errorf("CheckRecord(%d) = %v with a best of %d, want %+v", test.score, got, player.MaxScore(), test)
		}
	}
}

func TestGivenMinesStayPutInEveryRound(t *testing.T) {
	layout, err := linesweeper.NewLayout(6, []int{5, 2})
	if err != nil {
		t.Fatal(err)
	}
	config := linesweeper.Config{Name: "Ada", Length: 9, Mines: 1, SafeStart: true, Layout: layout}
	for keys, want := range map[string]string{
		"3 n ":       "_____ __*__ __1__ _____ __*__ _____\n",
		"3 n y 6 n ": "_____ __*__ _____ _____ __*__ __1__\n",
		"2 ":         "You scored 0",
	} {
		if m := play(config, keys); !strings.Contains(m.View(), want) || m.Line().Mines() != 2 {
			t.Errorf("after %q the frame is\n%s\nwant it to have %q", keys, m.View(), want)
		}
	}
}

func TestALayoutWithoutALengthIsAskedForOneThatFits(t *testing.T) {
	layout, err := linesweeper.NewLayout(0, []int{5, 2})
	if err != nil {
		t.Fatal(err)
	}
	for keys, want := range map[string]string{
		"4 ":       "That is out of range: enter a number from 5 to 100000.\nHow long",
		"6 3 ":     "That is not the number of mines that were given: enter 2.\nHow many",
		"6 2 1 n ": "__1__ __*__ _____ _____ __*__ _____\n",
	} {
		if got := play(linesweeper.Config{Name: "Ada", Layout: layout}, keys).View(); !strings.Contains(got, want) {
			t.Errorf("after %q the frame is\n%s\nwant %q in it", keys, got, want)
		}
	}
}

func TestIllegalLayoutsAreRefused(t *testing.T) {
	for _, test := range []struct {
		length int
		mines  []int
		want   string
	}{
		{-1, nil, "the length is -1"},
		{0, []int{100_001}, "position 100001 is not on the line"},
		{5, []int{0}, "position 0 is not on the line"},
		{5, []int{6, 1}, "position 6 is not on the line"},
		{5, []int{2, 4, 2}, "position 2 is given twice"},
	} {
		if _, err := linesweeper.NewLayout(test.length, test.mines); err == nil || !strings.Contains(err.Error(), test.want) {
			t.Errorf("NewLayout(%d, %v) gives %v, want %q", test.length, test.mines, err, test.want)
		}
	}
}

func TestOnlyTheEndOfARoundIsAnnouncedBeforeTheDisplay(t *testing.T) {
	for keys, want := range map[string][]string{"3 y 3 ": nil, "3 n ": {"The mine positions are now revealed:"}} {
		if got := play(linesweeper.Config{Name: "Ada", Length: 5, Mines: 1, Seed: 7}, keys).Preamble(); !slices.Equal(got, want) {
			t.Errorf("after %q the preamble is %q, want %q", keys, got, want)
		}
	}
}

func TestMovesAreMessages(t *testing.T) {
	layout, _ := linesweeper.NewLayout(5, []int{4})
	m := linesweeper.New(linesweeper.Config{Name: "Ada", Layout: layout})
	for _, step := range []struct {
		move           tea.Msg
		cells, refusal string
		flags          int
	}{
		{linesweeper.ZerosMsg{}, ".....", "no hidden position is beside a 0", 0},
		{linesweeper.FlagMsg{Position: 6}, ".....", "position 6 is not on the line, which runs from 1 to 5", 0},
		{linesweeper.FlagMsg{Position: 2}, ".....", "", 1},
		{linesweeper.RevealMsg{Position: 2}, ".....", linesweeper.ErrFlagged.Error(), 1},
		{linesweeper.AgainMsg{}, ".....", "no round has just ended", 1},
		{linesweeper.RevealMsg{Position: 1}, "0....", "", 1},
		{linesweeper.FlagMsg{Position: 1}, "0....", "", 1},
		{linesweeper.ZerosMsg{}, "001..", "", 0},
		{linesweeper.FlagMsg{Position: 4}, "001..", "", 1},
		{linesweeper.RevealMsg{Position: 5}, "001*1", "", 1},
		{linesweeper.BankMsg{}, "001*1", "no round is in progress", 1},
		{linesweeper.AgainMsg{}, ".....", "", 0},
		{linesweeper.BankMsg{}, "...*.", "", 0},
	} {
		m.Update(step.move)
		refusal := ""
		if m.Refusal() != nil {
			refusal = m.Refusal().Error()
		}
		if m.Line().Cells() != step.cells || refusal != step.refusal || len(m.Flags()) != step.flags {
			t.Fatalf("%#v leaves %s, with flags %v and the refusal %q; want %+v", step.move, m.Line().Cells(), m.Flags(), refusal, step)
		}
	}
}
