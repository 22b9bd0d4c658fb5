package friend_test

import (
	"bufio"
	"context"
	"fmt"
	"io"
	"net"
	"runtime"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	tea "github.com/charmbracelet/bubbletea"
	"golang.org/x/crypto/ssh"

	"dropline/ui/internal/draw"
	"dropline/ui/internal/friend"
	"dropline/ui/internal/term"
)

// hang ends a test that would not end. No passing test waits for it.
const hang = 30 * time.Second

// echo shows what it knows of its terminal, and the last key. At c it tries to get at the
// host, and at f it draws without end.
type echo struct {
	terminal draw.Terminal
	size     tea.WindowSizeMsg
	last     string
	keys     *atomic.Int64
	noise    int
}

type noiseMsg struct{}

func (*echo) Init() tea.Cmd          { return nil }
func (*echo) WantsMouse() bool       { return true }
func (*echo) Close() (string, error) { return "so long", nil }

func (e *echo) View() string {
	noise := strings.Repeat("\n"+strings.Repeat(fmt.Sprint("\x1b[", e.noise, "m"), 1000), min(e.noise, 100))
	return fmt.Sprintf("%dx%d colour=%v ascii=%v key=%s;%s", e.size.Width, e.size.Height, e.terminal.Colour, e.terminal.ASCII, e.last, noise)
}

func (e *echo) Update(msg tea.Msg) (tea.Model, tea.Cmd) {
	switch msg := msg.(type) {
	case tea.WindowSizeMsg:
		e.size = msg
	case noiseMsg:
		e.noise++
		return e, tea.Tick(5*time.Millisecond, func(time.Time) tea.Msg { return msg })
	case tea.KeyMsg:
		e.keys.Add(int64(max(1, len(msg.Runes))))
		e.last = msg.String()
		return e, map[string]tea.Cmd{
			"q": tea.Quit, "c": tea.Batch(term.Copy("secret"), tea.Suspend), "f": func() tea.Msg { return noiseMsg{} },
		}[e.last]
	}
	return e, nil
}

type invitation struct {
	*friend.Server
	t             *testing.T
	code, address string
	visits        chan context.Context
	keys          atomic.Int64
}

