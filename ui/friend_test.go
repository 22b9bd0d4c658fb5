package ui_test

import (
	"fmt"
	"io"
	"math/rand/v2"
	"net"
	"os"
	"path/filepath"
	"regexp"
	"runtime"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	tea "github.com/charmbracelet/bubbletea"
	"github.com/charmbracelet/x/vt"
	"golang.org/x/crypto/ssh"

	"dropline/logs"
	"dropline/logs/records"
	"dropline/ui"
	"dropline/ui/internal/draw"
	"dropline/ui/internal/friend"
	"dropline/ui/internal/mode"
	"dropline/ui/internal/mode/connectn"
	"dropline/ui/internal/screen"
)

// withFriend gives a seat to a friend. Options that name no place listen on loopback.
func withFriend(seat int, first start) start {
	return func(env *screen.Env, modes mode.Games) screen.Route {
		mode.Of[*connectn.Mode](modes).Given.Friend[seat] = true
		return first(env, modes)
	}
}

// live is a player whose commands run in the background, as some wait for another person.
type live struct {
	*player
	answers chan tea.Msg
}

func goLive(p *player) *live { return &live{p, make(chan tea.Msg, 1000)} }

func hosting(t *testing.T, options screen.Options, first start) *live {
	t.Helper()
	options.Terminal.Colour = true
	p := &player{tb: t}
	p.model = ui.New(options, first, logs.NewSink(&p.log))
	p.queue(p.model.Init())
	t.Cleanup(func() { _, _ = p.model.Close() })
	return goLive(p)
}

// serve starts the pending commands, and delivers the answers that have come.
func (l *live) serve() {
	for {
		for _, cmd := range l.pending {
			go func() { l.answers <- cmd() }()
		}
		l.pending = nil
		select {
		case msg := <-l.answers:
			if batch, isBatch := msg.(tea.BatchMsg); isBatch {
				l.pending = batch
			} else if msg != nil {
				l.send(msg)
			}
		default:
			return
		}
	}
}

func (l *live) until(holds func() bool, shown func() string) {
	l.tb.Helper()
	deadline := time.Now().Add(30 * time.Second)
	for l.serve(); !holds(); l.serve() {
		if time.Now().After(deadline) {
			l.tb.Fatalf("the wait was in vain, at:\n%s", shown())
		}
		time.Sleep(time.Millisecond)
	}
}

func (l *live) comes(texts ...string) *live {
	l.tb.Helper()
	for _, text := range texts {
		l.until(func() bool { return l.shows(text) }, l.screen)
	}
	return l
}

func (l *live) types(keys string) *live {
	l.rush(keys)
	return l
}

// invitation returns what the line on the host's screen says.
func (l *live) invitation() (code, address, fingerprint string) {
	l.tb.Helper()
	parts := regexp.MustCompile(`(?s)ssh -p (\d+) (\w+)@(127\.0\.0\.1)\s.*(SHA256:\S+)`).FindStringSubmatch(l.comes("ssh -p").screen())
	return parts[2], net.JoinHostPort(parts[3], parts[1]), parts[4]
}

// visitor is Go's ssh client at an emulated terminal.
type visitor struct {
	host   *live
	client *ssh.Client
	keys   io.Writer

	mu       sync.Mutex
	terminal *vt.Emulator
}

func (l *live) visit() *visitor {
	l.tb.Helper()
	code, address, _ := l.invitation()
	return l.visitAt(code, address)
}

func (l *live) visitAt(code, address string) *visitor {
	l.tb.Helper()
	must := func(err error) {
		l.tb.Helper()
		if err != nil {
			l.tb.Fatal(err)
		}
	}
	client, err := ssh.Dial("tcp", address, &ssh.ClientConfig{User: code, HostKeyCallback: ssh.InsecureIgnoreHostKey()})
	must(err)
	l.tb.Cleanup(func() { _ = client.Close() })
	session, err := client.NewSession()
	must(err)
	v := &visitor{host: l, client: client, terminal: vt.NewEmulator(100, 30)}
	session.Stdout = v
	v.keys, _ = session.StdinPipe()
	must(session.RequestPty("xterm", 30, 100, nil))
	must(session.Shell())
	return v
}

