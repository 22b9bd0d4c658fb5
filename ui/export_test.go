package ui

// Loading reports whether the next screen is being read.
func (m *Model) Loading() bool { return m.loading }
