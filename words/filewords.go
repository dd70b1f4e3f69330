package words

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"os"
	"slices"
	"strings"

	"github.com/neonforth/neonforth/vm"
	"github.com/neonforth/neonforth/vm/inside"
	"github.com/neonforth/neonforth/words/internal/files"
)

const maxOpenFiles = 512

var errNoMemory = errors.New("the memory limit is used up")

const (
	stdinID vm.Cell = iota + 1
	stdoutID
	stderrID
)

// The file access methods.
const (
	readOnly vm.Cell = iota
	writeOnly
	readWrite
)

// A fileAction is something that may fail: its ior, and its verb in a message.
type fileAction struct {
	ior  vm.Cell
	verb string
}

type fileTable struct {
	m      *inside.Machine
	system files.System
	open   map[vm.Cell]*files.File
	lastID vm.Cell // ids are not reused, so that a closed one stays invalid
}

func (s *Set) connectFiles() {
	o := &s.options
	s.files.m, s.files.system = s.m, files.New(o.Files, o.FilesLimit, o.Carried)
	s.files.open = map[vm.Cell]*files.File{
		stdinID:  files.Standard("standard input", nil),
		stdoutID: files.Standard("standard output", machineOutput{s}),
		stderrID: files.Standard("standard error", errorOutput{s.m, cmp.Or(o.ErrorOutput, io.Discard)}),
	}
	s.files.lastID = max(s.files.lastID, stderrID)
	s.blocks.m, s.blocks.system = s.m, s.files.system
}

func defineFiles(m *inside.Machine) {
	m.DefineConstant("stdin", "( -- fileid )", "The user's input, as a file.", stdinID)
	m.DefineConstant("stdout", "( -- fileid )", "The output that type prints to, as a file.", stdoutID)
	m.DefineConstant("stderr", "( -- fileid )", "The output for diagnostics, as a file.", stderrID)
	m.DefineConstant("r/o", "( -- fam )", "The access method for reading.", readOnly)
	m.DefineConstant("w/o", "( -- fam )", "The access method for writing.", writeOnly)
	m.DefineConstant("r/w", "( -- fam )", "The access method for reading and writing.", readWrite)
	defineForEachDialect(m, wordsOnNames)
	defineAll(m, []goWord{
		{"close-file", "( fileid -- ior )", "Write out what a file holds back, and close it.", with(func(s *Set, m *inside.Machine) {
			id := m.Pop()
			s.onFile(id, fileAction{-62, "close"}, func(*files.File) error { return s.files.close(id) })
		})},
		{"read-file", "( addr len1 fileid -- len2 ior )", "Read len1 bytes, or as many as are left.", with((*Set).readFile)},
		{"read-line", "( addr len1 fileid -- len2 flag ior )", "Read a line, or len1 bytes of it; the flag is false at the file's end.", with((*Set).readFileLine)},
		{"write-file", "( addr len fileid -- ior )", "Write a string.", with(func(s *Set, m *inside.Machine) {
			id, text := m.Pop(), m.PopBytes()
			s.onFile(id, fileAction{-75, "write"}, func(f *files.File) error { return f.Write(text) })
		})},
		{"write-line", "( addr len fileid -- ior )", "Write a string and a line feed.", with(func(s *Set, m *inside.Machine) {
			id, text := m.Pop(), m.PopBytes()
			s.onFile(id, fileAction{-76, "write"}, func(f *files.File) error {
				if err := f.Write(text); err != nil {
					return err
				}
				return f.Write([]byte("\n"))
			})
		})},
		{"emit-file", "( char fileid -- ior )", "Write a byte.", with(func(s *Set, m *inside.Machine) {
			c, id := popPair(m)
			s.onFile(id, fileAction{-75, "write"}, func(f *files.File) error { return f.Write([]byte{byte(c)}) })
		})},
		{"flush-file", "( fileid -- ior )", "Write out what a file holds back.", with(func(s *Set, m *inside.Machine) {
			s.onFile(m.Pop(), fileAction{-68, "write"}, (*files.File).Flush)
		})},
		{"file-position", "( fileid -- ud ior )", "Where in a file the next read or write will be.", with(func(s *Set, _ *inside.Machine) {
			s.measureFile(fileAction{-65, "tell the position in"}, (*files.File).Position)
		})},
		{"file-size", "( fileid -- ud ior )", "A file's size in bytes.", with(func(s *Set, _ *inside.Machine) {
			s.measureFile(fileAction{-66, "tell the size of"}, (*files.File).Size)
		})},
		{"reposition-file", "( ud fileid -- ior )", "Go to a position in a file.", with(func(s *Set, m *inside.Machine) {
			id, at := m.Pop(), m.PopDouble()
			s.onFile(id, fileAction{-73, "go to that position in"}, func(f *files.File) error { return f.Reposition(at) })
		})},
		{"resize-file", "( ud fileid -- ior )", "Cut a file short, or lengthen it with zeros.", with(func(s *Set, m *inside.Machine) {
			id, size := m.Pop(), m.PopDouble()
			s.onFile(id, fileAction{-74, "resize"}, func(f *files.File) error { return f.Resize(size) })
		})},
	})
}

