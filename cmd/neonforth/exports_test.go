package main

import (
	"fmt"
	"hash/crc32"
	"image"
	"image/color"
	"image/draw"
	"image/gif"
	"image/png"
	"os"
	"slices"
	"strings"
	"testing"
)

func (u *user) picture(name string) image.Image {
	u.Helper()
	picture, err := png.Decode(strings.NewReader(u.read(name)))
	u.check(err)
	return picture
}

func (u *user) frame(folder string, n int) image.Image {
	u.Helper()
	return u.picture(fmt.Sprintf("%s/frame-%06d.png", folder, n))
}

func (u *user) animation(name string) *gif.GIF {
	u.Helper()
	animation, err := gif.DecodeAll(strings.NewReader(u.read(name)))
	u.check(err)
	return animation
}

func (u *user) wantFrames(folder string, want int) {
	u.Helper()
	if got := len(u.list(folder)); got != want {
		u.Fatalf("%s holds %d files, want %d", folder, got, want)
	}
}

// checksum is the CRC of a picture's pixels, with 1 for black and 0 for any other colour.
func checksum(picture *image.Paletted) string {
	var ink [256]byte
	for i, c := range picture.Palette {
		if color.GrayModel.Convert(c) == (color.Gray{}) {
			ink[i] = 1
		}
	}
	pixels := make([]byte, len(picture.Pix))
	for i, index := range picture.Pix {
		pixels[i] = ink[index]
	}
	return fmt.Sprintf("%08X", crc32.ChecksumIEEE(pixels))
}

func TestHanoiListing(t *testing.T) {
	u := newUser(t)
	listing := u.shared("hanoi/listing.nf")
	sums, err := os.ReadFile(u.shared("hanoi/solve-10.crc"))
	u.check(err)
	u.succeed("0", listing, "-e", "10 main 10 0 1 2 hanoi depth .", "--frames", "out", "--gif", "out.gif", "--png", "last.png")
	u.wantFrames("out", 1024)
	animation := u.animation("out.gif")
	if size := len(u.read("out.gif")); size >= 500_000 || len(animation.Image) != 1024 {
		t.Fatalf("the GIF has %d bytes and %d frames", size, len(animation.Image))
	}
	shown := image.NewPaletted(image.Rect(0, 0, 512, 342), color.Palette{color.White, color.Black})
	for n, want := range strings.Fields(string(sums)) {
		patch := animation.Image[n]
		draw.Draw(shown, patch.Rect, patch, patch.Rect.Min, draw.Over)
		if inPNG, inGIF := checksum(u.frame("out", n).(*image.Paletted)), checksum(shown); inPNG != want || inGIF != want {
			t.Fatalf("frame %d is %s as a PNG and %s in the GIF, want %s", n, inPNG, inGIF, want)
		}
	}
	if checksum(u.picture("last.png").(*image.Paletted)) != checksum(shown) {
		t.Error("--png did not write the last frame")
	}
}

func TestHanoiListingAsPeopleSaveIt(t *testing.T) {
	u := newUser(t)
	data, err := os.ReadFile(u.shared("hanoi/listing.nf"))
	u.check(err)
	listing := string(data)
	var want string
	for i, text := range []string{
		listing, listing + "\n" + listing, strings.ReplaceAll(listing, "\n", "\r"), strings.ReplaceAll(listing, "\n", "\r\n"),
		"\ufeff" + listing, "( J\x9arg \xa9 )\n" + listing, strings.ReplaceAll(listing, " ", "\t"),
		strings.ReplaceAll(listing, " ", "\u00a0"), strings.ToUpper(listing),
	} {
		u.write("listing.nf", text)
		u.succeed("", "listing.nf", "-e", "3 main 3 0 1 2 hanoi", "--gif", "out.gif")
		if got := u.read("out.gif"); i == 0 {
			want = got
		} else if got != want {
			t.Errorf("form %d draws something else", i)
		}
	}
}

const squares = ": squares 0 ?do cls i i i 5 + dup paint-rect loop ; "

func TestSecondExportLeavesNoStaleFrames(t *testing.T) {
	u := newUser(t)
	u.write("out/notes.txt", "mine")
	u.succeed("", "--frames", "out", "-e", squares+"5 squares")
	u.succeed("", "--frames", "out", "-e", squares+"2 squares")
	if got := u.list("out"); !slices.Equal(got, []string{"frame-000000.png", "frame-000001.png", "notes.txt"}) {
		t.Errorf("the folder holds %v", got)
	}
}

