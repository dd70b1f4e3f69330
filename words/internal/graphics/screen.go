package graphics

import (
	"context"
	"image"
	"time"
)

const (
	beepHertz    = 880
	ticksASecond = 60
	longestSound = 60 // seconds
	lowestHertz  = 20
	highestHertz = 20000
)

// A Screen is what package words documents under that name.
type Screen interface {
	Mouse() (at image.Point, down, watched bool)
	WaitClick(ctx context.Context) error
	Tone(hertz float64, length time.Duration)
}

// A pointer is the mouse of a screen, or of none.
type pointer struct {
	screen Screen
	at     image.Point
	down   bool
	// unseen marks a press that watched? came upon. A screen reports a quick click only once, so it is kept for the program.
	unseen bool
}

// look brings the pointer up to date, short of losing an unseen press, and reports whether anyone is watching.
func (p *pointer) look() bool {
	if p.screen == nil {
		return false
	}
	at, down, watched := p.screen.Mouse()
	if down = down && watched; !p.unseen {
		p.at, p.down, p.unseen = at, down, down && !p.down
	}
	return watched
}

func (p *pointer) sound(hertz int, length time.Duration) {
	if p.screen != nil {
		p.screen.Tone(float64(hertz), length)
	}
}

func defineScreenWords(d definer) {
	d.helper("watched?", "( -- flag )", "True if the port is in a window that someone has open, so that the mouse can move.", func(g *Set) {
		if screen, ok := g.pointer.screen.(interface{ Watched() bool }); ok {
			g.m.PushFlag(screen.Watched())
		} else {
			g.m.PushFlag(g.pointer.look())
		}
	})
	d.word("get-mouse", "( -- x y down? )", "Where the mouse is, and whether its button is down. It ends a frame, as waiting does.", func(g *Set) {
		if g.desktop.Mouse != 0 {
			g.m.Execute(g.desktop.Mouse)
			return
		}
		g.options.AboutToWait()
		if !g.pointer.unseen {
			g.pointer.look()
		}
		g.pointer.unseen = false
		g.push(g.port.Local(g.pointer.at.X, g.pointer.at.Y))
		g.m.PushFlag(g.pointer.down)
	})
	d.word("waitclick", "( -- )", "Wait for a click or a key in the window. If nobody is watching, go straight on.", func(g *Set) {
		if g.desktop.Click != 0 {
			g.m.Execute(g.desktop.Click)
			return
		}
		g.options.AboutToWait()
		if g.pointer.screen != nil && !g.pointer.unseen {
			if err := g.pointer.screen.WaitClick(g.m.Context()); err != nil {
				g.m.Stop(err)
			}
		}
		g.pointer.unseen = false
	})
	d.word("beep", "( ticks -- )", "Start a beep in the window that lasts so many sixtieths of a second.", func(g *Set) {
		g.pointer.sound(beepHertz, time.Duration(g.popWithin("beep length", 0, longestSound*ticksASecond))*time.Second/ticksASecond)
	})
	d.word("tone", "( hertz ms -- )", "Start a note in the window, and go on without waiting for its end.", func(g *Set) {
		length := g.popToneLength()
		g.pointer.sound(g.popWithin("frequency", lowestHertz, highestHertz), length)
	})
}
