package graphics

import (
	"fmt"
	"image"
	"slices"

	"github.com/neonforth/neonforth/vm"
	"github.com/neonforth/neonforth/words/internal/quickdraw"
)

const shapeBudget = 32 << 20 // bytes, for all the polygons and regions that a program holds

func defineRegionWords(d definer) {
	d.word("open-poly", "( -- )", "Hide the pen, and record the lines that follow as a polygon.", func(g *Set) {
		g.check(g.port.OpenPolygon())
	})
	d.word("close-poly", "( -- poly )", "Show the pen again, and give the polygon recorded since open-poly.", func(g *Set) {
		g.pushShape(g.port.ClosePolygon())
	})
	d.word(">poly", "( x1 y1 .. xn yn n -- poly )", "A new polygon through n points.", func(g *Set) {
		points := make([]image.Point, g.popWithin("point count", 0, quickdraw.MaxPoints))
		for i := range slices.Backward(points) {
			points[i] = image.Pt(g.popPair())
		}
		g.pushShape(quickdraw.NewPolygon(points...))
	})
	d.word("offset-poly", "( poly dx dy -- )", "Move a polygon.", func(g *Set) {
		dx, dy := g.popPair()
		handle := g.m.Pop()
		g.holdShape(handle, g.polygon(handle).Offset(dx, dy))
	})
	d.word("poly-bounds", "( poly -- l t r b )", "The least and greatest coordinates of a polygon's points.", func(g *Set) {
		g.pushRect(g.polygon(g.m.Pop()).Bounds())
	})
	d.word("kill-poly", "( poly -- )", "Dispose of a polygon.", func(g *Set) {
		handle := g.m.Pop()
		g.polygon(handle)
		g.drop(&g.shapes, handle)
	})

	d.word("open-rgn", "( -- )", "Hide the pen, and record the framed shapes and loops of lines that follow as a region.", func(g *Set) {
		g.check(g.port.OpenRegion())
	})
	d.word("close-rgn", "( -- rgn )", "Show the pen again, and give the region recorded since open-rgn.", func(g *Set) {
		g.pushShape(g.port.CloseRegion())
	})
	defineSetOperation(d, "union-rgn", "A new region with the pixels that are in either.", quickdraw.Region.Union)
	defineSetOperation(d, "sect-rgn", "A new region with the pixels that are in both.", quickdraw.Region.Intersect)
	defineSetOperation(d, "diff-rgn", "A new region with the pixels of rgn1 that are not in rgn2.", quickdraw.Region.Subtract)
	defineSetOperation(d, "xor-rgn", "A new region with the pixels that are in just one of the two.", quickdraw.Region.Xor)
	d.word("offset-rgn", "( rgn dx dy -- )", "Move a region.", func(g *Set) {
		dx, dy := g.popPair()
		handle := g.m.Pop()
		g.holdShape(handle, g.region(handle).Offset(dx, dy))
	})
	d.word("inset-rgn", "( rgn dx dy -- )", "Shrink a region on every side, or with negative numbers grow it.", func(g *Set) {
		dx, dy := g.popPair()
		handle := g.m.Pop()
		region, err := g.region(handle).Inset(dx, dy)
		g.check(err)
		g.holdShape(handle, region)
	})
	d.word("rgn-bounds", "( rgn -- l t r b )", "The smallest rectangle that holds a region, or zeros if it is empty.", func(g *Set) {
		g.pushRect(g.region(g.m.Pop()).Bounds())
	})
	d.word("empty-rgn", "( rgn -- flag )", "True if a region has no pixel.", func(g *Set) {
		g.m.PushFlag(g.region(g.m.Pop()).Empty())
	})
	d.word("equal-rgn", "( rgn1 rgn2 -- flag )", "True if two regions have the same pixels.", func(g *Set) {
		g.m.PushFlag(g.region(g.m.Pop()).Equal(g.region(g.m.Pop())))
	})
	d.word("dispose-rgn", "( rgn -- )", "Dispose of a region.", func(g *Set) {
		handle := g.m.Pop()
		g.region(handle)
		g.drop(&g.shapes, handle)
	})

	d.word("clip-rect", "( l t r b -- )", "Confine drawing to a rectangle, in place of the old clip.", func(g *Set) {
		g.check(g.port.SetClip(g.popRect()))
	})
	d.word("set-clip", "( rgn -- )", "Confine drawing to a copy of a region, in place of the old clip.", func(g *Set) {
		g.check(g.port.SetClip(g.region(g.m.Pop())))
	})
	d.word("get-clip", "( -- rgn )", "A new region with the pixels that drawing is confined to.", func(g *Set) {
		g.pushShape(g.port.Clip(), nil)
	})
	d.word("no-clip", "( -- )", "Let drawing reach the whole port.", func(g *Set) {
		g.check(g.port.SetClip(nil))
	})
}

func defineSetOperation(d definer, name, doc string, combine func(quickdraw.Region, quickdraw.Shape) (quickdraw.Region, error)) {
	d.word(name, "( rgn1 rgn2 -- rgn3 )", doc, func(g *Set) {
		second := g.region(g.m.Pop())
		g.pushShape(combine(g.region(g.m.Pop()), second))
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
