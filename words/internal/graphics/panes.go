package graphics

import (
	"github.com/neonforth/neonforth/vm"
	"github.com/neonforth/neonforth/vm/inside"
	"github.com/neonforth/neonforth/words/internal/quickdraw"
)

// A Desktop is the words of lib/desktop that take over from some of these, once it has opened.
type Desktop struct {
	Update vm.Cell // ( -- ) runs before a frame ends
	Mouse  vm.Cell // ( -- x y down? ) is get-mouse
	Click  vm.Cell // ( -- ) is waitclick
}

// panes are what the class GrafPort holds. The handle 0 is the one that the program began with.
type panes struct {
	handleTable
	original *quickdraw.Pane
	current  vm.Cell
}

// OpenDesktop hands the picture over to windows.
func (g *Set) OpenDesktop(d Desktop) { g.desktop, g.port.Layered = d, true }

// UpdateWindows has the desktop, if there is one, draw what is out of date.
func (g *Set) UpdateWindows() {
	if g.desktop.Update != 0 && !g.port.Diverted() {
		g.m.Execute(g.desktop.Update)
	}
}

// EndDiversion closes any picture, polygon or region that a failed word left open.
func (g *Set) EndDiversion() {
	_ = g.port.ClosePicture() // none may be open
	g.port.CancelRecording()
	g.check(nil)
}

func definePaneWords(d definer) {
	d.word("clip-bounds", "( -- l t r b )", "A rectangle outside which drawing leaves no mark just now, so that draw: can skip what lies there.", func(g *Set) {
		g.pushRect(g.port.Drawable())
	})
	d.booting.SetCurrent(inside.PrivateList)
	defer d.booting.SetCurrent(inside.NeonList)
	d.word("(new-port)", "( -- port )", "A pen, a text style, an origin and a clip, with their first values.", func(g *Set) {
		g.m.Push(g.hold(&g.panes.handleTable, g.panes.handleTable.unused(), quickdraw.NewPane()))
	})
	d.word("(swap-port)", "( port1 -- port2 )", "Draw with a port's state from now on, and give the port that was in use.", func(g *Set) {
		next, previous := g.m.Pop(), g.panes.current
		g.switchPane(next)
		g.m.Push(previous)
	})
	d.word("(dispose-port)", "( port -- )", "Dispose of a port.", func(g *Set) {
		handle := g.m.Pop()
		if handle == g.panes.current {
			g.switchPane(0)
		}
		g.drop(&g.panes.handleTable, handle)
	})
	d.word("(place-port)", "( l t r b rgn -- )", "Give the port its bounds on the screen, and the part of the screen that it may draw on.", func(g *Set) {
		visible := g.region(g.m.Pop())
		g.check(g.port.Place(g.popRect(), visible))
	})
	d.word("(end-diversion)", "( -- )", "Close any picture, polygon or region that is open.", func(g *Set) { g.EndDiversion() })
	d.word("(screen-size)", "( -- w h )", "The size of the whole picture.", func(g *Set) { g.push(g.port.Extent()) })
	d.word("(to-local)", "( x y -- x' y' )", "The port's coordinates for a point of the screen.", func(g *Set) {
		g.push(g.port.Local(g.popPair()))
	})
}

func (g *Set) switchPane(next vm.Cell) {
	previous := g.panes.current
	if next == previous {
		return
	}
	to, from := g.pane(next), quickdraw.NewPane()
	g.check(g.port.Switch(from, to))
	if g.panes.current = next; previous == 0 {
		g.panes.original = from
	} else {
		g.hold(&g.panes.handleTable, previous, from)
	}
}

func (g *Set) pane(handle vm.Cell) *quickdraw.Pane {
	if handle == 0 {
		return g.panes.original
	}
	return lookUp[*quickdraw.Pane](g, &g.panes.handleTable, handle, "a window's port")
}
