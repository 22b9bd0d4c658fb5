package screen

// Route says what becomes of the stack of screens.
type Route interface{ route() }

type (
	// Open puts a screen on top. A Page gets a header and a footer.
	Open struct{ Screen Screen }
	// Instead closes the top screen, and then follows a route.
	Instead struct{ Route Route }
	// Back closes the top screen. Under the last one is the menu.
	Back struct{}
	// Loading is the route that Load returns.
	Loading struct{ Read func() (then func() Route) }
	// Quit ends the program, as a failure if there is an error.
	Quit struct{ Err error }
)

// Load returns the route that runs read as a command, and then goes where that
// leads, if anywhere. Keys are held meanwhile, so read must be quick.
func Load[T any](read func() T, then func(T) Route) Route {
	return Loading{func() func() Route {
		found := read()
		return func() Route { return then(found) }
	}}
}

func (Open) route()    {}
func (Instead) route() {}
func (Back) route()    {}
func (Loading) route() {}
func (Quit) route()    {}
