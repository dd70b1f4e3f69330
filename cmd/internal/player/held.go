package player

import (
	"strings"
	"time"
)

const (
	maxHeld = 64          // keys
	tapTime = time.Second // for which a key that is up again is still to be reported
)

// keycap names the key that gives these bytes, whether or not Shift, Alt or Control is held with it.
func keycap(key string) string {
	if !strings.HasPrefix(key, "\x1b[") {
		return strings.ToLower(key)
	}
	number, _, modified := strings.Cut(key[2:], ";")
	if !modified {
		return key
	}
	if number == "1" {
		number = ""
	}
	return "\x1b[" + number + key[len(key)-1:]
}

// hold notes that a key has gone down, unless this is its repeat. The player's lock is held.
func (page *Page) hold(key string) {
	in := &page.player.input
	if key = keycap(key); page.held[key] || len(page.held) == maxHeld {
		return
	}
	if in.tapped == nil || len(in.tapped) == maxHeld {
		in.tapped = map[string]time.Time{}
	}
	page.held[key], in.tapped[key] = true, time.Now()
}

// KeyDown reports whether the key that ReadKey would give as these bytes is held down in a page.
// A tap between two calls is reported once.
func (p *Player) KeyDown(key string) bool {
	defer p.lock()()
	p.wantKeys()
	p.pace.asked = true
	key = keycap(key)
	down := time.Since(p.input.tapped[key]) < tapTime
	delete(p.input.tapped, key)
	for page := range p.pages {
		down = down || page.held[key]
	}
	return down
}
