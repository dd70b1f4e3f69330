package lib_test

import (
	"fmt"
	"image"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/neonforth/neonforth/lib"
	"github.com/neonforth/neonforth/vm"
	"github.com/neonforth/neonforth/vm/inside"
)

// A filming is a system that keeps each frame's calls, the outermost first, as in "outer n=1 > inner".
type filming struct {
	*lib.System
	t      *testing.T
	frames []string
}

func newFilming(t *testing.T, options lib.Options) *filming {
	f := &filming{t: t}
	options.Frame = func(image.Image) error {
		calls, deeper := inside.Of(f.Machine()).NotedCalls()
		var rows []string
		for _, call := range slices.Backward(calls) {
			row := call.Word
			for _, l := range call.Locals {
				row += " " + l.Name + "=" + l.Value
			}
			if call.Folded > 0 {
				rows = append(rows, fmt.Sprint("more, deeper: ", deeper))
			}
			if row != "" {
				rows = append(rows, row)
			}
		}
		f.frames = append(f.frames, strings.Join(rows, " > "))
		return nil
	}
	var err error
	if f.System, err = lib.New(options); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { f.Close() })
	return f
}

// film returns the calls of the frames that some source makes.
func (f *filming) film(source string) []string {
	f.t.Helper()
	f.frames = nil
	if err := f.Evaluate(f.t.Context(), "input", source); err != nil {
		f.t.Fatal(err)
	}
	if err := f.Finish(f.t.Context()); err != nil {
		f.t.Fatal(err)
	}
	return f.frames
}

func onEachFilming(t *testing.T, options lib.Options, test func(*testing.T, *filming)) {
	onEachEngine(t, func(t *testing.T, engine vm.Engine) {
		options := options
		options.Engine = engine
		f := newFilming(t, options)
		inside.Of(f.Machine()).RecordCalls(20)
		test(t, f)
	})
}

func wantCalls(t *testing.T, got []string, want ...string) {
	t.Helper()
	if len(got) != len(want) {
		t.Fatalf("%d frames, want %d", len(got), len(want))
	}
	for i := range want {
		if got[i] != want[i] {
			t.Fatalf("frame %d has the calls\n%s\nwant\n%s", i+1, got[i], want[i])
		}
	}
}

func TestAFrameHasTheCallsOfItsLastDrawingWord(t *testing.T) {
	onEachFilming(t, lib.Options{}, func(t *testing.T, f *filming) {
		wantCalls(t, f.film(`: box cls 0 0 9 9 paint-rect ;  : ball cls 0 0 9 9 paint-oval ;  : dot cls 0 1 1 pixel! ;
			: all box ball dot ;  all`), "all > box", "all > ball", "all > dot")
		wantCalls(t, f.film(`: rest next-frame ;  : late box rest ball rest ;  late`), "late > box", "late > ball")
		wantCalls(t, f.film(`marker gone  : brief { n } box ;  7 brief  gone  : other { m } ;`), "brief n=7 > box")
	})
}

// moves lists the calls of each move of Hanoi, given how one level of the recursion reads.
func moves(level func(n, from, via, onto int) string, outer string, n, from, via, onto int) []string {
	if n == 0 {
		return nil
	}
	calls := outer + level(n, from, via, onto)
	return slices.Concat(moves(level, calls, n-1, from, onto, via), []string{calls}, moves(level, calls, n-1, via, from, onto))
}

func wantMoves(t *testing.T, got, want []string, next string) {
	t.Helper()
	for i := range got {
		got[i], _, _ = strings.Cut(got[i], next)
	}
	wantCalls(t, got, want...)
}

func TestEachMoveOfTheExampleHasItsOwnCalls(t *testing.T) {
	onEachFilming(t, lib.Options{}, func(t *testing.T, f *filming) {
		want := moves(func(n, from, via, onto int) string {
			return fmt.Sprintf(" > shift n=%d from=%d via=%d onto=%d", n, from, via, onto)
		}, "demo > hanoi n=10 from=0 via=1 onto=2", 10, 0, 1, 2)
		got := f.film("include examples/hanoi.nf  demo")[1:]
		if biggest := want[511] + " > carry from=left-peg(Peg) onto=right-peg(Peg) > "; !strings.HasPrefix(got[511], biggest) {
			t.Errorf("move 512 has the calls %s", got[511])
		}
		wantMoves(t, got, want, " > carry from=")
	})
}

func TestEachMoveOfTheListingHasItsOwnCalls(t *testing.T) {
	sources := fstest.MapFS{"listing.nf": {Data: []byte(hanoiFile(t, "listing.nf"))}}
	onEachFilming(t, lib.Options{Sources: sources}, func(t *testing.T, f *filming) {
		want := moves(func(n, from, via, onto int) string {
			return fmt.Sprintf(" > hanoi n=%d start=%d inter=%d finish=%d", n, from, via, onto)
		}, "go", 10, 0, 1, 2)
		wantMoves(t, f.film("include listing.nf  : go 10 main 10 0 1 2 hanoi ;  go")[1:], want, " > disk move: self=disk dest=tower")
	})
}

func TestLocalsOfEachKindInHotCode(t *testing.T) {
	for _, bits := range []int{32, 64} {
		onEachFilming(t, lib.Options{CellBits: bits}, func(t *testing.T, f *filming) {
			const rounds = 500
			var want []string
			for i := range rounds {
				want = append(want, fmt.Sprintf("go unused=9 > mark n=%d r=%d.5 d=-%d. spot=Point", i, i, i+1))
			}
			wantCalls(t, f.film(fmt.Sprintf(`: mark { n f: r d: d spot }  0 1 1 pixel!  next-frame  5 { later } ;
				: go { unused }  %d 0 do  i  i s>f 0.5e f+  i invert s>d  heap> Point mark  loop ;  9 go`, rounds)), want...)
		})
	}
}

func TestRecordingMayBeginOnceCodeIsHot(t *testing.T) {
	onEachEngine(t, func(t *testing.T, engine vm.Engine) {
		f := newFilming(t, lib.Options{Engine: engine})
		wantCalls(t, f.film(": mark { n } 0 1 1 pixel! ;  : go 5000 0 do i mark loop ;  go"), "")
		inside.Of(f.Machine()).RecordCalls(20)
		wantCalls(t, f.film("go"), "go > mark n=4999")
	})
}

func TestDeepCallsAreCounted(t *testing.T) {
	onEachFilming(t, lib.Options{}, func(t *testing.T, f *filming) {
		f.film(": down { n }  n if  n 1- down  else  0 1 1 pixel!  then ;")
		for depth, deeper := range map[int]bool{50: false, 20_000: true} {
			want := fmt.Sprint("more, deeper: ", deeper)
			for n := 19; n >= 0; n-- {
				want += fmt.Sprint(" > down n=", n)
			}
			wantCalls(t, f.film(fmt.Sprint(depth, " down")), want)
		}
	})
}

func TestTheFrameRuleComesBackAfterAnEnd(t *testing.T) {
	f := newFilming(t, lib.Options{})
	f.film("next-frame")
	if frames := f.film(": go 3 0 do  0 i 1 pixel!  1 ms  loop ;  go"); len(frames) != 3 {
		t.Errorf("%d frames, want 3", len(frames))
	}
}