func invite(t *testing.T) *invitation {
	t.Helper()
	place, err := friend.ParsePlace("127.0.0.1:0")
	must(t, err)
	in := &invitation{t: t, visits: make(chan context.Context, 10)}
	in.Server, err = friend.Listen(place, nil, func(ctx context.Context, terminal draw.Terminal) friend.Screens {
		in.visits <- ctx
		return &echo{terminal: terminal, keys: &in.keys}
	})
	must(t, err)
	t.Cleanup(func() { in.Close("The test is over.") })
	var port, login string
	_, err = fmt.Sscanf(in.Lines[0], "ssh -p %s %s", &port, &login)
	must(t, err)
	code, host, _ := strings.Cut(login, "@")
	in.code, in.address = code, net.JoinHostPort(host, port)
	return in
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func (in *invitation) dial() net.Conn {
	in.t.Helper()
	conn, err := net.Dial("tcp", in.address)
	must(in.t, err)
	must(in.t, conn.SetDeadline(time.Now().Add(hang)))
	in.t.Cleanup(func() { _ = conn.Close() })
	return conn
}

// login calls atPrompt, unless nil, where ssh would ask about the fingerprint.
func (in *invitation) login(conn net.Conn, code string, atPrompt func()) (client *ssh.Client, banner string, err error) {
	shaken, channels, requests, err := ssh.NewClientConn(conn, in.address, &ssh.ClientConfig{
		User:           code,
		BannerCallback: func(message string) error { banner = message; return nil },
		HostKeyCallback: func(_ string, _ net.Addr, key ssh.PublicKey) error {
			if atPrompt != nil {
				atPrompt()
			}
			if ssh.FingerprintSHA256(key) != in.Fingerprint {
				return fmt.Errorf("the key is not %s", in.Fingerprint)
			}
			return nil
		},
	})
	if err != nil {
		return nil, banner, err
	}
	return ssh.NewClient(shaken, channels, requests), banner, nil
}

type guest struct {
	*ssh.Session
	t      *testing.T
	client *ssh.Client
	keys   io.Writer
	screen *bufio.Reader
}

func (in *invitation) sessionOn(conn net.Conn, atPrompt func()) *guest {
	in.t.Helper()
	client, _, err := in.login(conn, in.code, atPrompt)
	must(in.t, err)
	g := &guest{t: in.t, client: client}
	g.Session, err = client.NewSession()
	must(in.t, err)
	g.keys, _ = g.StdinPipe()
	out, _ := g.StdoutPipe()
	g.screen = bufio.NewReader(out)
	return g
}

func (in *invitation) session() *guest {
	in.t.Helper()
	return in.sessionOn(in.dial(), nil)
}

func (g *guest) join(name string, width, height int) *guest {
	g.t.Helper()
	must(g.t, g.RequestPty(name, height, width, nil))
	must(g.t, g.Shell())
	return g
}

func (g *guest) plays() *guest {
	g.t.Helper()
	g.join("xterm", 80, 24).sees("80x24")
	g.press("z").sees("key=z")
	return g
}

func (g *guest) press(keys string) *guest {
	g.t.Helper()
	_, err := io.WriteString(g.keys, keys)
	must(g.t, err)
	return g
}

// sees reads up to text, and returns what it read.
func (g *guest) sees(text string) string {
	g.t.Helper()
	var got strings.Builder
	for !strings.HasSuffix(got.String(), text) {
		b, err := g.screen.ReadByte()
		if err != nil {
			g.t.Fatalf("got %q, %v; want %q", got.String(), err, text)
		}
		got.WriteByte(b)
	}
	return got.String()
}

func (in *invitation) seesTheGuestGo() {
	in.t.Helper()
	select {
	case <-(<-in.visits).Done():
	case <-time.After(hang / 2):
		in.t.Fatal("the guest still holds the seat")
	}
}

func wantHangUp(t *testing.T, conn net.Conn) {
	t.Helper()
	_, err := io.Copy(io.Discard, conn)
	if timeout, isNet := err.(net.Error); isNet && timeout.Timeout() { //nolint:errorlint // Conn does not wrap it.
		t.Fatal("the connection was kept open")
	}
}

func TestAGuestHasTheirOwnTerminalAndLeavesWithTheLastWords(t *testing.T) {
	t.Setenv("LANG", "C.UTF-8")
	t.Setenv("NO_COLOR", "1")
	in := invite(t)
	plain := in.session().join("xterm", 91, 33)
	plain.sees("91x33 colour=true ascii=true")
	must(t, plain.WindowChange(20, 70))
	plain.sees("70x20")
	plain.press("q").sees("\x1b[?1049l")
	plain.sees("so long\r\n")
	must(t, plain.Wait())

	rich := in.session()
	must(t, rich.Setenv("LANG", "en_GB.UTF-8"))
	must(t, rich.Setenv("NO_COLOR", "1"))
	if rich.Setenv("LD_PRELOAD", "x") == nil {
		t.Error("any variable is taken")
	}
	rich.join("xterm", 80, 24).sees("colour=false ascii=false")
	in.Close("Ada has gone\x1b[2J.")
	rich.sees("so long\r\nAda has gone[2J.\r\n")
	in.Wait()
	if _, err := net.Dial("tcp", in.address); err == nil {
		t.Error("something listens after the invitation")
	}
}

func TestAHugeOrZeroWindowIsBounded(t *testing.T) {
	in := invite(t)
	g := in.session().join("xterm", 1<<30, 1<<30)
	g.sees("400x120")
	must(t, g.WindowChange(0, 0))
	g.press("z").sees("0x0 colour=true ascii=true key=z")
	if granted, err := g.SendRequest("window-change", true, []byte{1}); granted || err != nil {
		t.Errorf("half a size gives %v, %v", granted, err)
	}
}

func TestAWrongCodeIsRefusedAndUsesNothingUp(t *testing.T) {
	in, other := invite(t), invite(t)
	seated := in.session().plays()
	for _, code := range []string{other.code, "", "root", in.code[1:], in.code + "a"} {
		if _, banner, err := in.login(in.dial(), code, nil); err == nil || !strings.Contains(banner, "code is wrong") {
			t.Errorf("%q gives %q, %v", code, banner, err)
		}
	}
	seated.press("y").sees("key=y")
	if len(in.code)*5 < 50 {
		t.Errorf("the code %q is short", in.code)
	}
}

func TestAGuestGetsTheGameAndNothingElse(t *testing.T) {
	in := invite(t)
	seated := in.session().plays()
	own, err := net.Listen("tcp", "127.0.0.1:0")
	must(t, err)
	defer own.Close()
	for what, try := range map[string]func(*guest) error{
		"a command":        func(g *guest) error { _ = g.RequestPty("xterm", 24, 80, nil); return g.Start("true") },
		"a subsystem":      func(g *guest) error { return g.RequestSubsystem("sftp") },
		"a second session": func(g *guest) error { _, err := g.client.NewSession(); return err },
		"a tunnel in":      func(g *guest) error { _, err := g.client.Dial("tcp", own.Addr().String()); return err },
		"a tunnel out":     func(g *guest) error { _, err := g.client.Listen("tcp", "127.0.0.1:0"); return err },
		"a dumb terminal":  func(g *guest) error { return g.join("dumb", 80, 24).Wait() },
	} {
		if try(in.session()) == nil {
			t.Errorf("%s was granted", what)
		}
	}
	for _, request := range []string{"x11-req", "auth-agent-req@openssh.com", "signal", "exec", "shell"} {
		if granted, err := seated.SendRequest(request, true, nil); granted || err != nil {
			t.Errorf("%s gives %v, %v", request, granted, err)
		}
	}

	piped, complaint := in.session(), new(strings.Builder)
	piped.Stderr = complaint
	must(t, piped.Shell())
	if err := piped.Wait(); err == nil || !strings.Contains(complaint.String(), "needs a terminal") {
		t.Errorf("without a terminal: %v, %q", err, complaint)
	}

	t.Setenv("SSH_CONNECTION", "set") // Should the guard fail, the real clipboard is left alone.
	if shown := seated.press("c").sees("key=c") + seated.press("y").sees("key=y"); strings.Contains(shown, "]52;") || strings.Contains(shown, "1049l") {
		t.Errorf("a copy or a suspension was served: %q", shown)
	}
	if len(in.visits) != 1 {
		t.Errorf("%d came to the seat", len(in.visits))
	}
}

func TestIdleConnectionsAreDropped(t *testing.T) {
	friend.SetPatience(t, 100*time.Millisecond)
	in := invite(t)
	wantHangUp(t, in.dial())
	conn := in.dial()
	if client, _, err := in.login(conn, in.code, nil); err == nil { // On a slow machine, it is dropped sooner.
		if err := client.Wait(); strings.Contains(fmt.Sprint(err), "timeout") {
			t.Errorf("a client that asks for nothing was kept: %v", err)
		}
	}
}

func TestACrowdKeepsNobodyOutAndNobodyOffTheSeat(t *testing.T) {
	in := invite(t)
	crowd := func(says string) (last net.Conn) {
		for range 2 * friend.MostCallers {
			last = in.dial()
			_, _ = io.WriteString(last, says)
			_, _ = last.Read(make([]byte, 1)) // The server has it.
		}
		return last
	}
	first := in.dial()
	crowd("SSH-2.0-half-open\r\n")
	wantHangUp(t, first)
	seated := in.sessionOn(in.dial(), func() { crowd("") }).plays()
	crowd("SSH-2.0-half-open\r\n")
	seated.press("y").sees("key=y")
	if in.Callers() > friend.MostCallers {
		t.Errorf("%d connections are open", in.Callers())
	}
}

func TestTheSameLineTakesOverTheSeat(t *testing.T) {
	in := invite(t)
	first := in.session().plays()
	in.session().plays()
	first.sees("run elsewhere")
	in.seesTheGuestGo()
}

// cable is a connection that can be cut without a word to either end.
type cable struct {
	net.Conn
	cut atomic.Bool
}

func (c *cable) Write(p []byte) (int, error) {
	if c.cut.Load() {
		return len(p), nil
	}
	return c.Conn.Write(p)
}

func TestADeadConnectionIsNoticedAndAQuietOneKept(t *testing.T) {
	const patience = 1500 * time.Millisecond
	friend.SetPatience(t, patience)
	in := invite(t)
	line := &cable{Conn: in.dial()}
	g := in.sessionOn(line, nil).plays()
	time.Sleep(patience * 3 / 2)
	g.press("y").sees("key=y")
	line.cut.Store(true)
	in.seesTheGuestGo()
}

func TestAGuestWhoReadsNothingIsCutOffAndStallsNobody(t *testing.T) {
	friend.SetPatience(t, 1500*time.Millisecond)
	in := invite(t)
	in.session().join("xterm", 400, 120).press("f")
	in.seesTheGuestGo()

	in.session().join("xterm", 400, 120).press("f")
	<-in.visits
	in.Close("Bye.")
	in.Wait()
}

func TestAFloodOfKeysIsPacedAndAPasteCutShort(t *testing.T) {
	in := invite(t)
	g := in.session().plays()
	g.press("\x1b[200~" + strings.Repeat("p", 100_000) + "\x1b[201~y").sees("key=y")
	if in.keys.Load() > 300 {
		t.Errorf("%d keys came of the paste", in.keys.Load())
	}
	started := time.Now()
	g.press(strings.Repeat("k", 1<<20)).sees("key=kk")
	in.session().plays()
	if keys, most := in.keys.Load(), 500+4*time.Since(started).Milliseconds(); keys > most {
		t.Errorf("%d keys got through, want %d at most", keys, most)
	}
}

func TestMemoryIsFlatOverAThousandRefusals(t *testing.T) {
	in := invite(t)
	refuse := func(count int) (heap uint64, goroutines int) {
		var clients sync.WaitGroup
		for range 4 {
			clients.Go(func() {
				for i := range count / 4 {
					conn, err := net.Dial("tcp", in.address)
					if err != nil {
						t.Error(err)
						return
					}
					if cheap := testing.Short() && i%10 > 0; !cheap {
						_, _, _ = in.login(conn, "wrong", nil)
					}
					_ = conn.Close()
				}
			})
		}
		clients.Wait()
		for deadline := time.Now().Add(hang); in.Callers() > 0 && time.Now().Before(deadline); {
			time.Sleep(10 * time.Millisecond)
		}
		var stats runtime.MemStats
		runtime.GC()
		runtime.ReadMemStats(&stats)
		return stats.HeapAlloc, runtime.NumGoroutine()
	}
	heapBefore, goroutinesBefore := refuse(100)
	heap, goroutines := refuse(1000)
	t.Logf("the heap went from %d to %d bytes, and goroutines from %d to %d", heapBefore, heap, goroutinesBefore, goroutines)
	if heap > heapBefore+200<<10 || goroutines > goroutinesBefore+20 {
		t.Fail()
	}
	in.session().plays()
}
