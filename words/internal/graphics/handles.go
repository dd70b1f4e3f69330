package graphics

import (
	"fmt"
	"maps"

	"github.com/neonforth/neonforth/vm"
	"github.com/neonforth/neonforth/words/internal/quickdraw"
)

// Handles lie far from addresses, tokens, colours and each other, so that one is not taken for another.
const (
	firstPattern = 0x7000_0000
	firstShape   = 0x7100_0000
	firstPane    = 0x7D00_0000
	firstPicture = 0x7E00_0000
	firstFont    = 0x7F00_0000 // the two that are built in come just before
	lastHandle   = 0x7FFF_FFFF

	handleOverhead = 160 // bytes that even an empty thing takes
)

// A held thing is a polygon, a region, a picture, a font or a pane.
type held interface{ Size() int }

// A handleTable is the things of one sort that a program holds.
// Handles are given out in turn, so a stale one does not come to mean a newer thing.
type handleTable struct {
	noun        string
	room        string // what the account may have no room for, and how to make some
	first, last vm.Cell
	held        map[vm.Cell]held
	turn        vm.Cell
	bytes       int
	dropped     int // since held was made; a map never shrinks
}

// unused returns the next handle that means nothing.
func (t *handleTable) unused() vm.Cell {
	for {
		if t.turn = t.turn%(t.last-t.first-1) + 1; t.held[t.first+t.turn] == nil {
			return t.first + t.turn
		}
	}
}

// hold makes a handle mean a thing, in place of what it meant before, and returns the handle.
func (g *Set) hold(t *handleTable, handle vm.Cell, thing held) vm.Cell {
	if !g.rehold(&t.bytes, t.bytes+cost(thing)-cost(t.held[handle])) {
		g.outOfMemory(t.room)
	}
	if t.held == nil {
		t.held = map[vm.Cell]held{}
	}
	t.held[handle] = thing
	return handle
}

func (g *Set) drop(t *handleTable, handle vm.Cell) {
	g.rehold(&t.bytes, t.bytes-cost(t.held[handle]))
	delete(t.held, handle)
	if t.dropped++; t.dropped > 1000+len(t.held) {
		t.held, t.dropped = maps.Collect(maps.All(t.held)), 0
	}
}

func cost(thing held) int {
	if thing == nil {
		return 0
	}
	return handleOverhead + thing.Size()
}

// lookUp returns what a handle means, which must be what is wanted.
func lookUp[T held](g *Set, t *handleTable, handle vm.Cell, wanted string) T {
	thing, ok := t.held[handle].(T)
	if !ok {
		g.wrongHandle(handle, wanted)
	}
	return thing
}

// describe says what a cell is a handle to, or returns "".
func (g *Set) describe(x vm.Cell) string {
	for _, t := range [...]*handleTable{&g.shapes, &g.pictures, &g.fonts, &g.panes.handleTable} {
		switch t.held[x].(type) {
		case nil:
			if x > t.first && x <= t.first+t.turn {
				return "a " + t.noun + " that was disposed of"
			}
		case quickdraw.Polygon:
			return "a polygon"
		case quickdraw.Region:
			return "a region"
		default:
			return "a " + t.noun
		}
	}
	if _, ok := g.patterns.lookup(x); ok {
		return "a pattern"
	}
	if x == sansFont || x == monoFont {
		return "a font that is built in"
	}
	return ""
}

// wrongHandle throws, saying what x is if it is anything.
func (g *Set) wrongHandle(x vm.Cell, wanted string) {
	got := g.describe(x)
	if got == "" {
		got = fmt.Sprint(x)
	}
	g.m.Throw(codeBadHandle, fmt.Sprintf("expected %s, got %s", wanted, got))
}
