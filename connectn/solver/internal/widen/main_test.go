package main

import (
	"bytes"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestTheGeneratedSearchIsFresh(t *testing.T) {
	want, err := generate("../bitboard")
	if err != nil {
		t.Fatal(err)
	}
	got, err := os.ReadFile(filepath.Join("../bitboard", output))
	if err != nil {
		t.Fatal(err)
	}
	if !bytes.Equal(bytes.ReplaceAll(got, []byte("\r\n"), []byte("\n")), want) {
		t.Error("the 128-bit search is stale: run go generate ./connectn/solver/internal/bitboard")
	}
}

func TestRefusesWhatItCannotWiden(t *testing.T) {
	for expression, want := range map[string]string{
		"a &^ ^cells(0)": "search.go:3:37: the constant 18446744073709551615",
		"a * a":          "search.go:3:32: the operator *",
	} {
		folder := t.TempDir()
		source := "package bitboard\n\nfunc f(a cells) cells { return " + expression + " }\n"
		if err := os.WriteFile(filepath.Join(folder, "search.go"), []byte(source), 0o600); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(filepath.Join(folder, "word.go"), []byte("package bitboard\ntype cells uint64\n"), 0o600); err != nil {
			t.Fatal(err)
		}
		if _, err := generate(folder); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %s", expression, err, want)
		}
	}
}
