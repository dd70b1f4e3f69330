package player

import (
	"image"
	"slices"
	"time"

	"github.com/neonforth/neonforth/vm"
)

const (
	maxOutput = 1 << 20 // bytes
	maxScore  = 1 << 16 // tones

	frameOverhead = 200 // bytes, here or in a page

	// A scene ends when a page would take too long to reach its last frame.
	maxSceneFrames   = 512
	maxScenePictures = 32 // times that it paints every pixel
	minScenes        = 16 // that fit the memory, so that dropping one leaves most of the run
)

// A tape is a list whose start may have been dropped. Places in it count from the true start.
type tape[T frame | tone | byte] struct {
	items   []T
	dropped int
}

func (t *tape[T]) end() int { return t.dropped + len(t.items) }

// from returns what there is from a place on, and where that begins.
func (t *tape[T]) from(place int) (items []T, start int) {
	start = max(place, t.dropped)
	return t.items[start-t.dropped:], start
}

// drop leaves the old items as they are, since a page may be sending them.
func (t *tape[T]) drop(n int) { t.items, t.dropped = slices.Clone(t.items[n:]), t.dropped+n }

// add appends items. A tape that has grown a quarter beyond most is cut back to that.
func (t *tape[T]) add(most int, items ...T) {
	if t.items = append(t.items, items...); len(t.items) > most+most/4 {
		t.drop(len(t.items) - most)
	}
}

// A scene is a key frame and those that build on it. It needs nothing from an earlier one.
type scene struct{ frames, bytes, painted int }

// A reel is the recording.
type reel struct {
	limit  int // for bytes
	frames tape[frame]
	output tape[byte]
	score  tape[tone]
	clock  float64 // milliseconds, at normal speed

	scenes  []scene
	bytes   int              // in all of them
	sites   map[vm.Frame]int // the number of each that the last scene has described
	encoder encoder
}

func (r *reel) pass(d time.Duration) { r.clock += d.Seconds() * 1000 }

func (r *reel) print(text []byte) { r.output.add(maxOutput, text...) }

func (r *reel) sound(t tone) {
	t.At = int64(r.clock)
	r.score.add(maxScore, t)
}

func (r *reel) add(picture image.Image, calls stack) {
	f := frame{At: int64(r.clock), Printed: r.output.end()}
	size := picture.Bounds().Size()
	key := r.sceneIsOver(size)
	if key {
		f.Width, f.Height = size.X, size.Y
		r.scenes, r.sites = append(r.scenes, scene{}), map[vm.Frame]int{}
	}
	var painted int
	f.Changes, painted = r.encoder.encode(picture, key)
	bytes := frameOverhead + len(f.Changes) + r.describe(&f, calls)
	r.frames.items = append(r.frames.items, f)

	s := &r.scenes[len(r.scenes)-1]
	*s = scene{s.frames + 1, s.bytes + bytes, s.painted + painted}
	for r.bytes += bytes; r.bytes > r.limit && len(r.scenes) > 1; r.scenes = r.scenes[1:] {
		r.frames.drop(r.scenes[0].frames)
		r.bytes -= r.scenes[0].bytes
	}
}

func (r *reel) sceneIsOver(size image.Point) bool {
	if len(r.scenes) == 0 || size != r.encoder.size {
		return true
	}
	s := r.scenes[len(r.scenes)-1]
	return s.frames == maxSceneFrames || s.bytes > r.limit/minScenes || s.painted > maxScenePictures*size.X*size.Y
}

// describe gives a frame its calls, and returns the bytes that they take.
func (r *reel) describe(f *frame, stack stack) (bytes int) {
	const callOverhead = 24
	f.Deeper = stack.deeper
	f.Calls, f.Locals = make([]int, len(stack.calls)), make([]string, len(stack.calls))
	var before []string // the outer calls are mostly the last frame's, whose texts can serve again
	if n := len(r.frames.items); n > 0 {
		before = r.frames.items[n-1].Locals
	}
	text := make([]byte, 0, 256)
	for i, call := range stack.calls {
		f.Further, call.Folded = call.Folded, 0
		number, known := r.sites[call.Frame]
		if !known {
			s := siteOf(call.Frame)
			number, r.sites[call.Frame] = len(r.sites), len(r.sites)
			f.Sites = append(f.Sites, s)
			bytes += s.bytes()
		}
		f.Calls[i], text = number, appendLocals(text[:0], call)
		if same := i + len(before) - len(stack.calls); same >= 0 && before[same] == string(text) {
			f.Locals[i] = before[same]
		} else {
			f.Locals[i] = string(text)
		}
		bytes += callOverhead + len(text)
	}
	return bytes
}
