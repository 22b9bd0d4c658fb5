package ui_test

import (
	"testing"
	"time"

	"dropline/logs/records"
	"dropline/ui/internal/mode"
	"dropline/ui/internal/mode/connectn"
	"dropline/ui/internal/screen"
)

func withClock(control string, first start) start {
	return func(env *screen.Env, modes mode.Games) screen.Route {
		mode.Of[*connectn.Mode](modes).Given.Clock, _ = connectn.ParseClock(control)
		return first(env, modes)
	}
}

// think lets seconds pass, with a key that does nothing in place of each tick.
func (p *player) think(now *time.Time, seconds int) *player {
	for range seconds {
		*now = now.Add(time.Second)
		p.rush("z")
	}
	return p
}

func TestTheClockStartsAtTheFirstMoveAndStopsWhileAGameIsLeft(t *testing.T) {
	options, now := saving(t)
	p := play(t, options, withClock("1+2", atBoard(6, 7, 4))).think(now, 5).sees("X ▸1:00 O 1:00")
	p.rush("4").think(now, 10).sees("X 1:02 O ▸0:50").rush("4").think(now, 3).sees("X ▸0:59 O 0:52")
	p.rush("ur").sees("X ▸0:59 O 0:52").think(now, 4).quit("Saved")

	*now = now.Add(time.Hour)
	p = play(t, options, atMenu).rush("\n")
	p.hurry()
	p.sees("X ▸0:55 O 0:52").think(now, 1).sees("X ▸0:54")
	*now = now.Add(time.Hour) // The machine slept.
	p.rush("z").sees("X ▸0:52").rush("xx").think(now, 3).sees("X 0:52 O 0:52").rush("n").sees("X ▸1:00 O 1:00")
}

func TestRunningOutLosesAndIsStoredAndToldAsThat(t *testing.T) {
	options, now := saving(t)
	p := play(t, options, withClock("0.05", atBoard(4, 4, 4))).rush("121212").think(now, 2)
	*now = now.Add(time.Second)
	p.rush("1").sees("Player 2 Won!", "Ada ran out of time", "X 0:00").seesNo("7. X").rush("u").sees("ran out")
	p.hurry()
	p.press("v").sees("Review", "time").press("⎋").quit("Player 2 Won!", "Ada ran out of time.")
	want := records.Clock{Seconds: 3, Left: [2]int64{0, 3000}}
	if got := latestGame(t, options); !got.TimedOut || got.Winner != 2 || got.Resigned || got.Clock != want {
		t.Errorf("the game is stored as %+v", got)
	}
	play(t, options, atHistory).sees("on time")
}

func TestATickEndsAGameAgainstALevelAndWritesNoFrame(t *testing.T) {
	options, _ := saving(t)
	options.Now = time.Now
	p := play(t, options, withClock("0.02", atBoard(6, 7, 4, "easy"))).sees("Easy Won!", "Ada ran out of time", "rating")
	if frames := p.frames(); len(frames) != 2 {
		t.Errorf("the log has %q, want the opening and one move", frames)
	}
}

func TestTheSetUpOffersAClockAndRemembersIt(t *testing.T) {
	options, _ := saving(t)
	play(t, options, atMenu).press("1\n→↑").sees("Clock ◂ None").press("→→").sees("3 min each, and 2 s more").press("\n").sees("X ▸3:00").quit()
	play(t, options, atMenu).press("1\n").sees("Clock 3+2").press("↑←←\n").seesNo("3:00").quit()
	play(t, options, atMenu).press("1\n").sees("Clock None")
	play(t, options, withClock("0.5+7", atMenu)).press("1\n").sees("Clock 0.5+7")
}

func TestAClockIsMinutesAndSeconds(t *testing.T) {
	for text, want := range map[string][2]int{
		"3+2": {180, 2}, "5": {300, 0}, "0.5+1": {30, 1}, "999+999": {59940, 999},
		"": {}, "0": {}, "0+5": {}, "3+": {}, "-3": {}, "3+2.5": {}, "1e2": {}, "1000": {}, "3+2+1": {}, "NaN": {},
	} {
		got, err := connectn.ParseClock(text)
		if [2]int{got.Seconds, got.Increment} != want || (err != nil) != (want[0] == 0) {
			t.Errorf("%q gives %+v, %v", text, got, err)
		}
	}
}
