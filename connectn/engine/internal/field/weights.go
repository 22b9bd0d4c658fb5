package field

// maxWeighedGaps is the most gaps that a window with a weight of its own has.
const maxWeighedGaps = 4

// weights are in 256ths of the log-odds of winning.
var weights = struct {
	window   [2][slopes][maxWeighedGaps][maxWeighedGaps + 1]int16 // by role, slope, gaps less one, odd gaps
	band     [maxWeighedGaps][bands]int16                         // by gaps less one, band
	threat   [2][2][covers]int16                                  // by role, parity, cover
	stack    [covers]int16
	shared   [2]int16                       // to the closer, by parity
	zugzwang [2]struct{ early, late int16 } // by the winner's role
	tempo    int16
}{
	window: [2][slopes][maxWeighedGaps][maxWeighedGaps + 1]int16{
		closing: {
			{{10, 10}, {8, 8, 8}, {4, 4, 4, 4}, {2, 2, 2, 2, 2}},
			{{40, 30}, {50, 0, 30}, {22, 0, 0, 14}, {8, 0, 0, 0, 5}},
			{{40, 30}, {50, 40, 30}, {22, 20, 17, 14}, {7, 7, 7, 7, 7}},
		},
		opening: {
			{{10, 10}, {8, 8, 8}, {4, 4, 4, 4}, {2, 2, 2, 2, 2}},
			{{30, 40}, {25, 0, 55}, {12, 0, 0, 24}, {5, 0, 0, 0, 8}},
			{{30, 40}, {25, 40, 55}, {12, 16, 20, 24}, {7, 7, 7, 7, 7}},
		},
	},
	band: [maxWeighedGaps][bands]int16{},
	threat: [2][2][covers]int16{
		closing: {{100, 80, 10}, {80, 30, 10}},
		opening: {{40, 20, 10}, {140, 60, 10}},
	},
	stack:    [covers]int16{900, 150, 100},
	shared:   [2]int16{80, -80},
	zugzwang: [2]struct{ early, late int16 }{{50, 400}, {50, 400}},
	tempo:    20,
}
