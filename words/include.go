package words

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"syscall"

	"github.com/neonforth/neonforth/vm"
)

// maxSourceText bounds the text of all the files that are being included at one time.
const maxSourceText = 128 << 20

// An origin is where a source file was found.
type origin struct {
	name      string
	inLibrary bool
	info      fs.FileInfo // nil unless it is in Files
}

func (o *origin) same(other *origin) bool {
	if o.inLibrary != other.inLibrary || filepath.Base(o.name) != filepath.Base(other.name) {
		return false
	}
	return o.name == other.name || os.SameFile(o.info, other.info)
}

type includes struct {
	current *origin // nil outside any file
	held    int     // bytes of text
	done    []*origin
}

func (s *Set) defineIncludes() {
	s.defineAll([]goWord{
		{"included", "( i*x addr len -- j*x )", "Interpret a file.", func(m *vm.Machine) { s.Include(popFileName(m)) }},
		{"include", `( i*x "name" -- j*x )`, "Interpret a file.", func(m *vm.Machine) { s.Include(m.Name()) }},
		{"required", "( i*x addr len -- j*x )", "Interpret a file, unless it has been included already.", func(m *vm.Machine) {
			s.require(popFileName(m))
		}},
		{"require", `( i*x "name" -- j*x )`, "Interpret a file, unless it has been included already.", func(m *vm.Machine) {
			s.require(m.Name())
		}},
		{"include-file", "( i*x fileid -- j*x )", "Interpret the rest of an open file, and close it.", func(m *vm.Machine) {
			id := m.Pop()
			if id == stdinID {
				if k, ok := s.terminal.keyboard.(interface{ ExpectSource() }); ok {
					k.ExpectSource()
				}
				m.Interpret(vm.Source{Name: s.files.open[id].name, NextLine: s.nextInputLine})
				return
			}
			name, err := s.useFile(id, (*file).startReading)
			if err != nil {
				s.cannotInclude(name, err)
			}
			s.interpretFile(id, &origin{name: name})
		}},
		{"sourcefilename", "( -- addr len )", "The name of the file being included, which is empty outside any.", func(m *vm.Machine) {
			m.PushString(cmp.Or(s.includes.current, &origin{}).name)
		}},
	})
	s.m.SetCurrent(vm.NeonList)
	s.defineAll([]goWord{
		{"//", `( i*x "name" -- j*x )`, "Interpret a file, whose .nf may be left off.", func(m *vm.Machine) { s.Include(s.neonName(m.Name())) }},
		{"need", `( i*x "name" -- j*x )`, "Interpret a file, whose .nf may be left off, unless it has been included already.", func(m *vm.Machine) {
			s.require(s.neonName(m.Name()))
		}},
	})
	s.m.SetCurrent(vm.ForthList)
}

// Include interprets a file, as included does.
func (s *Set) Include(name string) { s.includeFrom(s.mustLocate(name)) }

func (s *Set) require(name string) {
	if from, open := s.mustLocate(name); !slices.ContainsFunc(s.includes.done, from.same) {
		s.includeFrom(from, open)
	}
}

func (s *Set) neonName(name string) string {
	if _, _, err := s.locate(name); err != nil && filepath.Ext(name) == "" {
		return name + ".nf"
	}
	return name
}

func (s *Set) cannotInclude(name string, err error) {
	s.m.Fail(fileAction{ior: codeFile}.code(err), fileFailure("include", name, err))
}

// An opener opens the file that was located.
type opener func() (*file, error)

func (s *Set) mustLocate(name string) (*origin, opener) {
	from, open, err := s.locate(name)
	if err != nil {
		s.cannotInclude(name, err)
	}
	return from, open
}

// locate looks beside the including file, then in the working directory, then in the library.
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
	if open := textIn(s.options.Library, name); open != nil {
		return &origin{name: name, inLibrary: true}, open, nil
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
		defer source.Close()
		text, err := readSource(source, maxSourceText)
		f := &file{name: name}
		f.holdText(text)
		return f, err
	}
}

// includeFrom keeps a record for require, unless the file fails: once mended, that one is wanted again.
func (s *Set) includeFrom(from *origin, open opener) {
	f, err := open()
	if err != nil {
		s.cannotInclude(from.name, err)
	}
	id := s.files.add(f)
	takeBack, finished := func() {
		s.includes.done = slices.DeleteFunc(s.includes.done, func(o *origin) bool { return o == from })
	}, false
	defer func() {
		if s.files.close(id); !finished {
			takeBack()
		}
	}()
	if !slices.ContainsFunc(s.includes.done, from.same) {
		s.m.Charge(len(from.name))
		s.m.OnForget(takeBack)
		s.includes.done = append(s.includes.done, from)
	}
	s.interpretFile(id, from)
	finished = true
}

// interpretFile decodes what is left of a file first, so that the file words and the interpreter see the same text.
func (s *Set) interpretFile(id vm.Cell, from *origin) {
	defer s.files.close(id)
	f, outer := s.files.open[id], s.includes.current
	var text []byte
	err := f.interruptibly(s.m.Context(), func(f *file) (err error) {
		text, err = readSource(withoutBOM(f.reader), maxSourceText-s.includes.held)
		return err
	})
	if err != nil {
		s.cannotInclude(from.name, err)
	}
	f.holdText(text)
	s.includes.current, s.includes.held = from, s.includes.held+len(text)
	defer func() { s.includes.current, s.includes.held = outer, s.includes.held-len(text) }()

	var line []byte
	first := true
	s.m.Interpret(vm.Source{Name: from.name, Dialect: dialectOf(from.name), ID: id, NextLine: func() (string, error) {
		if line, err = f.readLine(line[:0], maxLine+1); first && bytes.HasPrefix(line, []byte("#!")) {
			line = line[:0]
		}
		first = false
		return string(line), err
	}})
}

// readSource reads to the end, or to a line that is too long, which the machine will refuse in its place.
func readSource(r io.Reader, limit int) ([]byte, error) {
	var text bytes.Buffer
	for lineStart := 0; text.Len()-lineStart <= maxLine; {
		start := text.Len()
		_, err := io.CopyN(&text, r, 1<<16)
		switch end := bytes.LastIndexAny(text.Bytes()[start:], "\r\n"); {
		case text.Len() > limit:
			return nil, fmt.Errorf("there is too much source text: the limit is %d bytes at one time", maxSourceText)
		case err == io.EOF:
			return text.Bytes(), nil
		case err != nil:
			return nil, err
		case end >= 0:
			lineStart = start + end + 1
		}
	}
	return text.Bytes(), nil
}

func dialectOf(name string) vm.Dialect {
	switch strings.ToLower(filepath.Ext(name)) {
	case ".nf":
		return vm.Neon
	case ".fs", ".fth", ".4th", ".f", ".fr", ".frt", ".forth":
		return vm.Standard
	}
	return 0
}
