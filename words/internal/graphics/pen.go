package graphics

import (
	"image"
	"math"

	"github.com/neonforth/neonforth/vm"
	"github.com/neonforth/neonforth/words/internal/quickdraw"
)

func (g *Set) definePenWords() {
	m, port := g.m, g.port
	popMode := func() quickdraw.Mode {
		return quickdraw.Mode(g.popWithin("pen mode", int(quickdraw.PatCopy), int(quickdraw.NotPatBic)))
	}
	popRelative := func() (x, y int) {
		dx, dy := g.popPair()
		x, y = port.Position()
		return x + dx, y + dy
	}
	m.Define("move-to", "( x y -- )", "Move the pen without drawing.", func(*vm.Machine) {
		port.MoveTo(g.popPair())
	})
	m.Define("move-by", "( dx dy -- )", "Move the pen by a distance, without drawing.", func(*vm.Machine) {
		port.MoveTo(popRelative())
	})
	m.Define("line-to", "( x y -- )", "Draw a line from the pen to a point, and leave the pen there.", func(*vm.Machine) {
		g.check(port.LineTo(g.popPair()))
	})
	m.Define("line-by", "( dx dy -- )", "Draw a line from the pen over a distance, and leave the pen at its end.", func(*vm.Machine) {
		g.check(port.LineTo(popRelative()))
	})
	m.Define("curve-to", "( x1 y1 x2 y2 x y -- )", "Draw a Bezier curve from the pen to x y, which leaves towards the first point and arrives from the second.", func(*vm.Machine) {
		end, second, first := image.Pt(g.popPair()), image.Pt(g.popPair()), image.Pt(g.popPair())
		g.check(port.CurveTo(first, second, end))
	})
	m.Define("arrow-to", "( x y -- )", "Draw an arrow from the pen to a point, and leave the pen there.", func(*vm.Machine) {
		g.check(port.ArrowTo(g.popPair()))
	})
	m.Define("get-pen", "( -- x y )", "Where the pen is.", func(*vm.Machine) {
		g.push(port.Position())
	})
	m.Define("pen-size", "( w h -- )", "Choose the size of the pen, which hangs below and to the right of its position.", func(*vm.Machine) {
		port.Pen.Width, port.Pen.Height = g.popPair()
	})
	m.Define("pen-mode", "( n -- )", "Choose how the pen's pattern meets the picture, from patCopy (8) to notPatBic (15).", func(*vm.Machine) {
		port.Pen.Mode = popMode()
	})
	m.Define("pen-pat", "( pat -- )", "Choose the pen's pattern.", func(*vm.Machine) {
		port.Pen.Pattern = g.popPattern()
	})
	m.Define("pen-normal", "( -- )", "Make the pen one black pixel, in the mode patCopy.", func(*vm.Machine) {
		port.Pen = quickdraw.NormalPen()
	})
	m.Define("get-pen-state", "( -- x y w h mode pat )", "The pen's position, size, mode and pattern.", func(*vm.Machine) {
		g.push(port.Position())
		g.push(port.Pen.Width, port.Pen.Height, int(port.Pen.Mode), int(g.patternHandle(port.Pen.Pattern)))
	})
	m.Define("set-pen-state", "( x y w h mode pat -- )", "Set all that get-pen-state gives.", func(*vm.Machine) {
		pen := quickdraw.Pen{Pattern: g.popPattern(), Mode: popMode()}
		pen.Width, pen.Height = g.popPair()
		port.MoveTo(g.popPair())
		port.Pen = pen
	})
	m.Define("hide-pen", "( -- )", "Turn all drawing off until a matching show-pen. The pen still moves.", func(*vm.Machine) {
		port.HidePen()
	})
	m.Define("show-pen", "( -- )", "Undo one hide-pen.", func(*vm.Machine) {
		port.ShowPen()
	})
	m.Define("sin", "( degrees -- n )", "The sine of an angle, times 10000.", func(*vm.Machine) {
		g.push(int(math.Round(10000 * math.Sin(float64(m.Pop64()%360)*math.Pi/180))))
	})
}
