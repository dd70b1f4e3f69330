package lsp

import (
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/neonforth/neonforth/vm"
)

// The limits of the search, since an editor may take a home folder for the workspace.
const (
	maxEntries    = 20_000
	maxSourceSize = 1 << 20
	maxMains      = 8
)

// Includers has, for each path, the files whose text seems to include it. Loading one shows whether it does.
type includers map[string][]string

// scanDisk reads the sources in the workspace, beside each open file and in the folder above that.
func (s *snapshot) scanDisk() includers {
	found, seen, entries := includers{}, map[string]bool{}, 0
	scan := func(top string, deep bool) {
		_ = filepath.WalkDir(top+string(filepath.Separator), func(path string, entry fs.DirEntry, err error) error {
			path = filepath.Clean(path)
			switch entries++; {
			case entries > maxEntries:
				return fs.SkipAll
			case err != nil || seen[path] || path == top: // what cannot be read includes nothing
			case entry.IsDir() && (!deep || entry.Name()[0] == '.' || entry.Name() == "node_modules"):
				return fs.SkipDir
			case vm.DialectOf(path) != 0:
				seen[path] = true
				if info, err := os.Stat(path); err == nil && info.Mode().IsRegular() && info.Size() <= maxSourceSize {
					text, _ := os.ReadFile(path)
					s.noteIncludes(found, path, string(text))
				}
			}
			return nil
		})
	}
	for path := range s.open {
		if filepath.IsAbs(path) {
			scan(filepath.Dir(path), false)
			scan(filepath.Dir(filepath.Dir(path)), false)
		}
	}
	for _, folder := range s.folders {
		scan(folder, true)
	}
	return found
}

func (s *snapshot) noteIncludes(found includers, file, text string) {
	previous := ""
	for token := range strings.FieldsSeq(text) {
		name := ""
		switch strings.ToLower(token) {
		case "included", "required":
			name = strings.TrimSuffix(previous, `"`)
		}
		if len(previous) <= len("include") && slices.Contains([]string{"include", "require", "need", "//"}, strings.ToLower(previous)) {
			name = token
		}
		if previous = token; name == "" {
			continue
		}
		for _, path := range s.meanings(file, name) {
			found[path], found[path+".nf"] = append(found[path], file), append(found[path+".nf"], file)
		}
	}
}

// meanings returns the paths that a name may stand for in a file: beside it, or in a folder that the program may be run from.
func (s *snapshot) meanings(file, name string) (paths []string) {
	if filepath.IsAbs(name) {
		return []string{filepath.Clean(name)}
	}
	for _, folder := range append([]string{filepath.Dir(file)}, s.folders...) {
		paths = append(paths, filepath.Join(folder, name))
	}
	return paths
}

// mainsOf returns the files that include a path, by any number of steps, and that nothing includes in turn.
func (s *snapshot) mainsOf(path string) (mains []string) {
	unsaved := includers{}
	for _, file := range slices.Sorted(maps.Keys(s.open)) {
		s.noteIncludes(unsaved, file, s.open[file].text)
	}
	seen := map[string]bool{path: true}
	for queue := []string{path}; len(queue) > 0 && len(mains) < maxMains; queue = queue[1:] {
		file := queue[0]
		above := slices.DeleteFunc(slices.Clone(s.saved[file]), func(other string) bool { return s.open[other] != nil })
		above = slices.DeleteFunc(append(above, unsaved[file]...), func(other string) bool { return other == file }) // as its own comment may
		if slices.Sort(above); len(above) == 0 && file != path {
			mains = append(mains, file)
		}
		for _, other := range above {
			if !seen[other] {
				seen[other], queue = true, append(queue, other)
			}
		}
	}
	return mains
}
