package optimise

import (
	"testing"

	"github.com/neonforth/neonforth/vm/internal/code"
)

// A caller makes no check after a call whose change to the stacks is known, so that must hold on every path.
func TestAChangeIsKnownOnlyIfItIsProved(t *testing.T) {
	const self, unknown = 1, 2
	call := func(word int32) code.Instr { return code.Instr{Op: code.Call, A: word} }
	push := code.Literal(7)
	for _, c := range []struct {
		guarded []code.Instr // by if and then
		known   bool
	}{
		{[]code.Instr{push, call(self)}, true},
		{[]code.Instr{push, push, call(self)}, false},
		{[]code.Instr{call(unknown)}, false},
	} {
		instrs := append([]code.Instr{{Op: code.ZBranch, A: int32(len(c.guarded) + 1)}}, c.guarded...)
		body := &Body{Instrs: append(instrs, code.Instr{Op: code.Exit}), Word: self}
		p := Analyse(body, func(int32) (Depths, bool) { return Depths{}, false }, false)
		if p.Known != c.known || p.EndsInCall(1) == c.known || c.known && p.Change != (Depths{Data: -1}) {
			t.Errorf("%v: known is %v, with %v; a check follows the call: %v", c.guarded, p.Known, p.Change, p.EndsInCall(1))
		}
	}
}
