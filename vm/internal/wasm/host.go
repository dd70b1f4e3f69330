//go:build js && wasmhost

package wasm

// These imports are in cmd/playground/page/host.js. Without the tag, a program needs only Go's own wasm_exec.js.

// A table is the number by which the host knows an engine's table of functions.
type table int32

//go:wasmimport neonforth open
func hostOpen() int32

//go:wasmimport neonforth install
func hostInstall(t int32, module *byte, size, slots int32) bool

//go:wasmimport neonforth fill
func hostFill(t, from, to, like int32)

//go:wasmimport neonforth run
func hostRun(t int32)

//go:wasmimport neonforth close
func hostClose(t int32)

func openTable() (table, error) {
	if t := hostOpen(); t >= 0 {
		return table(t), nil
	}
	return 0, errRefused
}

// install makes room for so many slots and instantiates a module. It reports false if the browser refuses.
func (t table) install(module []byte, slots int) bool {
	return hostInstall(int32(t), &module[0], int32(len(module)), int32(slots))
}

// fill gives a run of slots the function of another.
func (t table) fill(from, to, like int) { hostFill(int32(t), int32(from), int32(to), int32(like)) }

// run calls the function in slot 0. The import is WebAssembly too, so no JavaScript runs.
func (t table) run() { hostRun(int32(t)) }

func (t table) close() { hostClose(int32(t)) }
