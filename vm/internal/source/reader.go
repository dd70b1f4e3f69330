// Package source reads a program's text: it keeps the stack of open sources, puts the current line where the program
// can see it, parses names and numbers, and cuts out the excerpts that help and see show. It knows no words.
//
// A program may change >in, and even the line itself, so every parse starts from what the memory holds.
package source

import (
	"errors"
	"io"

	"github.com/neonforth/neonforth/vm/internal/code"
	"github.com/neonforth/neonforth/vm/internal/fault"
	"github.com/neonforth/neonforth/vm/internal/space"
)

// A Cell is a number, an address, a flag or an execution token.
type Cell = space.Cell

// A Dialect is a way to read source. Zero stands for that of the calling source.
type Dialect int

const (
	Neon Dialect = iota + 1
	Standard
)

const (
	maxNesting = 256
	// A line no longer than this costs the account nothing while it is read, and always has room in the library.
	shortLine = 512
	lineCost  = 80
)

// A Text is where lines come from. The public vm.Source describes the fields.
type Text struct {
	Name      string
	Dialect   Dialect
	ID, Block Cell
	Prompt    bool
	NextLine  func() (string, error) // nil for a string that is evaluated
}

// A Source is a text being read. Once it is closed, the next at its depth takes its place.
type Source struct {
	Text
	Outer  *Source
	Serial int    // tells it from the others of its machine
	RP     uint32 // the return stack when it was opened, which places it in a backtrace

	Line           *code.Line
	Buffer, Length Cell       // the line, in memory
	Token          code.Place // being interpreted, with the names that it has parsed
	LastName       code.Place

	depth   int
	top     Cell  // where the next source's buffer goes
	in, blk int64 // of the outer source
	above   *code.Line
	next    int  // the number of the current line
	spilled Cell // the heap block that has a line too long for the line area, or 0
	held    int  // bytes of the memory account

	// For restore-input: the lines from the first at which save-input ran, while they fit in the account.
	saved      []*code.Line
	firstSaved int
}

// A Reader holds the open sources.
type Reader struct {
	// Current is the innermost, or nil.
	Current *Source
	// Library says that the text being read is the system's own.
	Library bool
	// OnLine is told of each new line of the current source.
	OnLine func(*code.Line)
	// OnParse, unless it is nil, is told of each name, whose delimiter is a space, and each other text that is parsed.
	OnParse func(place code.Place, delimiter byte)

	memory  *space.Memory
	faults  *fault.Thrower
	dialect Dialect // outside any source
	sources []*Source
	opened  int

	evaluated [8]*code.Line // the latest short strings, since programs evaluate the same few again and again
	turn      int

	promptLines int
	promptAbove *code.Line
}

// NewReader returns a reader with no source open, which takes what comes first for the library.
func NewReader(dialect Dialect, memory *space.Memory, faults *fault.Thrower) *Reader {
	return &Reader{Library: true, memory: memory, faults: faults, dialect: dialect}
}

// Open makes a text the current source until Close. It has no line before Refill.
func (r *Reader) Open(text Text, rp uint32) *Source {
	depth, top := 0, r.memory.LineArea()
	if outer := r.Current; outer != nil {
		depth, top = outer.depth+1, outer.top
	}
	if depth >= maxNesting && !r.Library {
		r.faults.Throwf(fault.ReturnOverflow, "include and evaluate are nested too deeply: the limit is %d", maxNesting)
	}
	if text.Dialect == 0 {
		text.Dialect = r.Dialect()
	}
	if depth == len(r.sources) {
		r.sources = append(r.sources, new(Source))
	}
	s := r.sources[depth]
	r.opened++
	s.Text, s.Outer, s.Serial, s.RP, s.Buffer, s.depth, s.top = text, r.Current, r.opened, rp, top, depth, top
	s.in, s.blk, r.Current = r.memory.Fetch64(space.In), r.memory.Fetch64(space.Blk), s
	r.memory.Store(space.In, 0)
	r.memory.Store(space.Blk, 0)
	return s
}

// OpenString is Open for a string in memory, which is its one line.
func (r *Reader) OpenString(address, length Cell, rp uint32) *Source {
	text, held := r.memory.Bytes(address, length), 0
	if length > shortLine {
		held = len(text)
		r.afford(held, "a string")
	}
	s := r.Open(Text{ID: -1}, rp)
	r.memory.Hold(held)
	s.Line, s.Buffer, s.Length, s.held = r.lineOf(text), address, length, held
	return s
}

func (r *Reader) afford(n int, what string) {
	if n > r.memory.Unused() {
		r.faults.Throwf(fault.Dictionary, "dictionary overflow: there is no room to read %s of %d bytes", what, n)
	}
}

func (r *Reader) lineOf(text []byte) *code.Line {
	for _, line := range r.evaluated {
		if line != nil && line.Text == string(text) {
			return line
		}
	}
	line := &code.Line{File: "(evaluate)", Number: 1, Text: string(text), Incidental: true}
	if len(text) <= shortLine {
		r.evaluated[r.turn], r.turn = line, (r.turn+1)%len(r.evaluated)
	}
	return line
}

