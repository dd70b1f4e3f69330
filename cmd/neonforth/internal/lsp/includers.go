package lsp

import (
	"os"
	"path/filepath"
	"slices"

	"github.com/neonforth/neonforth/cmd/internal/skim"
	"github.com/neonforth/neonforth/vm"
	"github.com/neonforth/neonforth/words/macname"
)

// The limits of the search, since an editor may take a home folder for the workspace.
const (
	maxEntries    = 20_000
	maxSourceSize = 1 << 20
)

// Includers has, for each path, the files whose text seems to include it. Loading one shows whether it does.
type includers map[string][]string

// A sourceTree is the Forth files on the disk.
type sourceTree struct {
	includers
	spellings map[string]string // of each path, as the editor would reach it
	entries   int
	searched  map[string]bool
}

// scan reads the sources in the workspace, beside each open file and in the folder above that.
func (w workspace) scan(documents []*document) *sourceTree {
	t := &sourceTree{includers: includers{}, spellings: map[string]string{}, searched: map[string]bool{}}
	var linked []string // these come last, so that a file is known by its own place if that is in the workspace
	for queue := slices.Clone(w.folders); len(queue) > 0; {
		folders, links := t.read(w, queue[0])
		queue, linked = append(queue[1:], folders...), append(linked, links...)
		if len(queue) == 0 {
			queue, linked = linked, nil
		}
	}
	for _, d := range documents {
		for _, path := range []string{pathOf(d.uri), d.path} {
			if filepath.IsAbs(path) {
				t.entries = 0 // a huge workspace is not to hide a file's neighbours
				t.read(w, filepath.Dir(path))
				t.read(w, filepath.Dir(filepath.Dir(path)))
			}
		}
	}
	return t
}

// read notes the sources in a folder, and returns the folders and the links to folders that are in it.
func (t *sourceTree) read(w workspace, folder string) (folders, links []string) {
	if t.entries > maxEntries || t.searched[resolved(folder)] {
		return nil, nil
	}
	t.searched[resolved(folder)] = true
	entries, _ := os.ReadDir(folder) // what cannot be read includes nothing
	t.entries += len(entries)
	for _, entry := range entries[:min(len(entries), maxEntries)] {
		path, linked := filepath.Join(folder, entry.Name()), entry.Type()&os.ModeSymlink != 0
		if entry.Name()[0] == '.' || entry.Name() == "node_modules" || !entry.IsDir() && !linked && vm.DialectOf(path) == 0 {
			continue
		}
		info, err := os.Stat(path)
		switch {
		case err != nil:
		case info.IsDir() && linked:
			links = append(links, path)
		case info.IsDir():
			folders = append(folders, path)
		case vm.DialectOf(path) != 0 && info.Mode().IsRegular() && info.Size() <= maxSourceSize:
			if file := resolved(path); t.spellings[file] == "" || !linked {
				t.spellings[file] = path
			}
			text, _ := readText(path)
			t.note(w, path, text)
		}
	}
	return folders, links
}

func (s *snapshot) scanDocuments() includers {
	found := includers{}
	for _, d := range s.open {
		found.note(s.workspace, pathOf(d.uri), d.text)
	}
	return found
}

// note adds a file as the includer of each that its text names.
func (found includers) note(w workspace, file, text string) {
	includer := resolved(file)
	for _, word := range skim.Words(text) {
		if word.File == "" {
			continue
		}
		for _, path := range w.meanings(file, word.File) {
			for _, path := range macname.Spellings(path) {
				path = resolved(path)
				found[path] = append(found[path], includer)
			}
		}
	}
}

// meanings returns the paths that a name may stand for in a file: beside it, or in a folder that the program may be run from.
func (w workspace) meanings(file, name string) (paths []string) {
	if filepath.IsAbs(name) {
		return []string{filepath.Clean(name)}
	}
	for _, folder := range append([]string{filepath.Dir(file)}, w.folders...) {
		paths = append(paths, filepath.Join(folder, name))
	}
	return paths
}

// includersOf goes by the editor's text for the files that are open.
func (s *snapshot) includersOf(path string) []string {
	files := slices.DeleteFunc(slices.Clone(s.disk().includers[path]), func(other string) bool { return s.open[other] != nil })
	files = slices.DeleteFunc(append(files, s.unsaved()[path]...), func(other string) bool { return other == path })
	slices.Sort(files)
	return files
}

// mainsOf returns the files that include a path, by any number of steps, and that nothing includes in turn. The nearest come first.
func (s *snapshot) mainsOf(path string) (mains []string) {
	seen := map[string]bool{path: true}
	for queue := []string{path}; len(queue) > 0; queue = queue[1:] {
		above := s.includersOf(queue[0])
		if len(above) == 0 && queue[0] != path {
			mains = append(mains, queue[0])
		}
		for _, other := range above {
			if !seen[other] {
				seen[other], queue = true, append(queue, other)
			}
		}
	}
	return mains
}
