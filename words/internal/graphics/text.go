package graphics

import (
	"slices"
	"strconv"
	"strings"

	"github.com/neonforth/neonforth/words/internal/quickdraw"
)

const (
	consoleBatch = 256 // how many bytes the port types between two chances to interrupt it
	mostPlaces   = 40
)

// A portConsole is the machine's output while that goes to the port.
type portConsole struct{ g *Set }

func (c portConsole) Write(text []byte) (int, error) {
	for batch := range slices.Chunk(text, consoleBatch) {
		c.g.m.Poll()
		_, err := c.g.port.Write(batch)
		c.g.check(err)
	}
	return len(text), nil
}

func defineTextWords(d definer) {
	d.word("draw-string", "( addr len -- )", "Draw a line of text with its baseline starting at the pen, which moves to its end.", func(g *Set) {
		g.check(g.port.DrawText(g.m.PopBytes()))
	})
	for halves, where := range [...]struct{ name, doc string }{
		{"left", "that starts at a point"}, {"center", "centred (centered) on a point"}, {"right", "right-aligned, so that it ends at a point"},
	} {
		d.word("draw-"+where.name, "( addr len x y -- )", "Draw a line of text "+where.doc+" of its baseline.", func(g *Set) {
			x, y := g.popPair()
			text := g.m.PopBytes()
			g.port.MoveTo(x-halves*g.port.TextWidth(text)/2, y)
			g.check(g.port.DrawText(text))
		})
	}
	d.helper("n>string", "( n -- addr len )", "Format a number as a string, in the current base. The string is transient.", func(g *Set) {
		g.m.PushTransient(strings.ToUpper(strconv.FormatInt(g.m.Pop64(), g.m.Base())))
	})
	d.helper("f>string", "( places -- addr len ) ( F: r -- )", "Format a float as a string, rounded to so many decimal places. The string is transient.", func(g *Set) {
		places := g.popWithin("decimal places", 0, mostPlaces)
		text := strconv.FormatFloat(g.m.PopFloat(), 'f', places, 64)
		if strings.Trim(text, "-0.") == "" { // no label should read -0.0
			text = strings.TrimPrefix(text, "-")
		}
		g.m.PushTransient(strings.ToLower(strings.TrimPrefix(text, "+")))
	})
	d.word("string-width", "( addr len -- pixels )", "How far draw-string would move the pen.", func(g *Set) {
		g.push(g.port.TextWidth(g.m.PopBytes()))
	})
	d.word("font-info", "( -- ascent descent width leading )", "The measures of the text style, in pixels. The width is that of a digit.", func(g *Set) {
		metrics := g.port.Text.Metrics()
		g.push(metrics.Ascent, metrics.Descent, metrics.Advance, metrics.Leading)
	})
	d.word("tsize", "( n -- )", "Choose the size of text on the port, or 0 for 12: from 6 to 127, or in an outline font from 1 to 4096.", func(g *Set) {
		size := int(g.m.Pop())
		if size != 0 {
			least, most := g.port.Text.Sizes()
			g.within("text size", size, least, most)
		}
		g.port.Text.Size = size
	})
	d.word("tface", "( n -- )", "Choose the face of text on the port: 0, or a sum of boldFace, italicFace and the like.", func(g *Set) {
		g.port.Text.Face = quickdraw.Face(g.popWithin("text face", 0, int(2*quickdraw.Extend-1)))
	})
	d.word("tmode", "( n -- )", "Choose how text meets the picture, from srcCopy (0) to notSrcBic (7).", func(g *Set) {
		g.port.Text.Mode = quickdraw.Mode(g.popWithin("text mode", int(quickdraw.SrcCopy), int(quickdraw.NotSrcBic)))
	})
	d.word("to-port", "( -- )", "Send what type, emit, . and the like print to the port, at its text cursor.", func(g *Set) {
		g.m.Redirect(portConsole{g})
	})
	d.helper("to-terminal", "( -- )", "Send what is printed to standard output again.", func(g *Set) {
		g.m.Redirect(nil)
	})
	d.word("gotoxy", "( x y -- )", "Put the port's text cursor, and the pen, at a pixel. The y is the baseline.", func(g *Set) {
		g.port.MoveTo(g.popPair())
		g.port.SetCursor(g.port.Position())
	})
	d.word("@xy", "( -- x y )", "Where the port's text cursor is.", func(g *Set) {
		g.push(g.port.Cursor())
	})
}
