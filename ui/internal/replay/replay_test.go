package replay_test

import (
	"errors"
	"fmt"
	"io"
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"
	"testing"
	"testing/iotest"

	tea "github.com/charmbracelet/bubbletea"

	"dropline/connectn"
	"dropline/connectn/board"
	"dropline/linesweeper"
	"dropline/logs"
	"dropline/ui/internal/draw"
	"dropline/ui/internal/replay"
	"dropline/ui/internal/term"
)

// record returns the frames that a model shows for some keys.
func record(model tea.Model, typed string) []string {
	frames := []string{model.View()}
	for _, r := range typed {
		model.Update(term.KeyOf(r))
		frames = append(frames, model.View())
	}
	return frames
}

func connectNFrames(tb testing.TB, shape board.Shape, start, typed string) []string {
	tb.Helper()
	position, err := board.Parse(shape, start)
	if err != nil {
		tb.Fatal(err)
	}
	return record(connectn.New(position, connectn.Config{}), typed)
}

func linesweeperFrames() []string {
	return record(linesweeper.New(linesweeper.Config{Seed: 7}), "Zoë\n5 1 x 3 y 2 n\n")
}

func logOf(frames []string) string { return strings.Join(frames, "\n\n") + "\n\n" }

func open(t *testing.T, text string) (*replay.Log, error) {
	t.Helper()
	return replay.Read("game.log", logs.Text(strings.NewReader(text)))
}

func wantFrames(t *testing.T, text string, want []string) *replay.Log {
	t.Helper()
	log, err := open(t, text)
	if err != nil || log.Len() > len(want) {
		t.Fatalf("opening %q: %v, %v", text, log, err)
	}
	for i := range log.Len() {
		if frame := log.Frame(i); frame.String() != want[i] {
			t.Fatalf("frame %d is %q, want %q", i, frame, want[i])
		}
	}
	return log
}

func TestALogReadsTheSameAfterAnEditor(t *testing.T) {
	trailingSpaces := regexp.MustCompile(` +\n`)
	for _, frames := range [][]string{connectNFrames(t, board.Standard(), "", "s4455a667"), linesweeperFrames()} {
		clean := logOf(frames)
		trimmed := trailingSpaces.ReplaceAllString(clean, "\n")
		for name, text := range map[string]string{
			"clean": clean, "trimmed": trimmed, "padded": strings.ReplaceAll(clean, "\n", "  \n"),
			"trimmed to the last character": strings.TrimRight(trimmed, "\n"),
			"with a mark and CRLF":          "\ufeff" + strings.ReplaceAll(trimmed, "\n", "\r\n"),
		} {
			if log := wantFrames(t, text, frames); log.Len() != len(frames) || log.CutShort() {
				t.Errorf("%s: %d frames, want %d", name, log.Len(), len(frames))
			}
		}
	}
}

func TestALogCutAnywhereKeepsItsWholeFrames(t *testing.T) {
	frames := connectNFrames(t, board.Shape{Rows: 2, Cols: 3, N: 2}, "", "s 1")
	text := logOf(frames)
	for length := len(frames[0]); length < len(text); length++ {
		if log, whole := wantFrames(t, text[:length], frames), strings.Count(text[:length], "\n\n"); log.Len() < whole {
			t.Errorf("cut at %d: %d frames, want at least %d", length, log.Len(), whole)
		}
	}
	dialogue := linesweeperFrames()
	text = logOf(dialogue)
	if !wantFrames(t, text[:len(text)-9], dialogue).CutShort() {
		t.Error("half a farewell passed for a whole frame")
	}
}

func TestAFileThatIsNoLogGetsItsLine(t *testing.T) {
	for text, want := range map[string]string{
		"":                             "line 1: it is empty",
		"Dear diary,\nit rained.\n":    `line 1: "Dear diary," does not start a frame`,
		"X \n**\n\nO \n**\n*?\n\nmore": `line 6: "*?" is not a row`,
		"X \n**\n\n  O\n**\n\n":        "line 4: there is no board",
		"\x1b[2J\n":                    `line 1: "\x1b[2J"`,
	} {
		if _, err := open(t, text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("opening %q gives %v, want %q", text, err, want)
		}
	}
}

func TestMovesAreTheFramesThatChangeTheBoard(t *testing.T) {
	frames := connectNFrames(t, board.Standard(), "", "ss x4uss")
	log := wantFrames(t, logOf(frames), frames)
	for frame, want := range []int{0, 0, 0, 1, 1, 2, 3, 3, 3} {
		if got := log.MoveAt(frame); got != want || log.FrameOf(got) > frame {
			t.Errorf("frame %d is at move %d, want %d", frame, got, want)
		}
	}
}

