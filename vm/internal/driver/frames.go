package driver

import (
	"cmp"
	"iter"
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

// A Trail is the calls that were under way at some moment. It can be read until a word is next forgotten.
type Trail struct {
	at      Cursor
	rp      uint32
	returns []uint64 // from there on
	frames  []frame
}

// Bottom returns where the calls of the task whose turn it is begin in the return stack.
func (d *Driver) Bottom() uint32 {
	if d.tasks == nil {
		return core.ReturnTop
	}
	return d.tasks.turn.bottom
}

// trail returns that task's.
func (d *Driver) trail() Trail { return d.trailFrom(d.Bottom()) }

func (d *Driver) trailFrom(bottom uint32) Trail {
	return Trail{d.at, d.core.RP, d.core.Returns[d.core.RP:bottom], d.frames}
}

// Keep copies the calls under way into a trail, which is much quicker than reading them.
// If they are too many it copies the innermost, and reports false.
func (d *Driver) Keep(t *Trail) bool {
	const maxSlots = 1 << 12
	returns := d.core.Returns[d.core.RP:d.Bottom()]
	t.at, t.rp = d.at, d.core.RP
	t.returns = append(t.returns[:0], returns[:min(len(returns), maxSlots)]...)
	t.frames = append(t.frames[:0], d.frames[max(len(d.frames)-maxSlots, 0):]...)
	return len(returns) <= maxSlots
}

// Cursors yields the instruction that each frame of the running task is at, the innermost first, with the frame's place in the return stack.
func (d *Driver) Cursors(yield func(Cursor, uint32) bool) { d.Along(d.trail())(yield) }

// Along is Cursors for a trail.
func (d *Driver) Along(t Trail) iter.Seq2[Cursor, uint32] { return d.walk(t, nil) }

// Distinct is Cursors for a stack that may be millions deep. Frames at an instruction that it has lately yielded are
// only counted, which is about as quick as making them was. Repeated gets the counts before the next frame is yielded.
func (d *Driver) Distinct(repeated func(at Cursor, times int)) iter.Seq2[Cursor, uint32] {
	return d.walk(d.trail(), repeated)
}

func (d *Driver) walk(t Trail, repeated func(Cursor, int)) iter.Seq2[Cursor, uint32] {
	const longestCycle = 32
	return func(yield func(Cursor, uint32) bool) {
		at, frames := t.at, t.frames
		var recent []tally
		for i := 0; ; i++ {
			if at.Unit != nil {
				if !yield(at, t.rp+uint32(i)) {
					return
				}
				i += at.Unit.Body.Frame
			}
			if i = skipRepeats(t.returns, i, recent, repeated); i >= len(t.returns) {
				return
			}
			if address := core.Address(t.returns[i]); address == d.stubs.Return {
				at, frames = frames[len(frames)-1].cursor(), frames[:len(frames)-1]
				recent = recent[:0] // a source may lie between this frame and the next, which must keep its place after it
			} else if at = d.callAt(address); repeated != nil {
				recent = append(recent[max(0, len(recent)+1-longestCycle):], tally{address, at, at.Unit.Body.Frame + 1, 0})
			}
		}
	}
}

// A tally counts the frames that have one return address.
type tally struct {
	address      core.Address
	at           Cursor
	slots, times int
}

// skipRepeats returns the slot of the first return address, from i on, that has no tally.
func skipRepeats(returns []uint64, i int, tallies []tally, repeated func(Cursor, int)) int {
	for k := 0; i < len(returns) && k < len(tallies); {
		if t := &tallies[k]; t.address == core.Address(returns[i]) {
			t.times++
			i, k = i+t.slots, 0
		} else {
			k++
		}
	}
	for k := range tallies {
		if t := &tallies[k]; t.times > 0 {
			repeated(t.at, t.times)
			t.times = 0
		}
	}
	return i
}

// callAt returns the call that an engine's return address follows.
func (d *Driver) callAt(address core.Address) Cursor {
	i, _ := slices.BinarySearchFunc(d.pieces, address, func(p piece, a core.Address) int { return cmp.Compare(p.End, a) })
	anchors := d.pieces[i].Returns
	j, _ := slices.BinarySearchFunc(anchors, address, func(a core.Anchor, at core.Address) int { return cmp.Compare(a.Address, at) })
	return Cursor{d.pieces[i].unit, anchors[j].PC - 1}
}
