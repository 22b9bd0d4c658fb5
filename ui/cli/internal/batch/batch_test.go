package batch_test

import (
	"context"
	"errors"
	"slices"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"dropline/ui/cli/internal/batch"
)

// sleeper works on a number for that many seconds.
func sleeper(emit func(int) error) batch.Job[int, int] {
	return batch.Job[int, int]{Workers: 2, Emit: emit, NewWorker: func() func(context.Context, int) int {
		return func(ctx context.Context, seconds int) int {
			select {
			case <-time.After(time.Duration(seconds) * time.Second):
			case <-ctx.Done():
			}
			return seconds
		}
	}}
}

func TestResultsKeepTheirOrderAndASlowOneIdlesNobody(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		inputs, started := []int{10, 4, 3, 2, 1}, time.Now()
		var got []int
		err := sleeper(func(n int) error { got = append(got, n); return nil }).Run(t.Context(), slices.Values(inputs))
		if took := time.Since(started); err != nil || !slices.Equal(got, inputs) || took != 10*time.Second {
			t.Errorf("got %v after %v, %v", got, took, err)
		}
	})
}

func TestALoneInputIsFlushedBeforeTheNextComes(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		buffered, flushed := 0, make(chan int, 1)
		job := sleeper(func(n int) error { buffered = n; return nil })
		job.Flush = func() error {
			if buffered > 0 {
				flushed <- buffered
			}
			buffered = 0
			return nil
		}
		last := 0
		if err := job.Run(t.Context(), func(yield func(int) bool) {
			for last < 3 && yield(last+1) {
				last = <-flushed
			}
		}); err != nil || last != 3 {
			t.Errorf("the last answer is %d, %v", last, err)
		}
	})
}

func TestAFailureEndsAnEndlessBatch(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		full := errors.New("the disk is full")
		err := sleeper(func(int) error { return full }).Run(t.Context(), func(yield func(int) bool) {
			for n := 1; yield(n); {
				n++
			}
		})
		if !errors.Is(err, full) {
			t.Error(err)
		}
	})
}

func TestJSONSteersNoTerminal(t *testing.T) {
	var line strings.Builder
	err := batch.WriteJSON(&line, "<Zoë>\x1b\x7f\u009b\u202e\U000e0041")
	if want := `"<Zoë>\u001b\u007f\u009b\u202e\udb40\udc41"` + "\n"; err != nil || line.String() != want {
		t.Errorf("got %q, %v; want %q", line.String(), err, want)
	}
}
