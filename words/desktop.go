package words

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"image"
	"io"
	"math"
	"slices"
	"strings"
	"time"
	"unicode/utf8"

	"github.com/neonforth/neonforth/vm"
	"github.com/neonforth/neonforth/vm/inside"
	"github.com/neonforth/neonforth/words/internal/graphics"
)

// An EventSource is the part of a [Screen] that tells the desktop, in order, all that its user does.
type EventSource interface {
	// NextEvent waits for an event. It gives the zero Event after timeout, unless that is negative,
	// and [io.EOF] if nobody is watching.
	NextEvent(ctx context.Context, timeout time.Duration) (Event, error)
	// SetUnsaved says whether a document has changes that would be lost if the user left.
	SetUnsaved(unsaved bool)
	// Copy puts text on the user's clipboard.
	Copy(text string)
	// Paste returns the text that is there, or false if the user does not hand it over.
	Paste(ctx context.Context) (text string, ok bool)
}

// An Event is something that the user did.
type Event struct {
	Kind      EventKind
	At        image.Point // where the mouse was, in the picture's pixels
	Modifiers int         // a sum of Command 256, Shift 512, Caps Lock 1024 and Option 2048
	Key       string      // what a terminal sends for the key
	Amount    int         // the clicks in a row, or the pixels that the wheel scrolls down
}

// An EventKind is the number that class Event gives as its type.
type EventKind int

// The kinds of event.
const (
	MouseDown  EventKind = 1
	MouseUp    EventKind = 2
	KeyDown    EventKind = 3
	MouseMoved EventKind = 16
	WheelTurn  EventKind = 17

	nobodyWatching EventKind = -1
)

// longestBurst is how long events that are waiting already may keep the next frame back.
const longestBurst = 50 * time.Millisecond

// desktop is what joins lib/desktop to the world. Its words are zero until that opens.
type desktop struct {
	key, keyReady vm.Cell // ( -- x true | false )
	serve         vm.Cell
	serving       context.Context // ends the waits of Serve; nil outside it
	lines         []vm.Cell       // the newest word after each of the prompt's lines, ascending
	heard, shown  time.Time       // when the last wait ended, and the last frame
}

func defineDesktop(m *inside.Machine) {
	m.SetCurrent(inside.PrivateList)
	defer m.SetCurrent(inside.NeonList)
	defineAll(m, []goWord{
		{"(open-desktop)", "( update mouse click key key? serve -- )", "Have these words take over from the system's own.", with(func(s *Set, m *inside.Machine) {
			s.desktop.serve, s.desktop.keyReady, s.desktop.key, s.desktop.heard = m.Pop(), m.Pop(), m.Pop(), time.Now()
			s.port().OpenDesktop(graphics.Desktop{Click: m.Pop(), Mouse: m.Pop(), Update: m.Pop()})
		})},
		{"(show)", "( -- )", "End a frame, if anything has changed.", with((*Set).showDesktop)},
		{"(await-event)", "( ms -- type message modifiers x y elapsed )", "End a frame and wait for the user, for ever if ms is -1. The type is -1 if there is none.", with((*Set).awaitEvent)},
		{"(unsaved)", "( flag -- )", "Say whether a document has changes that are not saved.", with(func(s *Set, m *inside.Machine) {
			s.options.Screen.SetUnsaved(m.Pop() != 0)
		})},
		{"(copy-text)", "( addr len -- )", "Put text on the user's clipboard.", with(func(s *Set, m *inside.Machine) {
			s.options.Screen.Copy(m.PopString())
		})},
		{"(paste-text)", "( -- addr len true | false )", "The text on the user's clipboard, if it is to be had.", with(func(s *Set, m *inside.Machine) {
			text, given := s.options.Screen.Paste(m.Context())
			if given {
				m.PushTransient(withLineFeeds(text))
			}
			m.PushFlag(given)
		})},
		{"(guard)", "( x xt complain -- )", "Run xt ( x -- ), and after an error complain ( addr len -- heard? ). One that is not heard goes on.", with((*Set).guard)},
		{"(overrides?)", "( object addr len -- flag )", "Is an object's method for a selector the program's own?", func(m *inside.Machine) {
			method := m.Bind(m.PopString())
			m.Pop()
			m.PushFlag(!m.BuiltIn(method))
		}},
		{"(retyped)", "( xt -- xt' )", "The word that a later line at the prompt has given the same name, or else the word itself.", with(func(s *Set, m *inside.Machine) {
			m.Push(s.desktop.retyped(m, m.Pop()))
		})},
		{"(name)", "( xt -- addr len )", "The name of a word.", func(m *inside.Machine) { m.PushTransient(m.NameOf(m.Pop())) }},
	})
}

