package keys

// maxTail is the most bytes that follow the ESC of one key or mouse report.
const maxTail = 32

// sequenceTail measures the escape sequence in the bytes that follow an ESC. The
// length is 0 if they start none, and open says that more bytes could add to it. A
// sequence that breaks off ends before the byte that cannot belong to it.
func sequenceTail(data []byte) (length int, open bool) {
	if len(data) > 0 && data[0] != '[' && data[0] != 'O' {
		return 0, false
	}
	for i := 1; i < min(len(data), maxTail); i++ {
		switch b := data[i]; {
		case b >= '0' && b <= '?': // a parameter
		case b == '[' && i == 1: // The Linux console's F1 is ESC [ [ A.
		case b >= '@' && b <= '~', b == '$': // rxvt's shift+delete is ESC [ 3 $.
			return i + 1, false
		default:
			return i, false
		}
	}
	return min(len(data), maxTail), len(data) < maxTail
}
