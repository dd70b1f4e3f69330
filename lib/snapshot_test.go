package lib_test

import (
	"context"
	"errors"
	"image"
	"os"
	"runtime"
	"strings"
	"testing"
	"time"

	"github.com/neonforth/neonforth/lib"
	"github.com/neonforth/neonforth/vm"
)

// snapshotOf closes the system that it boots, so that a word which still reached that one would fail.
func snapshotOf(t testing.TB, options lib.Options, text string) *lib.Snapshot {
	t.Helper()
	system := boot(t, options)
	defer system.Close()
	if err := system.Evaluate(t.Context(), "base", text); err != nil {
		t.Fatal(err)
	}
	return mustSnapshot(t, system)
}

func mustSnapshot(t testing.TB, system *lib.System) *lib.Snapshot {
	t.Helper()
	snapshot, err := system.Snapshot()
	if err != nil {
		t.Fatal(err)
	}
	return snapshot
}

func restore(t testing.TB, snapshot *lib.Snapshot, options lib.Options) *lib.System {
	t.Helper()
	system, err := snapshot.New(options)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { system.Close() })
	return system
}

func wantMessage(t *testing.T, err error, want string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), want) {
		t.Errorf("got %v, want an error with %q", err, want)
	}
}

func TestASnapshotKeepsWhatTheProgramMade(t *testing.T) {
	const made = `
		variable v  5 v !  7 value n  defer d  ' 1+ is d  : maker create , does> @ 2* ;  21 maker made
		:class Counter <super Var  :m bump: 1 +: self ;m ;class  Counter c  bump: c  heap> Counter constant h  3 put: [ h ]
		Dictionary table  9 " key" to: table  wordlist constant own  own set-current  : hidden 11 ;  forth-wordlist set-current  own >order
		forward later  : early later ;  :f later 13 ;f  4 set-precision  " 17" " name" replaces  synonym same early
		10 10 20 20 paint-rect  30 40 move-to  0 0 5 5 rect-rgn constant box  2 2 new-pic constant pic  sansFont tfont
		include examples/hanoi.nf  1 2  hex`
	const read = `decimal  v @  n  0 d  made  bump: c get: c  get: [ h ]  " key" at: table  hidden  same  precision
		" %name%" pad 9 substitute drop evaluate  15 15 get-pixel  get-pen  box rgn-bounds + + +  pic pic-size +
		" i" string-width " m" string-width <  here need examples/hanoi.nf here =`
	onEachSystem(t, func(t *testing.T, options lib.Options) {
		snapshot := snapshotOf(t, options, made)
		for range 3 {
			system := restore(t, snapshot, lib.Options{})
			wantStack(t, system, "base @ "+read, 1, 2, 16, 5, 7, 1, 42, 2, 3, 9, 11, 13, 4, 17, -1, 30, 40, 10, 4, -1, -1)
			system.Close()
		}
	})
}

func TestASnapshotLeavesItsSystemAsItWas(t *testing.T) {
	system := boot(t, lib.Options{})
	wantStack(t, system, "variable v  marker back  : one 1 ;  create late  :class A <super Var  marker inside  :m x: 2 ;m ;class")
	snapshot := mustSnapshot(t, system)
	wantStack(t, system, "immediate  5 v !  inside  back  [defined] one  : two 2 ;  v @", 0, 5)
	wantStack(t, restore(t, snapshot, lib.Options{}), "one  v @  [defined] two  A a1  x: a1", 1, 0, 0, 2)
}

func TestASnapshotOfASystemFromASnapshot(t *testing.T) {
	first := restore(t, snapshotOf(t, lib.Options{}, ": x 1 ;  : y x ;  Var v  6 6 move-to"), lib.Options{})
	wantStack(t, first, "warnings off  : x 2 ;  3 put: v  :class B <super Var ;class")
	second := mustSnapshot(t, first)
	first.Close()
	wantStack(t, restore(t, second, lib.Options{}), "x y get: v  B b1 get: b1  get-pen", 2, 1, 3, 0, 6, 6)
}

func TestASystemCannotChangeTheWordsOfItsSnapshot(t *testing.T) {
	snapshot := snapshotOf(t, lib.Options{Dialect: vm.Standard}, "marker back  5 constant five  create thing  : latest-one ;")
	for text, want := range map[string]string{
		"back":                "back belongs to the snapshot, and cannot be forgotten",
		"forget thing":        "thing belongs to the snapshot, and cannot be forgotten",
		"' thing make-latest": "thing belongs to the snapshot, and cannot be changed",
		"6 ' five >body !":    "five belongs to the snapshot",
		"immediate":           "immediate needs a definition",
		": d does> ; d":       "latest word, d,",
	} {
		wantMessage(t, restore(t, snapshot, lib.Options{}).Evaluate(t.Context(), "input", text), want)
	}
	wantStack(t, restore(t, snapshot, lib.Options{}), "marker mine  : five five 1+ ;  five  mine  five", 6, 5)
}

