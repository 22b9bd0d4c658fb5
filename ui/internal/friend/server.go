// Package friend lets one guest in over ssh, and runs a model on their terminal. It knows
// no game. The README beside this file says what a guest can and cannot do.
package friend

import (
	"cmp"
	"context"
	"crypto/ed25519"
	"crypto/rand"
	"crypto/subtle"
	"fmt"
	"net"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"golang.org/x/crypto/ssh"

	"dropline/ui/internal/draw"
	"dropline/ui/internal/term"
)

const (
	// codeLength, in letters of base 32, makes 60 bits.
	codeLength = 12
	// mostCallers bounds the connections that are open and do not hold the seat.
	mostCallers = 64
	// handshakeTime lets a person compare the fingerprint, which ssh asks in mid-handshake.
	handshakeTime = 2 * time.Minute
	// grace is how long a connection outlives its end, to deliver the last words.
	grace = 500 * time.Millisecond
)

// patience is the longest wait for what a client does without a person. Tests shorten it.
var patience = 10 * time.Second

// Screens is the model that a guest gets. Close returns what to leave on their terminal.
type Screens interface {
	term.MouseUser
	Close() (parting string, err error)
}

// Welcome returns the screens for a guest who has come. ctx ends when they go. It is called
// on the guest's own goroutine.
type Welcome func(ctx context.Context, terminal draw.Terminal) Screens

// sentenceError is why a caller must go, in words for their terminal.
type sentenceError string

func (e sentenceError) Error() string { return string(e) }

// Server is an open invitation.
type Server struct {
	// Lines holds the command that lets a guest in, for each address, the likeliest first.
	Lines       []string
	Fingerprint string

	listener net.Listener
	config   ssh.ServerConfig
	welcome  Welcome
	patience time.Duration
	open     context.Context
	end      context.CancelCauseFunc

	mu      sync.Mutex
	callers []*caller // oldest first
	guest   *caller   // the latest to take the seat, or nil
}

// Listen opens an invitation with a new code. With a nil key it makes one for this sitting.
func Listen(place Place, key ed25519.PrivateKey, welcome Welcome) (*Server, error) {
	keyLasts := key != nil
	if !keyLasts {
		_, key, _ = ed25519.GenerateKey(nil) // The system's random source does not fail.
	}
	signer, err := ssh.NewSignerFromKey(key)
	if err != nil {
		return nil, err
	}
	listener, err := place.listen(keyLasts)
	if err != nil {
		return nil, err
	}
	s := &Server{Fingerprint: ssh.FingerprintSHA256(signer.PublicKey()), listener: listener, welcome: welcome, patience: patience}
	s.open, s.end = context.WithCancelCause(context.Background())

	code, bound := strings.ToLower(rand.Text()[:codeLength]), listener.Addr().(*net.TCPAddr).AddrPort()
	for _, address := range addressesToShow(bound.Addr(), links()) {
		s.Lines = append(s.Lines, fmt.Sprintf("ssh -p %d %s@%s", bound.Port(), code, address))
	}
	s.config.AddHostKey(signer)
	s.config.NoClientAuth = true // There is no other method, so one wrong code ends a connection.
	s.config.NoClientAuthCallback = func(client ssh.ConnMetadata) (*ssh.Permissions, error) {
		if subtle.ConstantTimeCompare([]byte(strings.ToLower(client.User())), []byte(code)) != 1 {
			return nil, &ssh.BannerError{Message: "That code is wrong, or from an earlier invitation. Ask for the line again.\r\n"}
		}
		return nil, nil
	}
	go s.accept()
	return s, nil
}

// Close stops listening, and sends the guest away with a sentence that says why.
func (s *Server) Close(why string) {
	s.end(sentenceError(why))
	_ = s.listener.Close()
}

// Wait follows Close. It returns once the guest has been told, or after the grace at most.
func (s *Server) Wait() {
	s.mu.Lock()
	guest := s.guest
	s.mu.Unlock()
	if guest != nil {
		<-guest.gone
	}
}

func (s *Server) accept() {
	for s.open.Err() == nil {
		conn, err := s.listener.Accept()
		if err != nil {
			time.Sleep(grace) // The system may be out of files for a while.
			continue
		}
		c := &caller{Conn: conn, source: conn.RemoteAddr().(*net.TCPAddr).IP.String(), gone: make(chan struct{})}
		c.ctx, c.dismiss = context.WithCancelCause(s.open)
		c.allow(s.patience)
		s.admit(c)
		go s.serve(c)
	}
}

// admit makes room for a caller, so that no number of idle ones keeps the guest out. It
// drops one from the busiest source: the oldest that is silent, or else the oldest.
func (s *Server) admit(c *caller) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if len(s.callers) == mostCallers {
		crowd := map[string]int{}
		for _, each := range s.callers {
			crowd[each.source]++
		}
		dropped := slices.MaxFunc(s.callers, func(a, b *caller) int {
			return cmp.Or(crowd[a.source]-crowd[b.source], cmp.Compare(b.stage.Load(), a.stage.Load()))
		})
		_ = dropped.Close()
		s.forget(dropped)
	}
	s.callers = append(s.callers, c)
}

// forget needs the lock.
func (s *Server) forget(c *caller) {
	s.callers = slices.DeleteFunc(s.callers, func(each *caller) bool { return each == c })
}

// seat gives the seat to the latest who has the code and a terminal: the connection that
// holds it may be dead, and not known to be.
func (s *Server) seat(c *caller) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.forget(c)
	if s.guest != nil {
		s.guest.dismiss(sentenceError("The same line was run elsewhere, and the game goes on there."))
	}
	s.guest = c
}

// serve refuses every request and every channel but one session.
func (s *Server) serve(c *caller) {
	cutOff := context.AfterFunc(c.ctx, func() { time.AfterFunc(grace, func() { _ = c.Close() }) })
	defer func() {
		cutOff()
		c.dismiss(nil)
		_ = c.Close()
		s.mu.Lock()
		defer s.mu.Unlock()
		s.forget(c)
		close(c.gone)
	}()
	conn, channels, requests, err := ssh.NewServerConn(c, &s.config)
	if err != nil {
		return
	}
	c.stage.Store(knowsCode)
	c.allow(s.patience)
	go ssh.DiscardRequests(requests)
	hasSession := false
	for channel := range channels {
		if channel.ChannelType() != "session" || hasSession {
			_ = channel.Reject(ssh.Prohibited, "there is only the game here")
			continue
		}
		hasSession = true
		go s.attend(c, conn, channel)
	}
}

// How far a caller has got.
const (
	silent int32 = iota
	spoke
	knowsCode
)

// caller is one connection.
type caller struct {
	net.Conn
	source string
	stage  atomic.Int32
	// ctx ends when the caller must go, with a cause for them to read, and gone once they have.
	ctx     context.Context
	dismiss context.CancelCauseFunc
	gone    chan struct{}
}

// allow gives the caller so long from now, to get to the next stage or to show life.
func (c *caller) allow(wait time.Duration) { _ = c.SetDeadline(time.Now().Add(wait)) }

func (c *caller) Read(p []byte) (int, error) {
	n, err := c.Conn.Read(p)
	if n > 0 && c.stage.CompareAndSwap(silent, spoke) {
		c.allow(handshakeTime)
	}
	return n, err
}
