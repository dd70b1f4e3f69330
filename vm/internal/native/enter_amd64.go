package native

import (
	"github.com/neonforth/neonforth/vm/internal/core"
	"github.com/neonforth/neonforth/vm/internal/native/amd64"
	"github.com/neonforth/neonforth/vm/internal/native/cpu"
)

const arenaSize = 512 << 20

func newProcessor() cpu.Processor {
	const intelFamily = 6
	p := new(amd64.Processor)
	p.Unpadded = signature()>>8&0xF != intelFamily
	return p
}

// signature returns the processor's family, model and stepping, as cpuid gives them.
func signature() uint32

// enter jumps to the runtime, which returns to enter's caller.
//
//go:noescape
func enter(state *core.State, runtime core.Address)
