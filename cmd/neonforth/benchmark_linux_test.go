package main

import (
	"fmt"
	"os/exec"
	"regexp"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/fogleman/gg"
)

// A program prints its own peak memory, because what wait reports starts from the size of the parent.
const printStatus = ` s" /proc/self/status" r/o open-file throw  pad 2000 rot read-file throw  pad swap type  bye`

// A cost is the time and the peak memory of some runs.
type cost struct {
	time      time.Duration
	megabytes float64
}

// measure runs a command that ends with printStatus.
func (u *user) measure(total *cost, cmd *exec.Cmd) {
	start := time.Now()
	got := u.finish(cmd)
	total.time += time.Since(start)
	peak := regexp.MustCompile(`VmHWM: (\d+) kB`).FindStringSubmatch(got.out)
	if got.status != 0 || peak == nil {
		u.Fatalf("%v: %+v", cmd.Args, got)
	}
	kilobytes, _ := strconv.ParseFloat(peak[1], 64)
	total.megabytes = max(total.megabytes, kilobytes/1000)
}

func report(b *testing.B, ours, peer cost) {
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(ours.time.Seconds()*1000/float64(b.N), "ms")
	b.ReportMetric(peer.time.Seconds()*1000/float64(b.N), "peer-ms")
	b.ReportMetric(ours.time.Seconds()/peer.time.Seconds(), "ratio")
	b.ReportMetric(ours.megabytes, "MB")
}

// BenchmarkExport sets the listing's whole run against gg's SavePNG alone, called on the same pictures.
func BenchmarkExport(b *testing.B) {
	for _, disks := range []int{10, 13} {
		b.Run(fmt.Sprint("frames=", 1<<disks), func(b *testing.B) {
			var ours, peer cost
			for b.Loop() {
				u := newLoneUser(b)
				solve := fmt.Sprintf("%d main %[1]d 0 1 2 hanoi", disks)
				u.measure(&ours, u.command(u.shared("hanoi/listing.nf"), "--frames", "out", "-e", solve+printStatus))
				u.wantFrames("out", 1<<disks)
				for n := range 1 << disks {
					context := gg.NewContextForImage(u.frame("out", n))
					start := time.Now()
					u.check(context.SavePNG(u.path(fmt.Sprint(n, ".png"))))
					peer.time += time.Since(start)
				}
			}
			report(b, ours, peer)
		})
	}
}

// BenchmarkLoad loads a file of definitions, each of which calls an earlier one, beside Gforth.
func BenchmarkLoad(b *testing.B) {
	for _, count := range []int{10_000, 100_000} {
		b.Run(fmt.Sprint("definitions=", count), func(b *testing.B) {
			var source strings.Builder
			source.WriteString(": word0 ;\n")
			for i := 1; i < count; i++ {
				fmt.Fprintf(&source, ": word%d ( n -- n' )  dup 0< if  negate  then  %[1]d +  word%d ;\n", i, i/2)
			}
			u := newLoneUser(b)
			u.write("many.fs", source.String())
			run := fmt.Sprintf("1 word%d drop", count-1) + printStatus
			var ours, peer cost
			for b.Loop() {
				u.measure(&ours, u.command("many.fs", "-e", run))
				u.measure(&peer, exec.Command("gforth-fast", "--dictionary-size=64M", u.path("many.fs"), "-e", run))
			}
			report(b, ours, peer)
			b.ReportMetric(peer.megabytes, "peer-MB")
		})
	}
}
