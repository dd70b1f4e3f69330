package native

import (
	"github.com/neonforth/neonforth/vm/internal/core"
	"github.com/neonforth/neonforth/vm/internal/native/a64"
	"github.com/neonforth/neonforth/vm/internal/native/arm64"
	"github.com/neonforth/neonforth/vm/internal/native/cpu"
)

const arenaSize = a64.Reach

func newProcessor() cpu.Processor { return new(arm64.Processor) }

// enter jumps to the runtime, which returns to enter's caller.
//
//go:noescape
func enter(state *core.State, runtime core.Address)
