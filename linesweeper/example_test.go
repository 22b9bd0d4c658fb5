package linesweeper_test

import (
	"fmt"
	"math/rand/v2"

	"dropline/linesweeper"
)

func ExampleLineOfMines() {
	player := linesweeper.NewPlayer("Ada")
	line, _ := linesweeper.NewLineOfMines(5, 1, rand.NewPCG(7, 0))
	_ = line.MakeSelection(3)
	line.GrandReveal()
	fmt.Println(line.Display())
	fmt.Println(line.ContainsMine(2), line.HasHitMine())
	if player.CheckRecord(line.Score()) {
		fmt.Println(player.Name(), player.MaxScore())
	}
	// Output:
	// 1     2     3     4     5
	// _____ __*__ __1__ _____ _____
	// true false
	// Ada 1
}

func ExampleModel() {
	layout, _ := linesweeper.NewLayout(5, []int{4})
	m := linesweeper.New(linesweeper.Config{Name: "Ada", Layout: layout})
	m.Update(linesweeper.NoRecordMsg{})
	_ = m.Reveal(1)
	m.RevealBesideZeros()
	m.Bank()
	result, _ := m.Result()
	fmt.Println(result.Score, result.Record)
	fmt.Println(m.View())
	// Output:
	// 3 false
	// 1     2     3     4     5
	// __0__ __0__ __1__ __*__ _____
	// The mine positions are now revealed:
	// You scored 3, but your best score is 0.
	// Would you like to play another game? [y/n]
}

func ExamplePresets() {
	fmt.Println(linesweeper.Presets())
	// Output: [{Short 12 3} {Standard 16 4} {Long 24 5}]
}
