package logs

import (
	"io"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// Text returns what r holds as UTF-8 whose lines end in "\n". It takes UTF-8, or
// UTF-16 with a byte-order mark, with LF, CR or CRLF. It gives each character as soon
// as that has come, so a program at the other end can take turns with it.
//
// Logs, positions, keys and stored files all become text here.
func Text(r io.Reader) io.Reader {
	return transform.NewReader(r, &decoder{Transformer: unicode.BOMOverride(transform.Nop)})
}

type decoder struct {
	transform.Transformer
	started, afterCR bool
}

func (d *decoder) Transform(dst, src []byte, atEOF bool) (written, read int, err error) {
	if !d.started && len(src) > 0 {
		// The search for a mark waits for three bytes, which "4\n" would never send.
		atEOF = atEOF || src[0] < "\ufeff"[0]
		d.started = true
	}
	decoded, read, err := d.Transformer.Transform(dst, src, atEOF)
	for _, b := range dst[:decoded] {
		endsCRLF := d.afterCR && b == '\n'
		d.afterCR = b == '\r'
		if d.afterCR {
			b = '\n'
		}
		if !endsCRLF {
			dst[written] = b
			written++
		}
	}
	return written, read, err
}
