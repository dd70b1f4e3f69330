package lib_test

import (
	"context"
	"errors"
	"fmt"
	"image"
	"io"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/neonforth/neonforth/lib"
	"github.com/neonforth/neonforth/vm"
)

// wantStack evaluates text, and checks and empties the stack.
func wantStack(t *testing.T, system *lib.System, text string, want ...int64) {
	t.Helper()
	if err := system.Evaluate(t.Context(), "input", text); err != nil {
		t.Fatalf("%s: %v", text, err)
	}
	if got := system.Machine().Stack64(); !slices.Equal(got, want) {
		t.Fatalf("%s left %v, want %v", text, got, want)
	}
	for range want {
		system.Pop()
	}
}

func wantThrow(t *testing.T, err error, code vm.Cell) *vm.Error {
	t.Helper()
	thrown, ok := errors.AsType[*vm.Error](err)
	if !ok || thrown.Code != code {
		t.Fatalf("got %v, want the throw code %d", err, code)
	}
	return thrown
}

func TestEvaluateTakesTextAsItIsSaved(t *testing.T) {
	system := boot(t, lib.Options{})
	for _, ending := range []string{"\n", "\r\n", "\r"} {
		wantStack(t, system, "\ufeff1 \\ one"+ending+"2"+ending, 1, 2)
		thrown := wantThrow(t, system.Evaluate(t.Context(), "input", "1"+ending+ending+" nonesuch"), -13)
		if got := thrown.Position.String(); got != "input:3:2" {
			t.Errorf("with %q the error is at %s", ending, got)
		}
	}
}

func TestMisuseFromGo(t *testing.T) {
	system := boot(t, lib.Options{})
	_, err := system.Pop()
	wantThrow(t, err, -4)
	wantThrow(t, system.Call(t.Context(), "nonesuch"), -13)
	wantThrow(t, system.Send(t.Context(), "get:"), -4)
	system.Push(5000)
	wantThrow(t, system.Send(t.Context(), "get:"), -4001)
	wantThrow(t, system.Define(strings.Repeat("x", 300), "", "", func(*vm.Machine) {}), -19)
	for name, run := range map[string]func(*vm.Machine){"": func(*vm.Machine) {}, "a b": func(*vm.Machine) {}, "nil": nil} {
		if system.Define(name, "", "", run) == nil {
			t.Errorf("%q was defined", name)
		}
	}
	wantStack(t, system, "1", 1)

	for _, options := range []lib.Options{{Memory: 1}, {Size: image.Pt(-1, 5)}, {Size: image.Pt(1<<20, 1<<20)}} {
		if system, err := lib.New(options); err == nil {
			system.Close()
			t.Errorf("memory %d and size %v were accepted", options.Memory, options.Size)
		}
	}
}

func TestFilesAreOnlyThoseOfTheFolder(t *testing.T) {
	outside := t.TempDir()
	t.Chdir(outside)
	if err := errors.Join(os.WriteFile("outer.nf", []byte("1"), 0o666), os.Mkdir("inner", 0o777)); err != nil {
		t.Fatal(err)
	}
	os.Symlink("..", "inner/link") // where links cannot be made, that name is merely absent
	folder, err := os.OpenRoot("inner")
	if err != nil {
		t.Fatal(err)
	}
	defer folder.Close()
	bare, err := lib.New(lib.Options{})
	if err != nil {
		t.Fatal(err)
	}
	defer bare.Close()
	confined := boot(t, lib.Options{Folder: folder})

	for system, prefixes := range map[*lib.System][]string{bare: {"", outside + "/"}, confined: {"../", "link/", outside + "/"}} {
		for _, prefix := range prefixes {
			for _, attempt := range []string{
				`s" @outer.nf" included`, `s" @outer.nf" r/o open-file throw`, `s" @outer.nf" file-status throw`,
				`s" @outer.nf" delete-file throw`, `s" @outer.nf" s" moved" rename-file throw`,
				`s" @new" w/o create-file throw`, `s" @new.png" save-png`,
			} {
				attempt = strings.ReplaceAll(attempt, "@", prefix)
				if err := system.Evaluate(t.Context(), "input", attempt); err == nil || strings.Contains(err.Error(), "undefined") {
					t.Errorf("%s gave %v", attempt, err)
				}
			}
		}
	}
	if bare.Evaluate(t.Context(), "input", "1 block drop update flush") == nil {
		t.Error("a block was written without a folder")
	}
	wantStack(t, confined, `s" kept.png" save-png`)
	if got, _ := filepath.Glob("*"); !slices.Equal(got, []string{"inner", "outer.nf"}) {
		t.Errorf("outside the folder there is now %v", got)
	}
	if _, err := os.Stat("inner/kept.png"); err != nil {
		t.Error(err)
	}
}

