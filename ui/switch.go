package ui

import (
	"cmp"
	"fmt"

	tea "github.com/charmbracelet/bubbletea"

	"dropline/logs/records"
	"dropline/ui/internal/boardpage"
	"dropline/ui/internal/chrome"
	"dropline/ui/internal/draw/canvas"
	"dropline/ui/internal/linepage"
	"dropline/ui/internal/menupage"
	"dropline/ui/internal/plain"
	"dropline/ui/internal/recordspage"
	"dropline/ui/internal/replaypage"
	"dropline/ui/internal/screen"
	"dropline/ui/internal/setuppage"
)

// follow switches to the screen that route leads to.
func (m *Model) follow(route screen.Route) tea.Cmd {
	m.drawn = canvas.Canvas{} // Its targets were the old screen's.
	switch route := route.(type) {
	case screen.Quit:
		m.end(route.Err)
		return nil
	case screen.Back:
		m.screen.Close()
		m.screen, m.behind = m.behind, nil
		return nil
	case screen.Review:
		m.behind = m.screen
	default:
		m.closeScreens()
	}
	next, err := m.open(route)
	if err != nil {
		m.screen = nil
		m.end(err)
		return nil
	}
	m.screen = next
	return next.Init()
}

func (m *Model) closeScreens() {
	for _, open := range []screen.Screen{m.screen, m.behind} {
		if open != nil {
			m.parting = cmp.Or(open.Close(), m.parting)
		}
	}
	m.behind = nil
}

func (m *Model) open(route screen.Route) (screen.Screen, error) {
	if !m.sitting.Full() {
		return m.openPlain(route)
	}
	page, err := m.openPage(route)
	return chrome.New(page, m.sitting.Notices), err
}

func (m *Model) openPlain(route screen.Route) (screen.Screen, error) {
	switch play, isGame := route.(screen.Play); {
	case !isGame:
		return plain.NewMenu(m.sitting), nil
	case play.Game.ConnectN != nil:
		return plain.NewConnectN(m.sitting, play.Game)
	default:
		return plain.NewLinesweeper(m.sitting, play.Game), nil
	}
}

func (m *Model) openPage(route screen.Route) (chrome.Page, error) {
	switch route := route.(type) {
	case screen.Menu:
		return menupage.New(m.sitting), nil
	case screen.SetUp:
		return setuppage.NewConnectN(m.sitting, route.Computer), nil
	case screen.Play:
		return m.openGame(route.Game)
	case screen.Review:
		return boardpage.NewReview(m.sitting, route.Game)
	case screen.Records:
		return recordspage.New(m.sitting), nil
	case screen.Replay:
		return replaypage.New(route.Log)
	default:
		return nil, fmt.Errorf("no screen for %T", route)
	}
}

func (m *Model) openGame(game records.Game) (chrome.Page, error) {
	switch {
	case game.ConnectN != nil:
		return boardpage.NewGame(m.sitting, game)
	case game.Player == "" || game.Linesweeper.Length == 0:
		return setuppage.NewLinesweeper(m.sitting, game), nil
	default:
		return linepage.New(m.sitting, game), nil
	}
}