func (l *live) seat(name string) *visitor {
	l.tb.Helper()
	v := l.visit().comes("Your name").types(name + "\r").comes("Players")
	l.comes("Players")
	return v
}

func (v *visitor) Write(p []byte) (int, error) {
	v.mu.Lock()
	defer v.mu.Unlock()
	return v.terminal.Write(p)
}

func (v *visitor) screen() string {
	v.mu.Lock()
	defer v.mu.Unlock()
	return strings.Join(strings.Fields(v.terminal.String()), " ")
}

func (v *visitor) types(keys string) *visitor {
	_, _ = io.WriteString(v.keys, keys)
	return v
}

func (v *visitor) comes(texts ...string) *visitor {
	v.host.tb.Helper()
	for _, text := range texts {
		v.host.until(func() bool { return strings.Contains(v.screen(), text) }, v.screen)
	}
	return v
}

// alternate plays moves, of which the host has the first.
func (v *visitor) alternate(from int, moves string) {
	v.host.tb.Helper()
	for i, col := range moves {
		if i%2 == 0 {
			v.host.types(string(col))
		} else {
			v.types(string(col))
		}
		listed := fmt.Sprintf("%d. %c %c", from+i, "OX"[(from+i)%2], col)
		v.comes(listed).host.comes(listed)
	}
}

func TestAWholeGameWithAFriendItsReviewAndARematch(t *testing.T) {
	options, _ := saving(t)
	play(t, screen.Options{Name: "Bo", DataDir: options.DataDir}, atBoard(1, 1, 1, "", "easy")).press("1").quit()
	host := hosting(t, options, withFriend(1, atBoard(4, 4, 4)))
	host.comes("ssh -p").types("1")
	bo := host.seat("Bo").comes("X Ada 0", "O Bo 0", "Ada is thinking")
	bo.types("3hhvv?").comes("no hints").types(" ").comes("Players")
	host.types("hhvv").sees("Your turn", "None yet").seesNo("assisted")
	host.types("13").sees("Bo is thinking").seesNo("2. O")
	bo.comes("Your turn - Ada played 1").types("2").comes("2. O 2").alternate(3, "12121")
	bo.comes("Ada Won!").types("v").comes("Review", "For O", "Bo")
	host.types("v").comes("Review", "X won").seesNo("For O")

	bo.types("\r\x1b[200~1\x1b[201~iecg\x1a?").comes("step through").types(" \x1b").comes("n rematch").types("n").comes("Waiting for Ada")
	host.types("⎋").comes("Bo asks").types("n").comes("X Bo 0", "O Ada 1")
	bo.comes("Your turn").types("\x1b[<0;40;15M\x1b[<0;40;15m").comes("1. X").types("xx").comes("Ada Won!", "Bo resigned", "Ada 2")
	bo.types("q").comes("Ada Won! (1 move; X 0 O 2 ties 0)", "--rows 4 --cols 4 --n 4")
	host.comes("Bo has left").quit("Ada Won!")

	if got := tallyOf(t, options, "Ada"); got.Opponent != records.Friend || got.Unassisted != (records.Count{Wins: 2}) {
		t.Errorf("Ada has %+v", got)
	}
	options.Name = "Bo"
	if got := recordsOf(t, options).ConnectN; len(got) != 1 || got[0].Opponent != "easy" {
		t.Errorf("the Bo of this machine has %+v", got)
	}
	if got := latestGame(t, options); !got.Resigned || got.Forfeit || got.Names != [2]string{"Bo", "Ada"} {
		t.Errorf("the rematch is stored as %+v", got)
	}
}

