package words

import (
	"errors"
	"io"
	"io/fs"
	"path"
	"syscall"

	"github.com/neonforth/neonforth/vm"
	"github.com/neonforth/neonforth/vm/inside"
	"github.com/neonforth/neonforth/words/internal/files"
)

// gforthState is what Gforth's words keep. Most of those words are in lib/gforth.
type gforthState struct {
	diverted  vm.Cell            // the word that outfile-id or $exec gives the output to, or 0
	variables map[string]vm.Cell // the environment's values, as far as they have been asked for
	fpath     vm.Cell            // a variable that holds a growing string
}

func defineGforth(m *inside.Machine) {
	fpath := m.Reserve(m.CellSize())
	setOf(m).gforth.fpath = fpath
	m.SetCurrent(inside.GforthList)
	m.DefineConstant("fpath", "( -- path )", "The search path of more folders where include looks.", fpath)
	defineAll(m, []goWord{
		{"getenv", "( addr1 len1 -- addr2 len2 )", "The value of an environment variable, or 0 0.", with((*Set).getenv)},
		{"file-eof?", "( fileid -- flag )", "Has a read met the file's end?", with(func(s *Set, m *inside.Machine) {
			id := m.Pop()
			f := s.files.open[id]
			m.PushFlag(f == nil || f.Ended || id == stdinID && s.terminal.readsAtEnd > 0)
		})},
		{"filename-match", "( addr1 len1 addr2 len2 -- flag )", "Does a name match a pattern, with its *, ? and [ ]?", func(m *inside.Machine) {
			pattern, name := popFileName(m), popFileName(m)
			matches, _ := path.Match(pattern, name)
			m.PushFlag(matches)
		}},
		{"included?", "( addr len -- flag )", "Has the file been included?", with(func(s *Set, m *inside.Machine) {
			from, _, err := s.locate(popFileName(m))
			m.PushFlag(err == nil && s.includes.has(from))
		})},
		{"execute-parsing-file", "( i*x fileid xt -- j*x )", "Run xt with an open file as the source that it refills from, and close that.", with(func(s *Set, m *inside.Machine) {
			id, xt := popPair(m)
			s.includeOpen(id, func(source inside.Source) { m.Interpret(readBy(m, xt, source)) })
		})},
	})
	defineFolders(m)
	m.SetCurrent(inside.PrivateList)
	defineAll(m, []goWord{
		{"(divert)", "( xt | 0 -- )", "Give all that is printed to xt ( addr len -- ), or to the output again.", with(func(s *Set, m *inside.Machine) {
			s.gforth.diverted = m.Pop()
			s.resumeDiversion()
		})},
		{"(terminal)", "( -- rows columns true | false )", "The size of the user's terminal, if there is one.", with(func(s *Set, m *inside.Machine) {
			columns, rows := s.terminal.keyboard.TerminalSize()
			if columns > 0 {
				pushPair(m, vm.Cell(rows), vm.Cell(columns))
			}
			m.PushFlag(columns > 0)
		})},
	})
	m.SetCurrent(inside.ForthList)
	m.Mark(inside.ReadsEnvironment, "getenv")
}

// readBy returns a source whose lines go to a word that refills, and never to the text interpreter.
func readBy(m *inside.Machine, xt vm.Cell, source inside.Source) inside.Source {
	next, started := source.NextLine, false
	source.NextLine = func() (string, error) {
		if started {
			return next()
		}
		started = true
		m.Execute(xt)
		return "", io.EOF
	}
	return source
}

func (s *Set) getenv(m *inside.Machine) {
	value := s.variable(popFileName(m))
	if s.gforth.variables == nil {
		s.gforth.variables = map[string]vm.Cell{}
	}
	if _, kept := s.gforth.variables[value]; !kept && value != "" {
		s.gforth.variables[value] = newString(m, []byte(value))
	}
	pushPair(m, s.gforth.variables[value], vm.Cell(len(value)))
}

func newString(m *inside.Machine, text []byte) vm.Cell {
	address, ok := m.Allocate(vm.Cell(len(text)))
	if !ok {
		m.Throw(codeAllocate, noRoomFor(uint64(len(text))))
	}
	copy(m.Bytes(address, vm.Cell(len(text))), text)
	return address
}

// A diversion gives what is printed to a word.
type diversion struct{ *Set }

func (d diversion) Write(text []byte) (int, error) {
	address := newString(d.m, text)
	defer d.m.Free(address)
	d.undiverted(func() {
		pushPair(d.m, address, vm.Cell(len(text)))
		d.m.Execute(d.gforth.diverted)
	})
	return len(text), nil
}

func (s *Set) undiverted(print func()) {
	if s.gforth.diverted != 0 {
		s.m.Redirect(nil)
		defer s.resumeDiversion()
	}
	print()
}

func (s *Set) resumeDiversion() {
	if s.m.Redirect(nil); s.gforth.diverted != 0 {
		s.m.Redirect(diversion{s})
	}
}

// gforthIor returns the ior that Gforth gives on Linux for the failures that programs tell apart, or 0.
func gforthIor(err error) vm.Cell {
	const base = -512
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return base - 2
	case errors.Is(err, fs.ErrPermission):
		return base - 13
	case errors.Is(err, syscall.ENOTDIR), errors.Is(err, files.ErrNotFolder):
		return base - 20
	case errors.Is(err, fs.ErrExist):
		return base - 17
	}
	return 0
}
