package friend

import (
	"testing"
	"time"
)

const MostCallers = mostCallers

// SetPatience holds for the servers that the test starts.
func SetPatience(t *testing.T, wait time.Duration) {
	t.Helper()
	usual := patience
	patience = wait
	t.Cleanup(func() { patience = usual })
}

// Callers returns how many connections are open and do not hold the seat.
func (s *Server) Callers() int {
	s.mu.Lock()
	defer s.mu.Unlock()
	return len(s.callers)
}
