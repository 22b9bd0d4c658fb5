package cli

import (
	"cmp"
	"context"
	"fmt"
	"iter"
	"maps"
	"runtime"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"dropline/connectn/solver"
	"dropline/ui/cli/internal/batch"
	"dropline/ui/internal/term"
)

const (
	// tableBytes is shared out among the workers, which each get leastTableBytes or more.
	tableBytes, leastTableBytes = 96 << 20, 16 << 20
	// waitForCompany is how long the first position waits to see whether it is a batch.
	waitForCompany = 2 * time.Millisecond
)

// solveBatch says how positions are solved and reported.
type solveBatch struct {
	question
	// Solver has the threads of the whole batch.
	Solver solver.Options
	// Progress shows how a long solve is going.
	Progress *term.StatusLine
	// Print and Flush write the results, and Complain what was refused or assumed.
	Print    func(solveResult) error
	Flush    func() error
	Complain func(message string)
}

// solveJob is an input, and whether all before it were solved when it came.
type solveJob struct {
	batch.Input
	first bool
}

type solveOutcome struct {
	batch.Input
	result solveResult
}

// Run solves the positions and prints them in order. It goes on past those that
// are illegal or finished, and returns their number.
//
// Threads gain more from a position each than from sharing one. So only a
// position that has no other beside it gets them all.
func (b solveBatch) Run(ctx context.Context, inputs iter.Seq[batch.Input]) (refused int, err error) {
	workers := cmp.Or(b.Solver.Threads, runtime.GOMAXPROCS(0))
	team, single := solver.New(b.Solver), b.Solver
	single.Threads, single.TableBytes = 1, max(tableBytes/workers, leastTableBytes)
	progress := startProgress(b.Progress)
	defer progress.stop()

	var unsolved atomic.Int64
	var doubts batch.Doubts
	err = batch.Job[solveJob, solveOutcome]{
		Workers: workers,
		NewWorker: func() func(context.Context, solveJob) solveOutcome {
			own := solver.New(single)
			return func(ctx context.Context, next solveJob) solveOutcome {
				defer unsolved.Add(-1)
				s := own
				if workers > 1 && next.Index == 1 {
					time.Sleep(waitForCompany)
				}
				if workers > 1 && next.first && unsolved.Load() == 1 {
					s = team
				}
				defer progress.follow(next.Input, s)()
				return b.solve(ctx, s, next.Input)
			}
		},
		Emit: func(done solveOutcome) error {
			if done.Err != nil {
				refused++
			}
			return progress.aside(func() error { return b.report(done, &doubts) })
		},
		Flush: func() error { return progress.aside(b.Flush) },
	}.Run(ctx, func(yield func(solveJob) bool) {
		inputs(func(input batch.Input) bool { return yield(solveJob{input, unsolved.Add(1) == 1}) })
	})
	return refused, err
}

func (b solveBatch) solve(ctx context.Context, s *solver.Solver, input batch.Input) solveOutcome {
	done := solveOutcome{Input: input}
	if input.Err != nil {
		return done
	}
	done.result = newSolveResult(input)
	if err := b.answer(ctx, s, input.Board, &done.result); err != nil {
		done.Err = input.Refuse(err)
	}
	return done
}

func (b solveBatch) report(done solveOutcome, doubts *batch.Doubts) error {
	if done.Err != nil {
		return b.complain(done.Err.Error())
	}
	if message, ok := doubts.Message(done.Input); ok {
		if err := b.complain(message); err != nil {
			return err
		}
	}
	return b.Print(done.result)
}

// complain flushes first, so that on one terminal a message follows the rows before it.
func (b solveBatch) complain(message string) error {
	err := b.Flush()
	if err == nil {
		b.Complain(message)
	}
	return err
}

const progressInterval = 500 * time.Millisecond

// solveProgress keeps a line up to date about the position that the output waits for.
// A quick solve is over before the line appears. A nil progress shows nothing.
type solveProgress struct {
	stopping chan struct{}
	ticking  sync.WaitGroup

	mu      sync.Mutex
	running map[int]func() // draws the line for the input of each index
	line    *term.StatusLine
}

func startProgress(line *term.StatusLine) *solveProgress {
	if line == nil {
		return nil
	}
	p := &solveProgress{line: line, stopping: make(chan struct{}), running: map[int]func(){}}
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
func (p *solveProgress) follow(input batch.Input, s *solver.Solver) (done func()) {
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

func (p *solveProgress) draw() {
	p.mu.Lock()
	defer p.mu.Unlock()
	if len(p.running) > 0 {
		p.running[slices.Min(slices.Collect(maps.Keys(p.running)))]()
	}
}

// aside erases the line, and keeps it away while write writes.
func (p *solveProgress) aside(write func() error) error {
	if p == nil {
		return write()
	}
	p.mu.Lock()
	defer p.mu.Unlock()
	p.line.Clear()
	return write()
}

func (p *solveProgress) stop() {
	if p != nil {
		close(p.stopping)
		p.ticking.Wait()
		_ = p.aside(func() error { return nil })
	}
}
