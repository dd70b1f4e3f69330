package words

import (
	"cmp"
	"errors"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"syscall"

	"github.com/neonforth/neonforth/vm"
	"github.com/neonforth/neonforth/vm/inside"
	"github.com/neonforth/neonforth/words/internal/files"
)

// originCost is what the record of an included file takes, besides its name.
const originCost = 512

// An origin is where a source file was found.
type origin struct {
	name      string
	inLibrary bool
	info      fs.FileInfo // nil unless it is in Files
}

// key is the same for all spellings of a file's name, even where capitals make no difference.
func (o *origin) key() string { return strings.ToLower(filepath.Base(o.name)) }

func (o *origin) same(other *origin) bool {
	return o.inLibrary == other.inLibrary && (o.name == other.name || os.SameFile(o.info, other.info))
}

type includes struct {
	current  *origin              // nil outside any file
	line     []byte               // scratch, shared so that nested files do not each keep their longest line
	done     map[string][]*origin // by key
	borrowed bool                 // done is still a snapshot's
}

func (in *includes) has(o *origin) bool {
	return slices.ContainsFunc(in.done[o.key()], o.same)
}

func (in *includes) add(o *origin) {
	if in.borrowed {
		in.done, in.borrowed = maps.Clone(in.done), false
	}
	key := o.key()
	in.done[key] = append(slices.Clip(in.done[key]), o)
}

func (in *includes) remove(o *origin) {
	key := o.key()
	i := slices.Index(in.done[key], o)
	if i < 0 {
		return
	}
	in.done[key] = slices.Concat(in.done[key][:i], in.done[key][i+1:]) // a snapshot may share the old one
	if len(in.done[key]) == 0 {
		delete(in.done, key)
	}
}

func defineIncludes(m *inside.Machine) {
	setOf(m).includes.done = map[string][]*origin{}
	defineAll(m, []goWord{
		{"included", "( i*x addr len -- j*x )", "Interpret a file.", with(func(s *Set, m *inside.Machine) { s.Include(popFileName(m)) })},
		{"include", `( i*x "file" -- j*x )`, "Interpret a file.", with(func(s *Set, m *inside.Machine) { s.Include(parseFileName(m)) })},
		{"required", "( i*x addr len -- j*x )", "Interpret a file, unless it has been included already.", with(func(s *Set, m *inside.Machine) {
			s.require(popFileName(m))
		})},
		{"require", `( i*x "file" -- j*x )`, "Interpret a file, unless it has been included already.", with(func(s *Set, m *inside.Machine) {
			s.require(parseFileName(m))
		})},
		{"include-file", "( i*x fileid -- j*x )", "Interpret the rest of an open file, and close it.", with(func(s *Set, m *inside.Machine) { s.includeOpen(m.Pop(), m.Interpret) })},
		{"sourcefilename", "( -- addr len )", "The name of the file being included, which is empty outside any.", with(func(s *Set, m *inside.Machine) {
			m.PushTransient(cmp.Or(s.includes.current, &origin{}).name)
		})},
	})
	m.SetCurrent(inside.NeonList)
	defineAll(m, []goWord{
		{"//", `( i*x "file" -- j*x )`, "Interpret a file, whose .nf may be left off.", with(func(s *Set, _ *inside.Machine) { s.loadNeon(s.Include) })},
		{"need", `( i*x "file" -- j*x )`, "Interpret a file, whose .nf may be left off, unless it has been included already.", with(func(s *Set, _ *inside.Machine) {
			s.loadNeon(s.require)
		})},
	})
	m.SetCurrent(inside.ForthList)
	m.Mark(inside.Includes, "included", "include", "required", "require")
	m.Mark(inside.Includes|inside.TakesMacNames, "//", "need")
}

// Include interprets a file, as included does.
func (s *Set) Include(name string) { s.includeFrom(s.mustLocate(name)) }

// includeOpen has an open file read as source, and closes it.
func (s *Set) includeOpen(id vm.Cell, read func(inside.Source)) {
	if id == stdinID {
		s.terminal.keyboard.ExpectSource()
		read(inside.Source{Name: s.files.open[id].Name, NextLine: s.nextInputLine})
		return
	}
	name, err := s.useFile(id, (*files.File).StartReading)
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
	s.m.Fail(iorOf(fileAction{ior: codeFile}, s.m.Dialect(), err), includeError{fileFailure("include", name, err)})
}

type includeError struct{ error }

func (e includeError) Unwrap() []error { return []error{e.error, inside.ErrCannotInclude} }

// An opener opens the file that was located.
type opener func() (*files.File, error)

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
			cause = files.ErrIsFolder
		case err == nil:
			return &origin{name: name, info: info}, func() (*files.File, error) {
				return files.Open(s.m.Context(), s.files.system, name, os.O_RDONLY)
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
	return func() (*files.File, error) {
		source, err := folder.Open(filepath.ToSlash(name))
		if err != nil {
			return nil, err
		}
		return files.Source(name, source), nil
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
