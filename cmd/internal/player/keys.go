package player

import (
	"bytes"
	"context"
	"slices"
	"strings"
	"time"

	"github.com/neonforth/neonforth/words"
)

const (
	maxTypeAhead = 4096        // bytes
	maxHeld      = 64          // keys
	maxControls  = 256         // keys that a game asks about
	tapTime      = time.Second // for which a key that is up again is still to be reported
)

// A press is a key, or a line from the page's field, that the program has not read.
type press struct {
	text string
	at   time.Time
}

// A keyboard gives a program each press once: as a held key or as typed text, whichever it asks for first.
type keyboard struct {
	owned bool // the program has asked for a key in this run

	presses []press
	bytes   int    // in those
	begun   []byte // what is left of the press that the program has been promised

	tapped   map[string]time.Time // when each keycap went down, until KeyDown has reported that
	controls map[string]bool      // the keycaps that KeyDown has been asked about since the last wait for text
	played   time.Time            // when it was last asked
}

// press queues some text, all or none.
func (k *keyboard) press(text string) {
	if k.bytes+len(text) <= maxTypeAhead {
		k.presses, k.bytes = append(k.presses, press{text, time.Now()}), k.bytes+len(text)
	}
}

func (k *keyboard) drop(unwanted func(press) bool) {
	k.presses = slices.DeleteFunc(k.presses, func(p press) bool {
		if !unwanted(p) {
			return false
		}
		k.bytes -= len(p.text)
		return true
	})
}

// endGame drops what was pressed while the program was asking for held keys, as it is now about to wait for text.
func (k *keyboard) endGame() {
	if len(k.begun) == 0 && len(k.controls) > 0 {
		k.drop(func(p press) bool { return !p.at.After(k.played) || k.controls[keycap(p.text)] })
		k.controls = nil
	}
}

// ready reports whether there is a byte to read, and makes sure that it stays.
func (k *keyboard) ready() bool {
	if len(k.begun) == 0 && len(k.presses) > 0 {
		k.begun, k.presses = []byte(k.presses[0].text), k.presses[1:]
		k.bytes -= len(k.begun)
	}
	return len(k.begun) > 0
}

func (k *keyboard) next() (key byte) {
	k.ready()
	key, k.begun = k.begun[0], k.begun[1:]
	return key
}

// unread returns all the bytes that are waiting.
func (k *keyboard) unread() []byte {
	text := slices.Clone(k.begun)
	for _, p := range k.presses {
		text = append(text, p.text...)
	}
	return text
}

// edited returns what keys leave on a line: Backspace erases, and other special keys do nothing.
func edited(keys []byte) string {
	var line []rune
	for _, c := range withoutEscapes(string(keys)) {
		if c == '\x7f' {
			line = line[:max(len(line)-1, 0)]
		} else if c >= ' ' || c == '\t' {
			line = append(line, c)
		}
	}
	return string(line)
}

// withoutEscapes drops each Escape, with the rest of the special key that it begins.
func withoutEscapes(keys string) string {
	parts := strings.Split(keys, "\x1b")
	for i, part := range parts[1:] {
		sequence, isOne := strings.CutPrefix(part, "[")
		if rest := strings.TrimLeft(sequence, "0123456789;"); isOne && rest != "" && '@' <= rest[0] && rest[0] <= '~' {
			parts[i+1] = rest[1:]
		} else if len(part) >= 2 && part[0] == 'O' && 'P' <= part[1] && part[1] <= 'S' {
			parts[i+1] = part[2:]
		}
	}
	return strings.Join(parts, "")
}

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

// press takes a key that has gone down, or its repeat. The player's lock is held.
func (page *Page) press(key string, modifiers int) {
	k, name := &page.player.keyboard, keycap(key)
	played, repeat := page.held[name]
	if p := page.player; p.status.Desktop {
		p.desk.add(page, words.Event{Kind: words.KeyDown, Key: key, Modifiers: modifiers})
	} else if !played {
		k.press(key)
	}
	if repeat || len(page.held) == maxHeld {
		return
	}
	if k.tapped == nil || len(k.tapped) == maxHeld {
		k.tapped = map[string]time.Time{}
	}
	page.held[name], k.tapped[name] = false, time.Now()
}

// KeyDown reports whether the key that ReadKey would give as these bytes is held down in a page.
// A tap between two calls is reported once. A press that it reports is used up, and so are its repeats.
func (p *Player) KeyDown(key string) bool {
	defer p.lock()()
	p.ownKeys()
	p.want(&p.status.Game)
	k := &p.keyboard
	if k.controls == nil || len(k.controls) == maxControls {
		k.controls = map[string]bool{}
	}
	key = keycap(key)
	k.controls[key], k.played, p.pace.asked = true, time.Now(), true
	down := time.Since(k.tapped[key]) < tapTime
	delete(k.tapped, key)
	for page := range p.pages {
		if _, held := page.held[key]; held {
			page.held[key], down = true, true
		}
	}
	// A game that reads typed keys too does so in each round, so one that has waited long is not wanted.
	k.drop(func(old press) bool { return down && keycap(old.text) == key || k.played.Sub(old.at) > tapTime })
	return down
}

// KeyReady reports whether a key has been typed.
func (p *Player) KeyReady() bool {
	defer p.lock()()
	p.readTerminal()
	p.pace.asked = true
	return p.keyboard.ready()
}

// ReadKey waits for the next byte typed. Keys arrive as from a terminal: text in UTF-8, Return as 13,
// Backspace as 127, arrows as ANSI sequences. The error is ctx's, or io.EOF if nobody is watching.
func (p *Player) ReadKey(ctx context.Context) (byte, error) {
	defer p.lock()()
	p.readTerminal()
	if err := p.awaitInput(ctx, p.keyboard.ready); err != nil {
		return 0, err
	}
	p.pace.askingSince = time.Time{}
	return p.keyboard.next(), nil
}

// ReadLine waits for a line, and adds it to the output as a terminal would. The error is as for ReadKey.
func (p *Player) ReadLine(ctx context.Context) (string, error) {
	defer p.change()()
	defer func() { p.status.WantsLine = false }()
	p.status.WantsLine = true
	k := &p.keyboard
	if err := p.awaitInput(ctx, func() bool { return bytes.ContainsRune(k.unread(), '\r') }); err != nil {
		return "", err
	}
	var keys []byte
	for key := k.next(); key != '\r'; key = k.next() {
		keys = append(keys, key)
	}
	line := edited(keys)
	p.reel.print([]byte(line + "\n"))
	return line, nil
}

// readTerminal follows a program that reads bytes, which it does only while it has no windows.
func (p *Player) readTerminal() {
	if p.ownKeys(); p.status.Desktop {
		p.status.Desktop, p.desk.events = false, nil
		p.notify()
	}
}

func (p *Player) ownKeys() { p.want(&p.keyboard.owned) }
