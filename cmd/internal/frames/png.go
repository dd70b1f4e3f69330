package frames

import (
	"image"
	"image/png"
	"os"

	"github.com/neonforth/neonforth/cmd/internal/target"
)

// A PNG writes the last frame that it was given. Two colours make a 1-bit file.
type PNG struct {
	options Options
	file    *target.File // nil once closed
	last    image.Image
}

// OpenPNG prepares to write the named file.
func OpenPNG(name string, o Options) (*PNG, error) {
	if err := o.Check(); err != nil {
		return nil, err
	}
	file, err := o.Guard.Open(name, target.Kind{Name: "a PNG", Is: isPNG})
	if err != nil {
		return nil, err
	}
	return &PNG{options: o, file: file}, nil
}

func isPNG(file *os.File) bool { return target.Begins(file, pngSignature) }

// Add makes frame the picture to write.
func (p *PNG) Add(frame image.Image) error {
	if p.file == nil {
		return errClosed
	}
	err := p.options.admit(frame, 0)
	if err == nil {
		p.last = frame
	}
	return err
}

// Close writes the file.
func (p *PNG) Close() error {
	file := p.file
	if file == nil {
		return errClosed
	}
	p.file = nil
	if p.last == nil {
		return file.Finish(ErrNoFrames)
	}
	return file.Finish(png.Encode(file, enlarge(p.last, p.options.Scale)))
}

// Discard leaves the target as it was.
func (p *PNG) Discard() {
	if p.file != nil {
		p.file.Discard()
		p.file = nil
	}
}
