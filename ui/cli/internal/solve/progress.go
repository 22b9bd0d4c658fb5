package solve

import (
	"fmt"
	"maps"
	"slices"
	"sync"
	"time"

	"dropline/connectn/solver"
	"dropline/ui/cli/internal/batch"
	"dropline/ui/cli/internal/status"
)

const progressInterval = 500 * time.Millisecond

// progress keeps a line up to date about the position that the output waits for.
// A quick solve is over before the line appears. A nil progress shows nothing.
type progress struct {
	stopping chan struct{}
	ticking  sync.WaitGroup

	mu      sync.Mutex
	running map[int]func() // draws the line for the input of each index
	line    *status.Line
}

func startProgress(line *status.Line) *progress {
	if line == nil {
		return nil
	}
	p := &progress{line: line, stopping: make(chan struct{}), running: map[int]func(){}}
	p.ticking.Go(func() {
		for ticks := time.Tick(progressInterval); ; {
			select {
			case <-ticks:
				p.draw()
			case <-p.stopping:
				return
			}
		}
	})
	return p
}

// follow watches a solver's work on an input, until done is called.
func (p *progress) follow(input batch.Input, s *solver.Solver) (done func()) {
	if p == nil {
		return func() {}
	}
	started, nodesBefore := time.Now(), s.Nodes()
	p.mu.Lock()
	defer p.mu.Unlock()
	p.running[input.Index] = func() {
		if elapsed := time.Since(started); elapsed > progressInterval/2 {
			p.line.Show(fmt.Sprintf("Solving %s: %.0f s, %.1fM nodes (ctrl+c stops)", input.Source,
				elapsed.Seconds(), float64(s.Nodes()-nodesBefore)/1e6))
		}
	}
	return func() {
		p.mu.Lock()
		defer p.mu.Unlock()
		delete(p.running, input.Index)
	}
}

func (p *progress) draw() {
	p.mu.Lock()
	defer p.mu.Unlock()
	if len(p.running) > 0 {
		p.running[slices.Min(slices.Collect(maps.Keys(p.running)))]()
	}
}

// aside erases the line, and keeps it away while write writes.
func (p *progress) aside(write func() error) error {
	if p == nil {
		return write()
	}
	p.mu.Lock()
	defer p.mu.Unlock()
	p.line.Clear()
	return write()
}

func (p *progress) stop() {
	if p != nil {
		close(p.stopping)
		p.ticking.Wait()
		_ = p.aside(func() error { return nil })
	}
}
