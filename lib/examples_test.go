package lib_test

import (
	"fmt"
	"image"
	"io/fs"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/neonforth/neonforth/lib"
	"github.com/neonforth/neonforth/vm"
	"github.com/neonforth/neonforth/words"
)

// loadExample returns a system that has loaded an example.
func loadExample(t *testing.T, name string, options lib.Options) *studio {
	t.Helper()
	options.Sources = lib.Examples()
	s := newStudio(t, options)
	s.run("include " + name + ".nf")
	return s
}

func (s *studio) wantColour(x, y, want int) {
	s.t.Helper()
	if got := colourOf(s.Picture().At(x, y)); got != want {
		s.t.Errorf("pixel %d,%d is %06X, want %06X", x, y, got, want)
	}
}

// inkBounds returns the smallest rectangle that holds all that is not white.
func inkBounds(picture image.Image) (bounds image.Rectangle) {
	for y := range picture.Bounds().Dy() {
		for x := range picture.Bounds().Dx() {
			if colourOf(picture.At(x, y)) != paperWhite {
				bounds = bounds.Union(image.Rect(x, y, x+1, y+1))
			}
		}
	}
	return bounds
}

func TestExamplesOnlyDefineAndThenEndByThemselves(t *testing.T) {
	frameCounts := map[string]int{
		"invaders": 600, "quicksort": 275, "hanoi": 1024, "hanoi-moves": 0, "hanoi-table": 0, "hanoi-terminal": 0, "recursion": 0,
		"life": 101, "macdraw": 1, "notepad": 1, "hanoi-game": 716, "patterns": 1, "sketch": 1, "turtle": 386,
	}
	if names, _ := fs.Glob(lib.Examples(), "*"); len(names) != len(frameCounts) {
		t.Errorf("the examples are %q", names)
	}
	for name, want := range frameCounts {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			if text, _ := fs.ReadFile(lib.Examples(), name+".nf"); !regexp.MustCompile(`^\\ [A-Z].*\.\n`).Match(text) {
				t.Error("the first line is not a sentence in a comment")
			}
			frames := 0
			s := loadExample(t, name, lib.Options{Frame: func(image.Image) error { frames++; return nil }})
			printed := s.printed.String()
			if s.finish(); printed != "" || frames > 0 {
				t.Errorf("loading printed %q and drew %d frames", printed, frames)
			}
			s.run("demo")
			if s.finish(); frames != want {
				t.Errorf("%d frames, want %d", frames, want)
			}
		})
	}
}

// discWidths reads from a frame the widths of the discs on each peg, from the bottom up.
func discWidths(frame image.Image, discs int) (pegs [3][]int) {
	const tableTop, rodWidth = 273, 6
	thickness := min(15, 204/(discs+1))
	for peg := range pegs {
		for y := tableTop - thickness/2; y > tableTop-discs*thickness; y -= thickness {
			width := 0
			for x := 170 * peg; x < 170*(peg+1); x++ {
				if colourOf(frame.At(x, y)) != paperWhite {
					width++
				}
			}
			if width > rodWidth {
				pegs[peg] = append(pegs[peg], width)
			}
		}
	}
	return pegs
}

func TestHanoiExampleShowsWholeLegalPositions(t *testing.T) {
	onEachEngine(t, func(t *testing.T, engine vm.Engine) {
		for _, c := range []struct{ discs, moved int }{{1, 1}, {6, 6}, {30, 3}} {
			var positions [][3][]int
			s := loadExample(t, "hanoi", lib.Options{Engine: engine, Frame: func(frame image.Image) error {
				positions = append(positions, discWidths(frame, c.discs))
				return nil
			}})
			s.prints(fmt.Sprintf("%d main %d 0 1 2 hanoi moves: score .", c.discs, c.moved), fmt.Sprint(1<<c.moved-1))
			if s.finish(); len(positions) != 1<<c.moved || len(positions[len(positions)-1][2]) != c.moved {
				t.Fatalf("%d discs: %v", c.discs, positions)
			}
			for i, pegs := range positions {
				all := slices.Concat(pegs[:]...)
				slices.Sort(all)
				legal := len(slices.Compact(all)) == c.discs
				for _, peg := range pegs {
					legal = legal && slices.IsSortedFunc(peg, func(a, b int) int { return b - a })
				}
				if !legal {
					t.Fatalf("%d discs: frame %d shows %v", c.discs, i, pegs)
				}
			}
		}
	})
}

