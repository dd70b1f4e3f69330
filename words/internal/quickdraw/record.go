package quickdraw

import (
	"errors"
	"image"
)

// recording is the polygon and the region being recorded, either of which may be open.
type recording struct {
	polygonOpen bool
	polygon     Polygon

	regionOpen bool
	shapes     Region
	lines      outline
}

func (r *recording) size() int {
	return r.polygon.Size() + r.shapes.Size() + 32*cap(r.lines.edges)
}

// OpenPolygon hides the pen and starts to record the lines that it draws.
func (p *Port) OpenPolygon() error {
	return p.open(&p.recording.polygonOpen, "a polygon")
}

// ClosePolygon shows the pen and returns the start of the first recorded line and the end of every one.
func (p *Port) ClosePolygon() (Polygon, error) {
	polygon := p.recording.polygon
	p.recording.polygon = Polygon{}
	return polygon, p.close(&p.recording.polygonOpen, "polygon")
}

// OpenRegion hides the pen and starts to record a region. Each closed loop of
// lines, and each framed shape but an arc, flips the pixels that it encloses.
func (p *Port) OpenRegion() error {
	return p.open(&p.recording.regionOpen, "a region")
}

// CloseRegion shows the pen and returns the recorded region.
func (p *Port) CloseRegion() (Region, error) {
	r := &p.recording
	if err := p.close(&r.regionOpen, "region"); err != nil {
		return Region{}, err
	}
	shapes, lines := r.shapes, r.lines
	r.shapes, r.lines = Region{}, outline{}
	loops, err := p.polled(lines.figure()).region()
	if err != nil {
		return Region{}, err
	}
	return shapes.Xor(loops)
}

// CancelRecording drops any open polygon or region, so that a program that
// failed halfway through one does not leave the pen hidden.
func (p *Port) CancelRecording() {
	for _, open := range [...]bool{p.recording.polygonOpen, p.recording.regionOpen} {
		if open {
			p.ShowPen()
		}
	}
	p.recording = recording{}
}

func (p *Port) open(isOpen *bool, what string) error {
	if *isOpen {
		return errors.New(what + " is already being recorded")
	}
	*isOpen = true
	p.HidePen()
	return nil
}

func (p *Port) close(isOpen *bool, what string) error {
	if !*isOpen {
		return errors.New("no " + what + " is being recorded")
	}
	*isOpen = false
	p.ShowPen()
	return nil
}

func (r *recording) addLine(from, to image.Point) error {
	if max(len(r.polygon.points), len(r.lines.edges)) >= MaxPoints {
		return tooManyPoints()
	}
	if p := &r.polygon; r.polygonOpen {
		if len(p.points) == 0 {
			p.points = append(p.points, from)
		}
		p.points = append(p.points, to)
	}
	if r.regionOpen {
		r.lines.add(from, to)
	}
	return nil
}

// keepFractions follows the lines of a polygon that has just been recorded.
func (r *recording) keepFractions(traced Polygon) {
	if p := &r.polygon; r.polygonOpen && len(traced.fractions) > 1 {
		whole := len(p.points) - (len(traced.points) - 1) - len(p.fractions)
		p.fractions = append(append(p.fractions, make([]fraction, whole)...), traced.fractions[1:]...)
	}
}

func (r *recording) addShape(s Shape) error {
	if _, isArc := s.(Arc); isArc || !r.regionOpen {
		return nil
	}
	shapes, err := r.shapes.Xor(s)
	if err == nil {
		r.shapes = shapes
	}
	return err
}
