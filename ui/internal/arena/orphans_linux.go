package arena

import (
	"os"
	"path/filepath"
	"strconv"
	"strings"

	"golang.org/x/sys/unix"
)

// adoptOrphans makes this process the parent of every descendant that loses its
// own, so that one which has left the bot's process group can still be found.
func adoptOrphans() { _ = unix.Prctl(unix.PR_SET_CHILD_SUBREAPER, 1, 0, 0, 0) }

// killOrphans ends this process's children, and then theirs as it inherits them.
func killOrphans() {
	lists, _ := filepath.Glob("/proc/self/task/*/children")
	for _, list := range lists {
		numbers, _ := os.ReadFile(list)
		for number := range strings.FieldsSeq(string(numbers)) {
			if child, err := strconv.Atoi(number); err == nil && unix.Kill(child, unix.SIGKILL) == nil {
				reap(child)
				killOrphans()
				return
			}
		}
	}
}
