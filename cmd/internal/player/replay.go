package player

import (
	"encoding/binary"
	"image"
	"iter"
	"slices"
	"time"
)

// Frames yields the frames recorded so far, each with its time in the run at normal speed. The caller may keep them.
func (p *Player) Frames() iter.Seq2[*image.RGBA, time.Duration] {
	defer p.lock()()
	frames := p.reel.frames.items
	return func(yield func(*image.RGBA, time.Duration) bool) {
		var picture image.RGBA
		for _, f := range frames {
			if f.Width > 0 {
				picture = image.RGBA{Pix: slices.Repeat([]byte{0xFF}, 4*f.Width*f.Height), Stride: 4 * f.Width, Rect: image.Rect(0, 0, f.Width, f.Height)}
			} else {
				picture.Pix = slices.Clone(picture.Pix)
			}
			if apply(f.Changes, &picture); !yield(new(picture), time.Duration(f.At)*time.Millisecond) {
				return
			}
		}
	}
}

func apply(changes []byte, picture *image.RGBA) {
	for at, pix := 0, picture.Pix; len(changes) > 0; {
		run, n := binary.Uvarint(changes)
		changes = changes[n:]
		kind, end, back := int(run&(1<<kindBits-1)), at+4*int(run>>kindBits), 1
		switch kind {
		case keepRun:
			at = end
		case colourRun:
			changes = changes[copy(pix[at:at+3], changes):]
			at += 4
		default:
			back = echoes(picture.Rect.Dx())[kind-echoRun]
		}
		for ; at < end; at++ {
			pix[at] = pix[at-4*back]
		}
	}
}
