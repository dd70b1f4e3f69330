package core

import (
	"bytes"
	"os"
	"slices"

	"github.com/neonforth/neonforth/vm/internal/code"
)

// An Image is all of a core that a program can read, at a moment when none runs: the stacks and the memory.
//
// Nothing records where a program has stored, so to restore an image is to rewrite the whole memory. The parts that
// are likely to be used are copied or cleared. The system is asked to drop the pages of the rest, which is quick
// where there are none.
type Image struct {
	Width      code.Width
	MemorySize int

	cells  []int64
	floats []float64
	parts  []part // in order, covering the memory and its marks
}

// A part is a run of pages.
type part struct {
	start, end int
	contents   []byte // nil if they are all zero
	idle       bool   // they are zero, and seldom used
}

const (
	// imagePage is the length of the runs in which an image looks for zeros.
	imagePage = 4096
	// margin is how far beyond what an image holds a short program is likely to reach.
	margin = 2 * imagePage
	// minIdle is the length at which it takes longer to clear zeros than to drop their pages.
	minIdle = 128 << 10
)

// Image returns one with the memory below dataEnd and from heapStart up to heapEnd. The rest will be zero.
// No heap block may be spare.
func (c *Core) Image(dataEnd, heapStart, heapEnd int) *Image {
	im := &Image{Width: c.Width, MemorySize: len(c.Memory), floats: slices.Clone(c.Floats[1 : c.FP+1])}
	for i := range c.SP {
		im.cells = append(im.cells, c.Cell(i+1))
	}
	memory, marks := c.pages[MemoryOffset:], len(c.Memory)
	for _, kept := range [][2]int{{0, dataEnd}, {heapStart, heapEnd}, {marks + heapStart/Grain, marks + heapEnd/Grain}} {
		for at := kept[0]; at < kept[1]; at += imagePage {
			if page := memory[at:min(at+imagePage, kept[1])]; bytes.Count(page, []byte{0}) < len(page) {
				im.addZeros(at)
				im.addContents(page)
			}
		}
		im.addZeros(kept[1])
	}
	im.addZeros(len(memory))
	return im
}

func (im *Image) end() int {
	if len(im.parts) == 0 {
		return 0
	}
	return im.parts[len(im.parts)-1].end
}

func (im *Image) addContents(contents []byte) {
	if len(im.parts) == 0 || im.parts[len(im.parts)-1].contents == nil {
		im.parts = append(im.parts, part{start: im.end(), end: im.end()})
	}
	last := &im.parts[len(im.parts)-1]
	last.contents, last.end = append(last.contents, contents...), last.end+len(contents)
}

// addZeros extends the image up to end.
func (im *Image) addZeros(end int) {
	start, systemPage := im.end(), os.Getpagesize()
	from, to := (start+margin+systemPage-1)&-systemPage, (end-margin)&-systemPage
	if to-from >= minIdle {
		im.parts = append(im.parts, part{start: start, end: from}, part{start: from, end: to, idle: true})
		start = to
	}
	if start < end {
		im.parts = append(im.parts, part{start: start, end: end})
	}
}

// NewFromImage returns a core that holds an image.
func NewFromImage(im *Image) (*Core, error) {
	c, err := NewOfWidth(im.MemorySize, im.Width)
	if err == nil {
		c.load(im)
	}
	return c, err
}

// Restore makes a core that has been used hold an image again, and nothing else that a program can read.
func (c *Core) Restore(im *Image) error {
	for _, p := range im.parts {
		pages := c.pages[MemoryOffset:][p.start:p.end]
		if p.idle {
			if err := zeroPages(pages); err != nil {
				return err
			}
		} else if p.contents == nil {
			clear(pages)
		}
	}
	clear(c.Spares.Counts[:])
	c.AP, c.RP, c.Handler, c.Fuel = 0, ReturnTop, 0, 0
	c.load(im)
	return nil
}

func (c *Core) load(im *Image) {
	for _, p := range im.parts {
		copy(c.pages[MemoryOffset:][p.start:], p.contents)
	}
	for i, x := range im.cells {
		c.SetCell(uint32(i+1), x)
	}
	c.SP, c.FP = uint32(len(im.cells)), uint32(copy(c.Floats[1:], im.floats))
}