func TestWhatASnapshotCannotKeepIsNamed(t *testing.T) {
	for text, want := range map[string]string{
		`" log.txt" w/o create-file throw`: "the file log.txt is open",
		"1 block drop update  7":           "block 1 of blocks.fb has changes",
		"to-port  7":                       "the output is redirected",
		"open-poly  7":                     "a polygon, a region or a picture is open",
		"Window w  test: w  7":             "the program has opened the desktop",
	} {
		system := boot(t, lib.Options{})
		if err := system.Evaluate(t.Context(), "input", text); err != nil {
			t.Fatal(err)
		}
		_, err := system.Snapshot()
		if wantMessage(t, err, want); system.Machine().Depth() != 1 {
			t.Errorf("after %s, the refusal has changed the stack", text)
		}
	}
	system := boot(t, lib.Options{})
	system.Define("snap", "( -- )", "Take a snapshot.", func(*vm.Machine) {
		_, err := system.Snapshot()
		wantMessage(t, err, "it is running")
	})
	wantStack(t, system, "snap")
	system.Close()
	if _, err := system.Snapshot(); !errors.Is(err, vm.ErrClosed) {
		t.Errorf("got %v, want ErrClosed", err)
	}
}

func TestOptionsThatCannotDifferFromTheSnapshots(t *testing.T) {
	snapshot := snapshotOf(t, lib.Options{Memory: 2 << 20, Engine: vm.Threaded}, "")
	for want, options := range map[string]lib.Options{
		"CellBits is 64, but cannot differ from the snapshot's, which is 32": {CellBits: 64},
		"Memory is 1048576": {Memory: 1 << 20},
		"Engine is Native":  {Engine: vm.Native},
		"Size is (9,9)":     {Size: image.Pt(9, 9)},
	} {
		_, err := snapshot.New(options)
		wantMessage(t, err, want)
	}
	same := lib.Options{Memory: 2 << 20, Engine: vm.Threaded, CellBits: 32, Size: image.Pt(512, 342), Dialect: vm.Standard}
	wantStack(t, restore(t, snapshot, same), "cell  -7 2 /", 4, -4)
	wantStack(t, restore(t, snapshot, lib.Options{}), "-7 2 /", -3)
}

func TestASystemFromASnapshotHasItsOwnWorldAndLimits(t *testing.T) {
	var first strings.Builder
	granted := lib.Options{
		Output: &first, Input: strings.NewReader("abc"), Args: []string{"a", "b"}, OutputLimit: 5, Getenv: strings.ToUpper, Dialect: vm.Standard,
	}
	snapshot := snapshotOf(t, granted, `.( 12345) key drop  s" f" w/o create-file throw close-file throw  s" x" getenv 2drop`)
	wantStack(t, restore(t, snapshot, lib.Options{}), `.( more)  pad 9 accept  argc @  argv @ @  s" f" r/o open-file nip 0<>  s" x" getenv nip`, 0, 0, 0, -1, 0)
	for range 2 {
		var output strings.Builder
		folder, err := os.OpenRoot(t.TempDir())
		if err != nil {
			t.Fatal(err)
		}
		system := restore(t, snapshot, lib.Options{
			Output: &output, OutputLimit: 3, Input: strings.NewReader("z"), Args: []string{"p", "q"}, Folder: folder, FolderLimit: 4096,
		})
		wantStack(t, system, `key  next-arg type  s" g" w/o create-file nip  s" h" w/o create-file nip 0<>`, 'z', 0, -1)
		wantMessage(t, system.Evaluate(t.Context(), "input", ".( rst)"), "at most 3 bytes")
		if system.Close(); output.String() != "qrs" || first.String() != "12345" {
			t.Errorf("printed %q, and the first system %q", &output, &first)
		}
		folder.Close()
	}
}

func TestASnapshotCanCheckAScript(t *testing.T) {
	system := restore(t, snapshotOf(t, lib.Options{}, ": rate ( n -- n ) 2* ;"), lib.Options{Check: time.Second})
	system.Evaluate(t.Context(), "script", ": total ( -- n ) rate ;  raet")
	if problems := system.Machine().Problems(); len(problems) != 2 {
		t.Errorf("got %v, want a warning and an error", problems)
	}
}

func TestAClosedSystemReachesNoOther(t *testing.T) {
	snapshot := snapshotOf(t, lib.Options{}, "")
	closed := restore(t, snapshot, lib.Options{})
	closed.Close()
	next := restore(t, snapshot, lib.Options{})
	if err := errors.Join(closed.Close(), next.Push(1)); err != nil {
		t.Fatal(err)
	}
	if err := closed.Push(2); !errors.Is(err, vm.ErrClosed) {
		t.Errorf("got %v, want ErrClosed", err)
	}
	wantStack(t, next, "", 1)
}

