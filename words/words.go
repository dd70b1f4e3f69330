// Package words holds the word sets, one subject a file: Forth 2012 beyond the machine's own words, and QuickDraw.
//
// A word is written here if it reaches outside the machine or works on many bytes at once. The rest are written in
// Forth, in package lib, so that the optimiser can inline them.
//
// The words reach the world only through [Options]. One that waits flushes the output and ends a frame first, and
// gives up when the run is cancelled. One that gives an ior leaves its reason for a throw to show. Files and blocks
// are buffered, and [Set.Close] writes out what is left.
//
// What a program can make the words keep in Go's memory is either charged to the machine's limit or has a small
// fixed bound. No word copies a range of the program's memory into Go's without such a bound, and each looks for an
// interrupt as it works through one.
package words

import (
	"context"
	"errors"
	"image"
	"io"
	"io/fs"
	"math"
	"os"
	"time"

	"github.com/neonforth/neonforth/vm"
	"github.com/neonforth/neonforth/words/internal/graphics"
)

// Options connect the words to the world outside the machine. The zero value connects them to nothing.
type Options struct {
	// Files is what the program may read and write. Nil is nothing.
	Files Files
	// FilesLimit is how many bytes the program may write to Files in all. Zero means no limit.
	FilesLimit int64
	// Sources is the first place where include looks, even with no Files. It is asked for absolute names too.
	Sources fs.FS
	// Carried holds files that the program can read and not change, even with no Files. They hide any of the same name.
	Carried fs.FS
	// Library is the last place where include looks.
	Library fs.FS
	// Keyboard is the user's input. Nil is at its end from the start.
	Keyboard Keyboard
	// ErrorOutput receives what the program writes to stderr. Nil discards it.
	ErrorOutput io.Writer
	// Args are what argc, arg and next-arg give, the program's name first.
	Args []string
	// Getenv is what getenv asks. Nil is an empty environment.
	Getenv func(name string) string
	// Wait is what ms does. Nil sleeps.
	Wait func(ctx context.Context, d time.Duration) error

	// Size is the port's. Zero is 512 x 342.
	Size      image.Point
	FrameRule FrameRule
	// Frame receives each frame, and may keep it. An error stops the program.
	Frame func(image.Image) error
	// Screen is where a person watches the port. Nil is nowhere.
	Screen Screen
}

// Files is a file system. An [*os.Root] is one. If it has that type's method Readlink, save-png follows links,
// and with Mkdir a program can make folders. With the methods Getwd and Chdir of package os it can change its own.
type Files interface {
	OpenFile(name string, flag int, perm fs.FileMode) (*os.File, error)
	Stat(name string) (fs.FileInfo, error)
	Remove(name string) error
	Rename(oldName, newName string) error
}

// A Keyboard is the user's input. Reads give io.EOF at its end, and the context's error if that comes first.
//
// A Keyboard may also have the method ExpectSource(), which is called before its lines are read as source text.
// The one from [NewKeyboard] then obeys a byte-order mark, if nothing has been read yet.
// If it has the method Idling() bool, and that is true when key? finds no key, a frame ends as it does before a wait.
// Its method TakeLine() ([]byte, bool) gives a line that needs no wait, and so no flush of the output; that is good until the next read.
// Its method TerminalSize() (columns, rows int) says that it is a terminal, unless that gives zeros.
type Keyboard interface {
	// ReadLine returns a line without its ending.
	ReadLine(ctx context.Context) (string, error)
	ReadKey(ctx context.Context) (byte, error)
	// KeyReady reports whether ReadKey would return at once, which it does at the end of the input too.
	KeyReady() bool
}

// A Screen gives a program the mouse and a speaker.
// If it also has the method Watched() bool, the word watched? asks that and leaves the mouse alone.
// The words for games use these methods, if it has them:
//
//	KeyDown(key string) bool                                     // key is what a terminal sends for it, in lower case
//	Tick(ctx context.Context, period time.Duration) error        // waits until a period after the last Tick was due
//	QueueTone(hertz float64, length time.Duration) time.Duration // returns how long all that is queued will last
//	Hush()                                                       // drops what is queued
//
// The desktop has a user only if it is an [EventSource].
type Screen interface {
	// Mouse reports false if nobody is watching, so that no input will come.
	Mouse() (at image.Point, down, watched bool)
	// WaitClick waits for a click or a key, unless nobody is watching.
	WaitClick(ctx context.Context) error
	// Tone starts a sound and returns at once.
	Tone(hertz float64, length time.Duration)
}

