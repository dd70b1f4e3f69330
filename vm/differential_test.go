package vm_test

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"hash/crc32"
	"strings"
	"testing"
	"time"

	"pgregory.net/rapid"

	"github.com/neonforth/neonforth/vm"
	"github.com/neonforth/neonforth/vm/inside"
	"github.com/neonforth/neonforth/vm/internal/space"
)

// A trial is a random program, and how it is to be run.
type trial struct {
	program string
	room    [3]uint32 // that the last runs leave on the data, float and >r stacks
	dive    bool      // run it near the end of the return stack too, which takes longer
	// briefly is the time for runs that may never end.
	briefly time.Duration
}

// dive runs top in each of the deepest few calls that the return stack has room for.
func dive() string {
	return `variable tries  defer wide  defer narrow
:noname { a b }  a b action-of narrow catch if  2drop  -1 tries +!  tries @ 0> if  1 2 3 4 ['] top catch .  1 throw  then then ; is narrow
:noname { \ ` + strings.Repeat("slot ", 250) + `}  action-of wide catch if  1 2 narrow  then ; is wide
8 tries !  300 tank !  wide`
}

// crowdedRun is the index of the run on nearly full stacks, where optimised code may need a cell more or less.
const crowdedRun = 9

// behaviour returns all that can be seen of each run of a program: on deep, shallow and nearly full stacks, with and
// without a catch. It leaves off at an overflow, since only the depth at which a stack overflows may differ, and where the
// program had to be stopped, having overwritten its tank. So many runs are known to end, and are given time enough for a busy
// machine or an emulator.
func (r trial) behaviour(how mode, known int) (runs []string) {
	b := newBench(how)
	defer b.Close()
	ctx, cancel := context.WithCancel(context.Background())
	defer cancel()
	alarm := time.AfterFunc(time.Minute, cancel)
	defer alarm.Stop()
	inside.Define(b.Machine, "crowd", "( -- )", "Nearly fill the stacks.", func(m *inside.Machine) { m.Crowd(r.room[0], r.room[1], r.room[2]) })
	inside.Define(b.Machine, "empty", "( i*x -- )", "Print the stacks' tops, and empty them.", func(m *inside.Machine) { m.Print(m.Tops()); m.Empty() })
	overflowed := false
	b.OnOverflow(func() { overflowed = true })
	again := ""
	if strings.Contains(r.program, "purge") {
		again = "m  marker m\n" + r.program
	}
	texts := []string{
		prelude, r.program,
		"300 tank !  1 2 3 4 5 6 7 8 9 -10 11 12 13 1e 2e 3e 4e  top",
		again + "300 tank !  4100 -7 scratch 3 1e 2e ' top catch",
		"1 throw", // empties the stacks
		again + "300 tank !  5 6 7 8 1e 2e top", "1 throw",
		again + "300 tank !  9 ' top catch",
		again + ": often  10 0 do  20 tank !  i 1 2 3 4 5 i 6 1e 2e 3e ['] top catch .  empty  loop ;  often", // until guesses are given up
		again + ": crowded  crowd top ;  300 tank !  crowded",
	}
	for i, text := range texts {
		if i == known {
			alarm.Reset(r.briefly)
		}
		b.output.Reset()
		if thrown := new(vm.Error); errors.As(b.try(ctx, text), &thrown) {
			fmt.Fprintln(&b.output, thrown.Code, thrown.Report(false))
		}
		if b.checkDepths(); ctx.Err() != nil || overflowed {
			return runs
		}
		if strings.Contains(r.program, "launch") {
			b.Store(space.Ceiling, 0) // how much a task's calls take depends on the engine
		}
		// A stray store to the count of emit's buffer has its zeros printed at the next poll, and engines poll at different times.
		printed := strings.ReplaceAll(b.output.String(), "\x00", "")
		runs = append(runs, fmt.Sprintf("%s\n%s %x", printed, b.Tops(), crc32.ChecksumIEEE(b.Bytes(4096, 10240))))
	}
	if r.dive {
		alarm.Reset(r.briefly)
		b.try(ctx, "1 throw")
		b.try(ctx, again+dive())
		b.checkDepths()
	}
	return runs
}

func sameOn(modes []mode, briefly time.Duration) func(*rapid.T) {
	return func(t *rapid.T) {
		g := generator{T: t}
		bits, floored, profiled := 32<<g.even(2), g.even(3) == 0, g.even(3) == 1
		threshold := 1 << g.even(10)
		r := trial{randomProgram(t, bits), [3]uint32{uint32(g.even(16)), uint32(g.even(8)), uint32(g.even(8))}, g.even(200) == 7, briefly}
		want := r.behaviour(mode{engine: vm.Threaded, unoptimised: true, bits: bits, floored: floored}, 0)
		compare := func(how mode) {
			got := r.behaviour(how, min(len(want), crowdedRun))
			if len(got) < min(len(want), crowdedRun) {
				t.Fatalf("%s\n%+v: run %d overflows or does not end", r.program, how, len(got))
			}
			for i, want := range want[:min(len(got), len(want))] {
				if got := got[i]; got != want {
					same := 0
					for same < min(len(got), len(want)) && got[same] == want[same] {
						same++
					}
					same = max(0, same-40)
					t.Fatalf("%s\n%+v, run %d: ...%.200q\nunoptimised: ...%.200q", r.program, how, i, got[same:], want[same:])
				}
			}
		}
		for _, how := range modes {
			how.bits, how.floored = bits, floored
			if compare(how); profiled {
				how.threshold = threshold
				compare(how)
			}
		}
	}
}

func TestEnginesAgreeWithUnoptimisedCode(t *testing.T) {
	for name, value := range map[string]string{"rapid.seed": "1985", "rapid.checks": "500", "rapid.nofailfile": "true"} {
		if f := flag.Lookup(name); f.Value.String() == f.DefValue {
			f.Value.Set(value)
		}
	}
	rapid.Check(t, sameOn(engines(), 2*time.Second))
}

func FuzzEngines(f *testing.F) {
	for seed := range uint32(8) {
		noise := make([]byte, 20_000)
		for i := range noise {
			seed = seed*1664525 + 1013904223
			noise[i] = byte(seed >> 24)
		}
		f.Add(noise)
	}
	f.Fuzz(rapid.MakeFuzz(sameOn(engines(), time.Second/2))) // since Go allows an input ten seconds in all
}
