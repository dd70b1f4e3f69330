package quickdraw

import (
	"image"
	"unicode"
	"unicode/utf8"
)

const tabColumns = 8

// console is the state of Port.Write.
type console struct {
	cursor  image.Point // local; the left end of the next character's baseline
	placed  bool        // otherwise the cursor is at home, wherever the style and origin put that
	partial []byte      // the start of a character that the next Write will finish
}

// SetCursor puts the left end of the console's next baseline at (x,y).
// The cursor is not the pen, so drawing does not disturb it.
func (p *Port) SetCursor(x, y int) { p.console.cursor, p.console.placed = pinPoint(x, y), true }

// Cursor returns where the console will put its next character. Home is the picture's first line.
func (p *Port) Cursor() (x, y int) {
	if !p.console.placed {
		return p.Bounds().Left, p.Bounds().Top + p.Text.Metrics().Ascent
	}
	return p.console.cursor.X, p.console.cursor.Y
}

// Write makes the port a console: it draws UTF-8 in the text style at the
// cursor, wraps at the right side, and scrolls the whole picture when a character
// would fall below it. It obeys newline, carriage return, tab and backspace,
// and ignores other control characters. A character may be split between calls.
// Each call is one drawing call, and takes time in proportion to its length.
func (p *Port) Write(text []byte) (int, error) {
	whole := append(p.console.partial, text...)
	end := len(whole)
	for i := max(0, end-utf8.UTFMax+1); i < end; i++ {
		if !utf8.FullRune(whole[i:]) {
			end = i
		}
	}
	p.console.partial = append([]byte(nil), whole[end:]...)
	if end == 0 {
		return len(text), nil
	}
	return len(text), p.attempt(inking, func() error { return p.typeOut(string(whole[:end])) })
}

func (p *Port) typeOut(text string) error {
	m, page := p.Text.Metrics(), p.Bounds()
	x, y := p.Cursor()
	var encoded [utf8.UTFMax]byte
	for _, char := range text {
		switch {
		case char == '\n':
			x, y = page.Left, y+m.LineHeight()
		case char == '\r':
			x = page.Left
		case char == '\b':
			x = max(page.Left, x-m.Advance)
		case char == '\t':
			stop := tabColumns * m.Advance
			x += stop - (x-page.Left)%stop
		case !unicode.IsControl(char):
			letter := utf8.AppendRune(encoded[:0], char)
			width := p.TextWidth(letter)
			if x+width > page.Right && x > page.Left {
				x, y = page.Left, y+m.LineHeight()
			}
			if excess := y + m.Descent - page.Bottom; excess > 0 {
				p.scroll(excess)
				y -= excess
			}
			if err := p.putText(letter, width, x, y); err != nil {
				return err
			}
			x += width
		}
	}
	p.SetCursor(x, y)
	return nil
}

// scroll moves the whole picture up, whatever the clip, and erases the rows that this frees.
func (p *Port) scroll(rows int) {
	if p.poll(); p.placed {
		p.scrollPane(rows)
		return
	}
	p.surface().scrollUp(rows)
	freed := p.Bounds()
	freed.Top = freed.Bottom - rows
	freed = freed.intersect(p.Bounds()).intersect(plane())
	if !freed.Empty() {
		p.canvasFor(freed, p.eraser()).cover(freed)
	}
}
