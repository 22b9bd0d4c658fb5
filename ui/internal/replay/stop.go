package replay

import "bytes"

// stop is a frame that follows a move, or the first. It has enough of ConnectN to
// follow a game without reading its frames again.
type stop struct {
	frame    int
	row, col int32 // the cell that changed, with oneChange
	// sameGame says that the board has pieces, and the size of the one before.
	sameGame  bool
	oneChange bool
	decided   bool
}

func newStop(frame int, now, before outline) stop {
	s := stop{frame: frame, decided: now.decided}
	if now.kind != ConnectN || !now.sameSize(before) {
		return s
	}
	s.sameGame = bytes.ContainsAny(now.position[len(now.position)-now.cols:], "XO")
	if len(now.position) != len(before.position) || len(now.position) != now.rows*(now.cols+1)-1 {
		return s // An editor has been at the ends of the rows.
	}
	at := firstChange(now.position, before.position)
	s.oneChange = bytes.Equal(now.position[at+1:], before.position[at+1:])
	s.row, s.col = int32(now.rows-1-at/(now.cols+1)), int32(at%(now.cols+1))
	return s
}

// firstChange returns where two different texts of one length part.
func firstChange(a, b []byte) (at int) {
	const stride = 256
	for at+stride < len(a) && bytes.Equal(a[at:at+stride], b[at:at+stride]) {
		at += stride
	}
	for a[at] == b[at] {
		at++
	}
	return at
}
