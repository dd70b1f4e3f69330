//go:build !amd64

package native

import (
	"github.com/neonforth/neonforth/vm/internal/core"
	"github.com/neonforth/neonforth/vm/internal/native/cpu"
)

func newProcessor() cpu.Processor { return nil }

func enter(*core.State, core.Address) { panic("native: there is no back end") }
