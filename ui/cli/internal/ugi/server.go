// Package ugi makes dropline an engine of the Universal Game Interface, the
// protocol of kz04px/ugi.
package ugi

import (
	"bufio"
	"context"
	"fmt"
	"io"
	"strings"
	"sync"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"dropline/connectn/board"
	"dropline/connectn/engine"
	"dropline/connectn/notation"
	"dropline/ui/internal/draw"
)

// Server answers the commands of one match runner. A search has its own copy of
// the position and the options, so no command but another go waits for it.
type Server struct {
	version  string
	defaults Settings
	settings Settings
	board    *board.Board
	engine   *engine.Engine // nil until a search needs one with the latest settings
	search   *search        // the latest, if any

	mu     sync.Mutex
	out    io.Writer
	failed error // the first failed write
}

// NewServer returns an engine that writes to out, or why settings has no board.
func NewServer(version string, settings Settings, out io.Writer) (*Server, error) {
	b, err := board.New(settings.Shape)
	return &Server{version: version, defaults: settings, settings: settings, board: b, out: out}, err
}

// Serve answers the lines of in until quit, their end or an error.
func (s *Server) Serve(ctx context.Context, in io.Reader) error {
	defer func() { s.search.stop() }()
	lines := bufio.NewScanner(transform.NewReader(in, unicode.BOMOverride(transform.Nop)))
	lines.Buffer(nil, notation.MaxText)
	for s.err() == nil && lines.Scan() {
		if words := strings.Fields(lines.Text()); len(words) > 0 && !s.obey(ctx, strings.ToLower(words[0]), words[1:]) {
			return s.err()
		}
	}
	if err := lines.Err(); err != nil {
		return fmt.Errorf("cannot read a command: %w", err)
	}
	s.search.finish()
	return s.err()
}

// obey carries out a command, and reports whether to go on.
func (s *Server) obey(ctx context.Context, command string, args []string) bool {
	var err error
	switch command {
	case "ugi":
		s.introduce()
	case "isready":
		s.say("readyok")
	case "setoption":
		err = s.setOption(args)
	case "uginewgame":
		err = s.setPosition([]string{"startpos"})
	case "position":
		err = s.setPosition(args)
	case "go":
		s.startSearch(ctx, args)
	case "query":
		s.answer(strings.ToLower(strings.Join(args, " ")))
	case "stop":
		s.search.stop()
	case "quit":
		s.search.hurry()
		return false
	}
	if err != nil {
		s.explain(fmt.Errorf("%s: %w", command, err))
	}
	return true
}

func (s *Server) introduce() {
	s.say("id name dropline", s.version)
	s.say("id author the dropline authors")
	for _, o := range options {
		s.say("option name", o.name, "type", o.describe(s.defaults))
	}
	s.say("ugiok")
}

func (s *Server) answer(query string) {
	switch query {
	case "p1turn":
		s.say("response", s.board.Turn() == board.X)
	case "gameover":
		s.say("response", s.board.Over())
	case "result":
		s.say("response", result(s.board))
	}
}

func result(b *board.Board) string {
	switch {
	case b.Winner() == board.X:
		return "p1win"
	case b.Winner() == board.O:
		return "p2win"
	case b.Over():
		return "draw"
	default:
		return "none"
	}
}

// say writes a line, and reports whether anyone may still be listening.
func (s *Server) say(words ...any) bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.failed == nil {
		if _, err := fmt.Fprintln(s.out, words...); err != nil {
			s.failed = fmt.Errorf("cannot write the output: %w", err)
		}
	}
	return s.failed == nil
}

func (s *Server) explain(err error) {
	s.say("info string", strings.ReplaceAll(draw.Clean(err.Error()), "\n", " "))
}

func (s *Server) err() error {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.failed
}
