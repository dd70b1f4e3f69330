package lib

import (
	"embed"
	"io"
	"io/fs"
	"slices"
	"strings"

	"github.com/neonforth/neonforth/vm"
	"github.com/neonforth/neonforth/vm/inside"
)

//go:embed forth objects graphics desktop mops gforth examples
var library embed.FS

// libraryNames has a line for each file that is autoloaded: its path, and the names that it defines. A test makes it.
//
//go:embed names.txt
var libraryNames string

// Examples returns the example programs, each a file such as hanoi.nf.
// Its first line is a comment that describes it, and it defines the word demo.
func Examples() fs.FS {
	examples, _ := fs.Sub(library, "examples") // the name is valid
	return examples
}

// loadLibrary interprets the standard words that are written in Forth. The rest waits until a program names it.
func loadLibrary(m *inside.Machine) {
	for _, f := range filesIn("forth") {
		m.SetCurrent(inside.ForthList)
		f.load(m, vm.Neon)
	}
	autoload(m, inside.NeonList, vm.Neon, "objects", "graphics")
	autoload(m, inside.MopsList, vm.Neon, "mops")
	autoload(m, inside.GforthList, vm.Standard, "gforth")
	// The object layer needs its root, and lists only the classes that are loaded.
	m.Autoload(inside.NeonList, slices.Values([]string{":class"}), func() {})
	autoloadWhole(m, filesIn("desktop"))
	m.Autoload(inside.NeonList, slices.Values([]string{"classes"}), func() {})
}

// autoloadWhole is for files of which the earlier need the later when they run.
func autoloadWhole(m *inside.Machine, files []libraryFile) {
	names := func(yield func(string) bool) {
		for _, f := range files {
			f.names(yield) // the index takes them all
		}
	}
	m.Autoload(inside.NeonList, names, func() {
		for _, f := range files {
			f.load(m, vm.Neon)
		}
	})
}

func autoload(m *inside.Machine, list inside.List, dialect vm.Dialect, folders ...string) {
	for _, f := range filesIn(folders...) {
		m.Autoload(list, f.names, func() { f.load(m, dialect) })
	}
}

// A libraryFile is the path of one.
type libraryFile string

// filesIn returns each folder's files by name.
func filesIn(folders ...string) (files []libraryFile) {
	for _, folder := range folders {
		entries, _ := library.ReadDir(folder) // embedded files cannot fail
		for _, e := range entries {
			if !e.IsDir() {
				files = append(files, libraryFile(folder+"/"+e.Name()))
			}
		}
	}
	return files
}

func (f libraryFile) text() string {
	text, _ := library.ReadFile(string(f))
	return string(text)
}

func (f libraryFile) load(m *inside.Machine, dialect vm.Dialect) {
	m.Interpret(inside.Source{Name: "lib/" + string(f), Dialect: dialect, NextLine: lines(f.text())})
}

// names yields those that a file defines for programs.
func (f libraryFile) names(yield func(string) bool) {
	_, rest, _ := strings.Cut(libraryNames, "\n"+string(f)+" ")
	line, _, _ := strings.Cut(rest, "\n")
	strings.FieldsSeq(line)(yield)
}

func lines(text string) func() (string, error) {
	return func() (line string, err error) {
		if text == "" {
			return "", io.EOF
		}
		line, text, _ = strings.Cut(text, "\n")
		return strings.TrimSuffix(line, "\r"), nil
	}
}
