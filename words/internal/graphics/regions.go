package graphics

import (
	"fmt"
	"image"
	"maps"
	"slices"

	"github.com/neonforth/neonforth/vm"
	"github.com/neonforth/neonforth/words/internal/quickdraw"
)

// Handles lie far from addresses, tokens, colours and each other, so that one is not taken for another.
const (
	firstPattern = 0x7000_0000
	firstShape   = 0x7100_0000
	shapeHandles = 0x0E00_0000

	shapeBudget   = 32 << 20 // bytes, for all the polygons and regions that a program holds
	shapeOverhead = 160      // bytes that even an empty one takes
)

// A heldShape is a polygon or a region.
type heldShape interface {
	quickdraw.Shape
	Size() int
}

// A shapeTable is the polygons and regions that a program holds.
// Handles are given out in turn, so a stale one does not come to mean a newer shape.
type shapeTable struct {
	held    map[vm.Cell]heldShape
	turn    vm.Cell
	bytes   int
	dropped int // since held was made; a map never shrinks
}

func (g *Set) defineRegionWords() {
	m, port := g.m, g.port
	m.Define("open-poly", "( -- )", "Hide the pen, and record the lines that follow as a polygon.", func(*vm.Machine) {
		g.check(port.OpenPolygon())
	})
	m.Define("close-poly", "( -- poly )", "Show the pen again, and give the polygon recorded since open-poly.", func(*vm.Machine) {
		g.pushShape(port.ClosePolygon())
	})
	m.Define(">poly", "( x1 y1 .. xn yn n -- poly )", "A new polygon through n points.", func(*vm.Machine) {
		points := make([]image.Point, g.popWithin("point count", 0, quickdraw.MaxPoints))
		for i := range slices.Backward(points) {
			points[i] = image.Pt(g.popPair())
		}
		g.pushShape(quickdraw.NewPolygon(points...))
	})
	m.Define("offset-poly", "( poly dx dy -- )", "Move a polygon.", func(*vm.Machine) {
		dx, dy := g.popPair()
		handle := m.Pop()
		g.hold(handle, g.polygon(handle).Offset(dx, dy))
	})
	m.Define("poly-bounds", "( poly -- l t r b )", "The least and greatest coordinates of a polygon's points.", func(*vm.Machine) {
		g.pushRect(g.polygon(m.Pop()).Bounds())
	})
	m.Define("kill-poly", "( poly -- )", "Dispose of a polygon.", func(*vm.Machine) {
		handle := m.Pop()
		g.drop(handle, g.polygon(handle))
	})

	m.Define("open-rgn", "( -- )", "Hide the pen, and record the framed shapes and loops of lines that follow as a region.", func(*vm.Machine) {
		g.check(port.OpenRegion())
	})
	m.Define("close-rgn", "( -- rgn )", "Show the pen again, and give the region recorded since open-rgn.", func(*vm.Machine) {
		g.pushShape(port.CloseRegion())
	})
	g.defineSetOperation("union-rgn", "A new region with the pixels that are in either.", quickdraw.Region.Union)
	g.defineSetOperation("sect-rgn", "A new region with the pixels that are in both.", quickdraw.Region.Intersect)
	g.defineSetOperation("diff-rgn", "A new region with the pixels of rgn1 that are not in rgn2.", quickdraw.Region.Subtract)
	g.defineSetOperation("xor-rgn", "A new region with the pixels that are in just one of the two.", quickdraw.Region.Xor)
	m.Define("offset-rgn", "( rgn dx dy -- )", "Move a region.", func(*vm.Machine) {
		dx, dy := g.popPair()
		handle := m.Pop()
		g.hold(handle, g.region(handle).Offset(dx, dy))
	})
	m.Define("inset-rgn", "( rgn dx dy -- )", "Shrink a region on every side, or with negative numbers grow it.", func(*vm.Machine) {
		dx, dy := g.popPair()
		handle := m.Pop()
		region, err := g.region(handle).Inset(dx, dy)
		g.check(err)
		g.hold(handle, region)
	})
	m.Define("rgn-bounds", "( rgn -- l t r b )", "The smallest rectangle that holds a region, or zeros if it is empty.", func(*vm.Machine) {
		g.pushRect(g.region(m.Pop()).Bounds())
	})
	m.Define("empty-rgn", "( rgn -- flag )", "True if a region has no pixel.", func(*vm.Machine) {
		m.PushFlag(g.region(m.Pop()).Empty())
	})
	m.Define("equal-rgn", "( rgn1 rgn2 -- flag )", "True if two regions have the same pixels.", func(*vm.Machine) {
		m.PushFlag(g.region(m.Pop()).Equal(g.region(m.Pop())))
	})
	m.Define("dispose-rgn", "( rgn -- )", "Dispose of a region.", func(*vm.Machine) {
		handle := m.Pop()
		g.drop(handle, g.region(handle))
	})

	m.Define("clip-rect", "( l t r b -- )", "Confine drawing to a rectangle, in place of the old clip.", func(*vm.Machine) {
		g.check(port.SetClip(g.popRect()))
	})
	m.Define("set-clip", "( rgn -- )", "Confine drawing to a copy of a region, in place of the old clip.", func(*vm.Machine) {
		g.check(port.SetClip(g.region(m.Pop())))
	})
	m.Define("get-clip", "( -- rgn )", "A new region with the pixels that drawing is confined to.", func(*vm.Machine) {
		g.pushShape(port.Clip(), nil)
	})
	m.Define("no-clip", "( -- )", "Let drawing reach the whole port.", func(*vm.Machine) {
		g.check(port.SetClip(nil))
	})
}

