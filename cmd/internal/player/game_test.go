package player

import (
	"context"
	"errors"
	"image"
	"slices"
	"testing"
	"time"

	"github.com/neonforth/neonforth/lib"
)

// BenchmarkInvaders plays the example at 1280 x 720 with no waiting. Each frame is drawn, recorded and made into the
// message for a page, as in the window. "frames/cpu-s" counts the processor time of all threads, so a busy machine
// disturbs it least.
func BenchmarkInvaders(b *testing.B) {
	p, sent := New(Options{}), 0
	page, _ := p.Join()
	system, err := lib.New(lib.Options{
		Wait: func(context.Context, time.Duration) error { return nil },
		Frame: func(picture image.Image) error {
			p.Still(picture)
			text, err := page.Next(b.Context())
			sent += len(text)
			return errors.Join(err, page.Obey([]byte(`{"type":"seen"}`)))
		},
	})
	if err != nil {
		b.Fatal(err)
	}
	defer system.Close()
	run := func(text string) {
		if err := system.Evaluate(b.Context(), "input", text); err != nil {
			b.Fatal(err)
		}
	}
	run("include examples/invaders.nf  set-up  cputime d+")
	var times []time.Duration
	for b.Loop() {
		start := time.Now()
		run("3 -> lives  play")
		times = append(times, time.Since(start))
	}
	run("cputime d+ 2swap d- d>s")
	microseconds, _ := system.Pop()
	slices.Sort(times)
	b.ReportMetric(float64(len(times))/b.Elapsed().Seconds(), "frames/s")
	b.ReportMetric(1e6*float64(len(times))/float64(microseconds), "frames/cpu-s")
	b.ReportMetric(1/times[len(times)*99/100].Seconds(), "worst-1%-frames/s")
	b.ReportMetric(float64(sent/len(times)), "sent-B/op")
}
