package frames

import (
	"fmt"
	"io"
	"time"
)

const (
	progressDelay    = time.Second // a shorter export says nothing
	progressInterval = time.Second / 5
)

// progress counts frames on one line of a terminal. It is a courtesy, so its write errors do not matter.
type progress struct {
	terminal io.Writer
	target   string
	frames   int
	due      time.Time
	shown    bool
}

func (p *progress) step() {
	p.frames++
	switch now := time.Now(); {
	case p.terminal == nil:
	case p.frames == 1:
		p.due = now.Add(progressDelay)
	case now.After(p.due):
		p.due, p.shown = now.Add(progressInterval), true
		// The cursor goes back, so that other output overwrites the count.
		p.show("\r")
	}
}

func (p *progress) finish() {
	if p.shown {
		p.shown = false
		p.show("\n")
	}
}

func (p *progress) show(end string) {
	fmt.Fprintf(p.terminal, "%s: %d frames%s", p.target, p.frames, end)
}
