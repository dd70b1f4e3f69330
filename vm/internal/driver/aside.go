package driver

import "github.com/neonforth/neonforth/vm/internal/core"

// Aside runs a little of the library for the program, unwatched. If calls are nested too deeply for that,
// it throws before it begins.
func (d *Driver) Aside(run func()) {
	const room = 512
	if d.core.RP < core.ReturnFloor+room || d.core.AP+room > core.AuxSize || len(d.frames)+room > d.budget.frames {
		d.returnOverflow()
	}
	host, watcher, nesting := d.Host, d.Watcher, d.nesting
	defer func() { d.Host, d.Watcher, d.nesting = host, watcher, nesting }()
	d.Watcher, d.nesting = nil, 0
	run()
}

// Reserved is Added for the words from one index up to another, which are not there yet.
func (d *Driver) Reserved(from, to int32) {
	for i := from; i < to; i++ {
		d.core.Entries[i] = d.stubs.Call
	}
	d.core.Words = uint32(to)
}