func TestRequestsLeaveMemoryFlat(t *testing.T) {
	snapshot := snapshotOf(t, lib.Options{Memory: 1 << 20}, ": sum 0 swap 0 do i + loop ;")
	serve := func(requests int) uint64 {
		for range requests {
			system, err := snapshot.New(lib.Options{})
			if err == nil {
				err = errors.Join(system.Evaluate(t.Context(), "input", ":class A :m a: 300 sum ;m ;class  A x  a: [ x ]"), system.Close())
			}
			if err != nil {
				t.Fatal(err)
			}
		}
		var stats runtime.MemStats
		runtime.GC()
		runtime.ReadMemStats(&stats)
		return stats.HeapAlloc
	}
	if before, after := serve(200), serve(2000); after > before+100<<10 {
		t.Errorf("2,000 requests have kept %d bytes", after-before)
	}
}

func TestStepsAreTheSameOnEveryRun(t *testing.T) {
	const words = `: (.) 0 <# #s #> ;  : fib dup 2 < if exit then dup 1- fib swap 2 - fib + ;  defer op  ' + is op  Vector list
		: work 0 300 0 do  i op  i add: list  i (.) 2drop  loop  [: + ;] each: list  15 fib ;`
	var want int64
	onEachSystem(t, func(t *testing.T, options lib.Options) {
		snapshot := snapshotOf(t, options, words)
		for run := range 5 { // each finds more of the words compiled
			system := restore(t, snapshot, lib.Options{StepLimit: 1 << 20})
			wantStack(t, system, "work", 89700, 610)
			if want == 0 {
				want = system.Steps()
			}
			if system.Steps() != want || want < 3000 {
				t.Errorf("run %d took %d steps, and the first %d", run, system.Steps(), want)
			}
			system.Close()
			uncounted := restore(t, snapshot, lib.Options{})
			wantStack(t, uncounted, "work", 89700, 610)
			uncounted.Close()
		}
		wantStack(t, restore(t, snapshot, lib.Options{StepLimit: want}), "work", 89700, 610)
		if err := restore(t, snapshot, lib.Options{StepLimit: want - 1}).Call(t.Context(), "work"); err != nil {
			t.Errorf("a call reads no token, and so takes one step fewer, but: %v", err)
		}
		if err := restore(t, snapshot, lib.Options{StepLimit: want - 1}).Evaluate(t.Context(), "input", "work"); !errors.Is(err, vm.ErrSteps) {
			t.Errorf("with a step too few: %v", err)
		}
	})
}

func TestStepsStopAnyLoop(t *testing.T) {
	onEachEngine(t, func(t *testing.T, engine vm.Engine) {
		for _, text := range []string{
			": x begin again ; x", ": x -1 0 do loop ; x", "0 >in !", ": x begin ['] abort catch drop again ; x",
			": x dup if 1- dup x x else drop then ; 99 x", ": x [: begin again ;] catch ; x",
			"Vector v  0 add: v  : again! add: v ;  ' again! each: v",
		} {
			ctx, cancel := context.WithTimeout(t.Context(), time.Minute)
			err := boot(t, lib.Options{Engine: engine, StepLimit: 20_000}).Evaluate(ctx, "input", text)
			if cancel(); !errors.Is(err, vm.ErrSteps) {
				t.Errorf("%s: got %v", text, err)
			}
		}
	})
}

func TestGraphicsCanBeLeftOut(t *testing.T) {
	for _, system := range []*lib.System{
		boot(t, lib.Options{NoGraphics: true}), restore(t, snapshotOf(t, lib.Options{}, ""), lib.Options{NoGraphics: true}),
	} {
		for _, text := range []string{"cls", "4096 4096 set-port-size", "Rect r  paint: r", `" x.png" save-png`, "Window w  test: w", "60 wait-frame"} {
			wantMessage(t, system.Evaluate(t.Context(), "input", text), "needs graphics, which the host has left out")
		}
		wantStack(t, system, "1 random  12 n>string nip  Vector v  1 add: v  2 add: v  shuffle: v  0 ms", 0, 2)
	}
}

// A countingContext counts how often it is asked.
type countingContext struct {
	context.Context
	asked int
}

func (c *countingContext) Err() error {
	c.asked++
	return nil
}

func TestPaintingALargePortLooksAtItsDeadline(t *testing.T) {
	system := boot(t, lib.Options{Size: image.Pt(2048, 2048), Frame: func(image.Image) error { return nil }})
	for _, text := range []string{"0 0 1 1 paint-rect", "1 1 2048 2048 paint-rect", "next-frame", "cls"} {
		ctx := &countingContext{Context: t.Context()}
		if err := system.Evaluate(ctx, "input", text); err != nil || ctx.asked < 16 {
			t.Errorf("%s looked %d times: %v", text, ctx.asked, err)
		}
	}
}
