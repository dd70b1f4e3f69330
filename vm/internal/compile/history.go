package compile

import (
	"slices"

	"github.com/neonforth/neonforth/vm/internal/code"
)

const maxHistory = 64

// A History is the tokens that were interpreted last, each as the instruction that it would have compiled.
// It is kept only while there is a caught fault that a throw may pass on.
type History struct {
	Instrs []code.Instr
	places []code.Place
}

func (h *History) add(in code.Instr, place code.Place) {
	if len(h.Instrs) == maxHistory {
		h.Instrs, h.places = slices.Delete(h.Instrs, 0, maxHistory/2), slices.Delete(h.places, 0, maxHistory/2)
	}
	h.Instrs, h.places = append(h.Instrs, in), append(h.places, place)
}

// After returns what has been interpreted since a token, or nil if that is no longer known.
func (h *History) After(token code.Place) []code.Instr {
	if i := slices.Index(h.places, token); i >= 0 {
		return h.Instrs[i+1:]
	}
	return nil
}

// interpreted notes the token that has just been run.
func (c *Compiler) interpreted(in code.Instr) {
	if c.faults.Story != nil && !c.reader.Library {
		c.Interpreted.add(in, c.reader.Token())
	}
}
