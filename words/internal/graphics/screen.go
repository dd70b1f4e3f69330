package graphics

import (
	"context"
	"image"
	"time"

	"github.com/neonforth/neonforth/vm"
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

func (g *Set) defineScreenWords(aboutToWait func()) {
	m, p := g.m, &g.pointer
	sound := func(hertz int, length time.Duration) {
		if p.screen != nil {
			p.screen.Tone(float64(hertz), length)
		}
	}
	m.Define("watched?", "( -- flag )", "True if the port is in a window that someone has open, so that the mouse can move.", func(*vm.Machine) {
		if screen, ok := p.screen.(interface{ Watched() bool }); ok {
			m.PushFlag(screen.Watched())
		} else {
			m.PushFlag(p.look())
		}
	})
	m.Define("get-mouse", "( -- x y down? )", "Where the mouse is, and whether its button is down. It ends a frame, as waiting does.", func(*vm.Machine) {
		if g.desktop.Mouse != 0 {
			m.Execute(g.desktop.Mouse)
			return
		}
		aboutToWait()
		if !p.unseen {
			p.look()
		}
		p.unseen = false
		g.push(g.port.Local(p.at.X, p.at.Y))
		m.PushFlag(p.down)
	})
	m.Define("waitclick", "( -- )", "Wait for a click or a key in the window. If nobody is watching, go straight on.", func(*vm.Machine) {
		if g.desktop.Click != 0 {
			m.Execute(g.desktop.Click)
			return
		}
		aboutToWait()
		if p.screen != nil && !p.unseen {
			if err := p.screen.WaitClick(m.Context()); err != nil {
				m.Stop(err)
			}
		}
		p.unseen = false
	})
	m.Define("beep", "( ticks -- )", "Start a beep in the window that lasts so many sixtieths of a second.", func(*vm.Machine) {
		sound(beepHertz, time.Duration(g.popWithin("beep length", 0, longestSound*ticksASecond))*time.Second/ticksASecond)
	})
	m.Define("tone", "( hertz ms -- )", "Start a note in the window, and go on without waiting for its end.", func(*vm.Machine) {
		length := g.popToneLength()
		sound(g.popWithin("frequency", lowestHertz, highestHertz), length)
	})
}
