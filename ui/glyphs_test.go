package ui_test

import (
	"go/scanner"
	"go/token"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"unicode"

	"dropline/ui/internal/draw"
)

func TestEveryGlyphOfTheScreensHasAnASCIITwin(t *testing.T) {
	const neverInASCII = "▁▂▃▄▅▆▇🟩🟥🟨" // Such a terminal gets no discs, and copies no squares.
	checked := 0
	err := filepath.WalkDir("internal", func(path string, entry fs.DirEntry, err error) error {
		if entry.IsDir() && entry.Name() == "term" { // Its letters are keys, and are not drawn.
			return fs.SkipDir
		}
		if err != nil || filepath.Ext(path) != ".go" || strings.HasSuffix(path, "_test.go") {
			return err
		}
		source, err := os.ReadFile(path)
		for _, r := range literalsOf(source) {
			if r <= unicode.MaxASCII || strings.ContainsRune(neverInASCII, r) {
				continue
			}
			checked++
			if (draw.Terminal{ASCII: true}).Glyph(string(r)) == "?" {
				t.Errorf("%s: %c has no twin", path, r)
			}
		}
		return err
	})
	if err != nil || checked == 0 {
		t.Fatalf("checked %d glyphs: %v", checked, err)
	}
}

// literalsOf returns all the strings of a Go file, run together.
func literalsOf(source []byte) string {
	var tokens scanner.Scanner
	var literals strings.Builder
	tokens.Init(token.NewFileSet().AddFile("", -1, len(source)), source, nil, 0)
	for _, kind, text := tokens.Scan(); kind != token.EOF; _, kind, text = tokens.Scan() {
		if kind == token.STRING {
			literals.WriteString(text)
		}
	}
	return literals.String()
}
