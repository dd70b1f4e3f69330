package check

import (
	"slices"

	"github.com/neonforth/neonforth/vm/internal/code"
	"github.com/neonforth/neonforth/vm/internal/effect"
	"github.com/neonforth/neonforth/vm/internal/source"
)

// judgeReturnStack holds a word to leaving the return stack as it found it, which no comment can excuse.
func (b *body) judgeReturnStack() *Warning {
	// A callee that is at fault here may have been meant to work on its caller's items.
	if !b.UsesAux || slices.ContainsFunc(b.Instrs, func(in code.Instr) bool {
		return in.Op == code.RUnknown || in.Op == code.Call && b.callees[in.A].onReturnStack != nil
	}) {
		return nil
	}
	if b.project().judgeProjection() == nil {
		return nil
	}
	return b.lenient().project().judgeProjection()
}

// project returns a body that does to the data stack what this one does to the return stack. A loop instruction,
// which goes either way and takes nothing, stands in for each test that the data stack does not settle.
func (b *body) project() *body {
	p := b.clone()
	p.onReturnStack = true
	for pc, in := range b.Instrs {
		if in.Op == code.Call && !b.callees[pc].Known { // whatever it does, it cannot reach its caller's return stack
			p.call(pc, verdict{Summary: effect.Exactly(code.Effect{In: 2, Out: 2})})
		}
	}
	data := p.follow()
	goesOn, jumps := make([]bool, len(b.Instrs)), make([]bool, len(b.Instrs))
	for _, e := range data.allEdges() {
		goesOn[e.From], jumps[e.From] = goesOn[e.From] || e.To == e.From+1, jumps[e.From] || e.To != e.From+1
	}
	for pc, in := range b.Instrs {
		need, change := effect.Aux(in)
		ends := in.Op == code.Call && b.callees[pc].Known && b.callees[pc].Outcomes == nil || !in.Op.Continues()
		switch {
		case in.Op == code.Exit || in.Op == code.Branch:
		case in.Op.Jumps() && data.Known && !goesOn[pc]:
			p.Instrs[pc].Op = code.Branch
		case in.Op.Jumps() && (jumps[pc] || !data.Known):
			p.Instrs[pc].Op = code.Loop
		case ends || data.Known && !goesOn[pc]:
			p.end(pc)
		default:
			p.call(pc, verdict{Summary: effect.Exactly(code.Effect{In: int(need), Out: int(need + change)})})
		}
	}
	return p
}

func (b *body) judgeProjection() *Warning {
	k, name := b.follow(), b.word.Label()
	for pc, states := range k.Before {
		if !k.Known || len(states) != 1 {
			continue
		}
		depth, token := states[0].Data, source.Fold(b.token(pc))
		switch short := depth < b.callees[pc].Need.Data; {
		case short && (token == "i" || token == "j" || token == "k"):
			return warn(b.place(pc), "%s has no loop for this %s: a word sees only the loops that are written in it", name, b.token(pc))
		case short:
			return warn(b.place(pc), "this %s takes from the return stack what %s has not put there", b.token(pc), name)
		case b.Instrs[pc].Op == code.Exit && depth > 0 && b.InLoop[pc] && depth%2 == 0:
			return warn(b.place(pc), "this %s leaves %s on the return stack of %s: inside a counted loop, unloop comes first", b.token(pc), count(depth, "cell"), name)
		case b.Instrs[pc].Op == code.Exit && depth > 0:
			return warn(b.place(pc), "%s ends here with %s on the return stack", name, count(depth, "cell"))
		}
	}
	if k.Known && len(k.Outcomes) < 2 {
		return nil
	}
	return b.judgeAsItIs(declaration{Comment: effect.Comment{Readings: []code.Effect{{}}}}).warning
}
