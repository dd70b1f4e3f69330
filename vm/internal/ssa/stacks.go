package ssa

import "slices"

// maxHeld is how many items of a stack may be away from home, which bounds each State.
// An edge may read and write that far below a stack's bottom; see core.Slack.
const maxHeld = 16

// An item is a stack item or a slot. One without a value is at home.
type item struct {
	value  *Value
	stored bool // its home has it too
}

func (it item) dirty() bool { return it.value != nil && !it.stored }

// A picture says where everything is at one point of the body.
type picture struct {
	items [3][]item // by area: the top items of each stack, the deepest first, and the tracked slots
	above [2]int32
}

func (p picture) clone() picture {
	all := slices.Concat(p.items[:]...)
	for area, items := range p.items {
		p.items[area], all = all[:len(items):len(items)], all[len(items):]
	}
	return p
}

// at returns a slot, or the n-th item from the top of a stack, if it is pictured.
func (p *picture) at(area Area, n int) *item {
	items := p.items[area]
	if n >= len(items) {
		return nil
	} else if area == Slots {
		return &items[n]
	}
	return &items[len(items)-1-n]
}

func (p *picture) peek(area Area, n int) item {
	if it := p.at(area, n); it != nil {
		return *it
	}
	return item{}
}

func (p *picture) home(area Area, n int) int32 {
	if area == Slots {
		return int32(n)
	}
	return p.above[area] - int32(n)
}

// load returns the value of a slot or a stack item. Only a slot can hold either type.
func (b *builder) load(area Area, n int, float bool) *Value {
	if it := b.now.peek(area, n); it.value != nil && it.value.Float == float {
		return it.value
	}
	b.store(area, n)
	v := b.add(Get)
	v.Area, v.N, v.Float = area, int64(b.now.home(area, n)), float
	if missing := n + 1 - len(b.now.items[area]); area != Slots && missing > 0 && n < maxHeld {
		b.now.items[area] = slices.Insert(b.now.items[area], 0, make([]item, missing)...)
	}
	if it := b.now.at(area, n); it != nil {
		*it = item{v, true}
	}
	return v
}

// store sees that a slot or a stack item is at home.
func (b *builder) store(area Area, n int) {
	if it := b.now.at(area, n); it != nil && it.dirty() {
		b.put(area, n, it.value)
		it.stored = true
	}
}

func (b *builder) put(area Area, n int, x *Value) {
	v := b.add(Put, x)
	v.Area, v.N = area, int64(b.now.home(area, n))
}

// sendHome leaves only the top few items of a stack pictured.
func (b *builder) sendHome(area Area, keep int) {
	if extra := len(b.now.items[area]) - keep; extra > 0 {
		for n := range extra {
			b.store(area, keep+n)
		}
		b.now.items[area] = b.now.items[area][extra:]
	}
}

// shift moves the depths so that the tops are so far above them.
func (b *builder) shift(above [2]int32) {
	for area, want := range above {
		if by := b.now.above[area] - want; by != 0 {
			v := b.add(Shift)
			v.Area, v.N = Area(area), int64(by)
		}
	}
	b.now.above = above
}

// settle puts both stacks at home but for the top few cells, and brings the depths up to date.
func (b *builder) settle(keep int) {
	b.sendHome(Cells, keep)
	b.sendHome(Floats, 0)
	b.shift([2]int32{})
}

func (b *builder) top(n int) *Value   { return b.load(Cells, n, false) }
func (b *builder) float(n int) *Value { return b.load(Floats, n, true) }

func (b *builder) push(values ...*Value) {
	for _, v := range values {
		area := Cells
		if v.Float {
			area = Floats
		}
		b.now.items[area] = append(b.now.items[area], item{value: v})
		b.now.above[area]++
	}
}

func (b *builder) drop(area Area, n int) {
	items := b.now.items[area]
	b.now.items[area] = items[:max(0, len(items)-n)]
	b.now.above[area] -= int32(n)
}

func (b *builder) roll(area Area, n int) {
	moved := b.load(area, n, area == Floats)
	for i := range n + 1 {
		v := b.load(area, i, area == Floats)
		if v != moved {
			*b.now.at(area, i) = item{value: moved}
		}
		moved = v
	}
}

func (b *builder) setSlot(slot int32, v *Value) {
	if it := b.now.at(Slots, int(slot)); it != nil {
		*it = item{value: v}
	} else {
		b.put(Slots, int(slot), v)
	}
}

// forgetDeadSlots keeps those that may be read from an instruction on.
func (b *builder) forgetDeadSlots(pc int) {
	live := b.job.Live(pc)
	for slot := range b.now.items[Slots] {
		if !live.Has(int32(slot)) {
			b.now.items[Slots][slot] = item{}
		}
	}
}

// state returns what the driver needs to go on at the current instruction.
func (b *builder) state() *State {
	b.forgetDeadSlots(b.pc)
	var room [2*maxHeld + 8]Item
	dirty := room[:0]
	for area, items := range b.now.items {
		for n := range items {
			if it := b.now.at(Area(area), n); it.dirty() {
				dirty = append(dirty, Item{Area(area), b.now.home(Area(area), n), it.value, 1, 0})
			}
		}
	}
	s := &b.states.take(1)[0]
	*s = State{PC: b.pc, Above: b.now.above, Items: append(b.items.take(len(dirty))[:0], dirty...), wary: b.wary(b.pc)}
	return s
}

func (b *builder) wary(pc int) bool { return b.job.Wary != nil && b.job.Wary(pc) }