// The standard's throw codes. Each file word has its own besides.
const (
	codeHoldOverflow  = -17
	codeParsedTooLong = -18
	codeNumber        = -24
	codeBlockRead     = -33
	codeBlockWrite    = -34
	codeBlockNumber   = -35
	codeFile          = -37
	codeNoFile        = -38
	codeEndOfFile     = -39
	codeKeyboard      = -57
	codeNoThen        = -58
	codeAllocate      = -59
	codeFree          = -60
	codeResize        = -61
	codeMalformed     = -77
	codeSubstitute    = -78
	codeReplaces      = -79
)

// A Set is the words installed in one machine. Its methods throw, so call them under [vm.Machine.Run].
type Set struct {
	m        *vm.Machine
	options  Options
	terminal terminal
	files    fileTable
	includes includes
	blocks   blocks
	gforth   gforthState
	skipped  time.Duration // what ms was asked to wait and did not
	graphics *graphics.Set
	desktop  desktop
}

// Install defines the words.
func Install(m *vm.Machine, options Options) *Set {
	s := &Set{m: m, options: options}
	s.defineMemory()
	s.defineOutput()
	s.definePictured()
	s.defineLiterals()
	s.defineStrings()
	s.defineTerminal()
	s.defineProcess()
	s.defineFiles()
	s.defineIncludes()
	s.defineBlocks()
	s.defineFloats()
	s.defineFloatText()
	s.defineExtendedCharacters()
	s.defineConditionals()
	s.defineEnvironment()
	s.defineGforth()
	m.SetCurrent(vm.NeonList)
	s.defineGraphics()
	m.SetCurrent(vm.ForthList)
	return s
}

// Close writes out the blocks and closes the files that the program left open. It does not throw.
// Call it before the machine is closed.
func (s *Set) Close() error {
	if k, ok := s.terminal.keyboard.(*streamKeyboard); ok {
		k.stop()
	}
	err := s.blocks.save()
	s.blocks.empty()
	return errors.Join(err, s.files.closeAll())
}

// A goWord is a word written in Go.
type goWord struct {
	name, effect, doc string
	run               func(*vm.Machine)
}

func (s *Set) defineAll(table []goWord) {
	for _, w := range table {
		s.m.Define(w.name, w.effect, w.doc, w.run)
	}
}

// defineForEachDialect is for words that answer as the source that named them expects, whatever is read when they run.
func (s *Set) defineForEachDialect(table func(vm.Dialect) []goWord) {
	s.m.SetCurrent(vm.GforthList)
	s.defineAll(table(vm.Standard))
	s.m.SetCurrent(vm.ForthList)
	s.defineAll(table(vm.Neon))
}

func (s *Set) defineImmediate(table []goWord) {
	for _, w := range table {
		s.m.Define(w.name, w.effect, w.doc, w.run)
		s.m.Immediate()
	}
}

func popPair(m *vm.Machine) (below, top vm.Cell) {
	top = m.Pop()
	return m.Pop(), top
}

func pushPair(m *vm.Machine, below, top vm.Cell) {
	m.Push(below)
	m.Push(top)
}

// bytesAt is Bytes for a range that a program gave, in cells of either width.
func bytesAt(m *vm.Machine, address, length int64) []byte {
	m.Push64(address)
	m.Push64(length)
	return m.PopBytes()
}

// popSpan pops an address and a length, and returns the address with the memory there.
func popSpan(m *vm.Machine) (int64, []byte) {
	length, address := m.Pop64(), m.Pop64()
	return address, bytesAt(m, address, length)
}

func pushSpan(m *vm.Machine, address int64, length int) {
	m.Push64(address)
	m.Push64(int64(length))
}

// pushTail pushes what is left of the text at address after its first n bytes.
func pushTail(m *vm.Machine, address int64, text []byte, n int) {
	pushSpan(m, address+int64(n), len(text)-n)
}

// nearest returns the nearest Cell to x. If that is not x, it is no address, and too large a size.
func nearest(x int64) vm.Cell { return vm.Cell(max(min(x, math.MaxInt32), math.MinInt32)) }

// unsigned reads a cell without its sign.
func unsigned(m *vm.Machine, x int64) uint64 {
	return uint64(x) << (64 - 8*m.CellSize()) >> (64 - 8*m.CellSize())
}

// pushFailure pushes an ior, and keeps the message for a throw of it.
func pushFailure(m *vm.Machine, ior vm.Cell, message string) {
	m.Push(ior)
	m.Explain(ior, message)
}
