package graphics

import (
	"slices"
	"strconv"
	"strings"

	"github.com/neonforth/neonforth/vm"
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

func (g *Set) defineTextWords() {
	m, port := g.m, g.port
	m.Define("draw-string", "( addr len -- )", "Draw a line of text with its baseline starting at the pen, which moves to its end.", func(*vm.Machine) {
		g.check(port.DrawText(m.PopBytes()))
	})
	for halves, where := range [...]struct{ name, doc string }{
		{"left", "that starts at a point"}, {"center", "centred (centered) on a point"}, {"right", "right-aligned, so that it ends at a point"},
	} {
		m.Define("draw-"+where.name, "( addr len x y -- )", "Draw a line of text "+where.doc+" of its baseline.", func(*vm.Machine) {
			x, y := g.popPair()
			text := m.PopBytes()
			port.MoveTo(x-halves*port.TextWidth(text)/2, y)
			g.check(port.DrawText(text))
		})
	}
	m.Define("n>string", "( n -- addr len )", "Format a number as a string, in the current base. The string is transient.", func(*vm.Machine) {
		m.PushTransient(strings.ToUpper(strconv.FormatInt(m.Pop64(), m.Base())))
	})
	m.Define("f>string", "( places -- addr len ) ( F: r -- )", "Format a float as a string, rounded to so many decimal places. The string is transient.", func(*vm.Machine) {
		places := g.popWithin("decimal places", 0, mostPlaces)
		text := strconv.FormatFloat(m.PopFloat(), 'f', places, 64)
		if strings.Trim(text, "-0.") == "" { // no label should read -0.0
			text = strings.TrimPrefix(text, "-")
		}
		m.PushTransient(strings.ToLower(strings.TrimPrefix(text, "+")))
	})
	m.Define("string-width", "( addr len -- pixels )", "How far draw-string would move the pen.", func(*vm.Machine) {
		g.push(port.TextWidth(m.PopBytes()))
	})
	m.Define("font-info", "( -- ascent descent width leading )", "The measures of the text style, in pixels. The width is that of a digit.", func(*vm.Machine) {
		metrics := port.Text.Metrics()
		g.push(metrics.Ascent, metrics.Descent, metrics.Advance, metrics.Leading)
	})
	m.Define("tsize", "( n -- )", "Choose the size of text on the port, or 0 for 12: from 6 to 127, or in an outline font from 1 to 4096.", func(*vm.Machine) {
		size := int(m.Pop())
		if size != 0 {
			least, most := port.Text.Sizes()
			g.within("text size", size, least, most)
		}
		port.Text.Size = size
	})
	m.Define("tface", "( n -- )", "Choose the face of text on the port: 0, or a sum of boldFace, italicFace and the like.", func(*vm.Machine) {
		port.Text.Face = quickdraw.Face(g.popWithin("text face", 0, int(2*quickdraw.Extend-1)))
	})
	m.Define("tmode", "( n -- )", "Choose how text meets the picture, from srcCopy (0) to notSrcBic (7).", func(*vm.Machine) {
		port.Text.Mode = quickdraw.Mode(g.popWithin("text mode", int(quickdraw.SrcCopy), int(quickdraw.NotSrcBic)))
	})
	m.Define("to-port", "( -- )", "Send what type, emit, . and the like print to the port, at its text cursor.", func(*vm.Machine) {
		m.Redirect(portConsole{g})
	})
	m.Define("to-terminal", "( -- )", "Send what is printed to standard output again.", func(*vm.Machine) {
		m.Redirect(nil)
	})
	m.Define("gotoxy", "( x y -- )", "Put the port's text cursor, and the pen, at a pixel. The y is the baseline.", func(*vm.Machine) {
		port.MoveTo(g.popPair())
		port.SetCursor(port.Position())
	})
	m.Define("@xy", "( -- x y )", "Where the port's text cursor is.", func(*vm.Machine) {
		g.push(port.Cursor())
	})
}
