package quickdraw

import "image"

// Frame draws, with the pen, a border just inside s. An arc gets no radii. A
// polygon gets lines from point to point, is not closed, and takes the pen to its last point.
func (p *Port) Frame(s Shape) error {
	if polygon, ok := s.(Polygon); ok {
		return p.trace(polygon)
	}
	if err := p.recording.addShape(s); err != nil {
		return err
	}
	if curved, ok := s.(curvedShape); ok && p.Smooth {
		nib := p.Pen.size()
		return p.attempt(inking, func() error { return p.fillSmoothly(curved.contours(&nib), p.penInk()) })
	}
	border, err := s.border(p.Pen, p.view())
	if err != nil {
		return err
	}
	return p.draw(inking, border, p.penInk())
}

// Paint covers s with the pen's pattern in the pen's mode.
func (p *Port) Paint(s Shape) error { return p.cover(inking, s, p.penInk()) }

// Erase covers s with the background pattern.
func (p *Port) Erase(s Shape) error { return p.cover(erasing, s, p.eraser()) }

// Invert gives every pixel of s the opposite colour.
func (p *Port) Invert(s Shape) error { return p.cover(inking, s, p.ink(BlackPattern, PatXor)) }

// Fill covers s with a pattern.
func (p *Port) Fill(s Shape, pattern Pattern) error {
	if pattern == WhitePattern {
		return p.cover(erasing, s, p.ink(pattern, PatCopy))
	}
	return p.cover(inking, s, p.ink(pattern, PatCopy))
}

// Clear erases the picture, as far as the clip allows, and sends the console's cursor home.
func (p *Port) Clear() error {
	p.console = console{}
	return p.Erase(p.Bounds())
}

// SetPixel colours one pixel, if the clip allows.
func (p *Port) SetPixel(x, y int, c Color) error {
	return p.draw(inking, Rect{x, y, x + 1, y + 1}.solid(), ink{pattern: BlackPattern, fore: c})
}

// LineTo draws a line from the pen to (x,y), both ends included, and leaves the pen there.
func (p *Port) LineTo(x, y int) error {
	from, to := p.position, pinPoint(x, y)
	if err := p.recording.addLine(from, to); err != nil {
		return err
	}
	if p.position = to; p.Smooth {
		return p.attempt(inking, func() error { return p.strokeSmoothly(contour{exact(from), exact(to)}) })
	}
	return p.draw(inking, line(from, to, p.Pen.size()), p.penInk())
}

func (p *Port) trace(polygon Polygon) error {
	for i, point := range polygon.points {
		if i > 0 {
			if err := p.recording.addLine(p.position, point); err != nil {
				return err
			}
		}
		p.position = point
	}
	if p.recording.keepFractions(polygon); p.Smooth {
		return p.attempt(inking, func() error { return p.strokeSmoothly(polygon.contours(nil)[0]) })
	}
	border, err := polygon.border(p.Pen, p.view())
	if err != nil {
		return err
	}
	return p.draw(inking, border, p.penInk())
}

func (p *Port) cover(kind stroke, s Shape, k ink) error {
	if polygon, ok := s.(Polygon); ok && len(polygon.points) > 0 && p.hidden <= 0 {
		p.position = polygon.points[0]
	}
	if curved, ok := s.(curvedShape); ok && p.Smooth {
		return p.attempt(kind, func() error { return p.fillSmoothly(curved.contours(nil), k) })
	}
	return p.draw(kind, s.solid(), k)
}

func (p *Port) ink(pattern Pattern, mode Mode) ink {
	if mode&inverted != 0 {
		pattern = ^pattern
	}
	return ink{pattern, mode & operation, p.Fore, p.Back, Opaque - p.opacity()}
}

func (p *Port) eraser() ink { return ink{pattern: p.BackPattern, fore: p.Fore, back: p.Back} }

// penInk leaves no mark unless the pen has one of its own eight modes.
func (p *Port) penInk() ink {
	if p.Pen.Mode < PatCopy || p.Pen.Mode > NotPatBic {
		return p.ink(WhitePattern, SrcOr)
	}
	return p.ink(p.Pen.Pattern, p.Pen.Mode)
}

// draw is one drawing call, as the frame rule counts them.
func (p *Port) draw(kind stroke, f figure, k ink) error {
	return p.change(kind, func() { p.put(f, k) })
}

// put marks the visible part of f.
func (p *Port) put(f figure, k ink) {
	box := f.box.intersect(p.view())
	if box.Empty() || k.invisible() {
		return
	}
	if k.thinning > 0 {
		p.blend(f, box, k)
		return
	}
	rectangle := f.row == nil && p.clipIsView()
	if rectangle && box == p.whole() && k.pattern == WhitePattern {
		p.surface().wipe(k.back)
		return
	}
	c := p.canvasFor(box, k)
	if rectangle {
		c.cover(box)
		return
	}
	for y := box.Top; y < box.Bottom; y++ {
		c.pollAt(y)
		c.row = f.spans(y, box, c.row[:0])
		row := c.row
		if !p.clipIsView() {
			c.clippedRow = combineSpans(c.clippedRow[:0], row, p.clip.spansAt(y), both)
			row = c.clippedRow
		}
		c.addRow(y, row)
	}
	c.finish()
}

// clipIsView reports whether all of the view can be drawn on.
func (p *Port) clipIsView() bool {
	return !p.clipped || len(p.clip.bands) == 1 && len(p.clip.bands[0].spans) == 1
}

// canvasFor returns the canvas, ready to draw within a part of the view.
func (p *Port) canvasFor(box Rect, k ink) *canvas {
	c := p.surface()
	c.load(k, p.origin)
	c.touch(box.in(p.origin))
	return c
}

func (p *Port) surface() *canvas { return p.painted(p.poll) }

// painted returns the sheet's canvas, which starts white.
func (s *sheet) painted(poll func()) *canvas {
	if s.canvas == nil {
		c := canvasOn(image.NewRGBA(image.Rectangle{Max: s.size}), poll)
		c.wipe(White)
		s.canvas = c
	}
	return s.canvas
}
