// Package graphics holds the drawing words, one subject a file: what joins a machine's stack to a quickdraw port.
//
// A program knows a pattern, a shape, a picture or a font by a handle, and every handle and range is checked here, so
// that the port gets only what it takes. The package reaches nothing outside but through [Options].
//
// All of those, the clip and recordings count against the machine's memory limit. So do the port's own pixels, as far
// as the program has made it larger than the host did. A host may not make a port that is far too large for the limit.
package graphics

import (
	"errors"
	"fmt"
	"image"
	"math"

	"github.com/neonforth/neonforth/vm"
	"github.com/neonforth/neonforth/vm/inside"
	"github.com/neonforth/neonforth/words/internal/quickdraw"
)

// Options connect the port to whoever wants its pictures.
type Options struct {
	Size image.Point // zero is 512 x 342
	Rule quickdraw.FrameRule
	// Frame, unless it is nil, receives each frame. An error stops the program.
	Frame      func(image.Image) error
	LendFrames bool
	Screen     Screen
	// Forbidden makes an error of each word that uses the port.
	Forbidden bool
	// AboutToWait is called before a word waits for the user.
	AboutToWait func()
	// PopFile pops the name of a picture or a font, and opens its file.
	PopFile func() (name string, file File, err error)
}

// The throw codes of the graphics words.
const (
	codeUnsupported   = -21
	codeGraphicsRange = -4020 // a number is outside what the word takes
	codeBadHandle     = -4021 // a cell is not the handle that is wanted
	codeGraphicsLimit = -4022 // a shape is too complex, or there are too many
	codeRecording     = -4023 // a polygon, region or picture is opened twice, or closed unopened
	codeLoad          = -4025 // a picture or a font cannot be read
)

const (
	pixelBytes     = 4
	portPixelBytes = 2*pixelBytes + 1 // with its frame
	modestPort     = 1920 * 1080      // pixels that any memory limit allows the host
)

// A Set is the port, and what a program holds handles to.
type Set struct {
	m                       *inside.Machine
	port                    *quickdraw.Port
	patterns                patternTable
	shapes, pictures, fonts handleTable
	panes                   panes
	desktop                 Desktop
	options                 Options
	sans, mono              *quickdraw.Font // parsed when they are first chosen
	givenPixels             int             // of the port that the host made
	extra                   int             // what is held of the memory limit for any more
	portSize                int             // what is held of the memory limit for the port's clip and recordings
}

// A refusedFrame is an error from Options.Frame, which no catch may take.
type refusedFrame struct{ error }

// A Host is the state of the machine's that has the options.
type Host interface {
	inside.State
	PortOptions() Options
}

// Install defines the words in the current word list.
func Install(m *inside.Machine) {
	system := quickdraw.SystemPatterns()
	g := &Set{
		patterns: patternTable{all: system[:]},
		shapes:   handleTable{noun: "shape", room: "a polygon or region. Give some back with kill-poly or dispose-rgn", first: firstShape, last: firstPane},
		panes:    panes{handleTable: handleTable{noun: "window's port", room: "a window or a view", first: firstPane, last: firstPicture}},
		pictures: handleTable{noun: "picture", room: "a picture. Give some back with dispose-pic", first: firstPicture, last: sansFont},
		fonts:    handleTable{noun: "font", room: "a font. Give some back with dispose-font", first: firstFont, last: lastHandle},
	}
	options := g.connect(m)
	port, err := quickdraw.New(options)
	if err != nil {
		m.Fail(codeGraphicsRange, err)
	}
	g.port, g.givenPixels = port, port.Bounds().Right*port.Bounds().Bottom
	if pixels := options.Width * options.Height; pixels > modestPort && !g.fits(portPixelBytes*pixels) {
		m.Throw(codeGraphicsLimit, fmt.Sprintf("a port of %d x %d needs a memory limit of at least %d MiB", options.Width, options.Height, portPixelBytes*pixels>>20+2))
	}
	m.AddState(g)
	for _, define := range []func(definer){
		definePortWords, defineShapeWords, defineRegionWords, definePenWords, definePatternWords, defineTextWords,
		defineFontWords, definePictureWords, defineScreenWords, defineTuneWords, definePaneWords,
	} {
		define(definer{m})
	}
}

