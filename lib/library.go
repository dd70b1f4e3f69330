package lib

import (
	"embed"
	"io"
	"io/fs"
	"strings"

	"github.com/neonforth/neonforth/vm"
)

//go:embed forth objects graphics examples
var library embed.FS

// Examples returns the example programs, each a file such as hanoi.nf.
// Its first line is a comment that describes it, and it defines the word demo.
func Examples() fs.FS {
	examples, _ := fs.Sub(library, "examples") // the name is valid
	return examples
}

// loadLibrary interprets the part of the system that is written in NEON, each folder's files by name.
func loadLibrary(m *vm.Machine) {
	for _, folder := range []string{"forth", "objects", "graphics"} {
		names, _ := fs.Glob(library, folder+"/*.nf") // embedded files cannot fail
		for _, name := range names {
			text, _ := library.ReadFile(name)
			m.SetCurrent(vm.ForthList)
			m.Interpret(vm.Source{Name: "lib/" + name, Dialect: vm.Neon, NextLine: lines(string(text))})
		}
	}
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
