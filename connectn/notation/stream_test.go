package notation_test

import (
	"errors"
	"fmt"
	"io"
	"iter"
	"strings"
	"testing"
	"testing/iotest"
	"testing/synctest"

	"golang.org/x/text/encoding/unicode"

	"dropline/connectn/board"
	"dropline/connectn/notation"
)

// summary lists the line of each position, and what it is or ! if it is refused.
func summary(r io.Reader, options notation.Options) string {
	var all []string
	for position, err := range notation.Read(r, options) {
		if refusal, ok := errors.AsType[*notation.TextError](err); ok {
			all = append(all, fmt.Sprint(refusal.Line, ":!"))
		} else if err != nil {
			all = append(all, err.Error())
		} else {
			all = append(all, fmt.Sprint(position.Line, ":", position))
		}
	}
	return strings.Join(all, " ")
}

func TestAStreamReadsTheSameHoweverItIsSaved(t *testing.T) {
	for _, test := range []struct {
		text, want string
		options    notation.Options
	}{
		{text: "\n4\n\n8\n# note\n44", want: "1: 2:4 3: 4:! 6:44"},
		{text: "1 2\n2 1\n3 0\n4 -1\n6 1\n4 4 5 3\n4, 4\n", want: "1:1 2:2 3:3 4:4 5:6 6:4453 7:4,4"},
		{text: "4453 2\n7\t2\n", want: "1:4453 2:7"},
		{text: "4453 -2 1234 56\n1 2 1234 56\n", want: "1:4453 2:1"},
		{text: "4453 2 a note\n4 4 5 3\n4 4\n", want: "1:4453 2:4453 3:44"},
		{text: "4,4,12 -18\n12, 5\n11 3\n", options: notation.Options{Given: board.Shape{Cols: 12}}, want: "1:4,4,12 2:12, 3:11"},
		{text: "33 3\n5 1\n", options: notation.Options{Given: board.Shape{Cols: 12}}, want: "1:33 2:5"},
		{text: "4453 123\n3,2, -2\n4,,4\n", want: "1:4453 2:3,2, 3:!"},
		{text: `{"moves":"4354","given":4,"unordered":true}` + "\n" + `{"moves":"4354","given":4}`, want: "1:" + fen4453 + " 2:4354"},
		{text: dots + "\n\n\n" + dots + "\n4453\n", want: "1:" + fen4453 + " 9:" + fen4453 + " 15:4453"},
		{text: "1234567\n1212\n1122\n2211\n2121\n", want: "1:1234567 2:1212 3:1122 4:2211 5:2121"},
		{text: "0\n0, 1\n0, 1, 2\n000\n001\n012\n", options: zeroBased, want: "1:1 2:12 3:123 4:111 5:112 6:123"},
		{text: heading("target") + strings.Repeat(pmlbRow()+"\n", 4), want: fmt.Sprintf("2:%[1]s 3:%[1]s 4:%[1]s 5:%[1]s", fen4453)},
		{text: "[1, 2, 1]\n[2, 2, 1]\n[1, 1, 2]\n", want: "1:121 2:221 3:112"},
		{text: "[0, 1, 2]\n[0, 1]\n[1, 1]\n", options: zeroBased, want: "1:123 2:12 3:22"},
		{text: "{\"moves\":\"4\",\n{\"moves\":\"44\"}\n\n[4, 4\n5\n", want: "1:! 2:44 4:! 5:5"},
		{text: "[\n {\"moves\":\"4\"},\n {\"moves\":\"8\"},\n {\"moves\":\"5\"}\n]\n", want: "1:4 1:! 1:5"},
		{text: "{\"moves\":\"4\",\"ending\":\"crash\"}\n{\"games\":1}\n{\"games\":1}\n", want: "1:4 3:!"},
		{text: "[A \"b\"]\n\n1. d1 d2\n2. e1\n\n[A \"c\"]\n1. a1 1-0\n1. b1 b2\n1. c1 c2\n", want: "1:445 6:1 8:22 9:33"},
	} {
		crlf := strings.ReplaceAll(test.text, "\n", " \r\n")
		utf16, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(crlf)
		for _, text := range []string{test.text, "\ufeff" + crlf, strings.ReplaceAll(test.text, "\n", "\r"), utf16} {
			synctest.Test(t, func(t *testing.T) { // Its clock waits for a slow reader.
				if got := summary(iotest.OneByteReader(strings.NewReader(text)), test.options); got != test.want {
					t.Errorf("%q gives %q, want %q", text, got, test.want)
				}
			})
		}
	}
}

func TestAPositionIsGivenWithoutWaitingForTheNext(t *testing.T) {
	for _, text := range []string{"", "4", "4 4", "4 4 5", "1234567", "1. d1 d2", dots, `{"moves":"4"}`, "[4, 4]"} {
		synctest.Test(t, func(t *testing.T) { // It fails a test that would wait for ever.
			r, w := io.Pipe()
			defer w.Close()
			go fmt.Fprint(w, text+"\r\n")
			next, stop := iter.Pull2(notation.Read(r, standard))
			defer stop()
			if _, err, ok := next(); err != nil || !ok {
				t.Errorf("%q: %v", text, err)
			}
		})
	}
}

func TestTooLongALineIsRefusedBeforeItsEnd(t *testing.T) {
	long := strings.Repeat("4", notation.MaxText+5000)
	broken := io.MultiReader(strings.NewReader(long), iotest.ErrReader(errors.New("broken")))
	if got := summary(broken, standard); got != "1:! broken" {
		t.Errorf("with no end to it: %q", got)
	}
	if got := summary(strings.NewReader(long+"\n44\n"), standard); got != "1:! 2:44" {
		t.Errorf("with a line after it: %q", got)
	}
}
