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
	// A flood is more output in one move than floodBytes, or a line of an answer
	// longer than lineBytes.
	floodBytes, lineBytes = 16 << 20, 1 << 20
	// The most error output that is kept, and then shown.
	tailBytes, tailLines, tailWidth = 4 << 10, 8, 200
)

// process is a running program that is sent lines and answers in lines. Whatever
// it does, no method blocks past its context, and memory stays bounded.
type process struct {
	requests chan string
	lines    chan string   // closed at the end of standard output
	flooded  chan struct{} // closed by flood
	ended    chan struct{} // closed once it and all that it started are gone
	stopped  chan struct{} // closed by stop
	flood    func()
	kill     func()
	output   io.Closer
	printed  atomic.Int64 // bytes since forgive

	// These may be read once it has ended.
	ending string
	tail   []byte
}

func startProcess(argv []string) (*process, error) {
	p := &process{
		requests: make(chan string, 16), lines: make(chan string, 64),
		flooded: make(chan struct{}), ended: make(chan struct{}), stopped: make(chan struct{}),
	}
	p.flood = sync.OnceFunc(func() { close(p.flooded) })

	// StdoutPipe would lose the last words of a program that has ended.
	output, outputEnd, err := os.Pipe()
	if err != nil {
		return nil, err
	}
	defer outputEnd.Close()
	cmd := exec.Command(argv[0], argv[1:]...)
	// Python orders a set of strings by chance, unless told otherwise.
	cmd.Env = append([]string{"PYTHONHASHSEED=0"}, os.Environ()...)
	cmd.Stdout, cmd.Stderr, cmd.WaitDelay = outputEnd, (*errorOutput)(p), grace
	var wait func() string
	input, err := cmd.StdinPipe()
	if err == nil {
		p.kill, wait, err = startConfined(cmd)
	}
	if err != nil {
		output.Close()
		return nil, err
	}
	p.output, p.kill = output, sync.OnceFunc(p.kill)
	go p.write(input)
	go p.read(output)
	go func() {
		p.ending = wait()
		p.kill()
		close(p.ended)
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
	scanner.Buffer(nil, lineBytes)
	for scanner.Scan() {
		p.count(len(scanner.Bytes()) + 1)
		select {
		case p.lines <- scanner.Text():
		case <-p.stopped:
			return
		}
	}
	if errors.Is(scanner.Err(), bufio.ErrTooLong) {
		p.flood()
		return
	}
	close(p.lines)
}

// errorOutput keeps the tail of a process's error output.
type errorOutput process

func (e *errorOutput) Write(text []byte) (int, error) {
	(*process)(e).count(len(text))
	e.tail = append(e.tail, text...)
	if len(e.tail) > tailBytes {
		e.tail = append(e.tail[:0], e.tail[len(e.tail)-tailBytes:]...)
	}
	return len(text), nil
}

func (p *process) count(bytes int) {
	if p.printed.Add(int64(bytes)) > floodBytes {
		p.flood()
	}
}

// forgive starts the count towards a flood again.
func (p *process) forgive() { p.printed.Store(0) }

// send queues lines for the program. If it has long stopped reading, they are
// dropped, and it fails to answer them.
func (p *process) send(lines ...string) {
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
	case <-p.flooded:
		return "", faultf(Crash, "flooded its output")
	case <-ctx.Done():
		return "", context.Cause(ctx)
	}
	select {
	case <-p.ended:
		return "", faultf(Crash, "ended without a move (%s)", p.ending)
	case <-ctx.Done():
		return "", faultf(Crash, "closed its output")
	}
}

func (p *process) hasEnded() bool {
	select {
	case <-p.ended:
		return true
	default:
		return false
	}
}

// stop closes the program's input, kills it after patience, and returns the tail
// of its error output, safe to print.
func (p *process) stop(patience time.Duration) string {
	close(p.requests)
	close(p.stopped)
	select {
	case <-p.ended:
	case <-time.After(patience):
		p.kill()
		<-p.ended
	}
	p.output.Close()

	text := strings.NewReplacer("\r\n", "\n", "\r", "\n", "\t", "    ").Replace(string(p.tail))
	lines := strings.Split(strings.TrimRight(text, " \n"), "\n")
	lines = lines[max(0, len(lines)-tailLines):]
	for i, line := range lines {
		lines[i] = draw.Shorten(draw.Clean(line), tailWidth)
	}
	return strings.Join(lines, "\n")
}
