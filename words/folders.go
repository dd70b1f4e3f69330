package words

import (
	"errors"
	"io"
	"io/fs"
	"os"

	"github.com/neonforth/neonforth/vm"
	"github.com/neonforth/neonforth/vm/inside"
)

var errNotFolder = errors.New("it is not a folder")

// A folder is open for reading its names. Its id is a file's.
type folder struct {
	fs.ReadDirFile
	first []string // the two names that every folder has, which Go leaves out
}

func defineFolders(m *inside.Machine) {
	defineAll(m, []goWord{
		{"open-dir", "( addr len -- dirid ior )", "Open a folder, to read its names.", with(func(s *Set, m *inside.Machine) {
			name := popFileName(m)
			id, err := s.files.addCounted(name, func() (*file, error) { return s.files.system.openFolder(name) })
			m.Push(id)
			s.pushResultAs(vm.Standard, fileAction{-69, "open"}, name, err)
		})},
		{"read-dir", "( addr len1 dirid -- len2 flag ior )", "Read a folder's next name; the flag is false after the last.", with((*Set).readFolder)},
		{"close-dir", "( dirid -- ior )", "Close a folder.", with(func(s *Set, m *inside.Machine) {
			id := m.Pop()
			s.onFile(id, fileAction{-62, "close"}, func(*file) error { return s.files.close(id) })
		})},
		{"=mkdir", "( addr len mode -- ior )", "Make a folder with those permissions.", with(func(s *Set, m *inside.Machine) {
			mode, name := fs.FileMode(m.Pop()), popFileName(m)
			s.pushResultAs(vm.Standard, fileAction{-63, "make the folder"}, name, s.files.system.makeFolder(name, mode.Perm()))
		})},
		{"get-dir", "( addr len1 -- addr len2 | 0 0 )", "Put the working folder's name in a buffer, if it fits.", with(func(s *Set, m *inside.Machine) {
			address, buffer := popSpan(m)
			name, err := s.workingFolder().Getwd()
			if err != nil || len(name) > len(buffer) {
				address, name = 0, ""
			}
			pushSpan(m, address, copy(buffer, name))
		})},
		{"set-dir", "( addr len -- ior )", "Change the working folder.", with(func(s *Set, m *inside.Machine) {
			name := popFileName(m)
			s.pushResultAs(vm.Standard, fileAction{codeFile, "go to the folder"}, name, s.workingFolder().Chdir(name))
		})},
	})
}

type workingFolder interface {
	Getwd() (string, error)
	Chdir(name string) error
}

type fixedFolder struct{}

func (fixedFolder) Getwd() (string, error) { return "", errNoFileAccess }
func (fixedFolder) Chdir(string) error     { return errors.New("the program cannot leave its folder") }

func (s *Set) workingFolder() workingFolder {
	if files, ok := s.options.Files.(workingFolder); ok {
		return files
	}
	return fixedFolder{}
}

func (f meteredFiles) openFolder(name string) (*file, error) {
	info, err := f.Stat(name)
	if err != nil {
		return nil, err
	} else if !info.IsDir() {
		return nil, errNotFolder
	}
	var opened fs.File
	if opened, err = f.Files.OpenFile(name, os.O_RDONLY, 0); err != nil && f.findCarried(name) != nil {
		opened, err = f.carried.Open(carriedName(name))
	}
	if err != nil {
		return nil, err
	}
	names, ok := opened.(fs.ReadDirFile)
	if !ok {
		return nil, errors.Join(errNotFolder, opened.Close())
	}
	return &file{closer: &folder{names, []string{".", ".."}}}, nil
}

func (f meteredFiles) makeFolder(name string, mode fs.FileMode) error {
	files, ok := f.Files.(interface {
		Mkdir(string, fs.FileMode) error
	})
	if !ok {
		return errNoFileAccess
	}
	if err := f.quota.spend(newFileCost); err != nil {
		return err
	}
	return files.Mkdir(name, mode)
}

func (f *folder) next() (string, error) {
	if len(f.first) > 0 {
		name := f.first[0]
		f.first = f.first[1:]
		return name, nil
	}
	entries, err := f.ReadDir(1)
	if err != nil {
		return "", err
	}
	return entries[0].Name(), nil
}

func (s *Set) readFolder(m *inside.Machine) {
	id, buffer, entry := m.Pop(), m.PopBytes(), ""
	name, err := s.useFile(id, func(f *file) (err error) {
		names, ok := f.closer.(*folder)
		if !ok {
			return errNotFolder
		}
		if entry, err = names.next(); len(entry) > len(buffer) {
			return errors.New("a name is longer than the buffer")
		}
		return err
	})
	m.Push(vm.Cell(copy(buffer, entry)))
	if m.PushFlag(entry != ""); err == io.EOF {
		err = nil
	}
	s.pushResult(fileAction{-70, "read"}, name, err)
}
