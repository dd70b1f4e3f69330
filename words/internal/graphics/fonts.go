package graphics

import (
	"github.com/neonforth/neonforth/vm"
	"github.com/neonforth/neonforth/words/internal/quickdraw"
)

const (
	sansFont = firstFont - 1
	monoFont = firstFont
)

func (g *Set) defineFontWords() {
	m, port, table := g.m, g.port, &g.fonts
	*table = handleTable{noun: "font", room: "a font. Give some back with dispose-font", first: firstFont, last: lastHandle}
	var sans, mono *quickdraw.Font // parsed when they are first chosen
	m.DefineConstant("sansFont", "( -- font )", "The proportional outline font that is built in, for tfont.", sansFont)
	m.DefineConstant("monoFont", "( -- font )", "The monospaced outline font that is built in, for tfont.", monoFont)
	m.Define("tfont", "( font -- )", "Choose the font of text on the port. 0, or any Macintosh font's number, is the bitmap one.", func(*vm.Machine) {
		switch handle := m.Pop(); {
		case handle == sansFont:
			if sans == nil {
				sans = quickdraw.SansFont()
			}
			port.Text.Font = sans
		case handle == monoFont:
			if mono == nil {
				mono = quickdraw.MonoFont()
			}
			port.Text.Font = mono
		case g.describe(handle) == "":
			port.Text.Font = nil
		default:
			port.Text.Font = lookUp[*quickdraw.Font](g, table, handle, "a font")
		}
	})
	m.Define("load-font", "( addr len -- font )", "A new font, read from a TrueType or OpenType file in the working directory or beside the source.", func(*vm.Machine) {
		g.load("font", func(file *dataFile) error {
			font, err := g.readFont(file)
			if err == nil {
				m.Push(g.hold(table, table.unused(), font))
			}
			return err
		})
	})
	m.Define("dispose-font", "( font -- )", "Dispose of a font that was loaded. If it is in use, the bitmap one takes its place.", func(*vm.Machine) {
		handle := m.Pop()
		if lookUp[*quickdraw.Font](g, table, handle, "a font that was loaded") == port.Text.Font {
			port.Text.Font = nil
		}
		g.drop(table, handle)
	})
}
