package words

import (
	"cmp"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"syscall"

	"github.com/neonforth/neonforth/vm"
)

// originCost is what the record of an included file takes, besides its name.
const originCost = 512

// An origin is where a source file was found.
type origin struct {
	name      string
	inLibrary bool
	info      fs.FileInfo // nil unless it is in Files
}

func (o *origin) same(other *origin) bool {
	return o.inLibrary == other.inLibrary && (o.name == other.name || os.SameFile(o.info, other.info))
}

type includes struct {
	current *origin              // nil outside any file
	line    []byte               // scratch, shared so that nested files do not each keep their longest line
	done    map[string][]*origin // by the last part of the name
}

func (in *includes) has(o *origin) bool {
	return slices.ContainsFunc(in.done[filepath.Base(o.name)], o.same)
}

func (in *includes) add(o *origin) {
	base := filepath.Base(o.name)
	in.done[base] = append(in.done[base], o)
}

func (in *includes) remove(o *origin) {
	base := filepath.Base(o.name)
	if in.done[base] = slices.DeleteFunc(in.done[base], func(other *origin) bool { return other == o }); len(in.done[base]) == 0 {
		delete(in.done, base)
	}
}

func (s *Set) defineIncludes() {
	s.includes.done = map[string][]*origin{}
	s.defineAll([]goWord{
		{"included", "( i*x addr len -- j*x )", "Interpret a file.", func(m *vm.Machine) { s.Include(popFileName(m)) }},
		{"include", `( i*x "name" -- j*x )`, "Interpret a file.", func(m *vm.Machine) { s.Include(parseFileName(m)) }},
		{"required", "( i*x addr len -- j*x )", "Interpret a file, unless it has been included already.", func(m *vm.Machine) {
			s.require(popFileName(m))
		}},
		{"require", `( i*x "name" -- j*x )`, "Interpret a file, unless it has been included already.", func(m *vm.Machine) {
			s.require(parseFileName(m))
		}},
		{"include-file", "( i*x fileid -- j*x )", "Interpret the rest of an open file, and close it.", func(m *vm.Machine) { s.includeOpen(m.Pop(), m.Interpret) }},
		{"sourcefilename", "( -- addr len )", "The name of the file being included, which is empty outside any.", func(m *vm.Machine) {
			m.PushTransient(cmp.Or(s.includes.current, &origin{}).name)
		}},
	})
	s.m.SetCurrent(vm.NeonList)
	s.defineAll([]goWord{
		{"//", `( i*x "name" -- j*x )`, "Interpret a file, whose .nf may be left off.", func(m *vm.Machine) { s.loadNeon(s.Include) }},
		{"need", `( i*x "name" -- j*x )`, "Interpret a file, whose .nf may be left off, unless it has been included already.", func(m *vm.Machine) {
			s.loadNeon(s.require)
		}},
	})
	s.m.SetCurrent(vm.ForthList)
}

// Include interprets a file, as included does.
func (s *Set) Include(name string) { s.includeFrom(s.mustLocate(name)) }

// includeOpen has an open file read as source, and closes it.
func (s *Set) includeOpen(id vm.Cell, read func(vm.Source)) {
	if id == stdinID {
		if k, ok := s.terminal.keyboard.(interface{ ExpectSource() }); ok {
			k.ExpectSource()
		}
		read(vm.Source{Name: s.files.open[id].name, NextLine: s.nextInputLine})
		return
	}
	name, err := s.useFile(id, (*file).startReading)
	if err != nil {
		s.cannotInclude(name, err)
	}
	s.interpretFile(id, &origin{name: name}, read)
}

func (s *Set) require(name string) {
	if from, open := s.mustLocate(name); !s.includes.has(from) {
		s.includeFrom(from, open)
	}
}

func (s *Set) cannotInclude(name string, err error) {
	s.m.Fail(iorOf(fileAction{ior: codeFile}, s.m.Dialect(), err), fileFailure("include", name, err))
}

// An opener opens the file that was located.
type opener func() (*file, error)

func (s *Set) mustLocate(name string) (*origin, opener) {
	from, open, err := s.locate(name)
	if err != nil && s.m.Dialect() == vm.Standard {
		if from, open, err := s.locate(name + ".4th"); err == nil {
			return from, open
		}
	}
	if err != nil {
		s.cannotInclude(name, err)
	}
	return from, open
}

// locate looks beside the including file, then in the working directory, then along fpath, then in the library.
func (s *Set) locate(name string) (*origin, opener, error) {
	if name == "" {
		return nil, nil, fs.ErrNotExist
	}
	names := []string{filepath.Clean(name)}
	if including := s.includes.current; including != nil && !filepath.IsAbs(name) {
		beside := filepath.Join(filepath.Dir(including.name), name)
		if !including.inLibrary {
			names = []string{beside, names[0]}
		} else if open := textIn(s.options.Library, beside); open != nil {
			return &origin{name: filepath.ToSlash(beside), inLibrary: true}, open, nil
		}
	}
	names = append(names, s.alongPath(name)...)
	for _, name := range names {
		if open := textIn(s.options.Sources, name); open != nil {
			return &origin{name: name}, open, nil
		}
	}
	cause := fs.ErrNotExist
	for _, name := range names {
		switch info, err := s.files.system.Stat(name); {
		case err == nil && info.IsDir():
			cause = errIsFolder
		case err == nil:
			return &origin{name: name, info: info}, func() (*file, error) {
				return openFile(s.m.Context(), s.files.system, name, os.O_RDONLY)
			}, nil
		case !errors.Is(err, fs.ErrNotExist) && !errors.Is(err, syscall.ENOTDIR):
			cause = err
		}
	}
	name = filepath.ToSlash(filepath.Clean(name))
	for _, name := range []string{name, gforthFile(name)} {
		if open := textIn(s.options.Library, name); open != nil {
			return &origin{name: name, inLibrary: true}, open, nil
		}
	}
	if cause == fs.ErrNotExist && slices.Contains(strings.Fields(gforthFilesLeftOut), name) {
		cause = errLeftOut
	}
	return nil, nil, cause
}

// textIn returns nil if the folder has no such file. One that may not be read is there, and opening it says why not.
func textIn(folder fs.FS, name string) opener {
	if folder == nil {
		return nil
	}
	if info, err := fs.Stat(folder, filepath.ToSlash(name)); err != nil && !errors.Is(err, fs.ErrPermission) || err == nil && info.IsDir() {
		return nil
	}
	return func() (*file, error) {
		source, err := folder.Open(filepath.ToSlash(name))
		if err != nil {
			return nil, err
		}
		return sourceFile(name, source), nil
	}
}

// includeFrom keeps a record for require, unless the file fails: once mended, that one is wanted again.
func (s *Set) includeFrom(from *origin, open opener) {
	id, err := s.files.add(from.name, open)
	if err != nil {
		s.cannotInclude(from.name, err)
	}
	takeBack, finished := func() { s.includes.remove(from) }, false
	defer func() {
		if s.files.close(id); !finished {
			takeBack()
		}
	}()
	if !s.includes.has(from) {
		s.m.Charge(originCost + 2*len(from.name))
		s.m.OnForget(takeBack)
		s.includes.add(from)
	}
	s.interpretFile(id, from, s.m.Interpret)
	finished = true
}