// Close goes back to the source that opened the current one.
func (r *Reader) Close() {
	s := r.Current
	r.Current = s.Outer
	if s.held != 0 || s.spilled != 0 {
		r.memory.Release(s.held)
		r.memory.Free(s.spilled)
	}
	r.memory.Store64(space.In, s.in)
	r.memory.Store64(space.Blk, s.blk)
	*s = Source{}
}

// Dialect returns that of the current source.
func (r *Reader) Dialect() Dialect {
	if r.Current != nil {
		return r.Current.Dialect
	}
	return r.dialect
}

// Input returns the current source, which a parsing word needs.
func (r *Reader) Input() *Source {
	if r.Current == nil {
		r.faults.Throw(fault.EndOfFile, "there is no source text to read")
	}
	return r.Current
}

// Token returns the place of the token being interpreted, which is zero outside any source.
func (r *Reader) Token() code.Place {
	if r.Current == nil {
		return code.Place{}
	}
	return r.Current.Token
}

// Blame has the next throw reported at a place, if that is one.
func (r *Reader) Blame(place code.Place) {
	if r.Current != nil && place.Line != nil {
		r.Current.Token = place
	}
}

// Refill moves on to the current source's next line, and reports whether there was one.
func (r *Reader) Refill() bool {
	s := r.Current
	if s == nil || s.NextLine == nil {
		return false
	}
	if r.goToLine(s, s.next+1) {
		return true
	}
	r.faults.Poll()
	line := &code.Line{File: s.Name, Number: s.next + 1, Incidental: r.Library}
	text, err := s.NextLine()
	if errors.Is(err, io.EOF) {
		return false
	}
	if err != nil || len(text) > space.MaxLine {
		s.Token = code.Place{Line: line}
		if err != nil {
			r.faults.Fail(fault.File, err)
		}
		r.faults.Throwf(fault.ParsedTooLong, "the line is too long: the limit is %d bytes", space.MaxLine)
	}
	line.Text, line.Characters, s.above = text, countCharacters(text), s.Line
	if s.Prompt {
		r.promptLines++
		line.Number, s.above, r.promptAbove = r.promptLines, r.promptAbove, line
	}
	if s.next++; s.saved != nil {
		r.save(s, line)
	}
	r.load(s, line)
	r.OnLine(line)
	return true
}

// goToLine goes to the line of a number, if that was saved.
func (r *Reader) goToLine(s *Source, number int) bool {
	i := number - s.firstSaved
	if i < 0 || i >= len(s.saved) {
		return false
	}
	s.next, s.above = number, nil
	r.load(s, s.saved[i])
	return true
}

// load puts a line where the program can see it: after the outer source's, or else in the heap.
func (r *Reader) load(s *Source, line *code.Line) {
	start, room := r.memory.LineArea(), r.memory.Size()
	if s.Outer != nil {
		start = s.Outer.top
	}
	if !r.Library {
		room -= shortLine
	}
	if s.spilled != 0 {
		r.memory.Free(s.spilled)
	}
	s.Buffer, s.Length, s.top, s.spilled = start, 0, start, 0
	if len(line.Text) <= room-int(start) {
		s.top += Cell(len(line.Text))
	} else if block, ok := r.memory.Allocate(Cell(len(line.Text))); ok {
		s.Buffer, s.spilled = block, block
	} else {
		s.Token = code.Place{Line: line}
		r.faults.Throwf(fault.ParsedTooLong, "the line is too long: %d bytes of memory are left", r.memory.Unused())
	}
	s.Line, s.Length = line, Cell(len(line.Text))
	copy(r.memory.Bytes(s.Buffer, s.Length), line.Text)
	r.memory.Store(space.In, 0)
	if s.Block != 0 {
		r.memory.Store(space.Blk, s.Block+Cell(s.next-1))
	}
}

// save keeps a line for Restore. If there is no room it lets go of them all, so that only restore-input fails.
func (r *Reader) save(s *Source, line *code.Line) {
	if cost := lineCost + len(line.Text); s.held+cost < r.memory.Unused() && r.memory.Hold(cost) {
		s.saved, s.held = append(s.saved, line), s.held+cost
	} else {
		r.memory.Release(s.held)
		s.saved, s.held = nil, 0
	}
}

// Save returns the place in the current source, for Restore. The user's input cannot go back to an earlier line.
func (r *Reader) Save() [4]int64 {
	s := r.Input()
	if s.saved == nil && s.NextLine != nil && s.Line != nil && (s.ID != 0 || s.Block != 0) {
		s.firstSaved = s.next
		r.save(s, s.Line)
	}
	return [...]int64{int64(s.depth), s.identity(), int64(s.next), r.memory.Fetch64(space.In)}
}

// identity tells a source from others at its depth, as far as a program may expect.
func (s *Source) identity() int64 {
	if s.NextLine == nil {
		return int64(s.Buffer)
	}
	return 0
}

// Restore goes back to a place in the current source, and reports whether it could.
func (r *Reader) Restore(saved [4]int64) bool {
	s := r.Input()
	if saved[0] != int64(s.depth) || saved[1] != s.identity() {
		return false
	}
	next, in := int(saved[2]), saved[3]
	if next != s.next {
		r.goToLine(s, next)
	}
	if next == s.next {
		r.memory.Store64(space.In, in)
	}
	return next == s.next
}
