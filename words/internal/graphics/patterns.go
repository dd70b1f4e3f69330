package graphics

import (
	"fmt"
	"slices"

	"github.com/neonforth/neonforth/vm"
	"github.com/neonforth/neonforth/vm/inside"
	"github.com/neonforth/neonforth/words/internal/quickdraw"
)

const (
	maxOwnPatterns = 1 << 16
	patternCost    = 56 // bytes
)

// A patternTable numbers the system's patterns and then the program's own.
// Equal patterns share a handle, so there is nothing to dispose of.
type patternTable struct {
	all []quickdraw.Pattern
	own map[quickdraw.Pattern]vm.Cell
}

func (t *patternTable) lookup(handle vm.Cell) (pattern quickdraw.Pattern, ok bool) {
	if i := uint32(handle - firstPattern); i < uint32(len(t.all)) {
		return t.all[i], true
	}
	return 0, false
}

// definePatternWords defines what a shape is covered with: patterns and colours.
func definePatternWords(d definer) {
	d.helper("syspat", "( n -- pat )", "One of the 38 system patterns: 0 is black, 3 gray and 19 white.", func(g *Set) {
		g.push(firstPattern + g.popWithin("pattern", 0, len(g.patterns.all)-len(g.patterns.own)-1))
	})
	d.word(">pattern", "( row0 .. row7 -- pat )", "The pattern with these eight rows of eight bits, the top row first.", func(g *Set) {
		var pattern quickdraw.Pattern
		for row := range 8 {
			pattern |= quickdraw.Pattern(g.popWithin("pattern row", 0, 0xFF)) << (8 * row)
		}
		g.m.Push(g.patternHandle(pattern))
	})
	d.booting.SetCurrent(inside.PrivateList)
	d.word("pattern>", "( pat -- row0 .. row7 )", "The eight rows of a pattern.", func(g *Set) {
		pattern := g.popPattern()
		for row := range 8 {
			g.push(int(pattern >> (56 - 8*row) & 0xFF))
		}
	})
	d.booting.SetCurrent(inside.NeonList)
	d.word("back-pat", "( pat -- )", "Choose the pattern that cls and the erase words draw.", func(g *Set) {
		g.port.BackPattern = g.popPattern()
	})
	d.helper("rgb", "( red green blue -- color )", "The colour with these parts, each from 0 to 255. It is the number $RRGGBB.", func(g *Set) {
		blue, green, red := g.popWithin("blue", 0, 0xFF), g.popWithin("green", 0, 0xFF), g.popWithin("red", 0, 0xFF)
		g.push(red<<16 | green<<8 | blue)
	})
	d.word("fore-color", "( color -- )", "Choose the colour of text and of a pattern's black bits.", func(g *Set) {
		g.port.Fore = g.popColor()
	})
	d.word("back-color", "( color -- )", "Choose the colour of a pattern's white bits, and so of what is erased.", func(g *Set) {
		g.port.Back = g.popColor()
	})
}

func (g *Set) patternHandle(pattern quickdraw.Pattern) vm.Cell {
	t := &g.patterns
	if i := slices.Index(t.all[:len(t.all)-len(t.own)], pattern); i >= 0 {
		return firstPattern + vm.Cell(i)
	}
	if t.own[pattern] == 0 {
		if len(t.own) == maxOwnPatterns {
			g.m.Throw(codeGraphicsLimit, fmt.Sprintf("too many different patterns: the limit is %d", maxOwnPatterns))
		}
		if !g.m.Hold(patternCost) {
			g.outOfMemory("another pattern")
		}
		if t.own == nil {
			t.own = map[quickdraw.Pattern]vm.Cell{}
		}
		t.own[pattern] = firstPattern + vm.Cell(len(t.all))
		t.all = append(t.all, pattern)
	}
	return t.own[pattern]
}

func (g *Set) popPattern() quickdraw.Pattern {
	handle := g.m.Pop()
	pattern, ok := g.patterns.lookup(handle)
	if !ok {
		g.wrongHandle(handle, "a pattern such as 3 syspat")
	}
	return pattern
}

func (g *Set) popColor() quickdraw.Color {
	color := g.m.Pop()
	if uint32(color) > uint32(quickdraw.White) {
		g.wrongHandle(color, "a colour such as blackColor or $FF8000")
	}
	return quickdraw.Color(color)
}
