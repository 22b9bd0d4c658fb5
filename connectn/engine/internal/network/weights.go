package network

import (
	_ "embed"
	"encoding/binary"
	"fmt"
	"math"
	"math/rand/v2"
	"sync"

	"dropline/connectn/engine/internal/lanes"
)

//go:generate go run ../fit -o weights.bin

//go:embed weights.bin
var fittedFile []byte

var fitted = sync.OnceValue(func() *Weights {
	w := new(Weights)
	if err := w.Decode(fittedFile); err != nil {
		panic("network: run go generate, as weights.bin is stale: " + err.Error())
	}
	return w
})

// Weights are a network: a row for each feature, and then the rows of each matrix.
type Weights [Rows]lanes.Vector

func (w *Weights) matrix(number uint16) *lanes.Matrix {
	return (*lanes.Matrix)(w[features+int(number)*lanes.Width:])
}

// Untaught returns weights from which a fit can start.
func Untaught(random *rand.Rand) *Weights {
	const spread = 0.05
	w := new(Weights)
	for row := range w {
		for lane := range w[row] {
			w[row][lane] = float32(spread * random.NormFloat64())
		}
	}
	return w
}

// A file holds each weight in turn as a little-endian int16, in units of quantum.
const (
	quantum  = 1.0 / 2048
	fileSize = Rows * lanes.Width * 2
)

// Encode returns the weights as a file, rounded.
func (w *Weights) Encode() []byte {
	file := make([]byte, 0, fileSize)
	for row := range w {
		for _, weight := range &w[row] {
			units := max(math.MinInt16, min(math.Round(float64(weight/quantum)), math.MaxInt16))
			file = binary.LittleEndian.AppendUint16(file, uint16(int16(units)))
		}
	}
	return file
}

// Decode reads a file that Encode made.
func (w *Weights) Decode(file []byte) error {
	if len(file) != fileSize {
		return fmt.Errorf("the weights take %d bytes, not %d", len(file), fileSize)
	}
	for row := range w {
		for lane := range w[row] {
			w[row][lane], file = float32(int16(binary.LittleEndian.Uint16(file)))*quantum, file[2:]
		}
	}
	return nil
}