func TestATakeBackNeedsBoth(t *testing.T) {
	options, _ := saving(t)
	host := hosting(t, options, withFriend(1, atBoard(6, 7, 4)))
	guest := host.seat("")
	guest.alternate(1, "123")
	guest.types("uuu").comes("Waiting for Ada")
	host.comes("Guest asks to take").sees("3. X 3").rush("d").seesNo("asks")
	guest.comes("Ada has called it off").types("u")
	host.comes("Guest asks to take").types("ur").sees("1. X 1", "Guest is thinking").seesNo("2. O")

	host.types("uu").sees("Waiting for Guest", "1. X 1")
	guest.comes("Ada asks").types("5").comes("2. O 5").types("u")
	host.comes("Guest asks to take").sees("2. O 5", "assisted")
}

func TestARematchIsWithdrawnByOpeningTheReview(t *testing.T) {
	host := hosting(t, screen.Options{}, withFriend(1, atBoard(1, 2, 1)))
	guest := host.seat("")
	host.types("1n")
	guest.comes("Player 1 asks")
	host.types("v")
	guest.types("n").comes("Waiting for Player 1")
	host.types("⎋").sees("Player 1 Won!", "Guest asks")
}

func TestAGuestDropsAndReturnsAndContinueInvitesAgain(t *testing.T) {
	options, now := saving(t)
	host := hosting(t, options, withClock("1+0", withFriend(1, atBoard(6, 7, 4))))
	code, address, fingerprint := host.invitation()
	bo := host.seat("Bo\x1b[200~\x1b[31m\u202e\a\x1b[201~")
	bo.alternate(1, "45")
	host.think(now, 7)
	_ = bo.comes("X >0:53").client.Close()
	host.comes("is away", code).types("1").think(now, 30).sees("X ▸0:53")

	bo = host.visit().comes("1. X 4 2. O 5", "X >0:53")
	host.comes("Your turn").think(now, 1).sees("X ▸0:52").quit("Saved after 2 moves")
	bo.comes("dropline review 45", "Ada has closed the game. It is saved")
	if _, err := net.Dial("tcp", address); err == nil {
		t.Error("something still listens")
	}
	if name := latestGame(t, options).Names[1]; name != "Bo[31m" {
		t.Errorf("the guest is stored as %q", name)
	}

	host = hosting(t, options, atMenu).comes("Continue", "Ada v Bo").types("\n")
	if again, _, key := host.invitation(); again == code || key != fingerprint {
		t.Errorf("the code %s is now %s, and the key %s is now %s", code, again, fingerprint, key)
	}
	host.seat("").comes("O Bo[31m 0", "X >0:52").alternate(3, "45")
	if info, err := os.Stat(filepath.Join(options.DataDir, "host-key.json")); err != nil || runtime.GOOS != "windows" && info.Mode().Perm() != 0o600 {
		t.Errorf("the key's file is %v, %v", info, err)
	}
}

func TestAGuestRunsOutOfTime(t *testing.T) {
	options, now := saving(t)
	host := hosting(t, options, withClock("0.05", withFriend(1, atBoard(6, 7, 4))))
	guest := host.seat("Bo")
	host.types("4").think(now, 3).sees("Ada Won!", "Bo ran out of time")
	guest.comes("Bo ran out of time").types("4q").comes("(1 move", "Bo ran out of time.", "dropline review 4")
}

func TestOnlyAGuestsMovesReachTheLog(t *testing.T) {
	host := hosting(t, screen.Options{}, withFriend(0, atBoard(1, 3, 3)))
	host.seat("").types(strings.Repeat("sa?zm", 50) + "3").comes("1. X 3")
	if got := host.frames(); len(got) != 2 || !strings.HasPrefix(got[1], "O  \n**X") {
		t.Errorf("the log has %q", got)
	}
}

func TestTheSetUpInvitesAFriendAndLeavingClosesTheDoor(t *testing.T) {
	host := hosting(t, screen.Options{}, atMenu).comes("ConnectN").types("1\n").comes("Opponent").types("→→").comes("joins with ssh").types("\n")
	_, address, _ := host.invitation()
	host.visit().comes("Your name").types("\x1b")
	asked := host.visit().comes("Your name")
	host.types("⎋").comes("Menu")
	asked.comes("Player 1 has closed the game.")
	if _, err := net.Dial("tcp", address); err == nil {
		t.Error("something still listens")
	}
}

