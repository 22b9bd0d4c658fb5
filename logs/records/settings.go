package records

import "errors"

const settingsFile = "settings.json"

// Settings is what the player last chose. A zero field was never chosen.
type Settings struct {
	Name           string `json:"name,omitempty"`
	Guest          string `json:"guest,omitempty"` // the second person's name
	Board          Board  `json:"board,omitzero"`
	Level          string `json:"level,omitempty"`
	ComputerStarts bool   `json:"computer_starts,omitempty"`
	Line           Line   `json:"line,omitzero"`
}

type storedSettings struct {
	versioned
	Settings
}

// validate accepts any values: they are only offered as defaults.
func (*storedSettings) validate() error { return nil }

// Remember applies change to the stored settings.
func (s *Store) Remember(change func(*Settings)) error {
	s.settings.Lock()
	defer s.settings.Unlock()
	apply := func() error {
		settings, err := s.Settings()
		if err != nil {
			return err
		}
		change(&settings)
		return publish(s.path(settingsFile), &storedSettings{current, settings}, quick)
	}
	if err := s.write(apply); !errors.Is(err, errLocked) {
		return err
	}
	return apply() // At worst this undoes a choice made elsewhere in the same instant.
}

// Settings returns what the player last chose.
func (s *Store) Settings() (Settings, error) {
	var stored storedSettings
	if found, err := s.load(s.path(settingsFile), &stored); !found {
		return Settings{}, err
	}
	return stored.Settings, nil
}
