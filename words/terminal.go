package words

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/neonforth/neonforth/vm"
	"github.com/neonforth/neonforth/vm/inside"
)

const (
	endOfInput = -1
	// maxReadsAtEnd is how often a program is told that the input has ended before it is taken to be waiting for ever.
	maxReadsAtEnd = 1000

	escapeKey = 0x1B
	// Special keys lie above every character, and the masks between.
	firstSpecialKey = 1 << 28
	shiftMask       = 1 << 24
	altMask         = 1 << 25
	controlMask     = 1 << 26
)

// specialKeys gives, for each key, what terminals send after "ESC [" or "ESC O".
var specialKeys = [...]struct{ name, sequences string }{
	{"left", "D"}, {"right", "C"}, {"up", "A"}, {"down", "B"}, {"home", "H 1~ 7~"}, {"end", "F 4~ 8~"},
	{"prior", "5~"}, {"next", "6~"}, {"insert", "2~"}, {"delete", "3~"},
	{"f1", "P 11~"}, {"f2", "Q 12~"}, {"f3", "R 13~"}, {"f4", "S 14~"}, {"f5", "15~"}, {"f6", "17~"},
	{"f7", "18~"}, {"f8", "19~"}, {"f9", "20~"}, {"f10", "21~"}, {"f11", "23~"}, {"f12", "24~"},
}

type terminal struct {
	keyboard   Keyboard
	ahead      []byte // read from the keyboard, and not yet given to the program
	readsAtEnd int
	justEnded  bool // key? is false once after a read has met the end, or a loop that drains the input would not stop
	emitted    [1]byte
}

func (s *Set) connectTerminal() {
	if s.terminal.keyboard = s.options.Keyboard; s.terminal.keyboard == nil {
		s.terminal.keyboard = NewKeyboard(nil)
	}
}

func defineTerminal(m *inside.Machine) {
	defineAll(m, []goWord{
		{"key", "( -- char )", "Wait for a byte of input; -1 at its end.", keyWord((*Set).awaitKey)},
		{"key?", "( -- flag )", "Would key return at once?", with(func(s *Set, m *inside.Machine) {
			if s.askDesktop(s.desktop.keyReady) {
				return
			}
			m.Flush()
			ready := s.keyReady() && !s.terminal.justEnded
			if !ready && s.terminal.keyboard.Idling() {
				s.Pause()
			}
			m.PushFlag(ready)
			s.terminal.justEnded = false
		})},
		{"xkey", "( -- xchar )", "Wait for a UTF-8 character of input; -1 at its end.", keyWord(func(s *Set) vm.Cell {
			return s.finishCharacter(s.awaitKey())
		})},
		{"ekey", "( -- x )", "Wait for a character or a special key such as k-left; -1 at the end of the input.", keyWord(func(s *Set) vm.Cell {
			c := s.awaitKey()
			if c == escapeKey {
				return s.finishEscape()
			}
			return s.finishCharacter(c)
		})},
		{"accept", "( addr len1 -- len2 )", "Read a line of input, and keep at most len1 bytes of it.", with(func(s *Set, m *inside.Machine) {
			s.onInput(func() {
				buffer := m.PopBytes()
				line, _ := s.awaitLine()
				m.Push(vm.Cell(copy(buffer, line)))
			})
		})},
	})
	for i, key := range specialKeys {
		m.DefineConstant("k-"+key.name, "( -- x )", "What ekey gives for the "+key.name+" key.", firstSpecialKey+vm.Cell(i))
	}
	m.DefineConstant("k-shift-mask", "( -- x )", "The bit that Shift adds to a special key.", shiftMask)
	m.DefineConstant("k-alt-mask", "( -- x )", "The bit that Alt adds to a special key.", altMask)
	m.DefineConstant("k-ctrl-mask", "( -- x )", "The bit that Control adds to a special key.", controlMask)
}

// keyWord makes a word that takes its key from the desktop's events, or from read while there are none to be had.
func keyWord(read func(*Set) vm.Cell) func(*inside.Machine) {
	return func(m *inside.Machine) {
		if s := setOf(m); !s.askDesktop(s.desktop.key) {
			s.onInput(func() { m.Push(read(s)) })
		}
	}
}

// aboutToWait shows the user all that the program has drawn and printed.
func (s *Set) aboutToWait() {
	s.m.Flush()
	s.Pause()
}

