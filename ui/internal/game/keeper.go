package game

import (
	"errors"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	tea "github.com/charmbracelet/bubbletea"

	"dropline/logs/records"
)

// Keeper is the one writer of the data folder. It writes in the background, in the
// order in which it was asked, so Update never waits for a disk or a lock. Trouble
// becomes one notice, and play goes on.
type Keeper struct {
	Notices  *Notices
	store    *records.Store // nil if nothing is to be stored
	settings records.Settings

	failed, metNewer atomic.Bool

	mu        sync.Mutex
	last      chan struct{} // closed when the latest job is done
	unflushed bool          // a job was queued since Flush
	parked    []*Slot       // games that were left and are not stored, latest first
}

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

// stores reports whether games are being stored, as far as is known.
func (k *Keeper) stores() bool { return k.store != nil && !k.failed.Load() }

// Queue runs job after every earlier one, and before the program ends.
func (k *Keeper) Queue(job func()) {
	k.mu.Lock()
	defer k.mu.Unlock()
	previous, done := k.last, make(chan struct{})
	k.last, k.unflushed = done, true
	go func() {
		defer close(done)
		<-previous
		job()
	}()
}

// Write queues a change to the store, if there is one.
func (k *Keeper) Write(change func(*records.Store) error) {
	if k.store != nil {
		k.Queue(func() { k.ok(change(k.store)) })
	}
}

// Drain waits until everything that was queued is done.
func (k *Keeper) Drain() {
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
		k.Drain()
		if len(k.Notices.Unread()) == 0 {
			return nil
		}
		return noticeMsg{}
	}
}

// Read looks at the store once every earlier write is done, so it belongs in a
// command. Without a store it returns the zero T.
func Read[T any](k *Keeper, look func(*records.Store) (T, error)) (found T) {
	k.Drain()
	if k.store != nil {
		var err error
		found, err = look(k.store)
		k.ok(err)
	}
	return found
}

// ok reports whether err is nil. It tells the player of the first file from a
// newer release, and of the first failure of any other kind.
func (k *Keeper) ok(err error) bool {
	if err == nil {
		return true
	}
	told, lead := &k.failed, "Games may not be saved: "
	if errors.Is(err, records.ErrNewer) {
		told, lead = &k.metNewer, ""
	}
	if !told.Swap(true) {
		cause, _, _ := strings.Cut(err.Error(), "\n")
		k.Notices.Add(lead + cause)
	}
	return false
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
