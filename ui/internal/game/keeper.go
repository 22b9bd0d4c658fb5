package game

import (
	"errors"
	"io/fs"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	tea "github.com/charmbracelet/bubbletea"

	"dropline/logs/records"
)

const (
	failureNotice = "Games may not be saved: "
	retryDelay    = 2 * time.Second
	// readingTime keeps a notice up through a quick run of keys.
	readingTime = 4 * time.Second
)

// Keeper is the one writer of the data folder. It writes in the background, in the
// order in which it was asked, so Update never waits for a disk or a lock. A write that
// fails becomes one notice, and is tried again until the program ends.
type Keeper struct {
	Notices  *Notices
	store    *records.Store // nil if nothing is to be stored
	settings records.Settings

	retry *time.Timer // only jobs touch it

	mu        sync.Mutex
	last      chan struct{} // closed when the latest job is done
	unflushed bool          // a job was queued since Flush
	// backlog is what the store has yet to take, oldest first. Without a store, it is the
	// games in progress.
	backlog []*write

	untried  atomic.Bool // the backlog has grown since it was last tried
	failing  atomic.Bool // the player was told of trouble, which is not over
	metNewer sync.Once
}

// write is a change to the store that has not been made yet.
type write struct {
	change func(*records.Store) error
	slot   *Slot          // whose later write replaces this one, or nil
	game   *records.Entry // that would be lost with it, or nil
}

func (w *write) isSave() bool { return w.game != nil && w.game.InProgress }

// NewKeeper reads the settings in dir. If that is empty, nothing is read or stored.
func NewKeeper(dir string, now func() time.Time) *Keeper {
	k := &Keeper{Notices: &Notices{now: now}, last: make(chan struct{})}
	close(k.last)
	if dir != "" {
		k.store = records.Open(dir, k.Notices.Add)
		k.settings = Read(k, (*records.Store).Settings)
	}
	return k
}

// Queue runs job after every earlier one, and before the program ends.
func (k *Keeper) Queue(job func()) {
	k.mu.Lock()
	defer k.mu.Unlock()
	previous, done := k.last, make(chan struct{})
	k.last = done
	k.unflushed = true
	go func() {
		defer close(done)
		<-previous
		job()
	}()
}

// Write queues a change to the store, if there is one.
func (k *Keeper) Write(change func(*records.Store) error) { k.owe(&write{change: change}) }

// owe adds a write to the backlog, in place of any earlier one of its slot. So a slow
// disk never falls far behind.
func (k *Keeper) owe(next *write) {
	k.mu.Lock()
	k.backlog = slices.DeleteFunc(k.backlog, func(w *write) bool { return w.slot != nil && w.slot == next.slot })
	if k.store != nil || next.isSave() {
		k.backlog = append(k.backlog, next)
	}
	k.mu.Unlock()
	k.untried.Store(true)
	k.Queue(func() {
		if k.untried.Swap(false) {
			_ = k.writeBacklog() // It tells the player.
		}
	})
}

func (k *Keeper) owed() []*write {
	k.mu.Lock()
	defer k.mu.Unlock()
	return slices.Clone(k.backlog)
}

// writeBacklog tries each write, and returns the last failure.
func (k *Keeper) writeBacklog() (failure error) {
	if k.store == nil {
		return nil
	}
	wasBehind := k.retry != nil
	if wasBehind {
		k.retry.Stop()
		k.retry = nil
	}
	for _, next := range k.owed() {
		err := next.change(k.store)
		k.report(err)
		if err != nil && !errors.Is(err, records.ErrNewer) {
			failure = err
			continue
		}
		k.mu.Lock()
		k.backlog = slices.DeleteFunc(k.backlog, func(w *write) bool { return w == next })
		k.mu.Unlock()
	}
	if failure != nil {
		k.retry = time.AfterFunc(retryDelay, func() { k.Queue(func() { _ = k.writeBacklog() }) })
	} else if wasBehind {
		k.withdrawFailure()
	}
	return failure
}

// report tells the player of the first file from a newer release, and of the start
// of any other trouble.
func (k *Keeper) report(err error) {
	if errors.Is(err, records.ErrNewer) {
		k.metNewer.Do(func() { k.Notices.Add(cause(err)) })
	} else if err != nil && !k.failing.Swap(true) {
		k.Notices.Add(failureNotice + cause(err))
	}
}

func (k *Keeper) withdrawFailure() {
	k.failing.Store(false)
	k.Notices.withdraw(failureNotice)
}

// cause returns the first failure in err. It names no file, as that is mostly a temporary one.
func cause(err error) string {
	if failed, isPath := errors.AsType[*fs.PathError](err); isPath {
		err = failed.Err
	}
	line, _, _ := strings.Cut(err.Error(), "\n")
	return line
}

// Close waits for every job, and gives the failed writes a last try. If any fails again,
// it says why, and returns the games that are then not stored.
func (k *Keeper) Close() (lost []*records.Entry, err error) {
	k.Queue(func() {
		failure := k.writeBacklog()
		if failure == nil {
			return
		}
		k.retry.Stop()
		k.withdrawFailure()
		err = errors.New("not everything could be stored: " + cause(failure))
		for _, w := range k.owed() {
			if w.game != nil {
				lost = append(lost, w.game)
			}
		}
	})
	k.drain()
	return lost, err
}

// drain waits until everything that was queued is done.
func (k *Keeper) drain() {
	k.mu.Lock()
	last := k.last
	k.mu.Unlock()
	<-last
}

// noticeMsg says that there is a notice to draw.
type noticeMsg struct{}

// Flush returns the command that waits for the jobs queued since its last call,
// and tells of any trouble. It is nil if there are none.
func (k *Keeper) Flush() tea.Cmd {
	k.mu.Lock()
	defer k.mu.Unlock()
	if !k.unflushed {
		return nil
	}
	k.unflushed = false
	return func() tea.Msg {
		k.drain()
		return noticeMsg{}
	}
}

// Read looks at the store once every earlier write is done, so it belongs in a
// command. Without a store it returns the zero T.
func Read[T any](k *Keeper, look func(*records.Store) (T, error)) (found T) {
	k.drain()
	if k.store != nil {
		var err error
		found, err = look(k.store)
		k.report(err)
	}
	return found
}

// ReadAnalyses gives games that no page holds yet their analyses. It belongs in a command.
func (k *Keeper) ReadAnalyses(games []*records.Entry) {
	k.drain()
	if k.store != nil {
		k.store.ReadAnalyses(games)
	}
}

// Settings returns what the player last chose.
func (k *Keeper) Settings() records.Settings { return k.settings }

// Remember applies change to the settings here and, later, to the stored ones. It
// must not read anything that Update changes.
func (k *Keeper) Remember(change func(*records.Settings)) {
	before := k.settings
	change(&k.settings)
	if k.settings != before {
		k.Write(func(store *records.Store) error { return store.Remember(change) })
	}
}

// ReadRenames returns the renames that this window has not followed yet. It belongs in
// a command, while no game is open, and Follow must come next.
func (k *Keeper) ReadRenames() records.Renames {
	return Read(k, func(store *records.Store) (records.Renames, error) { return store.FollowRenames(), nil })
}

// Follow brings the names in the settings up to date.
func (k *Keeper) Follow(renames records.Renames) { k.settings.Follow(renames) }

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
	n.unread = append(n.unread, message)
	n.since = n.now()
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

func (n *Notices) withdraw(prefix string) {
	n.mu.Lock()
	defer n.mu.Unlock()
	n.unread = slices.DeleteFunc(n.unread, func(each string) bool { return strings.HasPrefix(each, prefix) })
}
