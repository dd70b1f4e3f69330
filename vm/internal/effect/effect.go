// Package effect works out what a routine does to the stacks, without running it.
//
// [Flatten] puts the primitives in place, and [Flat.AuxDepths] follows the >r stack. [Flat.Follow] follows the data
// and float stacks along every path. It knows a little of the top two cells, enough for ?dup if, a constant pick
// and a certain throw. Where it cannot know, as after an execute, it says so and does not guess.
//
// A [Book] remembers the [Summary] of each word. That of a routine is proven, given those of the words that it calls.
// That of a word written in Go is [Declared] by its stack comment, so whoever relies on one must check it.
package effect

import (
	"slices"

	"github.com/neonforth/neonforth/vm/internal/code"
)

// Depths are those of the data stack and the float stack, relative to a routine's entry.
type Depths struct{ Data, Float int }

// A Value is what is known of a cell.
type Value struct {
	Constant, NonZero bool
	N                 int32
}

func constant(n int32) Value { return Value{true, n != 0, n} }

func (v Value) meet(w Value) Value {
	if v == w {
		return v
	}
	return Value{NonZero: v.NonZero && w.NonZero}
}

// A State is the stacks at some point, on all the paths that reach it with the same depths.
type State struct {
	Depths
	Top, Second Value
	twins       bool // the top two cells are equal
}

// maxStates is how many different depths are followed through one instruction. A loop that grows a stack has more.
const maxStates = 4

// join adds a state to others, and reports whether that changed them.
func join(states *[]State, s State) bool {
	i := slices.IndexFunc(*states, func(t State) bool { return t.Depths == s.Depths })
	if i < 0 {
		*states = append(*states, s)
		return true
	}
	old := (*states)[i]
	(*states)[i] = State{s.Depths, old.Top.meet(s.Top), old.Second.meet(s.Second), old.twins && s.twins}
	return (*states)[i] != old
}

// A Summary is what a word does to the stacks. One that is not Known has only the Need of the paths that were followed.
type Summary struct {
	Known    bool
	Need     Depths  // the most that any path takes
	Outcomes []State // at its return; there are none if it always throws
	Leaving  []State // at the returns that leave its caller too
}

// Fixed returns the word's effect, if it returns and every return leaves the same depths.
func (s Summary) Fixed() (code.Effect, bool) {
	if !s.Known || len(s.Outcomes) != 1 {
		return code.Effect{}, false
	}
	change := s.Outcomes[0]
	return code.Effect{In: s.Need.Data, Out: s.Need.Data + change.Data, FIn: s.Need.Float, FOut: s.Need.Float + change.Float}, true
}

// An Analysis is a Summary with what was found on the way.
type Analysis struct {
	Summary
	Before [][]State // each instruction; more than one state is paths that disagree
	LostAt int       // the instruction past which a path could not be followed, unless the summary is known

	exit int // the routine's last instruction
}

// Follow analyses a routine, given the summaries of the words that it calls.
func (f Flat) Follow(callee func(word int32) Summary) Analysis {
	a := Analysis{Before: make([][]State, len(f.Instrs)), exit: len(f.Instrs) - 1}
	a.Before[0] = []State{{}}
	for work := []int{0}; len(work) > 0; {
		pc := work[len(work)-1]
		work = work[:len(work)-1]
		reach := func(to int, s State) {
			if join(&a.Before[to], s) {
				work = append(work, to)
			}
		}
		var room [maxStates + 1]State
		for _, s := range append(room[:0], a.Before[pc]...) {
			if len(a.Before[pc]) > maxStates || !a.step(f.Instrs[pc], pc, s, callee, reach) {
				return Analysis{Summary{Need: a.Need}, a.Before, pc, a.exit}
			}
		}
	}
	a.Known = true
	return a
}

func (a *Analysis) need(s State, cells, floats int) {
	a.Need = Depths{max(a.Need.Data, cells-s.Data), max(a.Need.Float, floats-s.Float)}
}

// step carries a state over an instruction, and reports whether it could.
func (a *Analysis) step(in code.Instr, pc int, s State, callee func(int32) Summary, reach func(int, State)) bool {
	const deepestPick = 1 << 16
	e := in.Effect()
	a.need(s, e.In, e.FIn)
	after := s.after(in, e)
	switch in.Op {
	case code.Execute, code.Send:
		return false
	case code.PickN, code.RollN:
		if s.Top.Constant && uint32(s.Top.N) < deepestPick {
			a.need(s, int(s.Top.N)+2, 0)
		}
		after.Top = Value{}
	case code.Call:
		c := callee(in.A)
		a.need(s, c.Need.Data, c.Need.Float)
		for _, o := range c.Outcomes {
			o.Depths = Depths{s.Data + o.Data, s.Float + o.Float}
			reach(pc+1, o)
		}
		for _, o := range c.Leaving {
			o.Depths = Depths{s.Data + o.Data, s.Float + o.Float}
			reach(a.exit, o)
		}
		return c.Known
	case code.Exit:
		join(&a.Outcomes, s)
	case code.Throw:
		if s.Top.NonZero {
			return true
		}
	case code.ZBranch, code.NZBranch:
		ifZero, otherwise := int(in.A), pc+1
		if in.Op == code.NZBranch {
			ifZero, otherwise = otherwise, ifZero
		}
		zero := after
		if s.twins {
			zero.Top, after.Top.NonZero = constant(0), true
		}
		if !s.Top.NonZero {
			reach(ifZero, zero)
		}
		if s.Top != constant(0) {
			reach(otherwise, after)
		}
		return true
	}
	if in.Op.Jumps() {
		reach(int(in.A), after)
	}
	if in.Op.Continues() {
		reach(pc+1, after)
	}
	return true
}

// after returns the state that follows an instruction with a given effect.
func (s State) after(in code.Instr, e code.Effect) State {
	t := State{Depths: Depths{s.Data + e.Out - e.In, s.Float + e.FOut - e.FIn}}
	switch {
	case in.Op == code.Lit:
		t.Top, t.Second = constant(in.A), s.Top
	case in.Op == code.LongLit:
		t.Top, t.Second = Value{NonZero: true}, s.Top
	case in == code.Instr{Op: code.Pick}:
		t.Top, t.Second, t.twins = s.Top, s.Top, true
	case in.Op == code.Eq && s.Top == constant(0) && (s.Second.Constant || s.Second.NonZero):
		t.Top = constant(code.Flag(!s.Second.NonZero))
	case e.In == 0 && e.Out == 0:
		t.Top, t.Second, t.twins = s.Top, s.Second, s.twins
	case e.In == 1 && e.Out == 0:
		t.Top = s.Second
	}
	return t
}
