package driver

import (
	"cmp"
	"slices"

	"github.com/neonforth/neonforth/vm/internal/core"
)

// Stepping reports whether the driver is at an instruction, and not in a Go word.
func (d *Driver) Stepping() bool { return d.at.Unit != nil }

// Depth returns how many calls the driver has made that have not returned. Under a watcher it makes them all.
func (d *Driver) Depth() int { return len(d.frames) }

// Caller returns the instruction that made the newest of them, which is zero if Go made it.
func (d *Driver) Caller() Cursor { return d.frames[len(d.frames)-1].cursor() }

// RP returns the top of the return stack, which grows down.
func (d *Driver) RP() uint32 { return d.core.RP }

// Slots returns those of the frame that is being stepped.
func (d *Driver) Slots() []uint64 { return d.core.Returns[d.core.RP:][:d.at.Unit.Body.Frame] }

// Cursors yields the instruction that each frame is at, the innermost first, with the frame's place in the return stack.
func (d *Driver) Cursors(yield func(Cursor, uint32) bool) {
	s, at, frames := d.core.State, d.at, d.frames
	for rp := s.RP; ; rp++ {
		if at.Unit != nil {
			if !yield(at, rp) {
				return
			}
			rp += uint32(at.Unit.Body.Frame)
		}
		if rp >= core.ReturnTop {
			return
		}
		if address := core.Address(s.Returns[rp]); address == d.stubs.Return {
			at, frames = frames[len(frames)-1].cursor(), frames[:len(frames)-1]
		} else {
			at = d.callAt(address)
		}
	}
}

// callAt returns the call that an engine's return address follows.
func (d *Driver) callAt(address core.Address) Cursor {
	i, _ := slices.BinarySearchFunc(d.units, address, func(u *Unit, a core.Address) int { return cmp.Compare(u.compiled.End, a) })
	anchors := d.units[i].compiled.Returns
	j, _ := slices.BinarySearchFunc(anchors, address, func(a core.Anchor, at core.Address) int { return cmp.Compare(a.Address, at) })
	return Cursor{d.units[i], anchors[j].PC - 1}
}