func TestHanoiExampleRefusals(t *testing.T) {
	s := loadExample(t, "hanoi", lib.Options{})
	s.fails("3 0 1 2 hanoi", "no discs yet")
	s.fails("0 main", "from 1 to 30 discs")
	s.fails("31 main", "from 1 to 30 discs")
	s.fails("3 main 4 0 1 2 hanoi", "does not hold that many")
	s.fails("-1 0 1 2 hanoi", "does not hold that many")
	s.fails("3 0 1 3 hanoi", "numbered 0, 1 and 2")
	s.fails("3 0 2 2 hanoi", "three different pegs")
	s.prints("3 0 1 2 hanoi  2 main  height: left-peg .  height: right-peg .", "2 0")
}

func TestPrintingExamples(t *testing.T) {
	table := "         n     moves\n"
	for n := 1; n <= 20; n++ {
		table += fmt.Sprintf("%10d%10d\n", n, 1<<n-1)
	}
	column := func(items string) string {
		return "         " + strings.ReplaceAll(items, " ", "\n         ") + "\n"
	}
	question := regexp.MustCompile(`(?m)^.*Return for.*\n`)
	for _, c := range []struct{ name, input, want string }{
		{"hanoi-table", "", table},
		{"hanoi-moves", "1\n2\n3\n", column("1.....2 1.....3 2.....3 1.....2 3.....1 3.....2 1.....2")},
		{"hanoi-moves", "3\n3\n1\n2\n", column("3.....2 3.....1 2.....1")},
		{"recursion", "6\n5\n", column("1 2 3 4 5 6") + "Yes 1\nYes 2\nYes 3\nYes 4\nYes 5\nYes 6\n" + column("1 2 3 4 5")},
	} {
		onEachEngine(t, func(t *testing.T, engine vm.Engine) {
			s := loadExample(t, c.name, lib.Options{Engine: engine, Input: strings.NewReader(c.input)})
			if got := question.ReplaceAllString(s.run("demo"), ""); got != c.want {
				t.Errorf("%s printed:\n%swant:\n%s", c.name, got, c.want)
			}
		})
	}
}

// A slowTypist has a key ready only every so often.
type slowTypist struct {
	words.Keyboard
	polls, period int
}

func (k *slowTypist) KeyReady() bool { k.polls++; return k.polls%k.period == 0 }

func TestTerminalHanoi(t *testing.T) {
	// Space starts it; on the second call Space halts it and x goes on; on the fourth q hurries it; n declines more.
	typist := &slowTypist{Keyboard: words.NewKeyboard(strings.NewReader("14\n13\n  xqn")), period: 4}
	s := loadExample(t, "hanoi-terminal", lib.Options{Keyboard: typist})
	printed := s.run("demo")
	for _, want := range []string{
		"not a number from 1 to 13", "calls: 8191 ",
		"\x1b[21;27H\x1b[41m\x1b[30m            13             \x1b[0m", // the largest disc, at the foot of the second pile
		"\x1b[9;39H\x1b[41m\x1b[30m 1 \x1b[0m",
	} {
		if !strings.Contains(printed, want) {
			t.Errorf("the output lacks %q", want)
		}
	}
	if s.waits != 4 {
		t.Errorf("it waited %d times, want 4", s.waits)
	}
	s.prints("size: pile1 .  size: pile2 .  size: pile3 .", "0 13 0")

	again := loadExample(t, "hanoi-terminal", lib.Options{Input: strings.NewReader("2\nq 3\nq")})
	again.run("demo")
	again.prints("calls .", "7")
}

