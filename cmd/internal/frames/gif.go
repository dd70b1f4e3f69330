package frames

import (
	"bufio"
	"bytes"
	"cmp"
	"compress/lzw"
	"encoding/binary"
	"fmt"
	"image"
	"image/draw"
	"io"
	"math"
	"math/bits"
	"os"
	"slices"
	"time"

	"github.com/neonforth/neonforth/cmd/internal/target"
	"github.com/neonforth/neonforth/words/draft"
)

const (
	tick = 10 * time.Millisecond // the unit of a GIF's delays
	// Browsers slow a delay of less than two ticks to ten, so 50 frames a second is the most that plays.
	shortestDelay = 2 * tick
	longestDelay  = math.MaxUint16 * tick
)

// A GIF writes an animation that loops. Each frame is stored as the pixels that
// differ from the one before, and leaves memory when the next arrives; image/gif
// would need them all at once. A frame or a change of few enough colours for a
// palette is exact. In any other, similar colours are merged.
//
// A frame too brief to be played is left out, and its time goes to the next, so
// the animation takes as long as it should.
type GIF struct {
	options  Options
	finish   func(writeErr error) error // nil once closed
	out      *bufio.Writer
	progress progress

	previous image.Image   // the last frame written
	showing  *image.RGBA   // what that looks like, if merged colours may be in it
	pending  image.Image   // the last frame, whose delay is not yet known
	waited   time.Duration // since the last frame
	owed     time.Duration // what rounding to ticks and leaving frames out have left over
	leftOut  int

	patcher    patcher
	compressor lzw.Writer
	compressed bytes.Buffer
}

// OpenGIF prepares to write the named file.
func OpenGIF(name string, o Options) (*GIF, error) {
	if err := o.Check(); err != nil {
		return nil, err
	}
	if o.FPS < 1 {
		return nil, fmt.Errorf("--fps must be at least 1, not %d", o.FPS)
	}
	file, err := o.Guard.Open(name, target.Kind{Name: "a GIF", Is: isGIF})
	if err != nil {
		return nil, err
	}
	g := NewGIF(file, o)
	g.finish, g.progress.target = file.Finish, name
	return g, nil
}

func isGIF(file *os.File) bool { return target.Begins(file, "GIF8") }

// NewGIF prepares to write to w. The options must be valid.
func NewGIF(w io.Writer, o Options) *GIF {
	finish := func(writeErr error) error { return writeErr }
	return &GIF{options: o, finish: finish, out: bufio.NewWriter(w), progress: progress{terminal: o.Progress, target: "the GIF"}}
}

// Add appends a frame, which is shown for 1/FPS seconds unless Wait says otherwise.
func (g *GIF) Add(frame image.Image) error {
	if g.finish == nil {
		return errClosed
	}
	if err := g.options.admit(frame, g.progress.frames); err != nil {
		return err
	}
	var err error
	switch wanted := g.wanted(); {
	case g.pending == nil:
		err = g.writeHeader()
	case wanted.Round(tick) < shortestDelay:
		g.owed = wanted
		g.leftOut++
	default:
		err = g.writePending()
	}
	if err != nil {
		return draft.CannotWrite(g.progress.target, err)
	}
	g.pending, g.waited = frame, 0
	g.progress.step()
	return nil
}

// LeftOut returns how many frames were too brief to be stored. The last one never is.
func (g *GIF) LeftOut() int { return g.leftOut }

// Wait sets how long the last frame is shown. Several waits add up, to at most
// the format's 655 seconds. A wait before the first frame is ignored.
func (g *GIF) Wait(d time.Duration) {
	g.waited = min(g.waited+min(max(d, 0), longestDelay), longestDelay)
}

// Close finishes the file.
func (g *GIF) Close() error {
	finish := g.finish
	if finish == nil {
		return errClosed
	}
	g.finish = nil
	g.progress.finish()
	if g.pending == nil {
		return finish(ErrNoFrames)
	}
	if err := g.writePending(); err != nil {
		return finish(err)
	}
	const trailer = ';'
	g.out.WriteByte(trailer) // Flush reports a failure
	return finish(g.out.Flush())
}

