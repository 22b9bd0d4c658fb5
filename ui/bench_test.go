package ui_test

import (
	"errors"
	"fmt"
	"slices"
	"testing"

	tea "github.com/charmbracelet/bubbletea"

	"dropline/logs/records"
	"dropline/ui"
	"dropline/ui/internal/draw"
	"dropline/ui/internal/screen"
)

// bySize presses the same keys on the standard board and on the largest square one.
func bySize(b *testing.B, options screen.Options, after func(*ui.Model)) {
	b.Helper()
	var presses []tea.Msg
	for _, r := range "s s ss uuu" {
		presses = append(presses, keyOf(r))
	}
	for _, size := range [][2]int{{6, 7}, {1000, 1000}} {
		b.Run(fmt.Sprintf("%dx%d", size[0], size[1]), func(b *testing.B) {
			model := ui.New(options, atBoard(size[0], size[1], 4), nil)
			model.Init()
			for i := 0; b.Loop(); i++ {
				model.Update(presses[i%len(presses)])
				after(model)
			}
		})
	}
}

// BenchmarkKey is a headless key without a log.
func BenchmarkKey(b *testing.B) { bySize(b, screen.Options{Headless: true}, func(*ui.Model) {}) }

// BenchmarkUpdateAndView is a key and its screen in a window of 80x24.
func BenchmarkUpdateAndView(b *testing.B) {
	bySize(b, screen.Options{Terminal: draw.Terminal{Colour: true}}, func(model *ui.Model) { model.View() })
}

// BenchmarkOpen is the time until a page is drawn, with the latest 1,000 games analysed.
func BenchmarkOpen(b *testing.B) {
	for _, count := range []int{5000, 50_000} {
		options := withGames(b, slices.Repeat([]string{lostGame, dailyGame}, count/2)...)
		store := records.Open(options.DataDir, nil)
		history, err := store.History()
		for _, game := range history.Games[:1000] {
			err = errors.Join(err, store.Analysed(game.Game, records.Analysis{Mistakes: []records.Mistake{{Move: 7, Idea: "block"}}}))
		}
		if err != nil {
			b.Fatal(err)
		}
		for name, first := range map[string]start{"menu": atMenu, "history": atHistory, "progress": atProgress} {
			b.Run(fmt.Sprint(name, "/", count), func(b *testing.B) {
				for b.Loop() {
					p := &player{tb: b, model: ui.New(options, first, nil)}
					p.queue(p.model.Init())
					p.hurry()
				}
			})
		}
	}
}
