package graphics

import "github.com/neonforth/neonforth/words/internal/quickdraw"

// A shapeForm is one kind of shape as a program passes it on the stack.
type shapeForm struct {
	name, cells, noun string
	pop               func(*Set) quickdraw.Shape
}

func shapeForms() []shapeForm {
	return []shapeForm{
		{"rect", "l t r b", "a rectangle", func(g *Set) quickdraw.Shape { return g.popRect() }},
		{"oval", "l t r b", "the oval (a circle or an ellipse) that fits a rectangle", func(g *Set) quickdraw.Shape {
			return quickdraw.Oval{Rect: g.popRect()}
		}},
		{"round-rect", "l t r b ow oh", "a rectangle whose corners are quarters of an ow by oh oval", func(g *Set) quickdraw.Shape {
			width, height := g.popPair()
			return quickdraw.RoundRect{Rect: g.popRect(), OvalWidth: width, OvalHeight: height}
		}},
		{"arc", "l t r b start sweep", "part of an oval, in degrees clockwise from the top", func(g *Set) quickdraw.Shape {
			start, sweep := g.popPair()
			return quickdraw.Arc{Rect: g.popRect(), Start: start, Sweep: sweep}
		}},
		{"poly", "poly", "a polygon", func(g *Set) quickdraw.Shape { return g.polygon(g.m.Pop()) }},
		{"rgn", "rgn", "a region", func(g *Set) quickdraw.Shape { return g.region(g.m.Pop()) }},
	}
}

// defineShapeWords gives every form of shape the five verbs, a hit test and a way to become a region.
func defineShapeWords(d definer) {
	verbs := []struct {
		name, doc string
		draw      func(*quickdraw.Port, quickdraw.Shape) error
	}{
		{"frame", "Draw with the pen the outline of ", (*quickdraw.Port).Frame},
		{"paint", "Cover with the pen's pattern, in the pen's mode, ", (*quickdraw.Port).Paint},
		{"erase", "Cover with the background ", (*quickdraw.Port).Erase},
		{"invert", "Flip every pixel of ", (*quickdraw.Port).Invert},
	}
	for _, form := range shapeForms() {
		for _, verb := range verbs {
			d.word(verb.name+"-"+form.name, "( "+form.cells+" -- )", verb.doc+form.noun+".", func(g *Set) {
				g.check(verb.draw(g.port, form.pop(g)))
			})
		}
		d.word("fill-"+form.name, "( "+form.cells+" pat -- )", "Cover with a pattern "+form.noun+".", func(g *Set) {
			pattern := g.popPattern()
			g.check(g.port.Fill(form.pop(g), pattern))
		})
		d.word("pt-in-"+form.name, "( x y "+form.cells+" -- flag )", "True if a pixel lies in "+form.noun+".", func(g *Set) {
			shape := form.pop(g)
			x, y := g.popPair()
			g.m.PushFlag(quickdraw.Contains(shape, x, y))
		})
		maker := form.name + "-rgn"
		if form.name == "rgn" {
			maker = "copy-rgn"
		}
		d.word(maker, "( "+form.cells+" -- rgn )", "A new region with the pixels of "+form.noun+".", func(g *Set) {
			g.pushShape(g.port.RegionOf(form.pop(g)))
		})
	}
}
