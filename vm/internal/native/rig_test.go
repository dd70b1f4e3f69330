package native

import (
	"fmt"
	"runtime"
	"slices"
	"testing"

	"github.com/neonforth/neonforth/vm/internal/code"
	"github.com/neonforth/neonforth/vm/internal/core"
	"github.com/neonforth/neonforth/vm/internal/optimise"
	"github.com/neonforth/neonforth/vm/internal/ssa"
	"github.com/neonforth/neonforth/vm/internal/threaded"
	"github.com/neonforth/neonforth/vm/internal/wasm"
)

const memorySize = 1 << 16

// A rig runs instructions on one engine, with no driver.
type rig struct {
	*testing.T
	*core.Core
	engine  threaded.Engine
	stepper *threaded.Stepper
	wary    bool // no check is to be stricter than it need be
}

// onEachRig runs a test on each engine, in each width.
func onEachRig(t *testing.T, test func(*rig)) {
	for _, width := range []code.Width{code.Narrow, code.Wide} {
		for _, name := range []string{"threaded", "native", "wary"} {
			t.Run(fmt.Sprint(name, width.Bits()), func(t *testing.T) {
				c, err := core.NewOfWidth(memorySize, width)
				if err != nil {
					t.Fatal(err)
				}
				defer c.Close()
				r := &rig{t, c, threaded.New(c), threaded.NewStepper(c), name == "wary"}
				if name != "threaded" {
					e, err := newCompiler(c)
					if err != nil {
						t.Skip(err)
					}
					r.engine, e.Middle().Verify = e, (*ssa.Func).Verify
				}
				defer r.engine.Close()
				test(r)
			})
		}
	}
}

type compiler interface {
	threaded.Engine
	Middle() *ssa.Compiler
}

// newCompiler holds the engine for browsers to these tests too.
func newCompiler(c *core.Core) (compiler, error) {
	if runtime.GOARCH == "wasm" {
		return wasm.New(c)
	}
	return New(c, func(int32) (core.Address, bool) { return 0, false })
}

func op(op code.Op) code.Instr            { return code.Instr{Op: op} }
func with(op code.Op, a int32) code.Instr { return code.Instr{Op: op, A: a} }

// A routine has a frame of two slots.
type routine struct {
	*rig
	instrs []code.Instr
	entry  core.Address
}

func (r *rig) compile(instrs ...code.Instr) routine {
	body := &optimise.Body{Instrs: append(slices.Clip(instrs), op(code.Exit)), Frame: 2, Word: -1}
	compiled, err := r.engine.Compile(optimise.Job{Plan: optimise.Analyse(body, nil, false), From: optimise.Entry, Wary: func(int) bool { return r.wary }}, 0)
	if err != nil {
		r.Fatal(err)
	}
	return routine{r, instrs, compiled.Entry}
}

// start runs the routine on the stacks as they are, until the engine stops.
func (r routine) start() core.Reason {
	r.RP--
	r.Returns[r.RP], r.Fuel = uint64(r.engine.Stubs().Return), 1000
	r.engine.Run(r.entry)
	return r.Reason
}

func (r *rig) setStack(cells ...int64) {
	r.SP, r.RP = uint32(len(cells)), core.ReturnTop
	for i, x := range cells {
		r.SetCell(uint32(i+1), x)
	}
}

// run returns the stack that a routine without jumps makes of another, or nil if it faults.
// What the engine declines is stepped, as the driver would.
func (r routine) run(cells ...int64) []int64 {
	if r.setStack(cells...); r.start() != core.Returned {
		for _, in := range r.instrs[r.PC:] {
			if done, _ := r.stepper.Step(in); !done {
				return nil
			}
		}
	}
	stack := []int64{}
	for depth := range r.SP {
		stack = append(stack, r.Cell(depth+1))
	}
	return stack
}

func (r routine) expect(cells, want []int64) {
	r.Helper()
	if got := r.run(cells...); !slices.Equal(got, want) || (got == nil) != (want == nil) {
		r.Fatalf("%v on %v: got %#v, want %#v", r.instrs, cells, got, want)
	}
}

// wrapped returns the different cells that some numbers make.
func (r *rig) wrapped(numbers ...int64) (cells []int64) {
	for _, n := range numbers {
		cells = append(cells, r.Width.Wrap(n))
	}
	slices.Sort(cells)
	return slices.Compact(cells)
}
