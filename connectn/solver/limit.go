package solver

import "context"

// Within returns a context that ends once s has searched so many more nodes, in
// however many calls.
func (s *Solver) Within(ctx context.Context, nodes int64) (context.Context, context.CancelFunc) {
	start := s.Nodes()
	return Until(ctx, func() bool { return s.Nodes()-start >= nodes })
}

// Until returns a context that ends once a limit is reached. It notices when it is
// asked for its error, as every search does all the time. So it ends at the same
// node in every run, and needs no timer, which would be late while all cores are busy.
func Until(parent context.Context, reached func() bool) (context.Context, context.CancelFunc) {
	ctx, cancel := context.WithCancel(parent)
	return &limit{ctx, parent, cancel, reached}, cancel
}

type limit struct {
	context.Context
	parent  context.Context
	cancel  context.CancelFunc
	reached func() bool
}

func (l *limit) Err() error {
	if l.parent.Err() != nil || l.reached() {
		l.cancel()
	}
	return l.Context.Err()
}
