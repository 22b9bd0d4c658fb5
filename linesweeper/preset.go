package linesweeper

// Preset is a named kind of line.
type Preset struct {
	Name          string
	Length, Mines int
}

// Presets returns three lines for a safe start, all short enough for the coach to
// be exact. Each has the mines at which skill counts most for its length, while
// best play still scores in seven rounds of ten; BenchmarkPresets measures both.
func Presets() []Preset {
	return []Preset{{"Short", 12, 3}, {"Standard", 16, 4}, {"Long", 24, 5}}
}