// describe returns each game of a log, as its moves, the bounds of N and how many moves are invented.
func describe(log *replay.Log) string {
	var all []string
	for _, game := range log.Games() {
		least, most := game.Bounds()
		position, err := game.Position(least)
		if err != nil {
			return err.Error()
		}
		all = append(all, fmt.Sprintf("%s N=%d..%d invented=%d", position.Board.Notation(), least, min(most, 99), position.Invented))
	}
	return strings.Join(all, "; ")
}

func TestTheGamesBehindALog(t *testing.T) {
	frames := func(start, typed string) []string { return connectNFrames(t, board.Standard(), start, typed) }
	position, _ := board.Parse(board.Standard(), "777")
	study := []string{string(connectn.AppendStudyFrame(nil, position, 0))}
	won := frames("", "4455667")
	for want, frames := range map[string][]string{
		"4455667 N=4..4 invented=0":                             slices.Concat(won, study, won[len(won)-1:]),
		"112244553 N=3..5 invented=0":                           frames("", "112244553"),
		"14 N=2..99 invented=0":                                 frames("", "123uu45u"),
		"21137 N=3..99 invented=4":                              frames("2113", "7"),
		"4455663 N=4..4 invented=6":                             frames("665544", "3"),
		"712 N=2..99 invented=0":                                frames("71", "2"),
		"132 N=3..99 invented=0":                                slices.Concat(frames("", "123uu3"), []string{menuFrame}, frames("13", "2")),
		"123 N=2..99 invented=0; 345 N=2..99 invented=0":        append(frames("", "123"), frames("", "345")...),
		"4455667 N=4..4 invented=0; 4455661 N=4..99 invented=0": frames("", "4455667u1"),
	} {
		log := wantFrames(t, logOf(frames), frames)
		if got := describe(log); got != want || log.Check(0) != nil || log.Check(4) != nil && !strings.Contains(want, "..5") {
			t.Errorf("got %q, %v; want %q", got, log.Check(4), want)
		}
	}
}

func TestTheFirstFrameThatBreaksARuleIsFound(t *testing.T) {
	frames := func(n int, typed string) []string {
		return connectNFrames(t, board.Shape{Rows: 4, Cols: 5, N: n}, "", typed)
	}
	edit := func(frames []string, from int, old, changed string) []string {
		for i := from; i < len(frames); i++ {
			frames[i] = strings.Replace(frames[i], old, changed, 1)
		}
		return frames
	}
	const blank, firstWon = "               ", "Player 1 won!  "
	const diagonal = "12233434544"
	for want, test := range map[string]struct {
		frames []string
		n      int
	}{
		`frame 8, at line 50, breaks the rules: it says "Player 2 won!", but that player did not move last`: {frames: edit(frames(4, "1212121"), 0, "1 won", "2 won")},
		"frame 9, at line 57, breaks the rules: play goes on":                                               {frames: append(frames(4, "1212121"), frames(5, "12121213")[8])},
		"frame 12, at line 78, breaks the rules: X has 4 in a":                                              {frames: edit(frames(5, diagonal+"5151"+"5"), 16, blank, "Player 2 won!  ")},
		"frame 12, at line 78, breaks the rules: X has 4":                                                   {frames: frames(5, diagonal+"5"), n: 4},
		"frame 6, at line 36, breaks the rules: it says":                                                    {frames: edit(frames(4, "12121"), 5, blank, firstWon), n: 4},
		"did not move last":     {frames: edit(frames(4, "1212121"), 0, "1 won", "2 won"), n: 4},
		"makes only 1 in a row": {frames: edit(frames(4, "1212125"), 7, blank, firstWon)},
		"the board is not full": {frames: edit(frames(4, "12"), 2, blank, "Tie Game       ")},
		"the board is full":     {frames: edit(connectNFrames(t, board.Shape{Rows: 1, Cols: 2, N: 2}, "", "12"), 2, "Tie Game", "")},
		"it is O's turn":        {frames: edit(frames(4, "1"), 1, "O", "X")},
		"frame 3, at line 15, breaks the rules: no move of O":    {frames: edit(frames(4, "12"), 2, "XO", "XX")},
		"frame 2, at line 8, breaks the rules: no move of X":     {frames: edit(frames(4, "1"), 1, "*****\nX****", "X****\n*****")},
		"frame 4, at line 22, breaks the rules: no move of X":    {frames: edit(frames(4, "12s"), 3, "XO***", "X*O**")},
		"frame 1, at line 1, breaks the rules: there are 0 of X": {frames: []string{"X\nO\n" + blank}},
	} {
		log, err := open(t, logOf(test.frames))
		if err != nil {
			t.Fatal(err)
		}
		if broken := log.Check(test.n); broken == nil || !strings.Contains(broken.Error(), want) {
			t.Errorf("got %v, want %q", broken, want)
		}
	}
}

