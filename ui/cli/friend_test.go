//go:build unix

package cli_test

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"syscall"
	"testing"
	"time"

	"golang.org/x/crypto/ssh"
)

// guestOf runs the line on a host's screen with Go's client, in a terminal of its own.
func guestOf(tb testing.TB, host *terminal) *terminal {
	tb.Helper()
	line := regexp.MustCompile(`ssh -p (\d+) (\w+)@127\.0\.0\.1`).FindStringSubmatch(host.sees("SHA256:").screen())
	client, err := ssh.Dial("tcp", "127.0.0.1:"+line[1], &ssh.ClientConfig{User: line[2], HostKeyCallback: ssh.InsecureIgnoreHostKey()})
	host.must(err)
	tb.Cleanup(func() { _ = client.Close() })
	session, err := client.NewSession()
	host.must(err)
	guest := newTerminal(tb, nil, 100, 30)
	session.Stdout = guest
	guest.keys, _ = session.StdinPipe()
	host.must(session.RequestPty("xterm", 30, 100, nil))
	host.must(session.Shell())
	return guest
}

func TestAHostThatIsEndedTellsItsGuest(t *testing.T) {
	t.Parallel()
	host := run(t, "connectn", "4", "12", "3", "--p1", "friend", "--name", "Ada", "--clock", "3+2", "--listen", "127.0.0.1:0")
	guest := guestOf(t, host).sees("Your name").press("Bo\r").sees("Your turn").press("11\r")
	host.sees("Bo played 11").signal(syscall.SIGTERM).exits(143)
	guest.sees("Ada has closed the game").restored()
	review := regexp.MustCompile(`dropline (review .*)`).FindStringSubmatch(guest.screen())
	out, err := command(t, "dropline", append(strings.Fields(review[1]), "--json")...).Output()
	if err != nil || !strings.Contains(string(out), `"cols":12`) || !strings.Contains(string(out), `"column":11`) {
		t.Errorf("%s gives %s, %v", review[0], out, err)
	}
}

func TestABusyPortIsNamed(t *testing.T) {
	t.Parallel()
	first := run(t, "connectn", "--p2", "friend", "--listen", "127.0.0.1:0").sees("SHA256:")
	port := regexp.MustCompile(`-p (\d+)`).FindStringSubmatch(first.screen())[1]
	run(t, "connectn", "--p2", "friend", "--listen", "127.0.0.1:"+port).sees("no friend can be invited").sees(port).exits(1)
	first.press("q").exits(0)
}

// BenchmarkFriendsMove times a key at one terminal until the other shows its move, each way.
func BenchmarkFriendsMove(b *testing.B) {
	host := run(b, "connectn", "100", "9", "100", "--p2", "friend", "--listen", "127.0.0.1:0")
	sides := [2]*terminal{host, guestOf(b, host).sees("Your name").press("\r").sees("thinking")}
	host.sees("Your turn")
	var times [2][]time.Duration
	for i := 0; b.Loop(); i++ {
		time.Sleep(time.Duration(20+i*7%17) * time.Millisecond) // Out of step with the renderers' frames.
		started, col := time.Now(), i%9+1
		sides[i%2].press(fmt.Sprint(col))
		sides[1-i%2].sees(fmt.Sprint("played ", col))
		times[i%2] = append(times[i%2], time.Since(started))
	}
	b.ReportMetric(0, "ns/op")
	for i, name := range []string{"to-guest", "to-host"} {
		if slices.Sort(times[i]); len(times[i]) > 0 {
			b.ReportMetric(times[i][len(times[i])/2].Seconds()*1000, "median-ms-"+name)
			b.ReportMetric(slices.Max(times[i]).Seconds()*1000, "worst-ms-"+name)
		}
	}
}
