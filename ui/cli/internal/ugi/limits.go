package ugi

import (
	"errors"
	"fmt"
	"math"
	"strconv"
	"strings"
	"time"

	"dropline/connectn/board"
	"dropline/connectn/engine"
)

// parseLimits reads the arguments of go, for the player to move on b. A limit
// without a number is an error, and the others still hold.
func parseLimits(args []string, b *board.Board, overhead time.Duration) (limits engine.Limits, err error) {
	given := map[string]int64{}
	for i, word := range args {
		word = strings.ToLower(word)
		switch word {
		case "infinite":
			limits.Infinite = true
		case "p1time", "p2time", "p1inc", "p2inc", "movetime", "depth", "nodes":
			n, failed := strconv.ParseInt(strings.Join(args[i+1:min(i+2, len(args))], ""), 10, 64)
			if failed != nil && !errors.Is(failed, strconv.ErrRange) {
				err = fmt.Errorf("go: %s needs a whole number", word)
				continue
			}
			given[word] = max(n, 0)
		}
	}
	if depth, ok := given["depth"]; ok {
		limits.Depth = int(min(max(depth, 1), board.MaxCells))
	}
	if nodes, ok := given["nodes"]; ok {
		limits.Nodes = max(nodes, 1)
	}
	player := fmt.Sprint("p", int(b.Turn()))
	if left, ok := given[player+"time"]; ok {
		limits.Time = allot(b, milliseconds(left), milliseconds(given[player+"inc"]), overhead)
	}
	if moveTime, ok := given["movetime"]; ok {
		limits.Time = withinMoveTime(milliseconds(moveTime), overhead)
	}
	return limits, err
}

// milliseconds stops at some weeks, far from any overflow.
func milliseconds(n int64) time.Duration {
	return time.Duration(min(n, math.MaxInt32)) * time.Millisecond
}

// allot returns one move's share of a clock.
func allot(b *board.Board, left, increment, overhead time.Duration) time.Duration {
	const horizon = 15 // Few games have more moves than this that need thought.
	moves := time.Duration(min((b.Shape().Cells()-b.Played()+1)/2, horizon))
	share := (left + (moves-1)*increment - (moves+2)*overhead) / max(moves, 1)
	return max(min(share, (left-overhead)/3), time.Microsecond)
}

func withinMoveTime(moveTime, overhead time.Duration) time.Duration {
	return max(moveTime-overhead, moveTime/2, time.Microsecond)
}
