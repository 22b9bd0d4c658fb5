package connectn

import (
	"errors"
	"fmt"
	"math"
	"regexp"
	"strconv"
	"time"

	"dropline/connectn/board"
	"dropline/logs/records"
	"dropline/ui/internal/draw"
)

const (
	// longestCharge is the most that passes between two readings of a clock, which come every
	// second. A longer gap is a suspended program or a sleeping machine, and so a game that was left.
	longestCharge = 2 * time.Second
	msPerSecond   = 1000
	shortOfTime   = 10 * msPerSecond
)

var clockPattern = regexp.MustCompile(`^(\d{1,3}(?:\.\d+)?)(?:\+(\d{1,3}))?$`)

// ParseClock reads minutes for each side, and the seconds that a move adds, as 3+2.
func ParseClock(text string) (records.Clock, error) {
	var control records.Clock
	if parts := clockPattern.FindStringSubmatch(text); parts != nil {
		minutes, _ := strconv.ParseFloat(parts[1], 64)
		control.Seconds = int(math.Round(minutes * 60))
		control.Increment, _ = strconv.Atoi(parts[2]) // None is 0.
	}
	if control.Seconds == 0 {
		return records.Clock{}, errors.New("must be minutes for each side and seconds added per move, each below 1000, as 3+2, 5 or 0.5+1")
	}
	return control.Wound(), nil
}

// clockText writes a clock as ParseClock reads it, and no clock as nothing.
func clockText(control records.Clock) string {
	if control.Seconds <= 0 {
		return ""
	}
	return fmt.Sprintf("%.5g+%d", float64(control.Seconds)/60, control.Increment)
}

// attendMsg says whether both players are there. The clock stands until they are.
type attendMsg bool

// clock is the time of both sides. One with no Seconds is never read.
type clock struct {
	records.Clock
	now     func() time.Time
	running board.Piece // Empty while it stands
	readAt  time.Time

	attended bool
	finished bool // with the game's first ending, whatever is taken back
}

// charge takes the time since the last reading from the side to move, and reports whether
// that has run out.
func (c *clock) charge() (ranOut bool) {
	last := c.readAt
	c.readAt = c.now()
	if c.running == board.Empty {
		return false
	}
	spent, left := min(c.readAt.Sub(last), longestCharge), &c.Left[seatOf(c.running)]
	*left = max(0, *left-spent.Round(time.Millisecond).Milliseconds())
	return *left == 0
}

// reward adds the increment for a move.
func (c *clock) reward(mover board.Piece) {
	if !c.finished {
		c.Left[seatOf(mover)] += int64(c.Increment) * msPerSecond
	}
}

// follow runs the clock of the side to move, which is Empty after the end, once the game has begun.
func (c *clock) follow(turn board.Piece, begun bool) {
	c.finished = c.finished || turn == board.Empty
	c.running = board.Empty
	if c.attended && begun && !c.finished {
		c.running = turn
	}
}

// untilTick returns the wait until the running side's time shows another second.
func (c *clock) untilTick() time.Duration {
	return time.Duration((c.Left[seatOf(c.running)]-1)%msPerSecond+1) * time.Millisecond
}

// faces returns both sides' time, with that of the side to move marked.
func (c *clock) faces(turn board.Piece) string {
	var faces [2]string
	for i, left := range c.Left {
		style, marker := draw.Plain, " "
		if sideOf(i) == turn {
			style, marker = draw.Selected, "▸"
		}
		if left < shortOfTime {
			style = draw.BadBadge
		}
		seconds := (left + msPerSecond - 1) / msPerSecond
		faces[i] = draw.Chip(sideOf(i)) + style.Renderf("%s%d:%02d ", marker, seconds/60, seconds%60)
	}
	return faces[0] + " " + faces[1]
}
