package connectn

import (
	"slices"

	"dropline/connectn/engine"
	"dropline/logs/records"
	"dropline/ui/internal/game"
	"dropline/ui/internal/screen"
)

// standing is a player's rating, and the number of games behind it.
type standing struct {
	rating engine.Rating
	games  int
}

func isAdaptive(setUp *records.ConnectN) bool {
	return slices.Contains(setUp.Players[:], engine.Adaptive.String())
}

// withStanding reads a player's rating, and goes where that leads.
func (m *Mode) withStanding(player string, then func(standing) screen.Route) screen.Route {
	return screen.Load(func() standing {
		points := ratings(game.Read(m.env.Keeper, func(store *records.Store) ([]records.Result, error) { return store.Results(player) }))
		if len(points) == 0 {
			return standing{rating: engine.StartRating}
		}
		return standing{engine.Rating(points[len(points)-1].Value), len(points)}
	}, then)
}

// after returns the standing once a game against the adaptive level has a result.
func (s standing) after(result *records.Game) standing {
	if result == nil || result.Assisted {
		return s
	}
	outcome := engine.Draw
	if winner := result.ConnectN.Winner; winner != 0 && result.ConnectN.Players[winner-1] == records.Human {
		outcome = engine.Win
	} else if winner != 0 {
		outcome = engine.Loss
	}
	return standing{s.rating.After(engine.Rating(result.ConnectN.Rating), outcome, s.games), s.games + 1}
}
