package graphics

import (
	"image"
	"math"

	"github.com/neonforth/neonforth/words/internal/quickdraw"
)

func definePenWords(d definer) {
	d.word("move-to", "( x y -- )", "Move the pen without drawing.", func(g *Set) {
		g.port.MoveTo(g.popPair())
	})
	d.word("move-by", "( dx dy -- )", "Move the pen by a distance, without drawing.", func(g *Set) {
		g.port.MoveTo(g.popRelative())
	})
	d.word("line-to", "( x y -- )", "Draw a line from the pen to a point, and leave the pen there.", func(g *Set) {
		g.check(g.port.LineTo(g.popPair()))
	})
	d.word("line-by", "( dx dy -- )", "Draw a line from the pen over a distance, and leave the pen at its end.", func(g *Set) {
		g.check(g.port.LineTo(g.popRelative()))
	})
	d.word("curve-to", "( x1 y1 x2 y2 x y -- )", "Draw a Bezier curve from the pen to x y, which leaves towards the first point and arrives from the second.", func(g *Set) {
		end, second, first := image.Pt(g.popPair()), image.Pt(g.popPair()), image.Pt(g.popPair())
		g.check(g.port.CurveTo(first, second, end))
	})
	d.word("arrow-to", "( x y -- )", "Draw an arrow from the pen to a point, and leave the pen there.", func(g *Set) {
		g.check(g.port.ArrowTo(g.popPair()))
	})
	d.word("get-pen", "( -- x y )", "Where the pen is.", func(g *Set) {
		g.push(g.port.Position())
	})
	d.word("pen-size", "( w h -- )", "Choose the size of the pen, which hangs below and to the right of its position.", func(g *Set) {
		g.port.Pen.Width, g.port.Pen.Height = g.popPair()
	})
	d.word("pen-mode", "( n -- )", "Choose how the pen's pattern meets the picture, from patCopy (8) to notPatBic (15).", func(g *Set) {
		g.port.Pen.Mode = g.popMode()
	})
	d.word("pen-pat", "( pat -- )", "Choose the pen's pattern.", func(g *Set) {
		g.port.Pen.Pattern = g.popPattern()
	})
	d.word("pen-normal", "( -- )", "Make the pen one black pixel, in the mode patCopy.", func(g *Set) {
		g.port.Pen = quickdraw.NormalPen()
	})
	d.word("get-pen-state", "( -- x y w h mode pat )", "The pen's position, size, mode and pattern.", func(g *Set) {
		g.push(g.port.Position())
		g.push(g.port.Pen.Width, g.port.Pen.Height, int(g.port.Pen.Mode), int(g.patternHandle(g.port.Pen.Pattern)))
	})
	d.word("set-pen-state", "( x y w h mode pat -- )", "Set all that get-pen-state gives.", func(g *Set) {
		pen := quickdraw.Pen{Pattern: g.popPattern(), Mode: g.popMode()}
		pen.Width, pen.Height = g.popPair()
		g.port.MoveTo(g.popPair())
		g.port.Pen = pen
	})
	d.word("hide-pen", "( -- )", "Turn all drawing off until a matching show-pen. The pen still moves.", func(g *Set) {
		g.port.HidePen()
	})
	d.word("show-pen", "( -- )", "Undo one hide-pen.", func(g *Set) {
		g.port.ShowPen()
	})
	d.helper("sin", "( degrees -- n )", "The sine of an angle, times 10000.", func(g *Set) {
		g.push(int(math.Round(10000 * math.Sin(float64(g.m.Pop64()%360)*math.Pi/180))))
	})
}

func (g *Set) popMode() quickdraw.Mode {
	return quickdraw.Mode(g.popWithin("pen mode", int(quickdraw.PatCopy), int(quickdraw.NotPatBic)))
}

func (g *Set) popRelative() (x, y int) {
	dx, dy := g.popPair()
	x, y = g.port.Position()
	return x + dx, y + dy
}