func TestCancelStopsAnyProgram(t *testing.T) {
	onEachEngine(t, func(t *testing.T, engine vm.Engine) {
		silent, writer := io.Pipe()
		defer writer.Close()
		system := boot(t, lib.Options{Engine: engine, Input: silent})
		for _, program := range []string{
			": t begin again ; t", ": t begin again ; : u begin ['] t catch drop again ; u", ": t -1 0 do -1 0 do loop loop ; t",
			"0 >in !", "1000000 ms", "key", "pad 9 accept", "$7fffffff spaces",
		} {
			ctx, cancel := context.WithTimeout(t.Context(), 10*time.Millisecond)
			if err := system.Evaluate(ctx, "input", program); !errors.Is(err, context.DeadlineExceeded) {
				t.Errorf("%s gave %v", program, err)
			}
			cancel()
			wantStack(t, system, "1", 1)
		}
	})
}

// Were each level to make an error of its own, stopping would take time in the square of the depth.
func TestAnInterruptPassesThroughNestedCallsAsItIs(t *testing.T) {
	system := boot(t, lib.Options{})
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	depth, seen := 0, map[error]bool{}
	system.Define("deeper", "( -- )", "Call back.", func(m *vm.Machine) {
		if depth++; depth == 5 {
			cancel()
		}
		err := system.Call(m.Context(), "deeper")
		seen[err] = true
		m.Fail(-1, err)
	})
	if err := system.Evaluate(ctx, "input", "' deeper catch"); !errors.Is(err, context.Canceled) || len(seen) != 1 || !seen[err] {
		t.Errorf("got %v, by way of %d errors", err, len(seen))
	}
}

func TestPanicInHostWord(t *testing.T) {
	onEachEngine(t, func(t *testing.T, engine vm.Engine) {
		system := boot(t, lib.Options{Engine: engine})
		system.Define("boom", "( -- )", "Panic.", func(*vm.Machine) { panic("boom") })
		wantStack(t, system, ": kept 7 ;  : t 9 0 do ['] boom catch drop loop ;")
		for _, program := range []string{"1 2 t", ": half [ boom ] ;"} {
			func() {
				defer func() {
					if got := recover(); got != "boom" {
						t.Errorf("%s: recovered %v", program, got)
					}
				}()
				system.Evaluate(t.Context(), "input", program)
			}()
			wantStack(t, system, "kept [defined] half", 7, 0)
		}
	})
}

func TestHostWordCallsBack(t *testing.T) {
	onEachEngine(t, func(t *testing.T, engine vm.Engine) {
		system := boot(t, lib.Options{Engine: engine})
		system.Define("again-in-go", "( n -- n! )", "Call fact.", func(m *vm.Machine) {
			if err := system.Call(m.Context(), "fact"); err != nil {
				m.Fail(-1, err)
			}
		})
		wantStack(t, system, ": fact dup 1 > if dup 1- again-in-go * then ;  5 fact", 120)

		system.Define("try", "( addr len -- failed? )", "Evaluate a string.", func(m *vm.Machine) {
			m.PushFlag(system.Evaluate(m.Context(), "inner", m.PopString()) != nil)
		})
		wantStack(t, system, `: t 3 0 do i s" 1 0 /" try loop ;  t s" 8" try`, 0, -1, 1, -1, 2, -1, 8, 0)

		wantThrow(t, system.Evaluate(t.Context(), "input", ": fact again-in-go ; 1 fact"), -5)

		system.Define("close", "( -- refused? )", "Close the system.", func(m *vm.Machine) { m.PushFlag(system.Close() != nil) })
		wantStack(t, system, "close", -1)
	})
}

func TestFrameErrorStopsTheProgram(t *testing.T) {
	enough := errors.New("enough")
	system := boot(t, lib.Options{Frame: func(image.Image) error { return enough }})
	err := system.Evaluate(t.Context(), "input", ": t begin ['] next-frame catch drop again ; t")
	if !errors.Is(err, enough) {
		t.Errorf("got %v", err)
	}
}

