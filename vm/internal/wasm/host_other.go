//go:build !js || !wasmhost

package wasm

import "errors"

type table struct{}

func openTable() (table, error) {
	return table{}, errors.New("it needs a browser, and the build tag wasmhost")
}

func (table) install([]byte, int) bool { return false }
func (table) fill(from, to, like int)  {}
func (table) run()                     {}
func (table) close()                   {}
