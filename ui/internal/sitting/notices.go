package sitting

import "time"

// readingTime keeps a notice up through a quick run of keys.
const readingTime = 4 * time.Second

// Notices is what the player must be told about their stored data.
type Notices struct {
	now    func() time.Time
	unread []string
	since  time.Time
}

func (n *Notices) add(message string) {
	n.unread = append(n.unread, message)
	n.since = n.now()
}

// Unread returns the notices to show.
func (n *Notices) Unread() []string { return n.unread }

// Dismiss clears the notices if there has been time to read them.
func (n *Notices) Dismiss() {
	if len(n.unread) > 0 && n.now().Sub(n.since) >= readingTime {
		n.unread = nil
	}
}
