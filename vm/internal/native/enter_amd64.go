package native

import (
	"github.com/neonforth/neonforth/vm/internal/core"
	"github.com/neonforth/neonforth/vm/internal/native/amd64"
)

func newBackEnd(c *core.Core, link core.Linker) backEnd { return amd64.New(c, link) }

// enter jumps to the back end's runtime, which returns to enter's caller.
//
//go:noescape
func enter(state *core.State, runtime core.Address)
