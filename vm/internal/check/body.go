package check

import (
	"slices"

	"github.com/neonforth/neonforth/vm/internal/code"
	"github.com/neonforth/neonforth/vm/internal/dict"
	"github.com/neonforth/neonforth/vm/internal/effect"
)

// A body is a routine made ready to follow. The operand of each call is its own index, which finds its summary.
type body struct {
	effect.Flat
	word    *dict.Word
	callees []verdict
	// runsAnything says that it executes a token, or calls what may.
	runsAnything bool
	// onReturnStack says that it is a projection, whose data stack stands for the return stack.
	onReturnStack bool
	// drops are where it drops a return address. Paths end there, since they do not come back to the caller.
	drops []int
}

// prepare takes the summary to use where the word calls itself.
func (c *Checker) prepare(w *dict.Word, itself effect.Summary) *body {
	b := &body{Flat: effect.Flatten(w.Routine, c.Words.Settled), word: w}
	b.callees = make([]verdict, len(b.Instrs))
	joins := b.joins()
	defer b.endAtReturnDrops(c.Words.Settled)
	for pc, in := range b.Instrs {
		var ticked *dict.Word // whose token is sure to be on top
		if pc > 0 && b.Instrs[pc-1].Op == code.Lit && !joins[pc] {
			ticked = c.Words.Lookup(b.Instrs[pc-1].A)
		}
		var callee *dict.Word
		if in.Op == code.Call {
			callee = c.Words.At(in.A)
		}
		switch {
		case !in.Op.Calls():
		case in.Op == code.Send:
			b.call(pc, verdict{Summary: c.sent(in.A)})
		case in.Op == code.Execute:
			b.call(pc, verdict{Summary: executed(c.verdict(ticked).Summary)})
			b.runsAnything = b.runsAnything || !b.callees[pc].Known
		case callee == w:
			b.call(pc, verdict{Summary: itself})
		case callee != nil && callee.Kind == dict.Constant && len(callee.Routine.Instrs) == 2:
			b.Instrs[pc] = callee.Routine.Instrs[0]
		case callee != nil && callee.Routine != nil && callee.Routine.Catches:
			b.call(pc, verdict{Summary: caught(c.verdict(ticked).Summary), catches: true})
			b.runsAnything = b.runsAnything || !b.callees[pc].Known
		default:
			b.call(pc, c.verdict(callee))
			b.runsAnything = b.runsAnything || !b.callees[pc].Known && !callee.Is(dict.Instantiates)
		}
	}
	return b
}

func (b *body) call(pc int, callee verdict) {
	b.Instrs[pc], b.callees[pc] = code.Instr{Op: code.Call, A: int32(pc)}, callee
}

// end makes paths stop at an instruction.
func (b *body) end(pc int) { b.call(pc, verdict{Summary: effect.Summary{Known: true}}) }

func (b *body) clone() *body {
	twin := *b
	twin.Instrs, twin.callees = slices.Clone(b.Instrs), slices.Clone(b.callees)
	return &twin
}

// joins marks the instructions that are jumped to.
func (b *body) joins() []bool {
	joins := make([]bool, len(b.Instrs))
	for _, in := range b.Instrs {
		if in.Op.Jumps() {
			joins[in.A] = true
		}
	}
	return joins
}

func (b *body) usesFloats() bool {
	for pc, in := range b.Instrs {
		callee := b.callees[pc]
		if e := in.Effect(); e.FIn+e.FOut+callee.Need.Float > 0 || slices.ContainsFunc(callee.Outcomes, func(s effect.State) bool { return s.Float != 0 }) {
			return true
		}
	}
	return false
}

// place returns where an instruction was written, or else the word, if a macro's string has it.
func (b *body) place(pc int) code.Place {
	if places := b.word.Routine.Places; places != nil && written(b.word, places[b.From[pc]]) {
		return places[b.From[pc]]
	}
	return b.word.Text.Start
}

// written reports whether a place is in a word's own text.
func written(w *dict.Word, place code.Place) bool {
	return place.Line != nil && (!place.Line.Incidental || w.Text.Start.Line != nil && w.Text.Start.Line.Incidental)
}

// methods returns those of all classes for a selector, counting the library's that no one has named yet.
func (c *Checker) methods(selector string) []*dict.Word {
	c.Words.LoadAll()
	return c.Classes.Methods(selector)
}

// sent returns the effect that all the methods for a selector have, if they agree.
func (c *Checker) sent(selector int32) effect.Summary {
	s, known := c.sends[selector]
	if !known && c.Whole {
		s = c.agreed(selector)
		c.sends[selector] = s
	}
	return s
}

func (c *Checker) agreed(selector int32) (all effect.Summary) {
	for _, method := range c.methods(c.Classes.SelectorName(selector)) {
		s := c.verdict(method).Summary
		switch {
		case s.Known && s.Outcomes == nil: // it is there to be overridden
		case !s.Known || len(s.Outcomes) > 1 || all.Known && all.Outcomes[0].Depths != s.Outcomes[0].Depths:
			return effect.Summary{}
		case !all.Known:
			all = effect.Summary{Known: true, Need: s.Need, Outcomes: []effect.State{{Depths: s.Outcomes[0].Depths}}}
		default:
			all.Need = effect.Depths{Data: min(all.Need.Data, s.Need.Data), Float: min(all.Need.Float, s.Need.Float)}
		}
	}
	return all
}

// executed returns the summary of running a word by its token.
func executed(s effect.Summary) effect.Summary {
	s.Need.Data++
	s.Outcomes = slices.Clone(s.Outcomes)
	for i := range s.Outcomes {
		s.Outcomes[i].Data--
	}
	s.Leaving = slices.Clone(s.Leaving)
	for i := range s.Leaving {
		s.Leaving[i].Data--
	}
	return s
}

// caught returns the summary of running a word under catch: its results and zero, or its arguments and a code.
func caught(s effect.Summary) effect.Summary {
	if !s.Known || len(s.Outcomes) > 1 || s.Leaving != nil {
		return effect.Summary{}
	}
	all := effect.Summary{Known: true, Need: executed(s).Need, Outcomes: []effect.State{{Top: effect.Value{NonZero: true}}}}
	for _, o := range s.Outcomes {
		all.Outcomes = append(all.Outcomes, effect.State{Depths: o.Depths, Top: effect.Value{Constant: true}})
	}
	return all
}

// A walk is a body that has been followed. Paths end at the calls that are not known.
type walk struct {
	*body
	effect.Analysis
	edges []effect.Edge
}

func (b *body) follow() *walk {
	return &walk{body: b, Analysis: b.Follow(b.calleeAt)}
}

func (b *body) calleeAt(pc int32) effect.Summary {
	if s := b.callees[pc].Summary; s.Known {
		return s
	}
	return effect.Summary{Known: true}
}

// allEdges works the edges out only when they are asked for, which they are not for a word that is in order.
func (k *walk) allEdges() []effect.Edge {
	if k.edges == nil {
		k.edges = k.Edges(k.Analysis, k.calleeAt)
	}
	return k.edges
}

// losesTrack reports whether a path reaches a call that is not known, from an instruction on.
func (k *walk) losesTrack(from int) bool {
	for pc := from; pc < len(k.Instrs); pc++ {
		if k.Before[pc] != nil && k.Instrs[pc].Op == code.Call && !k.callees[pc].Known {
			return true
		}
	}
	return false
}
