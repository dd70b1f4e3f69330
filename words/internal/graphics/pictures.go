package graphics

import (
	"fmt"
	"image"

	"github.com/neonforth/neonforth/vm"
	"github.com/neonforth/neonforth/words/internal/quickdraw"
)

func definePictureWords(d definer) {
	d.word("load-png", "( addr len -- pic )", "A new picture, read from a PNG image file in the working directory or beside the source.", func(g *Set) {
		g.load("picture", func(file *dataFile) error {
			pic, err := g.readPNG(file)
			if err == nil {
				g.pushPicture(pic)
			}
			return err
		})
	})
	d.word("new-pic", "( w h -- pic )", "A new picture, all transparent.", func(g *Set) {
		g.pushPicture(quickdraw.NewPicture(g.pictureSize(g.popPair())))
	})
	d.word("grab-pic", "( l t r b -- pic )", "A new picture, copied from a rectangle of the port.", func(g *Set) {
		r := g.popRect()
		g.pictureSize(r.Right-r.Left, r.Bottom-r.Top)
		g.pushPicture(g.port.Grab(r))
	})
	d.word("pic-size", "( pic -- w h )", "The width and height of a picture, in pixels.", func(g *Set) {
		whole := g.picture(g.m.Pop()).Bounds()
		g.push(whole.Right, whole.Bottom)
	})
	d.word("draw-pic", "( pic x y -- )", "Draw a picture, such as a sprite, with its top-left corner at a point.", func(g *Set) {
		x, y := g.popPair()
		pic := g.closedPicture(g.m.Pop())
		whole := pic.Bounds()
		g.check(g.port.CopyBits(pic, whole, quickdraw.Rect{Left: x, Top: y, Right: x + whole.Right, Bottom: y + whole.Bottom}))
	})
	d.word("copy-bits", "( pic l t r b l2 t2 r2 b2 -- )", "Draw a rectangle of a picture, scaled to fit a rectangle of the port.", func(g *Set) {
		to, from := g.popRect(), g.popRect()
		g.check(g.port.CopyBits(g.closedPicture(g.m.Pop()), from, to))
	})
	d.word("open-pic", "( pic -- )", "Send all drawing off screen, into a picture, until close-pic.", func(g *Set) {
		g.check(g.port.OpenPicture(g.picture(g.m.Pop())))
	})
	d.word("close-pic", "( -- )", "Draw on the port again, with the clip and the origin that it had before open-pic.", func(g *Set) {
		g.check(g.port.ClosePicture())
	})
	d.word("dispose-pic", "( pic -- )", "Dispose of a picture.", func(g *Set) {
		handle := g.m.Pop()
		g.closedPicture(handle)
		g.drop(&g.pictures, handle)
	})
}

func (g *Set) pushPicture(pic *quickdraw.Picture) {
	g.m.Push(g.hold(&g.pictures, g.pictures.unused(), pic))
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
