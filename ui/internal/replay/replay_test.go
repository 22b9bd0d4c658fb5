package replay_test

import (
	"bytes"
	"context"
	"errors"
	"io"
	"math"
	"regexp"
	"strings"
	"sync"
	"testing"
	"testing/iotest"

	tea "github.com/charmbracelet/bubbletea"

	"dropline/connectn"
	"dropline/connectn/board"
	"dropline/linesweeper"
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
	log, err := replay.Read(t.Context(), "game.log", strings.NewReader(text))
	if err == nil {
		t.Cleanup(func() { _ = log.Close() })
	}
	return log, err
}

func wantFrames(t *testing.T, text string, want []string) *replay.Log {
	t.Helper()
	log, err := open(t, text)
	if err != nil || log.Len() > len(want) {
		t.Fatalf("opening %q: %v, %v", text, log, err)
	}
	for i := range log.Len() {
		if frame, err := log.Frame(i); err != nil || frame.String() != want[i] {
			t.Fatalf("frame %d is %q, %v; want %q", i, frame, err, want[i])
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

func TestTheGameBehindALog(t *testing.T) {
	standard := board.Standard()
	for name, test := range map[string]struct {
		frames []string
		want   replay.Game
	}{
		"a win tells N":            {connectNFrames(t, standard, "", "4455667"), replay.Game{Moves: "4,4,5,5,6,6,7,", LeastN: 4, MostN: 4}},
		"a longer row doesn't":     {connectNFrames(t, standard, "", "112244553"), replay.Game{Moves: "1,1,2,2,4,4,5,5,3,", LeastN: 3, MostN: 5}},
		"undone moves go":          {connectNFrames(t, standard, "", "123uu45u"), replay.Game{Moves: "1,4,", LeastN: 2, MostN: math.MaxInt}},
		"a start in progress":      {connectNFrames(t, standard, "2113", "7"), replay.Game{Moves: "2,1,1,3,7,", LeastN: 3, MostN: math.MaxInt, Invented: 4}},
		"a win from a start":       {connectNFrames(t, standard, "665544", "3"), replay.Game{Moves: "4,4,5,5,6,6,3,", LeastN: 4, MostN: 4, Invented: 6}},
		"two pieces have an order": {connectNFrames(t, standard, "71", "2"), replay.Game{Moves: "7,1,2,", LeastN: 2, MostN: math.MaxInt}},
		"a cell played anew":       {connectNFrames(t, standard, "", "123uu32"), replay.Game{Moves: "1,3,2,", LeastN: 3, MostN: math.MaxInt}},
		"only the first game": {
			append(connectNFrames(t, standard, "", "12"), connectNFrames(t, standard, "", "345")...),
			replay.Game{Moves: "1,2,", LeastN: 2, MostN: math.MaxInt},
		},
	} {
		test.want.Rows, test.want.Cols = standard.Rows, standard.Cols
		if got, err := wantFrames(t, logOf(test.frames), test.frames).FindGame(t.Context(), 0); err != nil || got != test.want {
			t.Errorf("%s: got %+v, %v; want %+v", name, got, err, test.want)
		}
	}
}

const menuFrame = "dropline\n1  ConnectN     Connect Four on any board\n2  Linesweeper  Minesweeper on a line\nWhich game would you like to play? "

func TestAMenuIsKnownByItsForm(t *testing.T) {
	frames := []string{menuFrame, menuFrame + "1", "dropline\n1  One\n2  Two\n3  Three\nNot that.\nWhat now? "}
	log := wantFrames(t, logOf(frames), frames)
	for i := range frames {
		if frame, _ := log.Frame(i); frame.Kind != replay.Menu {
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

func TestAStreamThatIsNoLogIsRefusedAtItsFirstLine(t *testing.T) {
	stream := io.MultiReader(strings.NewReader("y\n"), iotest.ErrReader(errors.New("read too far")))
	if _, err := replay.Read(t.Context(), "it", stream); err == nil || !strings.Contains(err.Error(), `line 1: "y"`) {
		t.Error(err)
	}
}

func TestALongGameIsFoundWhileFramesAreRead(t *testing.T) {
	shape := board.Shape{Rows: 130, Cols: 9, N: 200}
	typed := strings.Repeat("123456789", 120)
	frames := connectNFrames(t, shape, "", typed)
	log, err := open(t, logOf(frames)) // It outgrows the memory that a stream gets.
	if err != nil {
		t.Fatal(err)
	}
	var reading sync.WaitGroup
	for i := 0; i < len(frames); i += 100 {
		reading.Go(func() {
			if frame, err := log.Frame(i); err != nil || frame.String() != frames[i] {
				t.Errorf("frame %d is wrong: %v", i, err)
			}
		})
	}
	if game, err := log.FindGame(t.Context(), 0); err != nil || strings.ReplaceAll(game.Moves, ",", "") != typed {
		t.Errorf("the game is %.40q, %v", game.Moves, err)
	}
	reading.Wait()
	stopped, stop := context.WithCancel(t.Context())
	stop()
	if _, err := log.FindGame(stopped, 0); !errors.Is(err, context.Canceled) {
		t.Errorf("after its context ended: %v", err)
	}
}

// BenchmarkFindGame finds a game of 10,000 moves in a log of 100 MB.
func BenchmarkFindGame(b *testing.B) {
	position, _ := board.New(board.Shape{Rows: 100, Cols: 100, N: 101})
	var text []byte
	for col := 0; !position.Over(); col++ {
		_ = position.Drop(col % 100)
		text = append(connectn.New(position, connectn.Config{}).AppendFrame(text), "\n\n"...)
	}
	log, err := replay.Read(b.Context(), "it", bytes.NewReader(text))
	if err != nil {
		b.Fatal(err)
	}
	defer log.Close()
	for b.Loop() {
		if _, err := log.FindGame(b.Context(), 0); err != nil {
			b.Fatal(err)
		}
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
			frame, err := log.Frame(i)
			if err != nil || frame.String() != draw.Clean(frame.String()) {
				t.Fatalf("frame %d of a log that opened is %q, %v", i, frame, err)
			}
			if frame.Kind != replay.ConnectN {
				cells, _ := frame.Dialogue()
				if position := frame.RevealedSince(previous); cells != nil && position > len(cells) {
					t.Fatalf("frame %d reveals %d of %d cells", i, position, len(cells))
				}
			} else if _, col := frame.PlayPiece(); frame.Height(col) > frame.Shape().Rows {
				t.Fatalf("frame %d is overfull", i)
			} else if game, err := log.FindGame(t.Context(), i); err == nil {
				frame.DroppedSince(previous)
				if _, err := board.Parse(board.Shape{Rows: game.Rows, Cols: game.Cols, N: game.LeastN}, game.Moves); err != nil {
					t.Fatalf("%+v cannot be played: %v", game, err)
				}
			}
			previous = frame
		}
	})
}