// Serve handles the desktop's events, if there is a desktop, and lets tasks run, until wanted is done or nothing is left to do.
// It is for a prompt that is waiting for a line, so the program has no other input meanwhile.
func (s *Set) Serve(wanted context.Context) {
	if s.m.Unfinished() {
		return
	}
	d, newest := &s.desktop, s.m.Newest()
	older, _ := slices.BinarySearch(d.lines, newest)
	if d.lines = append(d.lines[:older], newest); d.serve == 0 && s.m.Alone() {
		return
	}
	defer func(t terminal) { s.terminal, d.serving = t, nil }(s.terminal)
	s.terminal, d.serving = terminal{keyboard: NewKeyboard(nil)}, wanted
	if d.serve != 0 {
		s.m.Execute(d.serve)
	}
	s.serveTasks(wanted)
}

// retyped leaves alone two words that one file or one line gave the same name, as Forth always has.
func (d *desktop) retyped(m *inside.Machine, xt vm.Cell) vm.Cell {
	line, _ := slices.BinarySearch(d.lines, xt)
	if line == len(d.lines) || m.BuiltIn(xt) {
		return xt
	}
	if newer := m.Find(m.NameOf(xt)); newer > d.lines[line] {
		return newer
	}
	return xt
}

// askDesktop runs one of its words, and reports whether that left an answer.
func (s *Set) askDesktop(word vm.Cell) bool {
	if word == 0 {
		return false
	}
	s.m.Execute(word)
	return s.m.Pop() != 0
}

func (s *Set) showDesktop(m *inside.Machine) {
	m.Flush()
	s.Finish()
	s.desktop.shown = time.Now()
}

func (s *Set) awaitEvent(m *inside.Machine) {
	timeout, event := time.Duration(m.Pop())*time.Millisecond, Event{}
	if time.Since(s.desktop.shown) < longestBurst {
		event = s.nextEvent(0)
	}
	if event.Kind <= 0 {
		s.showDesktop(m)
		if m.Alone() {
			event = s.nextEvent(timeout)
		} else if event = s.nextEvent(0); event.Kind == 0 { // a null event soon, since a task may have changed a window
			if timeout < 0 || timeout > pollTime {
				timeout = pollTime
			}
			s.after(timeout, func() bool {
				s.pushEvent(m, s.nextEvent(0))
				return true
			})
			return
		}
	}
	s.pushEvent(m, event)
}

func (s *Set) pushEvent(m *inside.Machine, event Event) {
	if event.Kind == KeyDown {
		event.Amount = int(keyCode(event.Key))
	}
	elapsed := time.Since(s.desktop.heard).Truncate(time.Millisecond)
	s.desktop.heard = s.desktop.heard.Add(elapsed)
	for _, n := range []int{int(event.Kind), event.Amount, event.Modifiers, event.At.X, event.At.Y, int(min(elapsed.Milliseconds(), math.MaxInt32))} {
		m.Push(vm.Cell(n))
	}
}

func (s *Set) nextEvent(timeout time.Duration) Event {
	ctx, cancel := context.WithCancel(s.m.Context())
	defer cancel()
	serving := cmp.Or(s.desktop.serving, ctx)
	if s.m.Poll(); serving.Err() != nil {
		return Event{Kind: nobodyWatching}
	}
	defer context.AfterFunc(serving, cancel)()
	event, err := s.options.Screen.NextEvent(ctx, timeout)
	if s.m.Poll(); errors.Is(err, io.EOF) || err != nil && serving.Err() != nil {
		return Event{Kind: nobodyWatching}
	} else if err != nil {
		s.m.Stop(err)
	}
	return event
}

// keyCode returns the character that a key types, as on a Macintosh, or its name such as k-left.
func keyCode(sent string) vm.Cell {
	if sequence, special := strings.CutPrefix(sent, "\x1b["); special && sequence != "" {
		key, _ := specialKey(sequence[:len(sequence)-1], sequence[len(sequence)-1:])
		return key &^ (shiftMask | altMask | controlMask)
	}
	switch char, _ := utf8.DecodeRuneInString(sent); char {
	case '\x7f':
		return '\b'
	case '\n':
		return '\r'
	default:
		return char
	}
}

// guard gives a handler a stack of its own, so that a careless one can neither fill the program's nor take from it.
func (s *Set) guard(m *inside.Machine) {
	complain, xt, argument := m.Pop(), m.Pop(), m.Pop()
	programs := m.Stack64()
	empty := func() {
		for m.Depth() > 0 {
			m.Pop64()
		}
	}
	empty()
	err := m.Run(m.Context(), func() {
		m.Push(argument)
		m.Execute(xt)
	})
	empty()
	for _, x := range programs {
		m.Push64(x)
	}
	if err == nil {
		return
	}
	const codeAbort = -1
	thrown, ok := errors.AsType[*vm.Error](err)
	if !ok || m.Context().Err() != nil || thrown.Code == codeAbort && thrown.Unwrap() != nil { // the run was stopped
		m.Fail(codeAbort, err)
	}
	if s.port().EndDiversion(); thrown.Aborted() {
		return
	}
	m.PushTransient(thrown.Error())
	if m.Execute(complain); m.Pop() == 0 {
		m.Fail(thrown.Code, err)
	}
	if s.options.ErrorOutput != nil {
		m.Flush()
		fmt.Fprintln(s.options.ErrorOutput, strings.TrimSuffix(thrown.Report(false), "\n"))
	}
}
