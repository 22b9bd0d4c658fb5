//go:build unix

package records_test

import (
	"bufio"
	"errors"
	"fmt"
	"math/rand/v2"
	"os"
	"os/exec"
	"os/signal"
	"path/filepath"
	"strconv"
	"strings"
	"syscall"
	"testing"
	"time"

	"dropline/logs/records"
)

// The test binary doubles as the other programs that share a folder.
const roleVariable, folderVariable = "RECORDS_TEST_ROLE", "RECORDS_TEST_FOLDER"

var roles = map[string]func(*records.Store) error{
	"finish five": func(store *records.Store) (err error) {
		for range 5 {
			err = errors.Join(err, store.NewSlot().Finish(round("Ada", 1)))
		}
		return err
	},
	// It prints each number once a save and a result that hold it are stored.
	"play for ever": func(store *records.Store) error {
		slot := store.NewSlot()
		for n := 1; ; n++ {
			if err := errors.Join(slot.Save(round("Ada", n)), store.NewSlot().Finish(round("Ada", n))); err != nil {
				return err
			}
			fmt.Println(n)
		}
	},
	"fill the disk": func(store *records.Store) error {
		signal.Ignore(syscall.SIGXFSZ)
		// Half of the next line of the sample's history fits.
		if err := syscall.Setrlimit(syscall.RLIMIT_FSIZE, &syscall.Rlimit{Cur: 1200, Max: 1200}); err != nil {
			return err
		}
		long := round(strings.Repeat("a", 2000), 1)
		slot, _, err := store.Claim("i5euussljrgu4t2q", anyGame)
		if err == nil && (slot.Save(long) == nil || store.NewSlot().Finish(long) == nil ||
			store.Remember(func(s *records.Settings) { s.Name = long.Player }) == nil) {
			return errors.New("a write to a full disk succeeded")
		}
		return err
	},
}

func TestMain(m *testing.M) {
	role := roles[os.Getenv(roleVariable)]
	if role == nil {
		os.Exit(m.Run())
	}
	if err := role(records.Open(os.Getenv(folderVariable), func(message string) { panic(message) })); err != nil {
		panic(err)
	}
}

func (f *folder) program(role string) *exec.Cmd {
	cmd := exec.CommandContext(f.tb.Context(), os.Args[0])
	cmd.Env = append(os.Environ(), roleVariable+"="+role, folderVariable+"="+f.dir)
	return cmd
}

func TestTwentyProgramsAtOnceLoseNoResult(t *testing.T) {
	for _, fileLocks := range []bool{true, false} {
		f := newFolder(t)
		if !fileLocks {
			f.breakLock("lock")
		}
		var programs []*exec.Cmd
		for i := range 20 {
			programs = append(programs, f.program("finish five"))
			f.must(programs[i].Start())
		}
		for _, program := range programs {
			f.must(program.Wait())
		}
		if fileLocks { // A program may end while it holds the marker, which then has to expire.
			f.totals()
			if lines := strings.Count(f.read("games.jsonl"), "\n"); lines != 100 {
				t.Errorf("%d rounds are stored, want 100", lines)
			}
		}
		if rounds := f.totals().Player("Ada").Linesweeper[0].Rounds; rounds != 100 {
			t.Errorf("%d rounds are counted, want 100; file locks: %v", rounds, fileLocks)
		}
	}
}

// breakLock makes every try at a file lock fail, as on a file system without them.
func (f *folder) breakLock(name string) {
	f.must(os.MkdirAll(filepath.Join(f.dir, "saves"), 0o700))
	f.must(os.Symlink(filepath.Join("absent", "lock"), filepath.Join(f.dir, name)))
}

func TestWithoutFileLocksGamesAreStillStored(t *testing.T) {
	f := newFolder(t)
	slot := f.NewSlot()
	f.breakLock("lock")
	f.breakLock("saves/" + slot.ID() + ".lock")
	f.must(slot.Save(round("Ada", 0)))
	slot.Release()
	slot, _, err := f.Claim(slot.ID(), anyGame)
	f.must(err)

	marker, longAgo := filepath.Join(f.dir, "lock.held"), time.Now().Add(-time.Minute)
	f.must(errors.Join(os.Mkdir(marker, 0o700), os.Chtimes(marker, longAgo, longAgo))) // Its program died.
	f.must(slot.Finish(round("Ada", 2)))
	if !strings.Contains(f.read("games.jsonl"), slot.ID()) {
		t.Error("the game is not in the history")
	}
}

func TestAKillAtAnyMomentLeavesTheOldOrTheNew(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 9))
	for range 30 {
		f := newFolder(t)
		program := f.program("play for ever")
		out, err := program.StdoutPipe()
		f.must(errors.Join(err, program.Start()))
		lines, stored := bufio.NewScanner(out), 0
		for lines.Scan() {
			stored, _ = strconv.Atoi(lines.Text())
			if stored == 1 {
				time.AfterFunc(time.Duration(random.IntN(10_000))*time.Microsecond, func() { _ = program.Process.Kill() })
			}
		}
		_ = program.Wait()
		saves, best := f.saved(), f.totals().Player("Ada").Linesweeper[0]
		if len(saves) != 1 || f.warnings != nil {
			t.Fatalf("the saves are %+v, with the warnings %q", saves, f.warnings)
		}
		for _, n := range []int{saves[0].Linesweeper.Score, best.Score, best.Rounds} {
			if n != stored && n != stored+1 {
				t.Fatalf("killed after %d, the save has %d and the best is %+v", stored, saves[0].Linesweeper.Score, best)
			}
		}
	}
}

func TestAFullDiskLeavesWhatWasStoredIntact(t *testing.T) {
	f := sampleFolder(t)
	if out, err := f.program("fill the disk").CombinedOutput(); err != nil {
		t.Fatalf("%v: %s", err, out)
	}
	wantSample(t, f)
}

func TestAReadOnlyFolderCanStillBeRead(t *testing.T) {
	f := sampleFolder(t)
	if os.Geteuid() == 0 { // Root may write anywhere, but not below a file.
		f.write("pending", "")
		f.must(os.Symlink("games.jsonl/absent", filepath.Join(f.dir, "lock")))
		f.must(os.Mkdir(filepath.Join(f.dir, "lock.held"), 0o700))
	}
	for _, dir := range []string{f.dir, filepath.Join(f.dir, "saves")} {
		f.must(os.Chmod(dir, 0o500))
		t.Cleanup(func() { _ = os.Chmod(dir, 0o700) })
	}
	if err := f.NewSlot().Finish(round("Bo", 1)); err == nil {
		t.Error("a game was recorded in a read-only folder")
	}
	wantSample(t, f)
}
