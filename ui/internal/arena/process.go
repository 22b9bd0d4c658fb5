package arena

import (
	"context"
	"io"
	"os"
	"os/exec"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"dropline/ui/internal/draw"
)

const (
	floodBytes = 16 << 20 // the most output between two requests
	lineBytes  = 64 << 10 // where a line of output is cut
	tailLines  = 8        // how much of the error output a fault shows
	tailWidth  = 200
)

// process is a running program that is sent lines and answers in lines. Whatever
// it does, no method blocks past its context, and memory stays bounded.
type process struct {
	requests chan string
	answers  chan string     // closed once it has ended
	ended    context.Context // ends once it and all that it started are gone
	heard    context.Context // ends when it floods, or is stopped
	ignore   context.CancelFunc
	kill     func()
	show     func(line string) // takes what it prints, from any goroutine
	printed  atomic.Int64      // bytes since the last request

	// These may be read once it has ended.
	ending string
	tail   []string // the last lines of error output
}

// startProcess runs argv with more variables in its environment.
func startProcess(argv, variables []string, show func(string)) (*process, error) {
	p := &process{requests: make(chan string, 16), answers: make(chan string, 64), show: show}
	p.heard, p.ignore = context.WithCancel(context.Background())
	stdout := &stream{process: p, take: p.answer}
	stderr := &stream{process: p, take: p.note}
	cmd := exec.Command(argv[0], argv[1:]...)
	// Python orders a set of strings by chance, unless told otherwise.
	cmd.Env = slices.Concat([]string{"PYTHONHASHSEED=0"}, os.Environ(), variables)
	cmd.Stdout, cmd.Stderr = stdout, stderr
	cmd.WaitDelay = time.Second // A daemon that got away may hold its output open.
	input, err := cmd.StdinPipe()
	if err != nil {
		return nil, err
	}
	kill, wait, err := startConfined(cmd)
	if err != nil {
		return nil, err
	}
	p.kill = sync.OnceFunc(kill)
	go func() {
		defer input.Close()
		for request := range p.requests {
			_, _ = io.WriteString(input, request) // A program that is gone shows in its output.
		}
	}()
	var end context.CancelFunc
	p.ended, end = context.WithCancel(context.Background())
	go func() {
		defer end()
		p.ending = wait()
		p.kill()
		stderr.endLine()
		stdout.endLine()
		close(p.answers)
	}()
	return p, nil
}

// stream cuts one of a program's outputs into lines.
type stream struct {
	process *process
	take    func(line string)
	partial []byte
}

func (s *stream) Write(text []byte) (int, error) {
	if s.process.printed.Add(int64(len(text))) > floodBytes {
		s.process.ignore()
	}
	for _, c := range text {
		if c == '\n' || c == '\r' {
			s.endLine()
		} else if len(s.partial) < lineBytes {
			s.partial = append(s.partial, c)
		}
	}
	return len(text), nil
}

func (s *stream) endLine() {
	if len(s.partial) > 0 {
		s.take(string(s.partial))
		s.partial = s.partial[:0]
	}
}

func (p *process) answer(line string) {
	select {
	case p.answers <- line:
	case <-p.heard.Done():
	}
}

func (p *process) note(line string) {
	line = oneLine(line)
	p.tail = append(p.tail[max(0, len(p.tail)+1-tailLines):], line)
	p.show(line)
}

// send queues lines for the program. If it has long stopped reading, they are
// dropped, and it fails to answer them.
func (p *process) send(lines ...string) {
	p.printed.Store(0)
	select {
	case p.requests <- strings.Join(lines, "\n") + "\n":
	default:
	}
}

// receive returns the program's next line, or a *Fault, or the cause of ctx's end.
func (p *process) receive(ctx context.Context) (string, error) {
	select {
	case line, ok := <-p.answers:
		if !ok {
			return "", faultf(Crash, "ended without a move (%s)", p.ending)
		}
		return line, nil
	case <-p.heard.Done():
		return "", faultf(Crash, "flooded its output")
	case <-ctx.Done():
		return "", context.Cause(ctx)
	}
}

// stop closes the program's input, kills it after patience, and returns the tail
// of its error output, safe to print.
func (p *process) stop(patience time.Duration) string {
	close(p.requests)
	p.ignore()
	defer time.AfterFunc(patience, p.kill).Stop()
	<-p.ended.Done()
	for i, line := range p.tail {
		p.tail[i] = draw.Shorten(line, tailWidth)
	}
	return strings.Join(p.tail, "\n")
}
