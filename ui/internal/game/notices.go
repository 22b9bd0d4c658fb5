package game

import (
	"slices"
	"sync"
	"time"
)

// readingTime keeps a notice up through a quick run of keys.
const readingTime = 4 * time.Second

// Notices is what the player must be told about their stored data. It is safe for
// concurrent use.
type Notices struct {
	now    func() time.Time
	mu     sync.Mutex
	unread []string
	since  time.Time
}

// Add puts up a notice.
func (n *Notices) Add(message string) {
	n.mu.Lock()
	defer n.mu.Unlock()
	n.unread, n.since = append(n.unread, message), n.now()
}

// Unread returns the notices to show.
func (n *Notices) Unread() []string {
	n.mu.Lock()
	defer n.mu.Unlock()
	return slices.Clone(n.unread)
}

// Dismiss clears the notices if there has been time to read them.
func (n *Notices) Dismiss() {
	n.mu.Lock()
	defer n.mu.Unlock()
	if len(n.unread) > 0 && n.now().Sub(n.since) >= readingTime {
		n.unread = nil
	}
}
