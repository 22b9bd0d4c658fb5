package records

import (
	"bytes"
	"io"
	"iter"
	"slices"
	"unicode/utf8"
)

const byteOrderMark = "\ufeff"

// trimLine drops what an editor may have left around a line.
func trimLine(line []byte) []byte {
	return bytes.TrimSpace(bytes.TrimPrefix(line, []byte(byteOrderMark)))
}

// linesOf yields the lines of UTF-8 text that are not blank, whatever ends them.
func linesOf(text []byte) iter.Seq[[]byte] {
	return func(yield func([]byte) bool) {
		for chunk := range bytes.SplitSeq(text, []byte("\n")) {
			for line := range bytes.SplitSeq(chunk, []byte("\r")) {
				line = trimLine(line)
				if len(line) > 0 && !yield(line) {
					return
				}
			}
		}
	}
}

// linesBefore is linesOf backwards from end, with the offset of each line. It
// reads no more than it must. A line is valid until yield returns.
func linesBefore(text io.ReaderAt, end int64, yield func(offset int64, line []byte) bool) error {
	const firstBlock, usualBlock = 8 << 10, 256 << 10
	var block []byte
	for size := int64(firstBlock); end > 0; {
		start := max(0, end-size)
		block = append(block[:0], make([]byte, end-start)...)
		if n, err := text.ReadAt(block, start); n < len(block) {
			return err
		}
		rest := block
		for len(rest) > 0 {
			from := lastLineStart(rest)
			if from == 0 && start > 0 { // The line may begin in the block before.
				break
			}
			if line := trimLine(rest[from:]); len(line) > 0 && !yield(start+int64(from), line) {
				return nil
			}
			rest = rest[:max(0, from-1)]
		}
		if size < usualBlock || len(rest) == len(block) {
			size *= 2
		}
		end = start + int64(len(rest))
	}
	return nil
}

func lastLineStart(text []byte) int {
	for i, c := range slices.Backward(text) {
		if c == '\n' || c == '\r' {
			return i + 1
		}
	}
	return 0
}

// A sieve says from a line's bytes whether it is worth decoding, which takes
// far longer. It may let too much through, but never too little.
type sieve func(line []byte) bool

func anyLine([]byte) bool { return true }

// holding returns a sieve for the lines that hold an id.
func holding(id string) sieve {
	text := []byte(id)
	if !isASCII(text) { // Decoding may have replaced bytes that are not UTF-8.
		return anyLine
	}
	return func(line []byte) bool { return bytes.Contains(line, text) || bytes.IndexByte(line, '\\') >= 0 }
}

// mentioning returns a sieve for the lines that hold every word, in any case.
func mentioning(words ...string) sieve {
	var plain [][]byte
	var foreign bool
	for _, word := range words {
		if text := []byte(word); isASCII(text) {
			plain = append(plain, bytes.ToLower(text))
		} else {
			foreign = true // It has several spellings, but none in ASCII.
		}
	}
	var lower []byte
	return func(line []byte) bool {
		if bytes.IndexByte(line, '\\') >= 0 { // An escape can spell anything.
			return true
		}
		if foreign && isASCII(line) {
			return false
		}
		lower = append(lower[:0], line...)
		for i, c := range lower {
			if c-'A' <= 'Z'-'A' {
				lower[i] += 'a' - 'A'
			}
		}
		for _, word := range plain {
			if !bytes.Contains(lower, word) {
				return false
			}
		}
		return true
	}
}

func isASCII(text []byte) bool {
	for _, c := range text {
		if c >= utf8.RuneSelf {
			return false
		}
	}
	return true
}
