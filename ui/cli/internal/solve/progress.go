package solve

import (
	"fmt"
	"time"

	"github.com/charmbracelet/x/ansi"
)

const progressInterval = 500 * time.Millisecond

// showProgress keeps a line up to date until stop, which erases it. A quick solve
// is over before the line appears.
func (b Batch) showProgress(source string) (stop func()) {
	if b.Progress == nil {
		return func() {}
	}
	const erase = "\r" + ansi.EraseLineRight
	started, nodesBefore := time.Now(), b.Solver.Nodes()
	stopping, stopped := make(chan struct{}), make(chan struct{})
	go func() {
		defer close(stopped)
		ticker := time.NewTicker(progressInterval)
		defer ticker.Stop()
		for cleanUp := ""; ; cleanUp = erase {
			select {
			case <-ticker.C:
				fmt.Fprintf(b.Progress, "%sSolving %s: %.0f s, %.1fM nodes (ctrl+c stops)", erase, source,
					time.Since(started).Seconds(), float64(b.Solver.Nodes()-nodesBefore)/1e6)
			case <-stopping:
				fmt.Fprint(b.Progress, cleanUp)
				return
			}
		}
	}()
	return func() {
		close(stopping)
		<-stopped
	}
}
