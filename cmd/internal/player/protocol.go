package player

import (
	"encoding/json"
	"errors"
	"strings"
	"unicode"
)

// Every message, either way, is one JSON object. page/protocol.js has the same types.

const (
	// MaxMessage is the size in bytes of the longest message from a page, which is the clipboard's text.
	MaxMessage = 8 << 20

	maxLine       = 4096 // bytes of a message with a line of input
	maxControl    = 256  // bytes of any other message
	maxKey        = 8    // bytes of one key
	maxCoordinate = 32767
	maxSteps      = 64 // pressed ahead of the program
)

// status is what every page should be showing.
type status struct {
	Run     int     `json:"run"` // a page forgets what it has when this changes
	Title   string  `json:"title"`
	Width   int     `json:"width"`
	Height  int     `json:"height"`
	Frame   int     `json:"frame"` // the latest, counted from 1
	Speed   float64 `json:"speed"`
	Paused  bool    `json:"paused"`
	Hurried bool    `json:"hurried"`

	WantsPicture bool   `json:"wantsPicture"` // even a blank one
	Game         bool   `json:"game"`         // it follows the mouse or held keys
	Desktop      bool   `json:"desktop"`      // it has windows, and takes chords, Tab, the wheel and the clipboard too
	Attended     bool   `json:"attended"`     // they are live although it is at the prompt
	Handling     bool   `json:"handling"`     // there, one event is taking long
	Unsaved      bool   `json:"unsaved"`      // one of them has changes that are not saved
	WantsKeys    bool   `json:"wantsKeys"`
	WantsMouse   bool   `json:"wantsMouse"`
	WantsLine    bool   `json:"wantsLine"`
	Typed        string `json:"typed"`   // the start of that line, which came as keys
	Waiting      bool   `json:"waiting"` // for input

	Idle   bool   `json:"idle"`  // at the prompt
	Lines  int    `json:"lines"` // entered there; a page goes to the end when this changes
	Ended  bool   `json:"ended"`
	Fault  *fault `json:"fault,omitempty"`
	Reruns bool   `json:"reruns"` // when its source is saved
}

// A frame is a picture, and what goes with it. One that has a size is a key frame.
type frame struct {
	Width   int      `json:"width,omitempty"`
	Height  int      `json:"height,omitempty"`
	Changes []byte   `json:"changes,omitempty"`
	At      int64    `json:"at"`                // milliseconds into the run, at normal speed
	Printed int      `json:"printed,omitempty"` // bytes of output so far
	Sites   []site   `json:"sites,omitempty"`   // to add to a list that starts afresh at each key frame
	Calls   []int    `json:"calls,omitempty"`   // places in that list, the innermost call first
	Locals  []string `json:"locals,omitempty"`  // of each of those, as in "n=3 from=0"
	Further int      `json:"further,omitempty"` // calls beyond those
	Deeper  bool     `json:"deeper,omitempty"`  // and more that were not counted
}

type tone struct {
	At      int64   `json:"at,omitempty"` // in the recording only
	Hz      float64 `json:"hz"`
	Seconds float64 `json:"seconds"`
	Queued  bool    `json:"queued,omitempty"` // it follows the last one that was, and is a rest at 0 Hz
	Hush    bool    `json:"hush,omitempty"`   // it is no tone, but stops those
}

// A stretch is the part of a tape that is new to a page.
type stretch[T frame | tone | byte] struct {
	Dropped int `json:"dropped"` // the page is to forget what lies before this place
	Start   int `json:"start"`
	Items   []T `json:"items"`
}

// A clipboard is what the program asks of one page's.
type clipboard struct {
	Copy  string `json:"copy,omitempty"`
	Paste bool   `json:"paste,omitempty"` // the page answers "paste"
}

// An update goes to a page, which answers "seen".
type update struct {
	status
	clipboard
	Frames *stretch[frame] `json:"frames,omitempty"`
	Output *stretch[byte]  `json:"output,omitempty"`
	Score  *stretch[tone]  `json:"score,omitempty"`
	Tones  []tone          `json:"tones,omitempty"` // to sound now
}

// A message comes from a page.
type message struct {
	Type   string  `json:"type"`
	On     bool    `json:"on"`     // pause, hurry; for mouse, the button; for paste, whether there is text
	Speed  float64 `json:"speed"`  // speed
	Frames int     `json:"frames"` // step
	X      int     `json:"x"`      // mouse
	Y      int     `json:"y"`      // mouse
	Finger bool    `json:"finger"` // mouse
	Key    string  `json:"key"`    // key, release
	Text   string  `json:"text"`   // line, paste

	Modifiers int `json:"modifiers"` // mouse, wheel, key
	Amount    int `json:"amount"`    // mouse: the clicks in a row; wheel: pixels
}

func (m message) longest() int {
	switch m.Type {
	case "paste":
		return MaxMessage
	case "line":
		return maxLine
	}
	return maxControl
}

func (m message) hasPlace() bool {
	return min(m.X, m.Y, m.Amount) >= -maxCoordinate && max(m.X, m.Y, m.Amount) <= maxCoordinate
}

var errBadMessage = errors.New("bad message")

// Obey carries out a message from the page. None carries code. After an error, send the page away.
func (page *Page) Obey(text []byte) error {
	var m message
	if len(text) > MaxMessage || json.Unmarshal(text, &m) != nil || len(text) > m.longest() {
		return errBadMessage
	}
	p := page.player
	defer p.change()()
	switch isKey := m.Key != "" && len(m.Key) <= maxKey; {
	case m.Type == "seen" && page.unanswered > 0:
		page.unanswered--
	case m.Type == "pause":
		p.pause(m.On)
	case m.Type == "step":
		p.step(min(max(m.Frames, 1), maxSteps))
	case m.Type == "hurry":
		p.hurry(m.On)
	case m.Type == "speed" && m.Speed >= minSpeed && m.Speed <= maxSpeed:
		p.status.Speed = m.Speed
	case m.Type == "mouse" && m.hasPlace():
		page.move(m)
	case m.Type == "wheel" && m.hasPlace():
		page.point(m)
	case m.Type == "paste":
		if page == p.desk.user {
			p.desk.pasted = &m
		}
	case m.Type == "key" && isKey:
		page.press(m.Key, m.Modifiers)
	case m.Type == "release" && isKey:
		delete(page.held, keycap(m.Key))
	case m.Type == "line" && !strings.ContainsFunc(m.Text, func(c rune) bool { return unicode.IsControl(c) && c != '\t' }):
		p.keyboard.press(m.Text + "\r")
	default:
		return errBadMessage
	}
	return nil
}

func (p *Player) pause(on bool) { p.status.Paused, p.status.Hurried, p.steps = on, false, 0 }
func (p *Player) hurry(on bool) { p.status.Paused, p.status.Hurried, p.steps = false, on, 0 }

func (p *Player) step(frames int) {
	p.status.Paused, p.status.Hurried, p.steps = true, false, min(p.steps+frames, maxSteps)
}