// inputEnded reports whether a read met the end of the input, and throws any other error.
func (s *Set) inputEnded(err error) bool {
	if err == nil {
		s.terminal.justEnded, s.terminal.readsAtEnd = false, 0
		return false
	}
	s.terminal.justEnded = errors.Is(err, io.EOF)
	if !s.terminal.justEnded {
		s.m.Fail(codeKeyboard, fmt.Errorf("cannot read the input: %w", err))
	}
	if s.terminal.readsAtEnd++; s.terminal.readsAtEnd > maxReadsAtEnd {
		s.terminal.readsAtEnd = 0
		s.m.Throw(codeEndOfFile, "the input has ended, and the program keeps waiting for more")
	}
	return true
}

// awaitLine reports false at the end of the input. The line is good until the next read.
func (s *Set) awaitLine() ([]byte, bool) {
	t := &s.terminal
	if len(t.ahead) == 0 {
		if line, whole := t.keyboard.TakeLine(); whole {
			s.Pause()
			return line, !s.inputEnded(nil)
		}
	}
	s.aboutToWait()
	if line, rest, whole := bytes.Cut(t.ahead, []byte("\n")); whole {
		t.ahead = rest
		return line, true
	}
	rest, err := t.keyboard.ReadLine(s.m.Context())
	line := append(t.ahead, rest...)
	t.ahead = nil
	return line, !s.inputEnded(err) || len(line) > 0
}

func (s *Set) nextInputLine() (string, error) {
	line, ok := s.awaitLine()
	if !ok {
		return "", io.EOF
	}
	return string(line), nil
}

// awaitLineStart is read-line for the user's input: what does not fit is left for the next read.
func (s *Set) awaitLineStart(buffer []byte) ([]byte, error) {
	line, ok := s.awaitLine()
	if !ok {
		return nil, io.EOF
	}
	n := copy(buffer, line)
	if n == len(buffer) {
		s.terminal.ahead = slices.Concat(line[n:], []byte("\n"), s.terminal.ahead)
	}
	return buffer[:n], nil
}

// awaitBytes fills a buffer, unless the input ends first.
func (s *Set) awaitBytes(buffer []byte) int {
	s.aboutToWait()
	for i := range buffer {
		s.m.Poll()
		c := s.readKey()
		if c == endOfInput {
			return i
		}
		buffer[i] = byte(c)
	}
	return len(buffer)
}

func (s *Set) awaitKey() vm.Cell {
	s.aboutToWait()
	return s.readKey()
}

func (s *Set) keyReady() bool { return len(s.terminal.ahead) > 0 || s.terminal.keyboard.KeyReady() }

func (s *Set) readKey() vm.Cell {
	t := &s.terminal
	if len(t.ahead) > 0 {
		c := t.ahead[0]
		t.ahead = t.ahead[1:]
		return vm.Cell(c)
	}
	c, err := t.keyboard.ReadKey(s.m.Context())
	if s.inputEnded(err) {
		return endOfInput
	}
	return vm.Cell(c)
}

// finishCharacter reads the rest of a UTF-8 character. A byte that begins none stands for itself.
func (s *Set) finishCharacter(first vm.Cell) vm.Cell {
	if first < utf8.RuneSelf {
		return first
	}
	encoded := []byte{byte(first)}
	for !utf8.FullRune(encoded) {
		c := s.readKey()
		if c == endOfInput {
			break
		}
		encoded = append(encoded, byte(c))
	}
	if c, size := utf8.DecodeRune(encoded); size > 1 {
		return c
	}
	s.terminal.ahead = append(encoded[1:], s.terminal.ahead...)
	return first
}

// finishEscape reads the rest of a special key's sequence, which arrives all at once, unlike keys typed after Escape.
func (s *Set) finishEscape() vm.Cell {
	const longest = len("[24;8~")
	var sequence []byte
	for len(sequence) < longest && s.keyReady() {
		c := s.readKey()
		if c == endOfInput {
			break
		}
		if sequence = append(sequence, byte(c)); sequence[0] != '[' && sequence[0] != 'O' {
			break
		}
		if len(sequence) > 1 && c >= '@' {
			if key, ok := specialKey(string(sequence[1:len(sequence)-1]), string(c)); ok {
				return key
			}
			break
		}
	}
	s.terminal.ahead = append(sequence, s.terminal.ahead...)
	return escapeKey
}

// specialKey decodes parameters such as "15;2" and a final character.
func specialKey(parameters, final string) (vm.Cell, bool) {
	number, modifiers, _ := strings.Cut(parameters, ";")
	if final == "~" {
		final = number + final
	}
	held, _ := strconv.Atoi(modifiers) // 1 more than the sum of Shift 1, Alt 2 and Control 4
	for i, key := range specialKeys {
		if strings.Contains(" "+key.sequences+" ", " "+final+" ") {
			return firstSpecialKey + vm.Cell(i) + vm.Cell(max(held-1, 0)&7)*shiftMask, true
		}
	}
	return 0, false
}
