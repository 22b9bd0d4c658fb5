package friend

import (
	"context"
	"errors"
	"io"
	"slices"
	"strings"
	"time"

	tea "github.com/charmbracelet/bubbletea"
	"golang.org/x/crypto/ssh"

	"dropline/ui/internal/draw"
	"dropline/ui/internal/term"
)

const (
	// The most of a guest's window that is drawn on.
	widest, tallest = 400, 120
	// resizeGap paces a flood of sizes, each of which costs a new canvas.
	resizeGap = 10 * time.Millisecond
)

// variables is what is heard of a guest's environment.
var variables = []string{"LANG", "LC_ALL", "LC_CTYPE", "NO_COLOR"}

// The payloads of a session's requests, as in RFC 4254.
type (
	terminalRequest struct {
		Name   string
		Window []byte `ssh:"rest"`
	}
	windowRequest struct {
		Columns, Rows uint32
		Rest          []byte `ssh:"rest"`
	}
	variableRequest struct{ Name, Value string }
	exitStatus      struct{ Status uint32 }
)

// attend serves a caller's session, from its first request to its last words.
func (s *Server) attend(c *caller, conn ssh.Conn, opening ssh.NewChannel) {
	defer c.dismiss(nil)
	channel, requests, err := opening.Accept()
	if err != nil {
		return
	}
	defer channel.Close()
	line := timedLine{channel, c, s.patience}
	sizes := make(chan tea.WindowSizeMsg, 1)
	terminal, err := awaitShell(requests, sizes)
	go func() {
		defer c.dismiss(nil)
		for request := range requests {
			_ = request.Reply(request.Type == "window-change" && resize(request.Payload, sizes), nil)
		}
	}()
	if err != nil {
		farewell(channel.Stderr(), channel, 1, err.Error())
		return
	}

	s.seat(c)
	go s.keepAlive(c, conn)
	screens := s.welcome(c.ctx, terminal)
	_ = term.RunRemote(c.ctx, screens, line, sizes) // Only the line can fail, and then nobody is left to tell.
	parting, _ := screens.Close()
	if why, isTold := errors.AsType[sentenceError](context.Cause(c.ctx)); isTold {
		parting += "\n" + draw.Printable(why.Error(), terminal)
	}
	farewell(line, channel, 0, parting)
}

// awaitShell learns of the guest's terminal, until they ask for a shell, which is the game.
func awaitShell(requests <-chan *ssh.Request, sizes chan tea.WindowSizeMsg) (draw.Terminal, error) {
	environment := map[string]string{"LANG": "C"}
	for request := range requests {
		granted := false
		switch request.Type {
		case "pty-req":
			var terminal terminalRequest
			granted = ssh.Unmarshal(request.Payload, &terminal) == nil && resize(terminal.Window, sizes)
			environment["TERM"] = terminal.Name
		case "window-change":
			granted = resize(request.Payload, sizes)
		case "env":
			var variable variableRequest
			granted = ssh.Unmarshal(request.Payload, &variable) == nil && slices.Contains(variables, variable.Name)
			if granted {
				environment[variable.Name] = variable.Value
			}
		case "exec", "subsystem":
			_ = request.Reply(false, nil)
			return draw.Terminal{}, sentenceError("There is only the game here: run the line with nothing after it.")
		case "shell":
			_ = request.Reply(true, nil)
			return terminalOf(environment)
		}
		_ = request.Reply(granted, nil)
	}
	return draw.Terminal{}, io.EOF
}

func terminalOf(environment map[string]string) (draw.Terminal, error) {
	if name := environment["TERM"]; name == "" || name == "dumb" {
		return draw.Terminal{}, sentenceError("The game needs a terminal: run the line in one, with no pipe and no -T.")
	}
	terminal := draw.DetectTerminal(func(name string) string { return environment[name] })
	terminal.EastAsian = false // That was the host's setting.
	return terminal, nil
}

// resize offers a window's size, in place of one that has not been taken yet.
func resize(payload []byte, sizes chan tea.WindowSizeMsg) (wellFormed bool) {
	var window windowRequest
	if ssh.Unmarshal(payload, &window) != nil {
		return false
	}
	select {
	case <-sizes:
	default:
	}
	sizes <- tea.WindowSizeMsg{Width: int(min(window.Columns, widest)), Height: int(min(window.Rows, tallest))}
	time.Sleep(resizeGap)
	return true
}

// keepAlive asks for signs of life, without which the connection's time runs out.
func (s *Server) keepAlive(c *caller, conn ssh.Conn) {
	for c.ctx.Err() == nil {
		c.allow(s.patience)
		time.Sleep(s.patience / 5)
		if _, _, err := conn.SendRequest("keepalive@openssh.com", true, nil); err != nil {
			return
		}
	}
}

// farewell writes the last words. The server has no terminal driver to return the carriage.
func farewell(out io.Writer, channel ssh.Channel, status uint32, words string) {
	words = strings.TrimPrefix(words, "\n")
	if words != "" {
		_, _ = io.WriteString(out, strings.ReplaceAll(words+"\n", "\n", "\r\n"))
	}
	_, _ = channel.SendRequest("exit-status", false, ssh.Marshal(exitStatus{status}))
}

// timedLine is a guest's terminal. It hangs up on one who answers but reads nothing.
type timedLine struct {
	io.ReadWriter
	conn     io.Closer
	patience time.Duration
}

func (l timedLine) Write(p []byte) (int, error) {
	defer time.AfterFunc(l.patience, func() { _ = l.conn.Close() }).Stop()
	return l.ReadWriter.Write(p)
}
