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
)

// behaviour returns all that can be seen of a program: it is run on deep and shallow stacks, with and without a catch.
// It reports false if the program had to be stopped, having overwritten its tank.
func behaviour(how mode, program string) (string, bool) {
	b := newBench(how)
	defer b.Close()
	ctx, cancel := context.WithTimeout(context.Background(), 2*time.Second)
	defer cancel()
	for _, text := range []string{
		prelude, program,
		"300 tank !  1 2 3 4 5 6 7 8 9 -10 11 12 13 1e 2e 3e 4e  top",
		"300 tank !  4100 -7 scratch 3 1e 2e ' top catch",
		"300 tank !  0 throw 1 throw", // empties the stacks
		"300 tank !  5 6 7 8 1e 2e top", "1 throw",
		"300 tank !  9 ' top catch",
	} {
		if thrown := new(vm.Error); errors.As(b.try(ctx, text), &thrown) {
			fmt.Fprintln(&b.output, thrown.Code, thrown.Report(false))
		}
		// Only the depth at which a stack overflows may differ.
		if ctx.Err() != nil || len(b.Stack()) > 100_000 || strings.Contains(b.output.String(), "stack overflow") {
			return "", false
		}
		fmt.Fprintf(&b.output, "\n%v %v %x\n", b.Stack(), b.FloatStack(), crc32.ChecksumIEEE(b.Bytes(4096, 8192)))
	}
	return b.output.String(), true
}

func sameOn(modes []mode) func(*rapid.T) {
	return func(t *rapid.T) {
		program := randomProgram(t)
		want, ended := behaviour(mode{engine: vm.Threaded, unoptimised: true}, program)
		if !ended {
			t.Skip("the program does not end")
		}
		for _, how := range modes {
			if got, _ := behaviour(how, program); got != want {
				same := 0
				for same < min(len(got), len(want)) && got[same] == want[same] {
					same++
				}
				same = max(0, same-40)
				t.Fatalf("%s\n%s: ...%.200q\nunoptimised: ...%.200q", program, how.name, got[same:], want[same:])
			}
		}
	}
}

func TestEnginesAgreeWithUnoptimisedCode(t *testing.T) {
	for name, value := range map[string]string{"rapid.seed": "1985", "rapid.checks": "1500", "rapid.nofailfile": "true"} {
		if f := flag.Lookup(name); f.Value.String() == f.DefValue {
			f.Value.Set(value)
		}
	}
	rapid.Check(t, sameOn(engines()))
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
	f.Fuzz(rapid.MakeFuzz(sameOn(engines())))
}
