package arena

import (
	"bufio"
	"context"
	"errors"
	"io"
	"os"
	"os/exec"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"dropline/ui/internal/draw"
)

const (
	floodBytes     = 16 << 20 // the most output between two requests
	answerBytes    = 1 << 20  // the longest line of standard output
	errorLineBytes = 64 << 10 // where a line of error output is cut
	tailLines      = 8        // how much of the error output a fault shows
	tailWidth      = 200
)

// process is a running program that is sent lines and answers in lines. Whatever
// it does, no method blocks past its context, and memory stays bounded.
type process struct {
	requests chan string
	lines    chan string     // closed at the end of standard output
	ended    context.Context // ends once it and all that it started are gone
	heard    context.Context // ends when it floods, or is stopped
	ignore   context.CancelFunc
	kill     func()
	show     func(line string) // takes what it prints, from any goroutine
	output   io.Closer
	printed  atomic.Int64 // bytes since the last request

	// These may be read once it has ended.
	ending  string
	tail    []string // the last lines of error output
	partial []byte   // the line after those
}

func startProcess(argv []string, show func(string)) (*process, error) {
	p := &process{requests: make(chan string, 16), lines: make(chan string, 64), show: show}
	p.heard, p.ignore = context.WithCancel(context.Background())

	// StdoutPipe would lose the last words of a program that has ended.
	output, outputEnd, err := os.Pipe()
	if err != nil {
		return nil, err
	}
	defer outputEnd.Close()
	cmd := exec.Command(argv[0], argv[1:]...)
	// Python orders a set of strings by chance, unless told otherwise.
	cmd.Env = append([]string{"PYTHONHASHSEED=0"}, os.Environ()...)
	cmd.Stdout, cmd.Stderr = outputEnd, p
	cmd.WaitDelay = grace
	var wait func() string
	input, err := cmd.StdinPipe()
	if err == nil {
		p.kill, wait, err = startConfined(cmd)
	}
	if err != nil {
		output.Close()
		return nil, err
	}
	p.output = output
	p.kill = sync.OnceFunc(p.kill)
	go p.write(input)
	go p.read(output)
	var end context.CancelFunc
	p.ended, end = context.WithCancel(context.Background())
	go func() {
		defer end()
		p.ending = wait()
		p.kill()
		p.endLine()
	}()
	return p, nil
}

func (p *process) write(input io.WriteCloser) {
	defer input.Close()
	for request := range p.requests {
		_, _ = io.WriteString(input, request) // A program that is gone shows in its output.
	}
}

func (p *process) read(output io.Reader) {
	scanner := bufio.NewScanner(output)
	scanner.Buffer(nil, answerBytes)
	for scanner.Scan() {
		p.count(len(scanner.Bytes()) + 1)
		select {
		case p.lines <- scanner.Text():
		case <-p.heard.Done():
			return
		}
	}
	if errors.Is(scanner.Err(), bufio.ErrTooLong) {
		p.ignore()
		return
	}
	close(p.lines)
}

// Write takes the program's error output.
func (p *process) Write(text []byte) (int, error) {
	p.count(len(text))
	for _, c := range text {
		if c == '\n' || c == '\r' {
			p.endLine()
		} else if len(p.partial) < errorLineBytes {
			p.partial = append(p.partial, c)
		}
	}
	return len(text), nil
}

func (p *process) endLine() {
	if len(p.partial) > 0 {
		line := string(p.partial)
		p.partial = p.partial[:0]
		p.tail = append(p.tail[max(0, len(p.tail)+1-tailLines):], line)
		p.show(oneLine(line))
	}
}

func (p *process) count(bytes int) {
	if p.printed.Add(int64(bytes)) > floodBytes {
		p.ignore()
	}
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
	case line, ok := <-p.lines:
		if ok {
			return line, nil
		}
	case <-p.heard.Done():
		return "", faultf(Crash, "flooded its output")
	case <-ctx.Done():
		return "", context.Cause(ctx)
	}
	select {
	case <-p.ended.Done():
		return "", faultf(Crash, "ended without a move (%s)", p.ending)
	case <-ctx.Done():
		return "", faultf(Crash, "closed its output")
	}
}

// stop closes the program's input, kills it after patience, and returns the tail
// of its error output, safe to print.
func (p *process) stop(patience time.Duration) string {
	close(p.requests)
	p.ignore()
	select {
	case <-p.ended.Done():
	case <-time.After(patience):
		p.kill()
		<-p.ended.Done()
	}
	p.output.Close()
	for i, line := range p.tail {
		p.tail[i] = draw.Shorten(oneLine(line), tailWidth)
	}
	return strings.Join(p.tail, "\n")
}
