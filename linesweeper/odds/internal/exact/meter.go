package exact

import "context"

// One unit of work is one outcome laid out. The rest is priced to match.
const (
	nodeWork     = 24
	ceilingWork  = 4
	edgesPerWork = 8
	pollEvery    = 1 << 12
)

// meter counts work and says when to give up.
type meter struct {
	ctx          context.Context
	budget, work int
	stopped      bool
}

// spend counts work, and reports whether the search may go on.
func (m *meter) spend(work int) bool {
	poll := m.work/pollEvery != (m.work+work)/pollEvery
	m.work += work
	if m.work > m.budget || poll && m.ctx.Err() != nil {
		m.stopped = true
	}
	return !m.stopped
}
