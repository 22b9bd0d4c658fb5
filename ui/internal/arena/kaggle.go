package arena

import (
	"archive/tar"
	"cmp"
	"compress/gzip"
	"context"
	_ "embed"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strconv"
	"strings"

	"dropline/connectn/board"
)

//go:embed host.py
var agentHost string

// kaggleAgent is a Kaggle ConnectX agent, behind host.py.
type kaggleAgent struct{ *process }

type object = map[string]any

func (a kaggleAgent) newGame(ctx context.Context, _ board.Shape, seed uint64) error {
	_, err := a.ask(ctx, object{"seed": seed})
	return err
}

func (a kaggleAgent) move(ctx context.Context, b *board.Board, left clock) (int, error) {
	shape := b.Shape()
	cells := make([]int, 0, shape.Cells())
	for row := shape.Rows - 1; row >= 0; row-- {
		for col := range shape.Cols {
			cells = append(cells, int(b.At(row, col)))
		}
	}
	answer, err := a.ask(ctx, object{
		"observation": object{
			"board": cells, "mark": int(b.Turn()), "step": b.Played(),
			"remainingOverageTime": max(left.spare, grace).Seconds(),
		},
		"configuration": object{
			"rows": shape.Rows, "columns": shape.Cols, "inarow": shape.N,
			"actTimeout": left.move.Seconds(), "timeout": left.move.Seconds(), // The second is its older name.
			"agentTimeout": kaggleSpareTime.Seconds(), "runTimeout": 1200, "episodeSteps": max(1000, shape.Cells()+1),
		},
	})
	if err != nil {
		return 0, err
	}
	number, returned, _ := strings.Cut(answer, " ")
	col, _ := strconv.Atoi(number) // One that overflows is off the board too.
	return checkColumn(b, col, fmt.Sprintf("returned %.60s", returned))
}

// ask returns the host's answer without its first word, or the fault that it reports.
func (a kaggleAgent) ask(ctx context.Context, request object) (string, error) {
	line, err := json.Marshal(request)
	if err != nil {
		return "", err
	}
	a.send(string(line))
	answer, err := a.receive(ctx)
	word, rest, _ := strings.Cut(answer, " ")
	if word == Illegal || word == Crash {
		return "", faultf(word, "%.200s", rest)
	}
	return rest, err
}

// The most that a submission may unpack to.
const (
	archiveBytes = 1 << 30
	archiveFiles = 10_000
)

func isArchive(path string) bool {
	path = strings.ToLower(path)
	return strings.HasSuffix(path, ".tar.gz") || strings.HasSuffix(path, ".tgz")
}

// unpack writes a submission's files in a new folder, and nowhere else. The caller
// removes the folder, even beside an error.
func unpack(ctx context.Context, archive string) (folder string, err error) {
	file, err := os.Open(archive)
	if err != nil {
		return "", err
	}
	defer file.Close()
	defer context.AfterFunc(ctx, func() { file.Close() })()
	unzipped, err := gzip.NewReader(file)
	if err != nil {
		return "", errors.New("it is not packed with gzip: pack it with tar -czf")
	}
	folder, err = os.MkdirTemp("", "dropline-agent-")
	if err != nil {
		return "", err
	}
	root, err := os.OpenRoot(folder)
	if err != nil {
		return folder, err
	}
	defer root.Close()
	entries := tar.NewReader(unzipped)
	room := int64(archiveBytes)
	for count := 1; ; count++ {
		entry, err := entries.Next()
		switch {
		case errors.Is(err, io.EOF) && !isFile(filepath.Join(folder, "main.py")):
			return folder, errors.New("it has no main.py at its top, where Kaggle looks")
		case errors.Is(err, io.EOF):
			return folder, nil
		case err != nil:
			return folder, fmt.Errorf("it is damaged: %w", err)
		case count > archiveFiles || entry.Size > room:
			return folder, fmt.Errorf("it holds more than %d files or %d MiB", archiveFiles, archiveBytes>>20)
		}
		room -= max(entry.Size, 0)
		if err := extract(root, entry, entries); err != nil {
			return folder, fmt.Errorf("%.60q: %w", entry.Name, err)
		}
	}
}

func extract(root *os.Root, entry *tar.Header, content io.Reader) error {
	// A clean local path has no "..", so no chain of links can climb out.
	name, target := filepath.Clean(entry.Name), filepath.Clean(entry.Linkname)
	if !filepath.IsLocal(name) || !filepath.IsLocal(target) {
		return errors.New(`a path with ".." or a root could lead out of its folder`)
	}
	if err := root.MkdirAll(filepath.Dir(name), 0o700); err != nil {
		return err
	}
	switch {
	case entry.Typeflag == tar.TypeDir:
		return root.MkdirAll(name, 0o700)
	case entry.Typeflag == tar.TypeLink && target == name:
		return nil // This is how tar packs a file that it was given twice.
	}
	_ = root.Remove(name) // Of two entries with one name, the later counts.
	switch entry.Typeflag {
	case tar.TypeSymlink:
		return root.Symlink(target, name)
	case tar.TypeLink:
		return root.Link(target, name)
	case tar.TypeReg, tar.TypeGNUSparse:
		file, err := root.OpenFile(name, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o600|entry.FileInfo().Mode()&0o100)
		if err != nil {
			return err
		}
		_, err = io.Copy(file, content)
		return cmp.Or(err, file.Close())
	default:
		return nil // A device or a pipe is no part of an agent.
	}
}
