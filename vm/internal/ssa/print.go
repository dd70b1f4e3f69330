package ssa

import (
	"fmt"
	"math"
	"strings"

	"github.com/neonforth/neonforth/vm/internal/code"
)

var opNames = [...]string{
	"const", "phi", "select", "passed", "get", "put", "shift", "check-frame", "check-depth", "check-word", "check", "guard", "spend",
	"jump", "if", "return", "leave", "unwind",
}

var areaNames = [...]string{Cells: "cell", Floats: "float", Slots: "slot"}

func (v *Value) name() string {
	switch v = v.current(); {
	case v.Op != Const:
		return fmt.Sprint("v", v.ID)
	case v.Float:
		return fmt.Sprintf("%ge", math.Float64frombits(uint64(v.N)))
	}
	return fmt.Sprint(v.N)
}

// HasResult reports whether an operation gives a value.
func (v *Value) HasResult() bool {
	if v.Op >= Const {
		return v.Op <= Get
	}
	e := code.Instr{Op: v.Op}.Effect()
	return e.Out+e.FOut > 0 && v.Op != code.Try
}

func (v *Value) String() string { return v.text(code.Instr.String) }

func (v *Value) text(instr func(code.Instr) string) string {
	var words []string
	if v.HasResult() {
		words = append(words, v.name(), "=")
	}
	args := v.Args
	switch op := v.Op; {
	case op == code.Call:
		words = append(words, instr(code.Instr{Op: op, A: int32(v.N)}))
	case op < Const:
		words = append(words, op.String())
	default:
		words = append(words, opNames[op-Const])
	}
	switch op := v.Op; {
	case (Loads(op) || Stores(op)) && v.Placed():
		place := fmt.Sprint(v.N)
		if !args[0].current().Is(0) {
			place = fmt.Sprintf("%s*%d%+d", args[0].name(), 1<<v.Shift, v.N)
		}
		words, args = append(words, "["+strings.Replace(place, "*1+", "+", 1)+"]"), args[1:]
	case op == Get, op == Put, op == Shift:
		words = append(words, areaNames[v.Area], fmt.Sprint(v.N))
	case op == CheckDepth:
		words = append(words, fmt.Sprintf("%s -%d..+%d", areaNames[v.Area], v.N, v.M))
	case op == Check:
		words = append(words, fmt.Sprintf("%d..%d", v.N, v.M))
	case op == Guard, op == If, op == Select:
		words = append(words, v.Cond.String())
	case op == Passed, op == Spend && len(args) == 0:
		words = append(words, fmt.Sprint(v.N))
	}
	for _, arg := range args {
		words = append(words, arg.name())
	}
	if v.Op >= Jump {
		for _, to := range v.Block.Succs {
			words = append(words, fmt.Sprint("b", to.Index))
		}
	}
	return strings.Join(words, " ")
}

// Lines returns the form as text. A function gives that of a call.
func (f *Func) Lines(instr func(code.Instr) string) (lines []string) {
	for _, b := range f.Blocks {
		title := fmt.Sprintf("b%d:", b.Index)
		if b.IsHead() {
			title += fmt.Sprint(" loop, fuel ", b.Loop.Fuel)
		}
		if b.Rare {
			title += " rare"
		}
		lines = append(lines, title)
		for v := range b.All {
			lines = append(lines, "  "+v.text(instr))
		}
	}
	return lines
}

func (f *Func) String() string { return strings.Join(f.Lines(code.Instr.String), "\n") }
