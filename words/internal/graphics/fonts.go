package graphics

import "github.com/neonforth/neonforth/words/internal/quickdraw"

const (
	sansFont = firstFont - 1
	monoFont = firstFont
)

func defineFontWords(d definer) {
	d.booting.DefineConstant("sansFont", "( -- font )", "The proportional outline font that is built in, for tfont.", sansFont)
	d.booting.DefineConstant("monoFont", "( -- font )", "The monospaced outline font that is built in, for tfont.", monoFont)
	d.word("tfont", "( font -- )", "Choose the font of text on the port. 0, or any Macintosh font's number, is the bitmap one.", func(g *Set) {
		switch handle := g.m.Pop(); {
		case handle == sansFont:
			if g.sans == nil {
				g.sans = quickdraw.SansFont()
			}
			g.port.Text.Font = g.sans
		case handle == monoFont:
			if g.mono == nil {
				g.mono = quickdraw.MonoFont()
			}
			g.port.Text.Font = g.mono
		case g.describe(handle) == "":
			g.port.Text.Font = nil
		default:
			g.port.Text.Font = lookUp[*quickdraw.Font](g, &g.fonts, handle, "a font")
		}
	})
	d.word("load-font", "( addr len -- font )", "A new font, read from a TrueType or OpenType file in the working directory or beside the source.", func(g *Set) {
		g.load("font", func(file *dataFile) error {
			font, err := g.readFont(file)
			if err == nil {
				g.m.Push(g.hold(&g.fonts, g.fonts.unused(), font))
			}
			return err
		})
	})
	d.word("dispose-font", "( font -- )", "Dispose of a font that was loaded. If it is in use, the bitmap one takes its place.", func(g *Set) {
		handle := g.m.Pop()
		if lookUp[*quickdraw.Font](g, &g.fonts, handle, "a font that was loaded") == g.port.Text.Font {
			g.port.Text.Font = nil
		}
		g.drop(&g.fonts, handle)
	})
}
