package words

import (
	"errors"
	"io"
	"io/fs"

	"github.com/neonforth/neonforth/vm"
	"github.com/neonforth/neonforth/vm/inside"
	"github.com/neonforth/neonforth/words/internal/files"
)

func defineFolders(m *inside.Machine) {
	defineAll(m, []goWord{
		{"open-dir", "( addr len -- dirid ior )", "Open a folder, to read its names.", with(func(s *Set, m *inside.Machine) {
			name := popFileName(m)
			id, err := s.files.addCounted(name, func() (*files.File, error) { return s.files.system.OpenFolder(name) })
			m.Push(id)
			s.pushResultAs(vm.Standard, fileAction{-69, "open"}, name, err)
		})},
		{"read-dir", "( addr len1 dirid -- len2 flag ior )", "Read a folder's next name; the flag is false after the last.", with((*Set).readFolder)},
		{"close-dir", "( dirid -- ior )", "Close a folder.", with(func(s *Set, m *inside.Machine) {
			id := m.Pop()
			s.onFile(id, fileAction{-62, "close"}, func(*files.File) error { return s.files.close(id) })
		})},
		{"=mkdir", "( addr len mode -- ior )", "Make a folder with those permissions.", with(func(s *Set, m *inside.Machine) {
			mode, name := fs.FileMode(m.Pop()), popFileName(m)
			s.pushResultAs(vm.Standard, fileAction{-63, "make the folder"}, name, s.files.system.MakeFolder(name, mode.Perm()))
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

type fixedFolder struct{}

func (fixedFolder) Getwd() (string, error) { return "", files.ErrNoAccess }
func (fixedFolder) Chdir(string) error     { return errors.New("the program cannot leave its folder") }

func (s *Set) workingFolder() WorkingFolder {
	if folder, ok := s.options.Files.(WorkingFolder); ok {
		return folder
	}
	return fixedFolder{}
}

func (s *Set) readFolder(m *inside.Machine) {
	id, buffer, entry := m.Pop(), m.PopBytes(), ""
	name, err := s.useFile(id, func(f *files.File) (err error) {
		names, err := f.AsFolder()
		if err != nil {
			return err
		}
		if entry, err = names.Next(); len(entry) > len(buffer) {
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
