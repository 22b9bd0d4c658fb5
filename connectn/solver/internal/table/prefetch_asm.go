//go:build amd64 || arm64

package table

//go:noescape
func prefetch(b *bucket)
