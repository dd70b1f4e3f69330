//go:build !amd64

package native

import "github.com/neonforth/neonforth/vm/internal/core"

func newBackEnd(*core.Core, core.Linker) backEnd { return nil }

func enter(*core.State, core.Address) { panic("native: there is no back end") }
