//go:build !amd64 && !arm64

package native

import (
	"github.com/neonforth/neonforth/vm/internal/core"
	"github.com/neonforth/neonforth/vm/internal/native/cpu"
)

const arenaSize = 0

func newProcessor() cpu.Processor { return nil }

func enter(*core.State, core.Address) { panic("native: there is no back end") }
