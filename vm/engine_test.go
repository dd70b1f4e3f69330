package vm_test

import (
	"context"
	"errors"
	"fmt"
	"os"
	"runtime"
	"strings"
	"testing"

	"github.com/neonforth/neonforth/vm/internal/space"
)

// The only processor is the program's, so the goroutine that cancels gets a turn, and its collections end,
// only if the engine gives way.
func TestOtherGoroutinesRunAndCanInterrupt(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(1))
	onEachEngine(t, func(t *testing.T, b *bench) {
		for _, program := range []string{
			": t begin again ;",
			": t 0 0 do 0 0 do loop loop ;",
			": t 2000000000 0 do 2000000000 0 do 2000000000 0 do loop loop loop ;",
			"variable n  1000000 n !  : t 1000 0 do 1000 0 do 1000 0 do  n @ 0 do loop  loop loop loop ;",
			": t begin n @ begin 1- dup 0= until drop again ;",
			"-1 n !  : t n @ begin dup while 1- repeat ;",
			"0 n !  : t n @ begin 1- dup 0= until ;",
			"999 n !  : t n @ 0 begin 2dup <> while 2 + repeat ;",
			"-1 1 rshift n !  : t n @ dup 9 - begin 2dup >= while 1+ repeat ;",
			": t 0e begin 1e f+ again ;",
			": tree dup if 1- dup tree tree else drop then ;  : t 99 tree ;",
			": spin begin again ;  : t begin ['] spin catch drop again ;",
			": fail 1 throw ;  : t begin ['] fail catch drop again ;",
			": t 0 >in ! ;",
		} {
			b.expect(t, program, "")
			ctx, cancel := context.WithCancel(t.Context())
			var err error
			b.Run(ctx, func() {
				go func() {
					runtime.GC()
					cancel()
				}()
				err = b.try(ctx, "t")
			})
			if !errors.Is(err, context.Canceled) {
				t.Errorf("%s gave %v", program, err)
			}
		}
	})
}

func TestCodeIsMadeAtTheFirstCallAndGivenBackByMarker(t *testing.T) {
	onEachEngine(t, func(t *testing.T, b *bench) {
		b.expect(t, ": first 1 . ;  first", "1")
		before := b.CodeSize()
		b.expect(t, "marker back  : t 9 0 do i . loop ;", "")
		if b.CodeSize() != before {
			t.Error("a word was compiled before it ran")
		}
		if b.says("t"); b.CodeSize() <= before {
			t.Error("a word ran without being compiled")
		}
		if b.expect(t, "back  first", "1"); b.CodeSize() != before {
			t.Errorf("the code has grown from %d to %d", before, b.CodeSize())
		}
	})
}

func TestAWordThatForgetsItselfRunsToItsEnd(t *testing.T) {
	onEachEngine(t, func(t *testing.T, b *bench) {
		b.expect(t, `marker back  : t 3 0 do i 1 = if back s" : u 9 8 7 . . . ; u" evaluate then i . loop ;  t`, "0 7 8 9 1 2")
	})
}

func TestNoPageIsWritableAndExecutable(t *testing.T) {
	if runtime.GOOS == "js" {
		t.Skip("the pages are the browser's")
	}
	onEachEngine(t, func(t *testing.T, b *bench) {
		b.expect(t, ": t 1 . ;  t", "1")
		mappings, err := os.ReadFile("/proc/self/maps")
		if err != nil {
			t.Skip(err)
		}
		for line := range strings.Lines(string(mappings)) {
			if strings.Contains(strings.Fields(line)[1], "wx") {
				t.Error(line)
			}
		}
	})
}

func TestAForgottenWordGoesOnAsItself(t *testing.T) {
	onEachEngine(t, func(t *testing.T, b *bench) {
		b.expect(t, "defer d  : go d ;  marker m  : w dup . dup if m 1- recurse then ;  ' w is d  1 go", "1 0")
		b.expect(t, `marker m  : old 1 . ;  : w  m  s" marker m  : new 2 . ;" evaluate  old ;  ' w is d  go`, "1")
	})
}

func TestAVariableThatIsNoLongerOneIsNotShortcut(t *testing.T) {
	for _, how := range engines() {
		how.threshold = 1000
		b := newBench(how)
		b.expect(t, ": becomes does> drop 7 ;  create x  x here = .  becomes  x .  5 constant five  : t 0 9999 0 do over execute + loop . ;  ' five t", "-1 7 49995")
		b.Close()
	}
}

// The library's emit reads the buffer's count and stores it later, and an engine may give way between the two.
func TestGivingWayLeavesTheEmitBufferAsItWas(t *testing.T) {
	onEachEngine(t, func(t *testing.T, b *bench) {
		b.expect(t, fmt.Sprintf(": emitted %d ;  : emit-buffer %d ;", space.Emitted, space.EmitBuffer), "")
		b.expect(t, `: slow-emit  emitted @ tuck emit-buffer + c!  3000000 0 do loop  1+ emitted ! ;
			: t  68 65 do i slow-emit loop ;  t t`, "ABCABC")
	})
}