func TestPatternsExample(t *testing.T) {
	s := loadExample(t, "patterns", lib.Options{})
	s.run("demo")
	shown := s.Picture()
	for n := range 38 {
		s.run(fmt.Sprintf("port-rect %d syspat fill-rect", n))
		want := s.Picture()
		for i := range 64 {
			if x, y := 20+62*(n%8)+i%8, 20+66*(n/8)+i/8; shown.At(x, y) != want.At(x, y) {
				t.Fatalf("swatch %d is wrong at %d,%d", n, x, y)
			}
		}
	}
}

func TestTurtleExample(t *testing.T) {
	s := loadExample(t, "turtle", lib.Options{})
	s.prints("58 56 0 0 start: myrtle  135 3 snowflake: myrtle  print: myrtle", "58 56 0")
	s.prints("9 9 0 0 start: myrtle  1 8 90 dragon: myrtle  where: myrtle 9 - abs swap 9 - abs + .", "16")
	s.prints("99 300 90 0 start: myrtle  40 5 tree: myrtle  print: myrtle", "99 300 90")
	s.run("cls  100 200 0 0 start: myrtle  4 4 90 hilbert: myrtle")
	picture := s.Picture()
	for i := range 16 * 16 {
		if x, y := 100+4*(i%16), 200-4*(i/16); colourOf(picture.At(x, y)) != 0 {
			t.Fatalf("Hilbert's curve misses %d,%d", x, y)
		}
	}
	if s.run("demo"); !inkBounds(s.Picture()).In(image.Rect(1, 1, 511, 341)) {
		t.Errorf("the curves reach the edge: %v", inkBounds(s.Picture()))
	}
}

func TestLifeExample(t *testing.T) {
	onEachEngine(t, func(t *testing.T, engine vm.Engine) {
		s := loadExample(t, "life", lib.Options{Engine: engine})
		s.run(`: dot { x y -- } x columns mod y rows mod flip: world ;
			: glider { x y -- } clear: world  x 1+ y dot  x 2 + y 1+ dot  3 0 do x i + y 2 + dot loop ;`)
		s.run("63 41 glider")
		want := inkCRC(s.Picture())
		if s.run("60 38 glider 12 generations"); inkCRC(s.Picture()) != want {
			t.Error("in twelve generations a glider did not go three cells, across the corner")
		}
	})
}

// A hand is a mouse that gives each state once, as the window does. It is watched until it has given them all.
type hand struct{ scriptedScreen }

// strokes presses at the first point of each, drags through the rest, and lets go.
func strokes(paths ...[]int) *hand {
	h := new(hand)
	for _, path := range paths {
		for point := range slices.Chunk(path, 2) {
			h.script = append(h.script, mouseState{point[0], point[1], true})
		}
		h.script = append(h.script, mouseState{path[len(path)-2], path[len(path)-1], false})
	}
	return h
}

func sketch(t *testing.T, paths ...[]int) *studio {
	t.Helper()
	s := loadExample(t, "sketch", lib.Options{Screen: strokes(paths...)})
	s.run("demo")
	return s
}

func TestSketchExampleFollowsTheMouse(t *testing.T) {
	s := sketch(t, []int{286, 181, 306, 181}, []int{400, 181})
	stroke := colourOf(s.Picture().At(296, 181))
	if stroke == paperWhite || colourOf(s.Picture().At(400, 181)) == paperWhite {
		t.Fatal("the stroke or the dot is missing")
	}
	for _, d := range []image.Point{{40, 10}, {10, 40}} {
		s.wantColour(256+d.X, 171-d.Y, stroke)
		s.wantColour(256-d.X, 171+d.Y, stroke)
		s.wantColour(256-d.X, 171-d.Y, stroke)
	}
	s.wantColour(350, 181, paperWhite)
}

func TestSketchExampleButtons(t *testing.T) {
	across, clear, dot, done := []int{300, 200, 15, 15, 80, 15}, []int{80, 15, 300, 300}, []int{266, 181}, []int{15, 15}
	// Only the dot's images are left: no line, no button and no hint.
	if got, want := inkBounds(sketch(t, across, clear, dot, done, across).Picture()), image.Rect(246, 161, 268, 183); got != want {
		t.Errorf("the ink covers %v, want %v", got, want)
	}
}
