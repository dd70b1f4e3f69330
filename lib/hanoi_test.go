package lib_test

import (
	"errors"
	"fmt"
	"hash/crc32"
	"image"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/neonforth/neonforth/lib"
	"github.com/neonforth/neonforth/vm"
)

// These tests run the listing that MacTutor printed in 1985. It is not ours, so it is kept beside the checkout.
func hanoiFile(t *testing.T, name string) string {
	t.Helper()
	text, err := os.ReadFile(sharedPath(t, "hanoi/"+name))
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}

// withListing returns a system that can include source as listing.nf.
func withListing(t *testing.T, engine vm.Engine, source string) *studio {
	return newStudio(t, lib.Options{Engine: engine, Sources: fstest.MapFS{"listing.nf": {Data: []byte(source)}}})
}

// onListing runs a test on each engine, with the listing loaded.
func onListing(t *testing.T, test func(*studio)) {
	source := hanoiFile(t, "listing.nf")
	onEachEngine(t, func(t *testing.T, engine vm.Engine) {
		s := withListing(t, engine, source)
		s.run("include listing.nf")
		test(s)
	})
}

func (s *studio) finishWithFrames(want []uint32) {
	s.t.Helper()
	if s.finish(); len(s.frames) != len(want) {
		s.t.Fatalf("%d frames, want %d", len(s.frames), len(want))
	}
	for i := range want {
		if s.frames[i] != want[i] {
			s.t.Fatalf("frame %d has CRC %08X, want %08X", i, s.frames[i], want[i])
		}
	}
}

// A puzzle works out the listing's frames from its geometry, with no help from the port.
type puzzle struct {
	disks  int
	towers [3][]int // half-widths, from the bottom up
	frames []uint32
}

func newPuzzle(disks int) *puzzle {
	p := &puzzle{disks: disks}
	for i := range disks {
		p.towers[0] = append(p.towers[0], 6+4*(disks-i))
	}
	p.record()
	return p
}

func (p *puzzle) solve(n, from, via, to int) *puzzle {
	if n > 0 {
		p.solve(n-1, from, to, via)
		top := len(p.towers[from]) - 1
		p.towers[from], p.towers[to] = p.towers[from][:top], append(p.towers[to], p.towers[from][top])
		p.record()
		p.solve(n-1, via, from, to)
	}
	return p
}

func (p *puzzle) record() {
	screen := image.NewGray(image.Rect(0, 0, 512, 342))
	cover := func(r image.Rectangle, checked bool) {
		r = r.Intersect(screen.Rect)
		for y := r.Min.Y; y < r.Max.Y; y++ {
			for x := r.Min.X; x < r.Max.X; x++ {
				if screen.Pix[512*y+x] = 1; checked && (x+y)%2 == 1 {
					screen.Pix[512*y+x] = 0
				}
			}
		}
	}
	for i, tower := range p.towers {
		x := 100 + 150*i
		cover(image.Rect(x-70, 264, x+70, 280), false)
		cover(image.Rect(x-4, 230-10*p.disks, x+4, 264), false)
		for level, half := range tower {
			disk := image.Rect(x-half, 254-10*level, x+half, 262-10*level)
			cover(disk, false)
			cover(disk.Inset(1), true)
		}
	}
	p.frames = append(p.frames, crc32.ChecksumIEEE(screen.Pix))
}

func TestListingSolvesTenDisks(t *testing.T) {
	var want []uint32
	for _, field := range strings.Fields(hanoiFile(t, "solve-10.crc")) {
		var crc uint32
		if _, err := fmt.Sscanf(field, "%X", &crc); err != nil {
			t.Fatal(err)
		}
		want = append(want, crc)
	}
	if len(want) != 1024 || !slices.Equal(newPuzzle(10).solve(10, 0, 1, 2).frames, want) {
		t.Fatal("the geometry in this file does not give the 1,024 reference frames")
	}
	onListing(t, func(s *studio) {
		s.run("10 main 10 0 1 2 hanoi")
		s.finishWithFrames(want)
		s.prints("size: [ 0 at: towers ] .  size: [ 1 at: towers ] .  size: [ 2 at: towers ] .", "0 0 10")
	})
}