// idle stands in for a guest's screens that the test has taken for itself.
type idle struct{}

func (idle) Init() tea.Cmd                       { return nil }
func (idle) Update(tea.Msg) (tea.Model, tea.Cmd) { return idle{}, nil }
func (idle) View() string                        { return "" }
func (idle) WantsMouse() bool                    { return false }
func (idle) Close() (string, error)              { return "", nil }

// bothScreens lets the test decide when the guest's screen hears from the host, and back.
func bothScreens(t *testing.T, terminal draw.Terminal, first start) (host, guest *live) {
	t.Helper()
	taken := make(chan *ui.Model)
	var isTaken atomic.Bool
	host = hosting(t, screen.Options{Animate: true}, func(env *screen.Env, modes mode.Games) screen.Route {
		newGuest := env.NewGuest
		env.NewGuest = func(options screen.Options, first func(*screen.Env) screen.Route) friend.Screens {
			options.Terminal = terminal
			if isTaken.Swap(true) {
				return newGuest(options, first)
			}
			taken <- newGuest(options, first).(*ui.Model)
			return idle{}
		}
		return first(env, modes)
	})
	host.visit()
	guest = goLive(&player{tb: t, model: <-taken})
	guest.queue(guest.model.Init())
	return host, guest
}

func TestAMoveForAnEarlierPositionIsNotPlayed(t *testing.T) {
	host, guest := bothScreens(t, draw.Terminal{}, withFriend(0, atBoard(6, 7, 4)))
	guest.types("\n").serve()
	host.comes("Guest is thinking")
	guest.comes("Your turn").types("1")
	host.comes("1. X 1").types("2")
	guest.types("3") // Its screen has heard of neither move.
	guest.comes("2. O 2").types("4")
	host.comes("3. X").sees("3. X 4")
}

func TestAReturnTakesTheSeatFromAConnectionThatSeemsAlive(t *testing.T) {
	host, first := bothScreens(t, draw.Terminal{}, withFriend(0, atBoard(6, 7, 4)))
	code, address, _ := host.invitation()
	first.types("Bo\n").serve()
	host.comes("Bo is thinking")
	first.comes("Your turn")
	second := host.visitAt(code, address).comes("X Bo 0", "Your turn")
	first.types("1")
	second.types("2")
	host.comes("1. X").sees("1. X 2")
}

func TestAfterAnyEventsBothScreensOfAGameWithAFriendFit(t *testing.T) {
	hostsOwn := regexp.MustCompile(`Menu|Study|Lesson|Training|History`)
	for seed := range uint64(2 * *visits) {
		random := rand.New(rand.NewPCG(seed, 33))
		terminal := draw.Terminal{Colour: seed%3 != 1, ASCII: seed%2 == 1}
		host, guest := bothScreens(t, terminal, withClock("9+1", withFriend(int(seed%2), atBoard(3, 4, 3))))
		windows := [2]tea.WindowSizeMsg{{Width: 80, Height: 24}, {Width: 80, Height: 24}}
		for events := 0; events < 300 && !guest.model.Done(); events++ {
			side := random.IntN(2)
			event := randomEvent(random, &windows[side])
			if pressed, isKey := event.(tea.KeyMsg); isKey && side == 0 && pressed.Type == tea.KeyEsc {
				continue // The host would leave for the menu.
			}
			[]*live{host, guest}[side].send(event)
			runtime.Gosched()
			host.serve()
			guest.serve()
			wantFit(t, host.model.View(), windows[0], false)
			wantFit(t, guest.model.View(), windows[1], terminal.ASCII)
			if title, _, _ := strings.Cut(guest.screen(), "\n"); hostsOwn.MatchString(title) {
				t.Fatalf("the guest got to\n%s", guest.screen())
			}
		}
		_, _ = guest.model.Close()
	}
}
