package records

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

// Settings returns what the player last chose.
func (s *Store) Settings() (settings Settings, err error) {
	err = s.read(func() error {
		settings, err = s.loadSettings()
		return err
	})
	return settings, err
}

// Remember applies change to the stored settings.
func (s *Store) Remember(change func(*Settings)) error {
	return s.write(func() error {
		settings, err := s.loadSettings()
		if err != nil {
			return err
		}
		change(&settings)
		return store(s.path(settingsFile), &storedSettings{current, settings})
	})
}

func (s *Store) loadSettings() (Settings, error) {
	var stored storedSettings
	if found, err := s.load(s.path(settingsFile), &stored); !found {
		return Settings{}, err
	}
	return stored.Settings, nil
}
