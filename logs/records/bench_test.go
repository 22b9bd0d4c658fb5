package records_test

import (
	"fmt"
	"strings"
	"testing"

	"dropline/logs/records"
)

// BenchmarkStore shows that the length of the history costs nothing to open and to play: compare each
// figure for 100,000 games with that for 10.
func BenchmarkStore(b *testing.B) {
	for _, games := range []int{10, 100_000} {
		f := sampleFolder(b)
		sample := f.read("games.jsonl")
		f.write("games.jsonl", strings.Repeat(sample, games/strings.Count(sample, "\n")))
		f.totals()
		b.Run(fmt.Sprint("start-up/", games), func(b *testing.B) {
			for b.Loop() {
				_, err := f.Settings()
				f.must(err)
				f.saved()
				f.totals()
			}
		})
		for _, filter := range []struct{ name, search string }{{"history", ""}, {"search in vain", "nobody"}} {
			b.Run(fmt.Sprint(filter.name, "/", games), func(b *testing.B) {
				for b.Loop() {
					_, err := f.History(records.Filter{Search: filter.search}, records.Cursor{}, 10)
					f.must(err)
				}
			})
		}
		b.Run(fmt.Sprint("progress/", games), func(b *testing.B) {
			for b.Loop() {
				f.progress("Ada", records.KindConnectN)
			}
		})
		b.Run(fmt.Sprint("save/", games), func(b *testing.B) {
			slot := f.NewSlot()
			for b.Loop() {
				f.must(slot.Save(round("Ada", 0)))
			}
			f.must(slot.Discard())
		})
		b.Run(fmt.Sprint("finish/", games), func(b *testing.B) {
			for b.Loop() {
				f.finish(round("Ada", 1))
			}
		})
	}
}
