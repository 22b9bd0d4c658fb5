package field

// maxWeighedGaps is the most gaps that a window with a weight of its own has.
const maxWeighedGaps = 4

// weights are in 256ths of the log-odds of winning. They came from a regression on
// the search's games against itself on 9x9x5 and 8x9x5, by a program that was not
// kept. The seeded games of easy, medium and hard depend on them, so they stay.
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
			{{10, 10}, {8, -18, 8}, {4, -7, 1, 4}, {2, 2, 6, 2, 2}},     // up
			{{30, 35}, {110, 0, 16}, {41, 0, 0, 14}, {12, 0, 0, 0, 8}},  // across
			{{18, 30}, {95, 38, 5}, {22, 22, 13, 18}, {7, 10, 4, 6, 7}}, // diagonal
		},
		opening: {
			{{10, 10}, {8, -26, 8}, {4, 0, -15, 4}, {2, 2, -8, 2, 2}},     // up
			{{14, 53}, {4, 0, 111}, {11, 0, 0, 41}, {5, 0, 0, 0, 13}},     // across
			{{13, 44}, {10, 27, 101}, {10, 15, 21, 31}, {7, 2, 8, 11, 7}}, // diagonal
		},
	},
	band: [maxWeighedGaps][bands]int16{{-9, -17, -16}, {33, 20, 6}, {6, 3, -4}, {2, 3, 0}},
	threat: [2][2][covers]int16{
		closing: {{160, 52, 72}, {135, 79, 46}},
		opening: {{44, 141, 46}, {147, 158, 42}},
	},
	stack:    [covers]int16{1093, 563, 476},
	shared:   [2]int16{131, -34},
	zugzwang: [2]struct{ early, late int16 }{{-132, 796}, {-36, 973}},
	tempo:    38,
}
