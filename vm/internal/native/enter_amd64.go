package native

import (
	"github.com/neonforth/neonforth/vm/internal/core"
	"github.com/neonforth/neonforth/vm/internal/native/amd64"
	"github.com/neonforth/neonforth/vm/internal/native/cpu"
)

const arenaSize = 512 << 20

func newProcessor() cpu.Processor { return new(amd64.Processor) }

// enter jumps to the runtime, which returns to enter's caller.
//
//go:noescape
func enter(state *core.State, runtime core.Address)
