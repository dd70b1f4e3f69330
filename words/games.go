package words

import (
	"errors"
	"fmt"
	"strings"
	"time"
	"unicode"
	"unicode/utf8"

	"github.com/neonforth/neonforth/vm"
	"github.com/neonforth/neonforth/vm/inside"
)

const (
	codeGraphicsRange = -4020
	highestFrameRate  = 1000
)

func defineGameWords(m *inside.Machine) {
	defineAll(m, []goWord{
		{"key-down?", "( key -- flag )", "True if a key of the keyboard, such as 'a', bl or k-left, is held down now in the window or the page.", with((*Set).keyDown)},
		{"wait-frame", "( rate -- )", "End a frame as next-frame does, then wait so that a game or an animation has so many frames a second.", with(func(s *Set, m *inside.Machine) {
			s.port().Require("wait-frame")
			rate := m.Pop()
			if rate < 1 || rate > highestFrameRate {
				m.Throw(codeGraphicsRange, fmt.Sprintf("frame rate %d is outside 1..%d", rate, highestFrameRate))
			}
			s.awaitFrame(time.Second / time.Duration(rate))
		})},
	})
}

func (s *Set) waitForTick(period time.Duration) {
	now := s.now()
	if s.due.IsZero() {
		s.due = now
	}
	if s.due = s.due.Add(period); now.Sub(s.due) > period { // a program that fell behind does not rush to catch up
		s.due = now
	}
	left, start := max(s.due.Sub(now), 0), time.Now()
	err := s.options.Screen.Tick(s.m.Context(), period)
	if errors.Is(err, errors.ErrUnsupported) {
		s.wait(left)
		return
	} else if err != nil {
		s.m.Stop(err)
	}
	s.skipped += max(left-time.Since(start), 0)
}

func (s *Set) keyDown(m *inside.Machine) {
	key := m.Pop()
	sent, known := sequenceOf(key)
	if !known {
		m.Throw(codeGraphicsRange, fmt.Sprintf("%d is no key: give a character, or a name such as k-left", key))
	}
	down := s.options.Screen.KeyDown(sent)
	if !down && s.terminal.keyboard.Idling() {
		s.aboutToWait()
	}
	m.PushFlag(down)
}

// sequenceOf returns what a terminal sends for a key that ekey gives.
func sequenceOf(key vm.Cell) (sent string, ok bool) {
	if i := int(key) - firstSpecialKey; 0 <= i && i < len(specialKeys) {
		sequences := strings.TrimLeft(specialKeys[i].sequences, "PQRS ") // those follow "ESC O"
		return "\x1b[" + strings.Fields(sequences)[0], true
	}
	return string(unicode.ToLower(rune(key))), key >= 0 && key <= utf8.MaxRune
}