func TestPictureFlags(t *testing.T) {
	u := newUser(t)
	for rule, want := range map[string]int{"auto": 3, "draw": 6} {
		u.succeed("", "--frames", rule, "--frame-on", rule, "-e", squares+"3 squares")
		u.wantFrames(rule, want)
	}
	u.want(u.run("--frames", "auto", "--frame-on", "manual", "-e", squares+"3 squares"), result{err: "no frame was made"})
	u.wantFrames("auto", 3)
	u.succeed("", "--size", "30x20", "--scale", "3", "--png", "small.png", "-e", "")
	if size := u.picture("small.png").Bounds().Size(); size != image.Pt(90, 60) {
		t.Errorf("the picture is %v", size)
	}
	// Five minutes pass in the animation, and none in the test.
	u.succeed("", "--gif", "a.gif", "--fps", "10", "-e", "0 0 9 9 paint-rect 300000 ms "+squares+"2 squares")
	if delays := u.animation("a.gif").Delay; !slices.Equal(delays, []int{30000, 10, 10}) {
		t.Errorf("the delays are %v", delays)
	}
}

func TestFailedExports(t *testing.T) {
	u := newUser(t)
	u.fail(statusError, "oops", "--frames", "out", "--gif", "a.gif", "--png", "a.png", "-e", squares+"3 squares oops")
	before := u.read("a.gif") + u.read("a.png")
	u.fail(statusError, "oops", "--frames", "out", "--gif", "a.gif", "--png", "a.png", "-e", "oops")
	u.fail(statusError, "nothing was drawn", "--gif", "a.gif", "-e", "")
	if u.wantFrames("out", 3); len(u.animation("a.gif").Image) != 3 || u.read("a.gif")+u.read("a.png") != before {
		t.Error("a failure lost the pictures")
	}

	got := u.run("--frames", "out", "--max-frames", "4", "-e", squares+"9 squares")
	if u.wantFrames("out", 4); got.status != statusError || strings.Count(got.err, "too many frames") != 1 {
		t.Errorf("got %+v", got)
	}
	for _, flag := range []string{"--frames", "--gif", "--png", "--html", "--turnkey"} {
		u.fail(statusError, "cannot write a.png/x", "-e", "1 .", flag, "a.png/x")
	}
	if got := u.list("."); !slices.Equal(got, []string{"a.gif", "a.png", "out"}) {
		t.Errorf("the folder holds %v", got)
	}
}

func TestRecordingIsWholeOrAbsent(t *testing.T) {
	u := newUser(t)
	u.fail(statusError, "oops", "--html", "a.html", "-e", squares+"3 squares oops")
	before := u.read("a.html")
	u.fail(statusError, "oops", "--html", "a.html", "-e", "oops")
	if !strings.HasSuffix(before, "</html>\n") || u.read("a.html") != before {
		t.Error("a failure cut the page short, or one that drew nothing replaced it")
	}
	u.fail(statusError, "too many frames", "--html", "a.html", "--max-frames", "4", "-e", squares+"9 squares")
	if got := u.list("."); len(got) != 1 {
		t.Errorf("the folder holds %v", got)
	}
}

func TestStillOfAProgramThatFailsAfterErasing(t *testing.T) {
	u := newUser(t)
	u.succeed("", "--png", "whole.png", "-e", "0 0 50 50 paint-rect")
	u.fail(statusError, "zero", "--png", "cut.png", "-e", "9 9 20 20 paint-oval cls  0 0 50 50 paint-rect cls 1 ms cls  1 0 /")
	if u.read("cut.png") != u.read("whole.png") {
		t.Error("the picture is not the last that was drawn")
	}
}

func TestFastAnimationSaysWhatItLeavesOut(t *testing.T) {
	u := newUser(t)
	u.want(u.run("--gif", "a.gif", "--fps", "100", "-e", squares+"6 squares"), result{err: "leaving out 3 of 6 frames"})
	if delays := u.animation("a.gif").Delay; !slices.Equal(delays, []int{2, 2, 2}) {
		t.Errorf("the delays are %v", delays)
	}
}

func TestOurHanoiMakesASmallGIF(t *testing.T) {
	u := newUser(t)
	u.succeed("", "--example", "hanoi", "-e", "10 main 10 0 1 2 hanoi", "--gif", "out.gif")
	if size, frames := len(u.read("out.gif")), len(u.animation("out.gif").Image); size >= 500_000 || frames != 1024 {
		t.Errorf("%d frames in %d bytes", frames, size)
	}
}

func TestReadmeAnimationIsCurrent(t *testing.T) {
	const stored = "docs/images/hanoi.gif"
	args := []string{"--example", "hanoi", "-e", "5 main 800 ms 5 0 1 2 hanoi 1500 ms", "--fps", "3", "--gif"}
	u := newUser(t)
	u.run(append(args, "made.gif")...)
	if want, err := os.ReadFile("../../" + stored); err != nil || u.read("made.gif") != string(want) {
		t.Errorf("it is not what the example draws now; run neonforth with %q", append(args, stored))
	}
}
