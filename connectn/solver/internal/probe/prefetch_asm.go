//go:build amd64 || arm64

package probe

//go:noescape
func prefetch(b *bucket)
