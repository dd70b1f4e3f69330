package frames

import (
	"image"
	"image/color"
	"path/filepath"
	"slices"
	"testing"
	"time"

	"github.com/fogleman/gg"
)

func screenOptions() Options { return Options{Size: image.Pt(512, 342), Scale: 1, FPS: 10} }

// playHanoi shows the 1,024 positions of ten disks, each as a new image.
func playHanoi(show func(*image.Paletted)) {
	const disks = 10
	screen := image.NewPaletted(image.Rectangle{Max: screenOptions().Size}, color.Palette{color.White, color.Black})
	// A slot is 8 rows of a tower, with a disk of the given radius or, for 0, the bare pole.
	drawSlot := func(tower, level, radius int) {
		for row := range 8 {
			for dx := -70; dx < 70; dx++ {
				black := -4 <= dx && dx < 4
				if -radius <= dx && dx < radius {
					black = (dx+row)&1 == 0 || row%7 == 0 || dx == -radius || dx == radius-1
				}
				at := screen.PixOffset(100+150*tower+dx, 254-10*level+row)
				if screen.Pix[at] = 0; black {
					screen.Pix[at] = 1
				}
			}
		}
	}
	showScreen := func() {
		frame := *screen
		frame.Pix = slices.Clone(screen.Pix)
		show(&frame)
	}
	for level := range disks {
		drawSlot(0, level, 6+4*(disks-level))
		drawSlot(1, level, 0)
		drawSlot(2, level, 0)
	}
	showScreen()
	heights := [3]int{disks}
	var move func(disk, from, to int)
	move = func(disk, from, to int) {
		if disk > 0 {
			move(disk-1, from, 3-from-to)
			heights[from]--
			drawSlot(from, heights[from], 0)
			drawSlot(to, heights[to], 6+4*disk)
			heights[to]++
			showScreen()
			move(disk-1, 3-from-to, to)
		}
	}
	move(disks, 0, 2)
}

// BenchmarkFolder exports 1,024 frames, and reports how many times as long gg's SavePNG takes over them.
func BenchmarkFolder(b *testing.B) {
	var peer time.Duration
	for b.Loop() {
		b.StopTimer()
		dir, number := b.TempDir(), 0
		playHanoi(func(frame *image.Paletted) {
			context := gg.NewContextForImage(frame)
			start := time.Now()
			check(context.SavePNG(filepath.Join(dir, frameName(number))))
			peer += time.Since(start)
			number++
		})
		dir = b.TempDir()
		b.StartTimer()

		f := must(OpenFolder(dir, screenOptions()))
		playHanoi(func(frame *image.Paletted) { check(f.Add(frame)) })
		check(f.Close())
	}
	b.ReportMetric(peer.Seconds()/b.Elapsed().Seconds(), "x-SavePNG")
}