func (g *Set) defineSetOperation(name, doc string, combine func(quickdraw.Region, quickdraw.Shape) (quickdraw.Region, error)) {
	g.m.Define(name, "( rgn1 rgn2 -- rgn3 )", doc, func(m *vm.Machine) {
		second := g.region(m.Pop())
		g.pushShape(combine(g.region(m.Pop()), second))
	})
}

// pushShape gives the program a handle to a new shape, unless making it failed.
func (g *Set) pushShape(shape heldShape, err error) {
	g.check(err)
	t := &g.shapes
	for {
		t.turn = t.turn%shapeHandles + 1
		if t.held[firstShape+t.turn] == nil {
			break
		}
	}
	g.hold(firstShape+t.turn, shape)
	g.m.Push(firstShape + t.turn)
}

// hold makes a handle mean a shape, in place of what it meant before.
func (g *Set) hold(handle vm.Cell, shape heldShape) {
	t := &g.shapes
	bytes := t.bytes + shapeCost(shape) - shapeCost(t.held[handle])
	if bytes > shapeBudget {
		g.m.Throw(codeGraphicsLimit, fmt.Sprintf(
			"polygons and regions have used up their %d MiB: give some back with kill-poly or dispose-rgn", shapeBudget>>20))
	}
	if !g.rehold(&t.bytes, bytes) {
		g.outOfMemory("a polygon or region. Give some back with kill-poly or dispose-rgn")
	}
	if t.held == nil {
		t.held = map[vm.Cell]heldShape{}
	}
	t.held[handle] = shape
}

func (g *Set) drop(handle vm.Cell, shape heldShape) {
	t := &g.shapes
	g.rehold(&t.bytes, t.bytes-shapeCost(shape))
	delete(t.held, handle)
	if t.dropped++; t.dropped > 1000+len(t.held) {
		t.held, t.dropped = maps.Collect(maps.All(t.held)), 0
	}
}

func shapeCost(shape heldShape) int {
	if shape == nil {
		return 0
	}
	return shapeOverhead + shape.Size()
}

func (g *Set) polygon(handle vm.Cell) quickdraw.Polygon {
	polygon, ok := g.shapes.held[handle].(quickdraw.Polygon)
	if !ok {
		g.wrongHandle(handle, "a polygon")
	}
	return polygon
}

func (g *Set) region(handle vm.Cell) quickdraw.Region {
	region, ok := g.shapes.held[handle].(quickdraw.Region)
	if !ok {
		g.wrongHandle(handle, "a region")
	}
	return region
}

// wrongHandle throws, saying what x is if it is anything.
func (g *Set) wrongHandle(x vm.Cell, wanted string) {
	got := fmt.Sprint(x)
	switch g.shapes.held[x].(type) {
	case quickdraw.Polygon:
		got = "a polygon"
	case quickdraw.Region:
		got = "a region"
	default:
		if _, ok := g.patterns.lookup(x); ok {
			got = "a pattern"
		} else if x > firstShape && x <= firstShape+g.shapes.turn {
			got = "a shape that was disposed of"
		}
	}
	g.m.Throw(codeBadHandle, fmt.Sprintf("expected %s, got %s", wanted, got))
}