// wordsOnNames are those whose iors differ between the dialects.
func wordsOnNames(dialect vm.Dialect) []goWord {
	return []goWord{
		{"open-file", "( addr len fam -- fileid ior )", "Open a file that exists.", with(func(s *Set, _ *inside.Machine) {
			s.openNamed(dialect, fileAction{-69, "open"}, 0)
		})},
		{"create-file", "( addr len fam -- fileid ior )", "Open a new, empty file, in place of any of that name.", with(func(s *Set, _ *inside.Machine) {
			s.openNamed(dialect, fileAction{-63, "create"}, os.O_CREATE|os.O_TRUNC)
		})},
		{"delete-file", "( addr len -- ior )", "Delete a file.", with(func(s *Set, m *inside.Machine) {
			name := popFileName(m)
			s.pushResultAs(dialect, fileAction{-64, "delete"}, name, s.files.system.Remove(name))
		})},
		{"rename-file", "( addr1 len1 addr2 len2 -- ior )", "Give the first file the second name.", with(func(s *Set, m *inside.Machine) {
			to, from := popFileName(m), popFileName(m)
			s.pushResultAs(dialect, fileAction{-72, "rename"}, from+" to "+to, s.files.system.Rename(from, to))
		})},
		{"file-status", "( addr len -- fam ior )", "Whether a file exists, and r/o or r/w as its permissions say.", with(func(s *Set, m *inside.Machine) {
			name, method := popFileName(m), readOnly
			info, err := s.files.system.Stat(name)
			if err == nil && info.Mode()&0o200 != 0 {
				method = readWrite
			}
			m.Push(method)
			s.pushResultAs(dialect, fileAction{-67, "find"}, name, err)
		})},
	}
}

func checkNameLength(m *inside.Machine, length int) {
	const longest = 4096
	if length > longest {
		m.Throw(codeParsedTooLong, fmt.Sprintf("a file name of %d bytes is too long: the limit is %d", length, longest))
	}
}

func popFileName(m *inside.Machine) string {
	name := m.PopBytes()
	checkNameLength(m, len(name))
	return string(name)
}

// parseFileName returns a copy, which does not keep the whole line alive.
func parseFileName(m *inside.Machine) string {
	name := m.Name()
	checkNameLength(m, len(name))
	return strings.Clone(name)
}

// add opens a file if there is memory for it, and gives it an id.
func (t *fileTable) add(name string, open opener) (vm.Cell, error) {
	if !t.m.Hold(openCost(name)) {
		return 0, errNoMemory
	}
	f, err := open()
	if err != nil {
		t.m.Release(openCost(name))
		return 0, err
	}
	f.Name = name
	t.lastID++
	t.open[t.lastID] = f
	return t.lastID, nil
}

// addCounted is add for a file that the program opens itself, of which it may have only so many.
func (t *fileTable) addCounted(name string, open opener) (vm.Cell, error) {
	if len(t.open)-int(stderrID) >= maxOpenFiles {
		return 0, fmt.Errorf("too many files are open: the limit is %d", maxOpenFiles)
	}
	return t.add(name, open)
}

// openCost is how many bytes of Go's memory an open file takes.
func openCost(name string) int { return 2*files.BufferSize + 2*len(name) + 512 }

// close leaves the standard streams open.
func (t *fileTable) close(id vm.Cell) error {
	f := t.open[id]
	if f == nil {
		return nil
	}
	if id > stderrID {
		delete(t.open, id)
		t.m.Release(openCost(f.Name))
	}
	return f.Close()
}