func TestUseAfterClose(t *testing.T) {
	ctx, system := t.Context(), boot(t, lib.Options{})
	wantStack(t, system, "0 0 5 5 paint-rect")
	if err := errors.Join(system.Close(), system.Close()); err != nil {
		t.Fatal(err)
	}
	_, popErr := system.Pop()
	for i, err := range []error{
		popErr, system.Push(1), system.Evaluate(ctx, "input", "1"), system.Include(ctx, "a.nf"), system.Call(ctx, "dup"),
		system.Send(ctx, "get:"), system.Define("x", "", "", func(*vm.Machine) {}), system.Finish(ctx),
	} {
		if !errors.Is(err, vm.ErrClosed) {
			t.Errorf("call %d gave %v", i, err)
		}
	}
	if red, _, _, _ := system.Picture().At(1, 1).RGBA(); red != 0 {
		t.Error("the picture did not outlive the system")
	}
}

func TestManySystemsAtOnce(t *testing.T) {
	var group sync.WaitGroup
	for n := 1; n <= 8; n++ {
		group.Go(func() {
			var output strings.Builder
			frames := 0
			system, err := lib.New(lib.Options{Output: &output, Frame: func(image.Image) error { frames++; return nil }})
			if err != nil {
				t.Error(err)
				return
			}
			program := fmt.Sprintf("include examples/hanoi.nf  %d constant n  n main  n 0 1 2 hanoi  n .", n)
			err = errors.Join(system.Evaluate(t.Context(), "input", program), system.Finish(t.Context()), system.Close())
			if err != nil || frames != 1<<n || output.String() != fmt.Sprint(n, " ") {
				t.Errorf("system %d drew %d frames and printed %q: %v", n, frames, &output, err)
			}
		})
	}
	group.Wait()
}

// holdings is what the process has: Go's heap, goroutines, and on Linux open files and mapped memory.
type holdings struct{ heap, goroutines, files, mapped int }

func held() holdings {
	runtime.GC()
	var stats runtime.MemStats
	runtime.ReadMemStats(&stats)
	files, _ := os.ReadDir("/proc/self/fd")
	statm, _ := os.ReadFile("/proc/self/statm")
	pages := 0
	fmt.Sscan(string(statm), &pages)
	return holdings{int(stats.HeapAlloc), runtime.NumGoroutine(), len(files), pages * os.Getpagesize()}
}

func openAndClose(t testing.TB, times int) {
	folder, err := os.OpenRoot(t.TempDir())
	if err != nil {
		t.Fatal(err)
	}
	defer folder.Close()
	var before holdings
	for i := range times + 1 {
		system, err := lib.New(lib.Options{Folder: folder})
		if err != nil {
			t.Fatal(err)
		}
		err = system.Evaluate(t.Context(), "input", `: t s" left-open" w/o create-file throw  0 0 9 9 paint-oval ; t`)
		if err = errors.Join(err, system.Close()); err != nil {
			t.Fatal(err)
		}
		if i == 0 {
			before = held()
		}
	}
	// One system maps over 256 MiB, so the margin hides Go's own growth but not a leak each time.
	after := held()
	if after.heap > before.heap+2<<20 || after.goroutines > before.goroutines || after.files > before.files || after.mapped-before.mapped > 1<<30 {
		t.Errorf("the process held %+v, and after %d systems %+v", before, times, after)
	}
}

func TestClosingLeaksNothing(t *testing.T) { openAndClose(t, 30) }

func BenchmarkTenThousandSystems(b *testing.B) {
	for b.Loop() {
		openAndClose(b, 10_000)
	}
}

func TestWideCellsFromGo(t *testing.T) {
	system := boot(t, lib.Options{CellBits: 64})
	if err := errors.Join(system.Push(-2), system.Push64(1<<40), system.Evaluate(t.Context(), "input", "* dup")); err != nil {
		t.Fatal(err)
	}
	if x, err := system.Pop64(); x != -1<<41 || err != nil {
		t.Errorf("Pop64 gave %d, %v", x, err)
	}
	if x, err := system.Pop(); err == nil || !strings.Contains(err.Error(), "-2199023255552 is out of range") {
		t.Errorf("Pop gave %d, %v", x, err)
	}
	if _, err := lib.New(lib.Options{CellBits: 16}); err == nil {
		t.Error("a cell of 16 bits was accepted")
	}
}
