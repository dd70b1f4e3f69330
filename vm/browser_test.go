//go:build js && wasmhost

package vm_test

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"syscall/js"
	"testing"
	"time"

	"github.com/neonforth/neonforth/vm"
	"github.com/neonforth/neonforth/vm/inside"
)

// These test what is particular to the engine that makes WebAssembly. .ci/wasm runs them.

// watchModules counts those that are compiled until the test ends, and lets the test have them refused.
func watchModules(t *testing.T) js.Value {
	watch := js.Global().Get("Function").New(`
		const { Module } = WebAssembly, { warn } = console;
		const watch = { count: 0, refusing: false, end() { WebAssembly.Module = Module; console.warn = warn; } };
		WebAssembly.Module = function (bytes) {
			if (watch.refusing) throw new WebAssembly.CompileError("refused");
			watch.count++;
			return new Module(bytes);
		};
		console.warn = (...complaint) => watch.refusing || warn(...complaint);
		return watch;`).Invoke()
	t.Cleanup(func() { watch.Call("end") })
	return watch
}

func atEachWidth(t *testing.T, test func(*testing.T, *bench)) {
	for _, bits := range []int{32, 64} {
		t.Run(fmt.Sprint(bits), func(t *testing.T) {
			b := newBench(mode{bits: bits})
			defer b.Close()
			test(t, b)
		})
	}
}

func TestBrowserThatRefusesGetsTheThreadedEngine(t *testing.T) {
	watchModules(t).Set("refusing", true)
	atEachWidth(t, func(t *testing.T, b *bench) {
		if b.expect(t, ": t 0 100 0 do i + loop . ;  t", "4950"); b.CodeSize() == 0 {
			t.Error("no engine has compiled the word")
		}
	})
	if _, err := inside.New(inside.Shape{Memory: 1 << 20, CellBits: 32, Engine: vm.Native}, inside.Settings{}); err == nil {
		t.Error("the engine was asked for by name, and no error says that it cannot run")
	}
}

func TestBrowserThatBeginsToRefuseChangesNoResult(t *testing.T) {
	const program = `marker back  : sum { n } 0 n 0 do i + loop ;  ' sum is later
		: t 3 0 do 9000 i + early . loop ;  t  0 sum-to .`
	for _, steps := range []int{0, 500} {
		watch := watchModules(t)
		atEachWidth(t, func(t *testing.T, b *bench) {
			b.CompileAfter(steps)
			b.expect(t, `defer later  : early later 1+ ;  : sum-to drop 0 9000 0 do i + loop ;
				:noname ; is later  : warm 0 9000 0 do early loop . ;  warm`, "9000")
			for _, refusing := range []bool{true, true, false} {
				watch.Set("refusing", refusing)
				before := watch.Get("count").Int()
				b.expect(t, program+" back", "40495501 40504501 40513502 40495500")
				if compiled := watch.Get("count").Int() > before; compiled == refusing {
					t.Errorf("refusing is %v, and so is compiling", refusing)
				}
			}
		})
		watch.Call("end")
	}
}

func TestBrowserIsGivenOnlyHotWordsAndThoseTogether(t *testing.T) {
	watch := watchModules(t)
	atEachWidth(t, func(t *testing.T, b *bench) {
		b.CompileAfter(500)
		before := watch.Get("count").Int()
		b.expect(t, `: a dup if 1- recurse then ;  : b dup if 1- recurse then ;  : c dup if 1- recurse then ;
			: t 3 a 3 b 3 c + + . ;  t t t`, "0 0 0")
		if cold := watch.Get("count").Int() - before; cold != 0 {
			t.Errorf("%d modules were made of code that hardly ran", cold)
		}
		b.CompileAfter(10)
		b.expect(t, "t t", "0 0")
		if hot := watch.Get("count").Int() - before; hot != 1 {
			t.Errorf("%d modules were made of one word and those that it calls", hot)
		}
	})
}

func TestBrowsersStackDoesNotLimitRecursion(t *testing.T) {
	// Each product is needed twice, so that the word has a local for each.
	var products strings.Builder
	for i := range 150 {
		fmt.Fprintf(&products, "dup %d * over xor drop  dup %[1]d * total +!  ", 2*i+3)
	}
	atEachWidth(t, func(t *testing.T, b *bench) {
		b.expect(t, ": down dup if 1- recurse 1+ else dup . then ;  200000 down .", "0 200000")
		b.expect(t, "defer odd  : even dup if 1- odd 1+ then ;  :noname 1- even 1+ ; is odd  200000 even .", "200000")
		b.expect(t, "variable total  : large dup if "+strings.Repeat(products.String(), 2)+" 1- recurse 1+ then ;  20000 large .", "20000")
		b.expect(t, ": endless recurse 1+ ;  0 ' endless catch . drop", "-5")
	})
}

func TestBrowserPollsKeepEveryValue(t *testing.T) {
	atEachWidth(t, func(t *testing.T, b *bench) {
		b.expect(t, `: t { a b }  0e 0
			300 0 do  a +  7 0 do  5000 begin 1e f+ 1- swap b + swap dup 0= until drop  i +  loop  i 100 mod 0= if dup . then  loop
			. f>d drop . ;  1 2 t`, "70022 7072222 14074422 21006600 10500000")
	})
}

func TestBrowserEventsGetThroughALoopOfSlowWords(t *testing.T) {
	atEachWidth(t, func(t *testing.T, b *bench) {
		calls := 0
		ctx, cancel := context.WithCancel(t.Context())
		stop := js.FuncOf(func(js.Value, []js.Value) any {
			cancel()
			return nil
		})
		defer stop.Release()
		b.Define("slow", "( -- )", "Take 20 ms.", func(*vm.Machine) {
			if calls++; calls == 1 {
				js.Global().Call("setTimeout", stop, 0)
			} else if calls == 100 {
				cancel()
			}
			for start := time.Now(); time.Since(start) < 20*time.Millisecond; {
			}
		})
		if err := b.try(ctx, ": t 999999 0 do loop  begin slow again ;  t"); !errors.Is(err, context.Canceled) || calls > 30 {
			t.Errorf("after %d calls: %v", calls, err)
		}
	})
}
