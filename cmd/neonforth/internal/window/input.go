package window

import (
	"context"
	"image"
	"time"
)

const (
	maxTypeAhead = 1024 // bytes

	doubleClickTime     = 500 * time.Millisecond
	doubleClickDistance = 4
)

// Mouse is the state of the pointer.
type Mouse struct {
	At     image.Point // in the picture's pixels; a drag may leave its bounds
	Down   bool
	Double bool // the latest click was the second of a pair
}

// input is what the viewer has done and the program has not yet read.
type input struct {
	mouse     Mouse
	click     Mouse // the latest press; Down until the program has seen it
	clickTime time.Time
	keys      []byte
	interest  int // frames for which the shortcut keys are still the program's
}

func (in *input) move(to image.Point, down bool) {
	if down && !in.mouse.Down {
		d := to.Sub(in.click.At)
		near := max(d.X, -d.X, d.Y, -d.Y) <= doubleClickDistance
		in.mouse.Double = near && !in.mouse.Double && time.Since(in.clickTime) < doubleClickTime
		in.click, in.clickTime = Mouse{At: to, Down: true, Double: in.mouse.Double}, time.Now()
	}
	in.mouse.At, in.mouse.Down = to, down
}

// press queues a key's bytes, all or none.
func (in *input) press(key string) {
	if len(in.keys)+len(key) <= maxTypeAhead {
		in.keys = append(in.keys, key...)
	}
}

// Mouse returns the pointer's state. A click is reported once, where it was made,
// even if the button has come up since, so a slow loop does not miss it.
func (w *Window) Mouse() Mouse {
	w.mu.Lock()
	defer w.mu.Unlock()
	w.pace.startRound()
	w.pace.polled = true
	if click := w.input.click; click.Down {
		w.input.click.Down = false
		return click
	}
	return w.input.mouse
}

// KeyReady reports whether Key has a byte to return.
func (w *Window) KeyReady() bool {
	w.mu.Lock()
	defer w.mu.Unlock()
	w.wantKeys()
	return len(w.input.keys) > 0
}

// Key waits for the next byte typed. Keys arrive as from a terminal: text in UTF-8, Return as 13,
// Backspace as 127, arrows as ANSI sequences. The error is ctx's or [ErrNoPage].
func (w *Window) Key(ctx context.Context) (byte, error) {
	w.mu.Lock()
	defer w.mu.Unlock()
	if err := w.awaitInput(ctx, func() bool { return len(w.input.keys) > 0 }); err != nil {
		return 0, err
	}
	key := w.input.keys[0]
	w.input.keys = w.input.keys[1:]
	return key, nil
}

// WaitClick waits for a click or a key that the program has not seen, and takes the click, or else
// all that was typed. The error is ctx's or [ErrNoPage].
func (w *Window) WaitClick(ctx context.Context) error {
	w.mu.Lock()
	defer w.mu.Unlock()
	interest := w.input.interest // "any key" shows no lasting interest in Space
	err := w.awaitInput(ctx, func() bool { return w.input.click.Down || len(w.input.keys) > 0 })
	if err == nil {
		if !w.input.click.Down {
			w.input.keys = nil
		}
		w.input.click.Down = false
	}
	w.input.interest = interest
	w.notify()
	return err
}

func (w *Window) wantKeys() {
	if w.input.interest == 0 {
		w.notify()
	}
	w.input.interest = maxRound
}

func (w *Window) awaitInput(ctx context.Context, ready func() bool) error {
	w.wantKeys()
	if ready() {
		return nil
	}
	w.status.Hurried = false // what was to be finished quickly is finished
	w.notify()
	for !ready() {
		if !w.watched() {
			return ErrNoPage
		}
		if err := w.await(ctx, time.Time{}); err != nil {
			return err
		}
	}
	return nil
}
