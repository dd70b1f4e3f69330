package window

import (
	"errors"
	"image"
)

const (
	maxMessage    = 256 // bytes of JSON from a page
	maxKey        = 8   // bytes of one key
	maxCoordinate = 32767
	maxSteps      = 64 // pressed ahead of the program
)

// status is what every page should be showing.
type status struct {
	Title     string  `json:"title"`
	Width     int     `json:"width"`
	Height    int     `json:"height"`
	Frame     int     `json:"frame"` // counted from 1
	Speed     float64 `json:"speed"`
	Paused    bool    `json:"paused"`
	Hurried   bool    `json:"hurried"`
	WantsKeys bool    `json:"wantsKeys"`
	Ended     bool    `json:"ended"`
}

type tone struct {
	Hz      float64 `json:"hz"`
	Seconds float64 `json:"seconds"`
}

// An update goes to a page, which answers "seen" when it has drawn it.
type update struct {
	status
	PNG   []byte `json:"png,omitempty"` // if the frame is new to this page
	Tones []tone `json:"tones,omitempty"`
}

// A message comes from a page.
type message struct {
	Type  string  `json:"type"`
	On    bool    `json:"on"`    // pause, hurry; for mouse, the button
	Speed float64 `json:"speed"` // speed
	X     int     `json:"x"`     // mouse
	Y     int     `json:"y"`     // mouse
	Key   string  `json:"key"`   // key, shortcut
}

var errBadMessage = errors.New("bad message")

// obey carries out a page's message, with w.mu held.
func (w *Window) obey(p *page, m message) error {
	switch {
	case m.Type == "seen" && p.unanswered > 0:
		p.unanswered--
	case m.Type == "pause":
		w.pause(m.On)
	case m.Type == "step":
		w.step()
	case m.Type == "hurry":
		w.hurry(m.On)
	case m.Type == "speed" && m.Speed >= minSpeed && m.Speed <= maxSpeed:
		w.status.Speed = m.Speed
	case m.Type == "mouse" && min(m.X, m.Y) >= -maxCoordinate && max(m.X, m.Y) <= maxCoordinate:
		w.input.move(image.Pt(m.X, m.Y), m.On)
	case m.Type == "shortcut": // a key typed on the controls
		w.shortcut(m.Key)
	case m.Type == "key" && m.Key != "" && len(m.Key) <= maxKey:
		// Decided here and not in the page, whose news of the program may be late.
		if w.input.interest > 0 || !w.shortcut(m.Key) {
			w.input.press(m.Key)
		}
	default:
		return errBadMessage
	}
	w.notify()
	return nil
}

// shortcut works the control that key stands for, and reports whether there is one.
func (w *Window) shortcut(key string) bool {
	switch key {
	case " ":
		w.pause(!w.status.Paused)
	case ".":
		w.step()
	case "q", "Q":
		w.hurry(!w.status.Hurried)
	default:
		return false
	}
	return true
}

func (w *Window) pause(on bool) { w.status.Paused, w.status.Hurried, w.steps = on, false, 0 }
func (w *Window) hurry(on bool) { w.status.Paused, w.status.Hurried, w.steps = false, on, 0 }

func (w *Window) step() {
	w.status.Paused, w.status.Hurried, w.steps = true, false, min(w.steps+1, maxSteps)
}
