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
	terminal, size, err := awaitShell(requests)
	if err != nil {
		go ssh.DiscardRequests(requests)
		farewell(channel.Stderr(), channel, 1, err.Error())
		return
	}

	s.seat(c)
	go s.keepAlive(c, conn)
	screens, line := s.welcome(c.ctx, terminal), timedLine{channel, c, s.patience}
	program := term.Remote(c.ctx, screens, line)
	context.AfterFunc(c.ctx, program.Quit)
	go followWindow(program, size, requests)
	_, _ = program.Run() // Only the line can fail, and then nobody is left to tell.
	parting, _ := screens.Close()
	if why, isTold := errors.AsType[sentenceError](context.Cause(c.ctx)); isTold {
		parting += "\n" + draw.Printable(why.Error(), terminal)
	}
	farewell(line, channel, 0, parting)
}

// awaitShell learns of the guest's terminal, until they ask for a shell, which is the game.
func awaitShell(requests <-chan *ssh.Request) (terminal draw.Terminal, size tea.WindowSizeMsg, err error) {
	environment := map[string]string{"LANG": "C"}
	for request := range requests {
		granted := false
		switch request.Type {
		case "pty-req":
			var pty terminalRequest
			granted = ssh.Unmarshal(request.Payload, &pty) == nil && readSize(pty.Window, &size)
			environment["TERM"] = pty.Name
		case "window-change":
			granted = readSize(request.Payload, &size)
		case "env":
			var variable variableRequest
			granted = ssh.Unmarshal(request.Payload, &variable) == nil && slices.Contains(variables, variable.Name)
			if granted {
				environment[variable.Name] = variable.Value
			}
		case "exec", "subsystem":
			_ = request.Reply(false, nil)
			return terminal, size, sentenceError("There is only the game here: run the line with nothing after it.")
		case "shell":
			_ = request.Reply(true, nil)
			if name := environment["TERM"]; name == "" || name == "dumb" {
				return terminal, size, sentenceError("The game needs a terminal: run the line in one, with no pipe and no -T.")
			}
			terminal = draw.DetectTerminal(func(name string) string { return environment[name] })
			terminal.EastAsian = false // That was the host's setting.
			return terminal, size, nil
		}
		_ = request.Reply(granted, nil)
	}
	return terminal, size, io.EOF
}

// followWindow tells the game of each size of the guest's window, and refuses all else.
func followWindow(program *tea.Program, size tea.WindowSizeMsg, requests <-chan *ssh.Request) {
	defer program.Quit()
	program.Send(size)
	for request := range requests {
		resized := request.Type == "window-change" && readSize(request.Payload, &size)
		_ = request.Reply(resized, nil)
		if resized {
			program.Send(size)
			time.Sleep(resizeGap)
		}
	}
}

func readSize(payload []byte, size *tea.WindowSizeMsg) (wellFormed bool) {
	var window windowRequest
	if ssh.Unmarshal(payload, &window) != nil {
		return false
	}
	*size = tea.WindowSizeMsg{Width: int(min(window.Columns, widest)), Height: int(min(window.Rows, tallest))}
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