// connect gives the set its machine, and returns the options for its port.
func (g *Set) connect(m *inside.Machine) quickdraw.Options {
	g.m, g.options = m, inside.StateOf[Host](m).PortOptions()
	options := quickdraw.Options{Width: g.options.Size.X, Height: g.options.Size.Y, Rule: g.options.Rule, LendFrames: g.options.LendFrames, Poll: m.Poll}
	if receive := g.options.Frame; receive != nil {
		options.OnChange = m.NoteCalls
		options.OnFrame = func(frame image.Image) error {
			if err := receive(frame); err != nil {
				return refusedFrame{err}
			}
			return nil
		}
	}
	return options
}

// A definer adds words to the machine that boots.
type definer struct{ booting *inside.Machine }

// word adds one that needs the port.
func (d definer) word(name, effect, doc string, run func(*Set)) {
	d.helper(name, effect, doc, func(g *Set) {
		g.Require(name)
		run(g)
	})
}

// helper adds one that works without graphics too.
func (d definer) helper(name, effect, doc string, run func(*Set)) {
	inside.Define(d.booting, name, effect, doc, run)
}

// Require throws for a word that needs the port, if the host has left that out.
func (g *Set) Require(word string) {
	if g.options.Forbidden {
		g.m.Throw(codeUnsupported, word+" needs graphics, which the host has left out")
	}
}

// Pause tells the port that the program is about to wait.
func (g *Set) Pause() {
	if g.port.Changed() || g.desktop.Update != 0 { // a filter comes here for each line
		g.endFrame(g.port.Wait)
	}
}

// NextFrame ends a frame, as the word next-frame does.
func (g *Set) NextFrame() { g.endFrame(g.port.NextFrame) }

// Finish tells the port that the program has ended.
func (g *Set) Finish() { g.endFrame(g.port.End) }

func (g *Set) endFrame(end func() error) {
	g.UpdateWindows()
	g.check(end())
}

// Picture returns a copy of the port. It does not throw.
func (g *Set) Picture() image.Image { return g.port.Image() }

func definePortWords(d definer) {
	d.word("cls", "( -- )", "Erase the port, and send its text cursor home.", func(g *Set) {
		g.check(g.port.Clear())
	})
	d.word("next-frame", "( -- )", "End a frame. From then on only this word and the end of the program do.", func(g *Set) {
		g.NextFrame()
	})
	d.word("init-port", "( -- )", "Give the pen, text style, colours, smoothing, clip and origin their first values. The picture stays.", func(g *Set) {
		g.port.Reset()
		g.check(nil)
	})
	d.word("port-rect", "( -- l t r b )", "The edges of the port, or of the window or view that is set: 0 0 and its size, until the origin moves.", func(g *Set) {
		g.pushRect(g.port.Bounds())
	})
	d.word("set-port-size", "( w h -- )", "Start afresh, as init-port does, with a white port of this width and height.", func(g *Set) {
		width, height := g.popPair()
		size := image.Pt(g.within("port width", width, 1, quickdraw.MaxSide), g.within("port height", height, 1, quickdraw.MaxSide))
		if !g.rehold(&g.extra, portPixelBytes*max(width*height-g.givenPixels, 0)) {
			g.outOfMemory(fmt.Sprintf("a port of %d x %d", width, height))
		}
		g.port.Resize(size)
		g.check(nil)
	})
	d.word("set-smooth", "( flag -- )", "Choose smooth, anti-aliased edges for lines, shapes and scaled pictures, or with false QuickDraw's.", func(g *Set) {
		g.port.Smooth = g.m.Pop64() != 0
	})
	d.word("set-opacity", "( percent -- )", "Make what is drawn translucent, from 0 (transparent) to 100 (opaque). Erasing stays opaque.", func(g *Set) {
		g.port.Opacity = g.popWithin("opacity", 0, quickdraw.Opaque)
	})
	d.word("set-origin", "( x y -- )", "Give the port's top-left corner these coordinates. No pixel moves.", func(g *Set) {
		x, y := g.popPair()
		g.port.SetOrigin(g.within("the origin's x", x, math.MinInt16, math.MaxInt16), g.within("the origin's y", y, math.MinInt16, math.MaxInt16))
	})
	d.word("pixel@", "( x y -- color )", "The colour of a pixel, which is white outside the port.", func(g *Set) {
		g.push(int(g.port.Pixel(g.popPair())))
	})
	d.word("pixel!", "( color x y -- )", "Colour one pixel.", func(g *Set) {
		x, y := g.popPair()
		g.check(g.port.SetPixel(x, y, g.popColor()))
	})
	d.word("get-pixel", "( x y -- flag )", "True if a pixel is not white.", func(g *Set) {
		g.m.PushFlag(g.port.Pixel(g.popPair()) != quickdraw.White)
	})
	d.helper("random", "( n -- r )", "A number from 0 to n-1. The sequence is the same in every run, so pictures repeat.", func(g *Set) {
		n := g.m.Pop()
		if n < 1 {
			g.m.Throw(codeGraphicsRange, fmt.Sprintf("random takes a limit of 1 or more, not %d", n))
		}
		g.push(g.port.RandomBelow(int(n)))
	})
	d.helper("rand-seed", "( x -- )", "Start the sequence of random again from a seed. The first seed is 1.", func(g *Set) {
		g.port.Seed = max(uint32(g.m.Pop64())%(1<<31-1), 1) // the generator would never leave 0
	})
}

