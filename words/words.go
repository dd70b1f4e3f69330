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
	"cmp"
	"context"
	"errors"
	"fmt"
	"image"
	"io"
	"io/fs"
	"maps"
	"math"
	"os/exec"
	"slices"
	"time"

	"github.com/neonforth/neonforth/vm"
	"github.com/neonforth/neonforth/vm/inside"
	"github.com/neonforth/neonforth/words/internal/graphics"
	"github.com/neonforth/neonforth/words/internal/keyboard"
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
	// Shell is given each command before it starts, and may change it or refuse. Nil refuses all.
	Shell func(*exec.Cmd) error
	// Wait is what ms does. Nil sleeps.
	Wait func(ctx context.Context, d time.Duration) error

	// NoGraphics makes an error of each word that uses the port.
	NoGraphics bool
	// Size is the port's. Zero is 512 x 342.
	Size      image.Point
	FrameRule FrameRule
	// Frame receives each frame, and may keep it. An error stops the program.
	Frame func(image.Image) error
	// LendFrames spares the copy of each frame. Frame must then neither keep it nor change it.
	LendFrames bool
	// Screen is where a person watches the port. Nil is nowhere.
	Screen Screen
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

// A Set is the state of the words in one machine. Its methods throw, so call them under [vm.Machine.Run].
type Set struct {
	m       *inside.Machine
	options Options

	terminal  terminal
	files     fileTable
	includes  includes
	blocks    blocks
	arguments arguments
	gforth    gforthState
	desktop   desktop
	shell     shell
	graphics  *graphics.Set // nil until it is needed
	macros    substitutions
	precision int
	typeWord  vm.Cell

	skipped     time.Duration // what ms was asked to wait and did not
	due         time.Time     // when the last wait-frame was to end, on the program's clock
	frameWanted bool          // by a wait-frame that is under way
	framesEnded int           // for those
	digits      [maxDigits]byte
}

func setOf(m *inside.Machine) *Set { return inside.StateOf[*Set](m) }

// with makes a word of a function that needs the set of the machine that runs it.
func with(run func(*Set, *inside.Machine)) func(*inside.Machine) {
	return func(m *inside.Machine) { run(setOf(m), m) }
}

// Install defines the words.
func Install(m *inside.Machine, options Options) *Set {
	options.Screen = cmp.Or[Screen](options.Screen, NoScreen{})
	m.AddState(&Set{m: m, options: options})
	defineMemory(m)
	defineOutput(m)
	definePictured(m)
	defineLiterals(m)
	defineStrings(m)
	defineTerminal(m)
	defineProcess(m)
	defineFiles(m)
	defineShell(m)
	defineIncludes(m)
	defineBlocks(m)
	defineFloats(m)
	defineFloatText(m)
	defineExtendedCharacters(m)
	defineConditionals(m)
	defineEnvironment(m)
	defineGforth(m)
	m.SetCurrent(inside.NeonList)
	defineGraphics(m)
	m.SetCurrent(inside.ForthList)
	return Connect(m, options)
}

// Connect joins the words of a machine from a snapshot to the world. Install does that itself.
func Connect(m *inside.Machine, options Options) *Set {
	s := setOf(m)
	s.options = options
	s.options.Screen = cmp.Or[Screen](options.Screen, NoScreen{})
	s.connectTerminal()
	s.connectFiles()
	m.OnInterrupt(s.killPipes)
	s.arguments.give(m, options.Args)
	return s
}

// CopyFor keeps nothing of the world that the words were connected to.
func (s *Set) CopyFor(m *inside.Machine) inside.State {
	c := &Set{
		m: m, files: fileTable{lastID: s.files.lastID}, includes: includes{done: s.includes.done, borrowed: true},
		blocks: blocks{name: s.blocks.name, buffers: s.blocks.buffers}, arguments: s.arguments, gforth: gforthState{fpath: s.gforth.fpath},
		macros: maps.Clone(s.macros), precision: s.precision, typeWord: s.typeWord,
		shell: shell{status: s.shell.status, output: s.shell.output, variables: maps.Clone(s.shell.variables)},
	}
	if m == nil {
		s.requireUnconnected()
		c.includes.done = maps.Clone(s.includes.done)
		c.blocks.empty()
	}
	return c
}

// requireUnconnected throws for what a snapshot cannot keep.
func (s *Set) requireUnconnected() {
	for _, id := range slices.Sorted(maps.Keys(s.files.open)) {
		if id > stderrID {
			s.m.Throw(codeFile, "the file "+s.files.open[id].Name+" is open")
		}
	}
	for _, buffer := range s.blocks.buffers {
		if buffer.updated {
			s.m.Throw(codeFile, fmt.Sprintf("block %d of %s has changes that are not written out", buffer.number, s.blocks.name))
		}
	}
}

// Close writes out the blocks and closes the files that the program left open. It does not throw.
// Call it before the machine is closed.
func (s *Set) Close() error {
	if k, ok := s.terminal.keyboard.(*keyboard.Stream); ok {
		k.Stop()
	}
	defer s.endPipes()
	err := s.blocks.save()
	s.blocks.empty()
	return errors.Join(err, s.files.closeAll())
}

// A goWord is a word written in Go.
type goWord struct {
	name, effect, doc string
	run               func(*inside.Machine)
}

func defineAll(m *inside.Machine, table []goWord) {
	for _, w := range table {
		inside.Define(m, w.name, w.effect, w.doc, w.run)
	}
}

// defineForEachDialect is for words that answer as the source that named them expects, whatever is read when they run.
func defineForEachDialect(m *inside.Machine, table func(vm.Dialect) []goWord) {
	m.SetCurrent(inside.GforthList)
	defineAll(m, table(vm.Standard))
	m.SetCurrent(inside.ForthList)
	defineAll(m, table(vm.Neon))
}

func defineImmediate(m *inside.Machine, table []goWord) {
	for _, w := range table {
		inside.Define(m, w.name, w.effect, w.doc, w.run)
		m.Immediate()
	}
}

func popPair(m *inside.Machine) (below, top vm.Cell) {
	top = m.Pop()
	return m.Pop(), top
}

func pushPair(m *inside.Machine, below, top vm.Cell) { m.PushPair(int64(below), int64(top)) }

// popSpan pops an address and a length, and returns the address with the memory there.
func popSpan(m *inside.Machine) (int64, []byte) {
	address, length := m.PopPair()
	return address, m.Range(address, length)
}

func pushSpan(m *inside.Machine, address int64, length int) { m.PushPair(address, int64(length)) }

// pushTail pushes what is left of the text at address after its first n bytes.
func pushTail(m *inside.Machine, address int64, text []byte, n int) {
	pushSpan(m, address+int64(n), len(text)-n)
}

// nearest returns the nearest Cell to x. If that is not x, it is no address, and too large a size.
func nearest(x int64) vm.Cell { return vm.Cell(max(min(x, math.MaxInt32), math.MinInt32)) }

// unsigned reads a cell without its sign.
func unsigned(m *inside.Machine, x int64) uint64 {
	return uint64(x) << (64 - 8*m.CellSize()) >> (64 - 8*m.CellSize())
}

// pushFailure pushes an ior, and keeps the message for a throw of it.
func pushFailure(m *inside.Machine, ior vm.Cell, message string) {
	m.Push(ior)
	m.Explain(ior, message)
}
