package term

import (
	"context"
	"os"
	"time"
)

// A process that touches the terminal from the background is stopped by the system,
// and cannot then act on the signal that should end it. So it waits for its turn instead.

// glance is how often a process in the background looks whether it has the
// terminal again. No signal says so when a running job is brought forward.
const glance = 50 * time.Millisecond

// ClaimTerminal returns once the terminal is this process's to use, or with the cause of
// ctx's end. Started in the background, it stops as any full-screen program does.
func ClaimTerminal(ctx context.Context, terminal *os.File) error {
	if inBackground(terminal) && Resumable() {
		StopJob()
	}
	return AwaitForeground(ctx, terminal)
}

// AwaitForeground is Claim without the stop.
func AwaitForeground(ctx context.Context, terminal *os.File) error {
	for ctx.Err() == nil && inBackground(terminal) {
		time.Sleep(glance)
	}
	return context.Cause(ctx)
}
