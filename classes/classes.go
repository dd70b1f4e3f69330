// Package classes is NEON's object layer.
package classes

import "github.com/neonforth/neonforth/vm"

// Install defines the words of the object layer.
func Install(m *vm.Machine) {}
