package graphics

import (
	"fmt"
	"image"
	"slices"

	"github.com/neonforth/neonforth/vm"
	"github.com/neonforth/neonforth/words/internal/quickdraw"
)

const shapeBudget = 32 << 20 // bytes, for all the polygons and regions that a program holds

func (g *Set) defineRegionWords() {
	m, port := g.m, g.port
	g.shapes = handleTable{noun: "shape", room: "a polygon or region. Give some back with kill-poly or dispose-rgn", first: firstShape, last: firstPane}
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
		g.holdShape(handle, g.polygon(handle).Offset(dx, dy))
	})
	m.Define("poly-bounds", "( poly -- l t r b )", "The least and greatest coordinates of a polygon's points.", func(*vm.Machine) {
		g.pushRect(g.polygon(m.Pop()).Bounds())
	})
	m.Define("kill-poly", "( poly -- )", "Dispose of a polygon.", func(*vm.Machine) {
		handle := m.Pop()
		g.polygon(handle)
		g.drop(&g.shapes, handle)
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
		g.holdShape(handle, g.region(handle).Offset(dx, dy))
	})
	m.Define("inset-rgn", "( rgn dx dy -- )", "Shrink a region on every side, or with negative numbers grow it.", func(*vm.Machine) {
		dx, dy := g.popPair()
		handle := m.Pop()
		region, err := g.region(handle).Inset(dx, dy)
		g.check(err)
		g.holdShape(handle, region)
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
		g.region(handle)
		g.drop(&g.shapes, handle)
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
func (g *Set) pushShape(shape held, err error) {
	g.check(err)
	g.m.Push(g.holdShape(g.shapes.unused(), shape))
}

func (g *Set) holdShape(handle vm.Cell, shape held) vm.Cell {
	t := &g.shapes
	if t.bytes+cost(shape)-cost(t.held[handle]) > shapeBudget {
		g.m.Throw(codeGraphicsLimit, fmt.Sprintf(
			"polygons and regions have used up their %d MiB: give some back with kill-poly or dispose-rgn", shapeBudget>>20))
	}
	return g.hold(t, handle, shape)
}

func (g *Set) polygon(handle vm.Cell) quickdraw.Polygon {
	return lookUp[quickdraw.Polygon](g, &g.shapes, handle, "a polygon")
}

func (g *Set) region(handle vm.Cell) quickdraw.Region {
	return lookUp[quickdraw.Region](g, &g.shapes, handle, "a region")
}