// Discard leaves the target as it was.
func (g *GIF) Discard() {
	if g.finish != nil {
		g.progress.finish()
		_ = g.finish(errClosed)
		g.finish = nil
	}
}

func (g *GIF) writeHeader() error {
	const (
		eightBitsNoGlobalPalette = "\x70\x00\x00"
		loopForEver              = "!\xff\x0bNETSCAPE2.0\x03\x01\x00\x00\x00"
	)
	size := g.options.Size.Mul(g.options.Scale)
	header := appendWords([]byte("GIF89a"), size.X, size.Y)
	_, err := g.out.Write(append(header, eightBitsNoGlobalPalette+loopForEver...))
	return err
}

// wanted returns how long the pending frame should be shown.
func (g *GIF) wanted() time.Duration {
	return g.owed + cmp.Or(g.waited, time.Second/time.Duration(g.options.FPS))
}

// delay returns the pending frame's time in ticks, and carries the rounding to the next frame.
func (g *GIF) delay() int {
	wanted := min(g.wanted(), longestDelay)
	given := max(wanted.Round(tick), shortestDelay)
	g.owed = wanted - given
	return int(given / tick)
}

// change returns what the pending frame changes, which from now on is taken to be showing.
func (g *GIF) change() *patch {
	if _, fewColors := g.pending.(*image.Paletted); fewColors && g.showing != nil {
		g.previous, g.showing = g.showing, nil // so that the picture becomes exact again
	}
	p := g.patcher.difference(g.previous, g.pending)
	if p.merged && g.showing == nil {
		g.showing = image.NewRGBA(g.pending.Bounds())
		draw.Draw(g.showing, g.showing.Rect, g.pending, image.Point{}, draw.Src)
	}
	if g.showing != nil {
		p.applyTo(g.showing)
	}
	g.previous = g.pending
	return p
}

func (g *GIF) writePending() error {
	const (
		graphicControl = "!\xf9\x04"
		keepFrame      = 1 << 2
		hasTransparent = 1
		imageStart     = ','
		localPalette   = 1 << 7
		maxBlock       = 255
	)
	p, scale := g.change(), g.options.Scale
	flags := byte(keepFrame)
	if p.transparent {
		flags |= hasTransparent
	}
	b := append([]byte(graphicControl), flags)
	b = append(appendWords(b, g.delay()), unchanged, 0, imageStart)
	b = appendWords(b, p.area.Min.X*scale, p.area.Min.Y*scale, p.area.Dx()*scale, p.area.Dy()*scale)

	depth := max(1, bits.Len(uint(len(p.palette)-1)))
	b = append(b, localPalette|byte(depth-1))
	for _, c := range p.palette {
		b = c.appendTo(b)
	}
	b = append(b, make([]byte, 3*(1<<depth-len(p.palette)))...)

	pixels := p.indices
	if scale > 1 {
		pixels = make([]byte, len(p.indices)*scale*scale)
		magnify(pixels, p.indices, p.area.Dx(), p.area.Size(), 1, scale)
	}
	codeWidth := max(2, depth)
	g.compressed.Reset()
	g.compressor.Reset(&g.compressed, lzw.LSB, codeWidth)
	if _, err := g.compressor.Write(pixels); err != nil {
		return err
	}
	if err := g.compressor.Close(); err != nil {
		return err
	}
	b = append(b, byte(codeWidth))
	for block := range slices.Chunk(g.compressed.Bytes(), maxBlock) {
		b = append(append(b, byte(len(block))), block...)
	}
	_, err := g.out.Write(append(b, 0))
	return err
}

func appendWords(b []byte, words ...int) []byte {
	for _, w := range words {
		b = binary.LittleEndian.AppendUint16(b, uint16(w))
	}
	return b
}
