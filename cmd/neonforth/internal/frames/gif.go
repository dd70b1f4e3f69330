package frames

import (
	"bufio"
	"bytes"
	"compress/lzw"
	"encoding/binary"
	"fmt"
	"image"
	"math"
	"math/bits"
	"slices"
	"time"

	"github.com/neonforth/neonforth/cmd/neonforth/internal/draft"
)

const (
	tick = 10 * time.Millisecond // the unit of a GIF's delays
	// Browsers slow a delay of less than two ticks to ten, so 50 frames a second is the most that plays.
	shortestDelay = 2 * tick
	longestDelay  = math.MaxUint16 * tick
)

// A GIF writes an animation that loops. Each frame is stored as the pixels that
// differ from the one before, and leaves memory when the next arrives; image/gif
// would need them all at once. A change of up to 256 colours is exact. In one
// with more, similar colours are merged.
type GIF struct {
	options  Options
	file     *draft.File // nil once closed
	out      *bufio.Writer
	progress progress

	previous image.Image
	inexact  bool          // merged colours may still be showing
	pending  *patch        // the last frame, whose delay is not yet known
	waited   time.Duration // since the last frame
	owed     time.Duration // what rounding to ticks has left over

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
	file, err := draft.Open(name)
	if err != nil {
		return nil, err
	}
	return &GIF{options: o, file: file, out: bufio.NewWriter(file), progress: progress{terminal: o.Progress, target: name}}, nil
}

// Add appends a frame, which is shown for 1/FPS seconds unless Wait says otherwise.
func (g *GIF) Add(frame image.Image) error {
	if g.file == nil {
		return errClosed
	}
	if err := g.options.admit(frame, g.progress.frames); err != nil {
		return err
	}
	write := g.writePending
	if g.pending == nil {
		write = g.writeHeader
	}
	if err := write(); err != nil {
		return draft.CannotWrite(g.file.Target, err)
	}
	if _, fewColors := frame.(*image.Paletted); fewColors && g.inexact {
		g.previous, g.inexact = nil, false // storing it whole makes the picture exact again
	}
	g.pending, g.previous, g.waited = difference(g.previous, frame), frame, 0
	g.inexact = g.inexact || g.pending.merged
	g.progress.step()
	return nil
}

// Wait sets how long the last frame is shown. Several waits add up, to at most
// the format's 655 seconds. A wait before the first frame is ignored.
func (g *GIF) Wait(d time.Duration) {
	g.waited = min(g.waited+min(max(d, 0), longestDelay), longestDelay)
}

// Close finishes the file.
func (g *GIF) Close() error {
	file := g.file
	if file == nil {
		return errClosed
	}
	g.file = nil
	g.progress.finish()
	if g.pending == nil {
		return file.Finish(ErrNoFrames)
	}
	if err := g.writePending(); err != nil {
		return file.Finish(err)
	}
	const trailer = ';'
	g.out.WriteByte(trailer) // Flush reports a failure
	return file.FinishDurably(g.out.Flush())
}

// Discard leaves the target as it was.
func (g *GIF) Discard() {
	if g.file != nil {
		g.progress.finish()
		g.file.Discard()
		g.file = nil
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

// delay returns the pending frame's time in ticks, and carries the rounding to the next frame.
func (g *GIF) delay() int {
	wanted := g.waited
	if wanted == 0 {
		wanted = time.Second / time.Duration(g.options.FPS)
	}
	wanted = min(max(wanted+g.owed, shortestDelay), longestDelay)
	given := wanted.Round(tick)
	g.owed = wanted - given
	return int(given / tick)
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
	p, scale := g.pending, g.options.Scale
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

	pixels := make([]byte, len(p.indices)*scale*scale)
	magnify(pixels, p.indices, p.area.Dx(), p.area.Size(), 1, scale)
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
