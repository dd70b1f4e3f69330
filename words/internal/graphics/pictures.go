package graphics

import (
	"fmt"
	"image"

	"github.com/neonforth/neonforth/vm"
	"github.com/neonforth/neonforth/words/internal/quickdraw"
)

func (g *Set) definePictureWords() {
	m, port, table := g.m, g.port, &g.pictures
	*table = handleTable{noun: "picture", room: "a picture. Give some back with dispose-pic", first: firstPicture, last: sansFont}
	push := func(pic *quickdraw.Picture) { m.Push(g.hold(table, table.unused(), pic)) }
	m.Define("load-png", "( addr len -- pic )", "A new picture, read from a PNG image file in the working directory or beside the source.", func(*vm.Machine) {
		g.load("picture", func(file *dataFile) error {
			pic, err := g.readPNG(file)
			if err == nil {
				push(pic)
			}
			return err
		})
	})
	m.Define("new-pic", "( w h -- pic )", "A new picture, all transparent.", func(*vm.Machine) {
		push(quickdraw.NewPicture(g.pictureSize(g.popPair())))
	})
	m.Define("grab-pic", "( l t r b -- pic )", "A new picture, copied from a rectangle of the port.", func(*vm.Machine) {
		r := g.popRect()
		g.pictureSize(r.Right-r.Left, r.Bottom-r.Top)
		push(port.Grab(r))
	})
	m.Define("pic-size", "( pic -- w h )", "The width and height of a picture, in pixels.", func(*vm.Machine) {
		whole := g.picture(m.Pop()).Bounds()
		g.push(whole.Right, whole.Bottom)
	})
	m.Define("draw-pic", "( pic x y -- )", "Draw a picture, such as a sprite, with its top-left corner at a point.", func(*vm.Machine) {
		x, y := g.popPair()
		pic := g.closedPicture(m.Pop())
		whole := pic.Bounds()
		g.check(port.CopyBits(pic, whole, quickdraw.Rect{Left: x, Top: y, Right: x + whole.Right, Bottom: y + whole.Bottom}))
	})
	m.Define("copy-bits", "( pic l t r b l2 t2 r2 b2 -- )", "Draw a rectangle of a picture, scaled to fit a rectangle of the port.", func(*vm.Machine) {
		to, from := g.popRect(), g.popRect()
		g.check(port.CopyBits(g.closedPicture(m.Pop()), from, to))
	})
	m.Define("open-pic", "( pic -- )", "Send all drawing off screen, into a picture, until close-pic.", func(*vm.Machine) {
		g.check(port.OpenPicture(g.picture(m.Pop())))
	})
	m.Define("close-pic", "( -- )", "Draw on the port again, with the clip and the origin that it had before open-pic.", func(*vm.Machine) {
		g.check(port.ClosePicture())
	})
	m.Define("dispose-pic", "( pic -- )", "Dispose of a picture.", func(*vm.Machine) {
		handle := m.Pop()
		g.closedPicture(handle)
		g.drop(table, handle)
	})
}

// pictureSize checks that there can be a new picture of a size.
func (g *Set) pictureSize(width, height int) image.Point {
	g.within("picture width", width, 1, quickdraw.MaxPictureSide)
	g.within("picture height", height, 1, quickdraw.MaxPictureSide)
	if !g.fits(pixelBytes * width * height) {
		g.outOfMemory(fmt.Sprintf("a picture of %d x %d", width, height))
	}
	return image.Pt(width, height)
}

// fits reports whether the account has room for so many bytes and a handle.
func (g *Set) fits(bytes int) bool {
	ok := g.m.Hold(bytes + handleOverhead)
	if ok {
		g.m.Release(bytes + handleOverhead)
	}
	return ok
}

func (g *Set) picture(handle vm.Cell) *quickdraw.Picture {
	return lookUp[*quickdraw.Picture](g, &g.pictures, handle, "a picture")
}

func (g *Set) closedPicture(handle vm.Cell) *quickdraw.Picture {
	pic := g.picture(handle)
	if g.port.IsOpen(pic) {
		g.m.Throw(codeRecording, "that picture is open: use close-pic first")
	}
	return pic
}
