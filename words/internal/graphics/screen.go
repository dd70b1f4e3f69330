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
	Watched() bool
	QueueTone(hertz float64, length time.Duration) (left time.Duration)
	Hush()
	Mouse() (at image.Point, down, watched bool)
	WaitClick(ctx context.Context) error
	Tone(hertz float64, length time.Duration)
}

func defineScreenWords(d definer) {
	d.helper("watched?", "( -- flag )", "True if the port is in a window that someone has open, so that the mouse can move.", func(g *Set) {
		g.m.PushFlag(g.options.Screen.Watched())
	})
	d.word("get-mouse", "( -- x y down? )", "Where the mouse is, and whether its button is down. It ends a frame, as waiting does.", func(g *Set) {
		if g.desktop.Mouse != 0 {
			g.m.Execute(g.desktop.Mouse)
			return
		}
		g.options.AboutToWait()
		at, down, watched := g.options.Screen.Mouse()
		g.push(g.port.Local(at.X, at.Y))
		g.m.PushFlag(down && watched)
	})
	d.word("waitclick", "( -- )", "Wait for a click or a key in the window. If nobody is watching, go straight on.", func(g *Set) {
		if g.desktop.Click != 0 {
			g.m.Execute(g.desktop.Click)
			return
		}
		g.options.AboutToWait()
		if err := g.options.Screen.WaitClick(g.m.Context()); err != nil {
			g.m.Stop(err)
		}
	})
	d.word("beep", "( ticks -- )", "Start a beep in the window that lasts so many sixtieths of a second.", func(g *Set) {
		g.options.Screen.Tone(beepHertz, time.Duration(g.popWithin("beep length", 0, longestSound*ticksASecond))*time.Second/ticksASecond)
	})
	d.word("tone", "( hertz ms -- )", "Start a note in the window, and go on without waiting for its end.", func(g *Set) {
		length := g.popToneLength()
		g.options.Screen.Tone(float64(g.popWithin("frequency", lowestHertz, highestHertz)), length)
	})
}
