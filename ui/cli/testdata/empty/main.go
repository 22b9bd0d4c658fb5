// Empty is the least that a Bubble Tea program can be: the baseline for start-up.
package main

import (
	"log"

	tea "github.com/charmbracelet/bubbletea"

	_ "dropline/ui/internal/noquery" // Without it the baseline is five seconds.
)

type model struct{}

func (model) Init() tea.Cmd                         { return nil }
func (m model) Update(tea.Msg) (tea.Model, tea.Cmd) { return m, nil }
func (model) View() string                          { return "quit" }

func main() {
	if _, err := tea.NewProgram(model{}, tea.WithAltScreen()).Run(); err != nil {
		log.Fatal(err)
	}
}
