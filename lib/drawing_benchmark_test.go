package lib_test

import (
	"fmt"
	"image"
	"testing"
	"time"

	"github.com/neonforth/neonforth/lib"
)

// BenchmarkDrawing times each kind of drawing on a port of 1280 x 720, in turn with fill on as many bytes as that
// port has. The figure "fills" is the ratio of the two.
func BenchmarkDrawing(b *testing.B) {
	for _, c := range []struct{ name, phrase string }{
		{"cls", "cls"},
		{"solid", "0 0 1280 720 paint-rect"},
		{"patterned", "0 0 1280 720 3 syspat fill-rect"},
		{"inverted", "0 0 1280 720 invert-rect"},
		{"100-lines", "100 0 do  i 7 * 0 move-to  1279 i 12 * - 719 i 6 * - line-to  loop"},
		{"1000-small-ovals", "1000 0 do  i 300  2dup 12 + swap 12 + swap paint-oval  loop"},
		{"100-strings", `100 0 do  9 i 7 * move-to  s" The quick brown fox jumps over the lazy dog" draw-string  loop`},
		{"10000-pixels", "10000 0 do  i 1021 * $FFFFFF and  i 1280 /mod pixel!  loop"},
	} {
		b.Run(c.name, func(b *testing.B) {
			system := boot(b, lib.Options{Size: image.Pt(1280, 720)})
			text := fmt.Sprintf("1280 720 * 4 * constant size  create bytes size allot  : peer bytes size 1 fill ;  : ours %s ;  peer ours", c.phrase)
			if err := system.Evaluate(b.Context(), "input", text); err != nil {
				b.Fatal(err)
			}
			timed := func(word string) time.Duration {
				start := time.Now()
				if err := system.Call(b.Context(), word); err != nil {
					b.Fatal(err)
				}
				return time.Since(start)
			}
			ours, peer := time.Hour, time.Hour // the least of each, which a busy machine disturbs least
			for b.Loop() {
				ours, peer = min(ours, timed("ours")), min(peer, timed("peer"))
			}
			b.ReportMetric(float64(ours), "ns/op")
			b.ReportMetric(float64(ours)/float64(peer), "fills")
		})
	}
}
