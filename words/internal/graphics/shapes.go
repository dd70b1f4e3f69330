package graphics

import (
	"github.com/neonforth/neonforth/vm"
	"github.com/neonforth/neonforth/words/internal/quickdraw"
)

// A shapeForm is one kind of shape as a program passes it on the stack.
type shapeForm struct {
	name, cells, noun string
	pop               func() quickdraw.Shape
}

func (g *Set) shapeForms() []shapeForm {
	return []shapeForm{
		{"rect", "l t r b", "a rectangle", func() quickdraw.Shape { return g.popRect() }},
		{"oval", "l t r b", "the oval (a circle or an ellipse) that fits a rectangle", func() quickdraw.Shape {
			return quickdraw.Oval{Rect: g.popRect()}
		}},
		{"round-rect", "l t r b ow oh", "a rectangle whose corners are quarters of an ow by oh oval", func() quickdraw.Shape {
			width, height := g.popPair()
			return quickdraw.RoundRect{Rect: g.popRect(), OvalWidth: width, OvalHeight: height}
		}},
		{"arc", "l t r b start sweep", "part of an oval, in degrees clockwise from the top", func() quickdraw.Shape {
			start, sweep := g.popPair()
			return quickdraw.Arc{Rect: g.popRect(), Start: start, Sweep: sweep}
		}},
		{"poly", "poly", "a polygon", func() quickdraw.Shape { return g.polygon(g.m.Pop()) }},
		{"rgn", "rgn", "a region", func() quickdraw.Shape { return g.region(g.m.Pop()) }},
	}
}

// defineShapeWords gives every form of shape the five verbs, a hit test and a way to become a region.
func (g *Set) defineShapeWords() {
	m, port := g.m, g.port
	verbs := []struct {
		name, doc string
		draw      func(quickdraw.Shape) error
	}{
		{"frame", "Draw with the pen the outline of ", port.Frame},
		{"paint", "Cover with the pen's pattern, in the pen's mode, ", port.Paint},
		{"erase", "Cover with the background ", port.Erase},
		{"invert", "Flip every pixel of ", port.Invert},
	}
	for _, form := range g.shapeForms() {
		for _, verb := range verbs {
			m.Define(verb.name+"-"+form.name, "( "+form.cells+" -- )", verb.doc+form.noun+".", func(*vm.Machine) {
				g.check(verb.draw(form.pop()))
			})
		}
		m.Define("fill-"+form.name, "( "+form.cells+" pat -- )", "Cover with a pattern "+form.noun+".", func(*vm.Machine) {
			pattern := g.popPattern()
			g.check(port.Fill(form.pop(), pattern))
		})
		m.Define("pt-in-"+form.name, "( x y "+form.cells+" -- flag )", "True if a pixel lies in "+form.noun+".", func(*vm.Machine) {
			shape := form.pop()
			x, y := g.popPair()
			m.PushFlag(quickdraw.Contains(shape, x, y))
		})
		maker := form.name + "-rgn"
		if form.name == "rgn" {
			maker = "copy-rgn"
		}
		m.Define(maker, "( "+form.cells+" -- rgn )", "A new region with the pixels of "+form.noun+".", func(*vm.Machine) {
			g.pushShape(port.RegionOf(form.pop()))
		})
	}
}