func TestNoLogOfItsOwnBreaksARule(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 300 {
		shape := board.Shape{Rows: 1 + random.IntN(5), Cols: 1 + random.IntN(5), N: 1 + random.IntN(5)}
		var typed []byte
		for range random.IntN(60) {
			typed = append(typed, "12345 as12345ur"[random.IntN(15)])
		}
		log, err := open(t, logOf(connectNFrames(t, shape, "", string(typed))))
		if err != nil || log.Check(0) != nil || log.Check(shape.N) != nil {
			t.Fatalf("%v %q: %v, %v, %v", shape, typed, err, log.Check(0), log.Check(shape.N))
		}
	}
}

const menuFrame = "dropline\n1  ConnectN     Connect Four on any board\n2  Linesweeper  Minesweeper on a line\nWhich game would you like to play? "

func TestAMenuIsKnownByItsForm(t *testing.T) {
	frames := []string{menuFrame, menuFrame + "1", "dropline\n1  One\n2  Two\n3  Three\nNot that.\nWhat now? "}
	log := wantFrames(t, logOf(frames), frames)
	for i := range frames {
		if frame := log.Frame(i); frame.Kind != replay.Menu {
			t.Errorf("%q is of kind %d", frame, frame.Kind)
		}
	}
	if !wantFrames(t, logOf(frames[:1])+menuFrame[:70], frames).CutShort() {
		t.Error("half a menu passed for a whole frame")
	}
}

func TestALogCutBeforeItsVerdictIsCutShort(t *testing.T) {
	frames := connectNFrames(t, board.Standard(), "", "4455667")
	text, _, _ := strings.Cut(logOf(frames), "Player 1 won!")
	if log := wantFrames(t, text, frames); !log.CutShort() || log.Len() != len(frames)-1 {
		t.Errorf("%d of %d frames, cut short: %t", log.Len(), len(frames), log.CutShort())
	}
}

func TestAnEndlessStreamThatIsNoLogIsRefusedWithItsFirstLine(t *testing.T) {
	stream := io.MultiReader(strings.NewReader(strings.Repeat("yes, and again\n", 1<<20)), iotest.ErrReader(errors.New("read too far")))
	if _, err := replay.Read("it", stream); err == nil || !strings.Contains(err.Error(), "not a log: line 1: ") {
		t.Errorf("it gives %v", err)
	}
}

func FuzzLog(f *testing.F) {
	f.Add(logOf(connectNFrames(f, board.Shape{Rows: 2, Cols: 3, N: 2}, "", "s 1u3")))
	f.Add(logOf(linesweeperFrames()[14:17]))
	f.Add(menuFrame + "\x1b]0;title\a\r\n\r\nX\r\nX\r\n*")
	f.Add("\xff\xfeX\x00\n\x00*\x00")
	f.Fuzz(func(t *testing.T, text string) {
		log, err := open(t, text)
		if err != nil {
			return
		}
		var previous replay.Frame
		for i := range log.Len() {
			frame := log.Frame(i)
			if frame.String() != draw.Clean(frame.String()) {
				t.Fatalf("frame %d of a log that opened is %q", i, frame)
			}
			if frame.Kind != replay.ConnectN {
				cells, _ := frame.Dialogue()
				if position := frame.RevealedSince(previous); cells != nil && position > len(cells) {
					t.Fatalf("frame %d reveals %d of %d cells", i, position, len(cells))
				}
			} else if _, col := frame.PlayPiece(); frame.Height(col) > frame.Shape().Rows {
				t.Fatalf("frame %d is overfull", i)
			} else if game, err := log.GameAt(i); err == nil {
				least, _ := game.Bounds()
				if _, err := game.Position(least); err != nil && game.Invented == 0 {
					t.Fatalf("%+v cannot be played: %v", game, err)
				}
			}
			previous = frame
		}
	})
}