func TestListingWithOtherDiskCounts(t *testing.T) {
	for _, c := range []struct{ disks, moved int }{{1, 1}, {2, 2}, {7, 7}, {13, 5}, {16, 3}, {30, 4}} {
		t.Run(fmt.Sprint(c.disks), func(t *testing.T) {
			onListing(t, func(s *studio) {
				s.run(fmt.Sprintf("%d main %d 0 1 2 hanoi", c.disks, c.moved))
				s.finishWithFrames(newPuzzle(c.disks).solve(c.moved, 0, 1, 2).frames)
			})
		})
	}
}

func TestListingMakesTheForbiddenPattern(t *testing.T) {
	onListing(t, func(s *studio) {
		s.run("10 main\n5 0 1 2 hanoi\n5 0 2 1 hanoi\n5 1 0 2 hanoi")
		p := newPuzzle(10).solve(5, 0, 1, 2).solve(5, 0, 2, 1).solve(5, 1, 0, 2)
		if !slices.Equal(p.towers[2], []int{26, 22, 18, 14, 10, 46, 42, 38, 34, 30}) {
			s.t.Errorf("the third tower is %v", p.towers[2])
		}
		s.finishWithFrames(p.frames)
	})
}

func TestListingFactorial(t *testing.T) {
	onListing(t, func(s *studio) {
		s.prints("0 factorial .  5 factorial .  13 factorial .", "1 120 1932053504")
		// MacForth's way to recurse, which the article gives too.
		s.run(": product [ smudge ] ?dup if dup 1- product * else 1 then ; smudge")
		s.prints("13 product .", "1932053504")
	})
}

func TestListingTowersAtThePrompt(t *testing.T) {
	bare := &puzzle{disks: 4}
	bare.record()
	onListing(t, func(s *studio) {
		s.run("4 make.towers draw.towers")
		s.run("cls  0 at: towers constant addr  draw: [ addr ]  draw: [ 1 at: towers ]  draw: [ 2 at: towers ]")
		s.finishWithFrames(slices.Repeat(bare.frames, 2))
		s.fails("draw: "+s.run("addr ."), "draw:")

		s.run("dispose.towers")
		s.fails("draw: [ addr ]", "disposed")
		s.fails("draw.towers", "draw:")

		s.fails("tower babylon", "tower")
		s.fails("4 tower babylon", "classinit:")
		s.prints("[defined] babylon .", "0")
		s.prints("100 280 4 tower babylon  getX: babylon .  limit: babylon .", "100 4")
	})
}

func TestListingAsPeopleSaveIt(t *testing.T) {
	source := hanoiFile(t, "listing.nf")
	want := newPuzzle(4).solve(4, 0, 1, 2).frames
	for name, variant := range map[string]string{
		"twice":           source + "\n" + source,
		"CR":              strings.ReplaceAll(source, "\n", "\r"),
		"CRLF":            strings.ReplaceAll(source, "\n", "\r\n"),
		"byte-order mark": "\uFEFF" + source,
		"MacRoman":        strings.ReplaceAll(source, "©", "\xA9"),
		"tabs":            strings.ReplaceAll(source, " ", "\t"),
		"capitals":        strings.ToUpper(source),
		"no-break spaces": strings.ReplaceAll(source, " ", "\u00A0"),
	} {
		t.Run(name, func(t *testing.T) {
			if variant == source {
				t.Fatal("the variant is the listing itself")
			}
			onEachEngine(t, func(t *testing.T, engine vm.Engine) {
				s := withListing(t, engine, variant)
				s.run("include listing.nf 4 main 4 0 1 2 hanoi")
				s.finishWithFrames(want)
			})
		})
	}
}

func TestListingIncludedTwice(t *testing.T) {
	onListing(t, func(s *studio) {
		s.run("include listing.nf 5 main 5 0 1 2 hanoi")
		s.finishWithFrames(newPuzzle(5).solve(5, 0, 1, 2).frames)
	})
}

func TestListingWithTypography(t *testing.T) {
	source := hanoiFile(t, "listing.nf")
	onEachEngine(t, func(t *testing.T, engine vm.Engine) {
		withListing(t, engine, source+"\n: done .“ solved” ;").fails("include listing.nf", "typographic quote")
		withListing(t, engine, strings.ReplaceAll(source, "--", "–")).fails("include listing.nf", "dash")
	})
}

// sharedPath returns the path of a file that lies beside the checkout.
func sharedPath(t testing.TB, name string) string {
	shared := filepath.Join("..", "..", "shared")
	if _, err := os.Stat(shared); errors.Is(err, fs.ErrNotExist) {
		t.Skip("there is no folder ../shared beside the checkout")
	}
	return filepath.Join(shared, name)
}
