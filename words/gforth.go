package words

import (
	"errors"
	"io"
	"io/fs"
	"path"
	"syscall"

	"github.com/neonforth/neonforth/vm"
)

// gforthState is what Gforth's words keep. Most of those words are in lib/gforth.
type gforthState struct {
	diversion diversion
	variables map[string]vm.Cell // the environment's values, as far as they have been asked for
	fpath     vm.Cell            // a variable that holds a growing string
}

func (s *Set) defineGforth() {
	m := s.m
	s.gforth = gforthState{diversion{s: s}, map[string]vm.Cell{}, m.Reserve(m.CellSize())}
	m.SetCurrent(vm.GforthList)
	m.DefineConstant("fpath", "( -- path )", "The search path of more folders where include looks.", s.gforth.fpath)
	s.defineAll([]goWord{
		{"getenv", "( addr1 len1 -- addr2 len2 )", "The value of an environment variable, or 0 0.", s.getenv},
		{"file-eof?", "( fileid -- flag )", "Has a read met the file's end?", func(m *vm.Machine) {
			id := m.Pop()
			f := s.files.open[id]
			m.PushFlag(f == nil || f.ended || id == stdinID && s.terminal.readsAtEnd > 0)
		}},
		{"filename-match", "( addr1 len1 addr2 len2 -- flag )", "Does a name match a pattern, with its *, ? and [ ]?", func(m *vm.Machine) {
			pattern, name := popFileName(m), popFileName(m)
			matches, _ := path.Match(pattern, name)
			m.PushFlag(matches)
		}},
		{"included?", "( addr len -- flag )", "Has the file been included?", func(m *vm.Machine) {
			from, _, err := s.locate(popFileName(m))
			m.PushFlag(err == nil && s.includes.has(from))
		}},
		{"execute-parsing-file", "( i*x fileid xt -- j*x )", "Run xt with an open file as the source that it refills from, and close that.", func(m *vm.Machine) {
			id, xt := popPair(m)
			s.includeOpen(id, func(source vm.Source) { m.Interpret(readBy(m, xt, source)) })
		}},
	})
	s.defineFolders()
	m.SetCurrent(vm.PrivateList)
	s.defineAll([]goWord{
		{"(divert)", "( xt | 0 -- )", "Give all that is printed to xt ( addr len -- ), or to the output again.", func(m *vm.Machine) {
			s.gforth.diversion.xt = m.Pop()
			s.resumeDiversion()
		}},
		{"(terminal)", "( -- rows columns true | false )", "The size of the user's terminal, if there is one.", func(m *vm.Machine) {
			columns, rows := 0, 0
			if k, ok := s.terminal.keyboard.(interface{ TerminalSize() (int, int) }); ok {
				columns, rows = k.TerminalSize()
			}
			if columns > 0 {
				pushPair(m, vm.Cell(rows), vm.Cell(columns))
			}
			m.PushFlag(columns > 0)
		}},
	})
	m.SetCurrent(vm.ForthList)
}

// readBy returns a source whose lines go to a word that refills, and never to the text interpreter.
func readBy(m *vm.Machine, xt vm.Cell, source vm.Source) vm.Source {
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

func (s *Set) getenv(m *vm.Machine) {
	name, value := popFileName(m), ""
	if s.options.Getenv != nil {
		value = s.options.Getenv(name)
	}
	if _, kept := s.gforth.variables[value]; !kept && value != "" {
		s.gforth.variables[value] = s.newString([]byte(value))
	}
	pushPair(m, s.gforth.variables[value], vm.Cell(len(value)))
}

func (s *Set) newString(text []byte) vm.Cell {
	address, ok := s.m.Allocate(vm.Cell(len(text)))
	if !ok {
		s.m.Throw(codeAllocate, noRoomFor(uint64(len(text))))
	}
	copy(s.m.Bytes(address, vm.Cell(len(text))), text)
	return address
}

// A diversion gives what is printed to a word.
type diversion struct {
	s  *Set
	xt vm.Cell // 0 unless outfile-id or $exec has the output
}

func (d *diversion) Write(text []byte) (int, error) {
	m, address := d.s.m, d.s.newString(text)
	defer m.Free(address)
	d.s.undiverted(func() {
		pushPair(m, address, vm.Cell(len(text)))
		m.Execute(d.xt)
	})
	return len(text), nil
}

func (s *Set) undiverted(print func()) {
	if s.gforth.diversion.xt != 0 {
		s.m.Redirect(nil)
		defer s.resumeDiversion()
	}
	print()
}

func (s *Set) resumeDiversion() {
	if s.m.Redirect(nil); s.gforth.diversion.xt != 0 {
		s.m.Redirect(&s.gforth.diversion)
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
	case errors.Is(err, syscall.ENOTDIR), errors.Is(err, errNotFolder):
		return base - 20
	case errors.Is(err, fs.ErrExist):
		return base - 17
	}
	return 0
}