// check follows a call that changes the port: it brings the account up to date, and throws the call's error.
func (g *Set) check(err error) {
	if err == nil && g.port.Size() == g.portSize {
		return
	}
	if errors.Is(err, quickdraw.ErrTooComplex) {
		g.port.CancelRecording()
	}
	if !g.holdPort() {
		if g.port.CancelRecording(); !g.holdPort() {
			g.port.SetClip(nil) // which cannot fail
			g.holdPort()
		}
		g.outOfMemory("a clip or a recording")
	}
	if err == nil {
		return
	}
	if refused := new(refusedFrame); errors.As(err, refused) {
		g.m.Stop(refused.error)
	}
	if errors.Is(err, quickdraw.ErrTooComplex) {
		g.m.Fail(codeGraphicsLimit, err)
	}
	if errors.Is(err, quickdraw.ErrBadFont) {
		g.m.Fail(codeLoad, err)
	}
	g.m.Fail(codeRecording, err)
}

func (g *Set) holdPort() bool { return g.rehold(&g.portSize, g.port.Size()) }

// rehold changes how many bytes of the memory limit are held for something, if the new number fits.
func (g *Set) rehold(held *int, size int) bool {
	if size <= *held {
		g.m.Release(*held - size)
	} else if !g.m.Hold(size - *held) {
		return false
	}
	*held = size
	return true
}

func (g *Set) outOfMemory(what string) {
	g.m.Throw(codeGraphicsLimit, "the memory limit is used up: there is no room for "+what)
}

func (g *Set) push(numbers ...int) {
	for _, n := range numbers {
		g.m.Push(vm.Cell(n))
	}
}

func (g *Set) pushRect(r quickdraw.Rect) { g.push(r.Left, r.Top, r.Right, r.Bottom) }

func (g *Set) popPair() (x, y int) {
	y = int(g.m.Pop())
	return int(g.m.Pop()), y
}

func (g *Set) popRect() (r quickdraw.Rect) {
	r.Right, r.Bottom = g.popPair()
	r.Left, r.Top = g.popPair()
	return r
}

// popWithin pops a number that must lie from low to high. What names it in the error.
func (g *Set) popWithin(what string, low, high int) int {
	return g.within(what, int(g.m.Pop()), low, high)
}

func (g *Set) within(what string, n, low, high int) int {
	if n < low || n > high {
		g.m.Throw(codeGraphicsRange, fmt.Sprintf("%s %d is outside %d..%d", what, n, low, high))
	}
	return n
}
