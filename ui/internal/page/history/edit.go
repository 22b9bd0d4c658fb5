package history

import (
	"errors"
	"slices"
	"strings"

	"dropline/logs/records"
	"dropline/ui/internal/game"
	"dropline/ui/internal/screen"
	"dropline/ui/internal/screen/form"
)

// change returns the route that changes the store and comes back to the list. Its
// failure is told each time, and does not mean that games are not being saved.
func (p *page) change(what string, do func(*records.Store) error, done func()) screen.Route {
	return screen.Load(func() error {
		return game.Read(p.env.Keeper, func(store *records.Store) (failure, _ error) { return do(store), nil })
	}, func(err error) screen.Route {
		if err != nil {
			p.env.Keeper.Notices.Add(what + ": " + err.Error())
		} else {
			done()
		}
		return nil
	})
}

func (p *page) canDelete() bool {
	entry := p.current()
	return entry != nil && (!entry.InProgress || !p.modes.For(entry.Game).Describe(entry.Game).Binding)
}

func (p *page) delete() screen.Route {
	id := p.current().ID
	return p.change("The game was not deleted", func(store *records.Store) error { return store.Delete(id) }, func() {
		p.list.Entries = slices.DeleteFunc(p.list.Entries, func(entry records.Entry) bool { return entry.ID == id })
		p.choose(p.selected)
	})
}

// people returns the names to which the selected game's result goes.
func (p *page) people() []string {
	if p.current() == nil {
		return nil
	}
	people := p.current().People()
	return slices.DeleteFunc(people[:], func(name string) bool { return name == "" })
}

func (p *page) canRename() bool { return len(p.people()) > 0 }

// rename asks for a new name for one of the selected game's people.
func (p *page) rename() screen.Route {
	people, known := p.people(), p.filters.knownNames()
	who := form.Choice("Whose games", "Whose", people[0], people...)
	name := form.Text("New name", "Name", people[0], game.LongestName)
	who.Hidden = len(people) == 1
	// A field cleans its text, and the name to look for is the one that is stored.
	from := func() string {
		return people[max(0, slices.IndexFunc(people, func(person string) bool { return game.CleanName(person) == game.CleanName(who.Value()) }))]
	}
	to := func() string { return game.CleanName(name.Value()) }
	name.Check = func() error {
		if to() == game.Unnamed && strings.TrimSpace(name.Value()) != game.Unnamed {
			return errors.New("Type the new name")
		}
		return nil
	}
	return screen.Open{Screen: &form.Form{
		Title: "History • rename a player", Verb: "Rename", Fields: []*form.Field{who, name},
		Changed: func(changed *form.Field) {
			if changed == who && !name.Edited() {
				name.Offer(who.Value())
			}
		},
		Remark: func() string {
			if to() != from() && slices.Contains(known, to()) {
				return "Merges with " + to() + ", for good."
			}
			return "For all their games and puzzles."
		},
		Start: func() screen.Route { return p.renameTo(from(), to()) },
	}}
}

func (p *page) renameTo(from, to string) screen.Route {
	follow := func(name *string) {
		if *name == from {
			*name = to
		}
	}
	return p.change("The player was not renamed", func(store *records.Store) error { return store.Rename(from, to) }, func() {
		follow(&p.env.Name)
		follow(&p.filters.Player)
		p.env.Keeper.Remember(func(settings *records.Settings) {
			follow(&settings.Name)
			follow(&settings.Guest)
		})
	})
}
