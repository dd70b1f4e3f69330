package words

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"path/filepath"
	"slices"
	"strings"

	"github.com/neonforth/neonforth/vm/inside"
	"github.com/neonforth/neonforth/words/draft"
	"github.com/neonforth/neonforth/words/internal/lines"
)

const (
	maxTextFile = 16 << 20
	maxListed   = 10_000 // names in a folder
)

func defineTextFiles(m *inside.Machine) {
	defineAll(m, []goWord{
		{"save-text", "( addr len name nlen -- )", "Write text to a file, whole or not at all.", with(func(s *Set, m *inside.Machine) {
			name := popFileName(m)
			if err := s.saveText(name, m.PopBytes()); err != nil {
				m.Fail(codeFile, err)
			}
		})},
		{"load-text", "( name nlen -- addr len )", "Read a text file of at most 16 MiB, with each line ending as a line feed. The string is transient.", with(func(s *Set, m *inside.Machine) {
			name := popFileName(m)
			text, err := s.loadText(name)
			if err != nil {
				m.Fail(codeFile, fileFailure("read", name, err))
			}
			m.PushTransient(text)
		})},
	})
	m.SetCurrent(inside.PrivateList)
	defer m.SetCurrent(inside.NeonList)
	inside.Define(m, "(folder)", "( addr len -- names nlen path plen )", "A folder's names, one to a line, and what to put before them. A folder's own ends in a slash.", with(func(s *Set, m *inside.Machine) {
		path := filepath.ToSlash(filepath.Clean(popFileName(m)))
		names, err := s.listFolder(path)
		if err != nil {
			m.Fail(codeFile, fileFailure("open the folder", path, err))
		}
		m.PushTransient(strings.Join(names, "\n"))
		m.PushTransient(strings.TrimPrefix(strings.TrimSuffix(path, "/")+"/", "./"))
	}))
}

func (s *Set) saveText(name string, text []byte) error {
	file, err := draft.Open(s.files.system, name, 0o666)
	if err != nil {
		return err
	}
	if err = s.files.system.Quota.Spend(int64(len(text))); err == nil {
		_, err = file.Write(text)
	}
	return file.Finish(err)
}

func (s *Set) loadText(name string) (string, error) {
	file, err := s.openDataFile(name)
	if err != nil {
		return "", err
	}
	defer file.Close()
	text, err := io.ReadAll(io.LimitReader(lines.WithoutBOM(file), maxTextFile+1))
	if len(text) > maxTextFile {
		return "", fmt.Errorf("it is longer than %d MiB", maxTextFile>>20)
	}
	return withLineFeeds(string(text)), err
}

func withLineFeeds(text string) string {
	return strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(text)
}

// listFolder leaves out hidden names, and the way up where the program may not take it.
func (s *Set) listFolder(path string) (names []string, err error) {
	opened, err := s.files.system.OpenFolder(path)
	if err != nil {
		return nil, err
	}
	defer opened.Close()
	folder, _ := opened.AsFolder() // it is one
	entries, err := folder.ReadDir(maxListed)
	if err != nil && !errors.Is(err, io.EOF) {
		return nil, err
	}
	for _, entry := range entries {
		if name := entry.Name(); !strings.HasPrefix(name, ".") && !strings.Contains(name, "\n") {
			names = append(names, name+s.folderMark(filepath.Join(path, name), entry))
		}
	}
	slices.SortFunc(names, func(a, b string) int {
		return cmp.Or(strings.Compare(strings.ToLower(a), strings.ToLower(b)), strings.Compare(a, b))
	})
	if s.hasParent(path) {
		names = slices.Insert(names, 0, "../")
	}
	return names, nil
}

// hasParent reports whether the program can reach a folder above one.
func (s *Set) hasParent(path string) bool {
	whole := path
	if working, err := s.workingFolder().Getwd(); err == nil && !filepath.IsAbs(path) {
		whole = filepath.Join(working, path)
	}
	_, err := s.files.system.Stat(filepath.Join(path, ".."))
	return err == nil && filepath.Clean(whole) != filepath.Join(whole, "..")
}

func (s *Set) folderMark(path string, entry fs.DirEntry) string {
	isFolder := entry.IsDir()
	if entry.Type()&fs.ModeSymlink != 0 {
		info, err := s.files.system.Stat(path)
		isFolder = err == nil && info.IsDir()
	}
	if isFolder {
		return "/"
	}
	return ""
}