func (t *fileTable) closeAll() error {
	var failures []error
	for _, slow := range [...]bool{false, true} { // pipes last, since a full one holds up all that follows
		for _, id := range slices.Sorted(maps.Keys(t.open)) {
			if f := t.open[id]; id > stderrID && f.Slow == slow {
				if err := t.close(id); err != nil {
					failures = append(failures, fileFailure("write", f.Name, err))
				}
			}
		}
	}
	return errors.Join(failures...)
}

// fileFailure words an error the same way on every system.
func fileFailure(verb, name string, err error) error {
	if e, ok := errors.AsType[*fs.PathError](err); ok {
		err = e.Err
	} else if e, ok := errors.AsType[*os.LinkError](err); ok {
		err = e.Err
	}
	if errors.Is(err, fs.ErrNotExist) {
		err = noSuchFile{}
	}
	return fmt.Errorf("cannot %s %s: %w", verb, cmp.Or(name, "a file with an empty name"), err)
}

type noSuchFile struct{}

func (noSuchFile) Error() string { return "no such file" }
func (noSuchFile) Unwrap() error { return fs.ErrNotExist }

func iorOf(a fileAction, dialect vm.Dialect, err error) vm.Cell {
	if ior := gforthIor(err); ior != 0 && dialect == vm.Standard {
		return ior
	} else if errors.Is(err, fs.ErrNotExist) {
		return codeNoFile
	}
	return a.ior
}

// pushResult pushes the ior of an action on an open file.
func (s *Set) pushResult(action fileAction, name string, err error) {
	s.pushResultAs(vm.Neon, action, name, err)
}

func (s *Set) pushResultAs(dialect vm.Dialect, action fileAction, name string, err error) {
	if s.m.Poll(); err == nil {
		s.m.Push(0)
	} else {
		pushFailure(s.m, iorOf(action, dialect, err), fileFailure(action.verb, name, err).Error())
	}
}

// useFile does something to an open file, and returns the file's name with the outcome.
func (s *Set) useFile(id vm.Cell, act func(*files.File) error) (name string, err error) {
	f := s.files.open[id]
	if f == nil {
		return fmt.Sprintf("file id %d", id), errors.New("it is not open")
	}
	return f.Name, f.Interruptibly(s.m.Context(), act)
}

func (s *Set) onFile(id vm.Cell, action fileAction, act func(*files.File) error) {
	name, err := s.useFile(id, act)
	s.pushResult(action, name, err)
}

func (s *Set) measureFile(action fileAction, measure func(*files.File) (int64, error)) {
	var n int64
	name, err := s.useFile(s.m.Pop(), func(f *files.File) (err error) {
		n, err = measure(f)
		return err
	})
	s.m.PushDouble(n)
	s.pushResult(action, name, err)
}

func (s *Set) openNamed(dialect vm.Dialect, action fileAction, flag int) {
	method, name := s.m.Pop(), popFileName(s.m)
	id, err := s.openWith(name, method, flag)
	s.m.Push(id)
	s.pushResultAs(dialect, action, name, err)
}

func (s *Set) openWith(name string, method vm.Cell, flag int) (vm.Cell, error) {
	if method < readOnly || method > readWrite {
		return 0, fmt.Errorf("%d is not r/o, w/o or r/w", method)
	}
	flag |= [...]int{os.O_RDONLY, os.O_WRONLY, os.O_RDWR}[method]
	return s.files.addCounted(name, func() (*files.File, error) { return files.Open(s.m.Context(), s.files.system, name, flag) })
}

func (s *Set) readFile(m *inside.Machine) {
	id, buffer, n := m.Pop(), m.PopBytes(), 0
	name, err := s.useFile(id, func(f *files.File) (err error) {
		if id == stdinID {
			n = s.awaitBytes(buffer)
		} else {
			n, err = f.Read(buffer)
		}
		return err
	})
	m.Push(vm.Cell(n))
	s.pushResult(fileAction{-70, "read"}, name, err)
}

func (s *Set) readFileLine(m *inside.Machine) {
	id, buffer := m.Pop(), m.PopBytes()
	var line []byte
	name, err := s.useFile(id, func(f *files.File) (err error) {
		if id == stdinID {
			line, err = s.awaitLineStart(buffer)
		} else {
			line, err = f.ReadLine(buffer[:0], len(buffer))
		}
		return err
	})
	m.Push(vm.Cell(len(line)))
	if m.PushFlag(err == nil); err == io.EOF {
		err = nil
	}
	s.pushResult(fileAction{-71, "read"}, name, err)
}
