// Package explain writes backtraces and error reports: where a fault happened, and what is likely to have caused it.
// Its [Witness] only reads the machine's state, and never throws.
package explain

import (
	"cmp"
	"fmt"

	"github.com/neonforth/neonforth/vm/internal/code"
	"github.com/neonforth/neonforth/vm/internal/compile"
	"github.com/neonforth/neonforth/vm/internal/dict"
	"github.com/neonforth/neonforth/vm/internal/driver"
	"github.com/neonforth/neonforth/vm/internal/fault"
	"github.com/neonforth/neonforth/vm/internal/source"
	"github.com/neonforth/neonforth/vm/internal/space"
)

// A Witness is the fault.Witness of one machine.
type Witness struct {
	Memory   *space.Memory
	Reader   *source.Reader
	Words    *dict.Dictionary
	Classes  *dict.Classes
	Driver   *driver.Driver
	Compiler *compile.Compiler
	Recorder *Recorder // nil unless the run is recorded
	// MaxSuggestions, unless it is 0, is how many undefined names get a "did you mean", which looks at every word.
	MaxSuggestions int
	suggestions    int

	noted moment
}

// WhatIs says what a cell that is no address is instead.
func (x *Witness) WhatIs(cell int32) string {
	if w := x.Words.Lookup(cell); w != nil {
		return "it is the execution token of " + w.Label()
	}
	return ""
}

// WhoIsShort names the word that found too little on a stack, with what it takes.
func (x *Witness) WhoIsShort(throwCode int32) (more string) {
	if name, effect := x.culprit(); effect != "" {
		more = fmt.Sprintf(": %s takes %s", name, effect)
	} else if name != "" {
		more = " at " + name
	}
	if s := x.Reader.Current; throwCode == fault.FloatUnderflow && s != nil && s.Line != nil {
		more += source.MistakenDouble(s.Line.Text)
	}
	return more
}

// culprit returns the word that the user's own code or text asked for, and that is now running, with its stack effect.
func (x *Witness) culprit() (name, effect string) {
	w, stepping := x.Driver.Host, x.Driver.Stepping()
	for s := range x.sites {
		if s.Origin == nil {
			if w == nil {
				name = s.Token.Text()
			}
			break
		}
		r := s.Origin.Routine
		in := r.Instrs[s.Origin.Index]
		if stepping {
			w, name, stepping = nil, s.Place().Text(), false
			if in.Op == code.Call {
				w = x.Words.At(in.A)
			}
		}
		// A word that only passes the call on, such as catch or execute, is not to blame.
		if r.Places != nil && !x.Words.BuiltIn(r.Owner) || w != nil && (in.Op == code.Execute || in.Op == code.Send) {
			break
		}
		w = cmp.Or(x.Words.At(r.Owner), w)
	}
	if w == nil {
		return name, ""
	}
	effect, _ = w.Documentation()
	return w.Label(), effect
}
