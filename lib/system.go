// Package lib boots a whole neonforth system, and holds the part of it that is written in NEON.
package lib

import (
	"context"
	"embed"
	"errors"
	"image"
	"io"
	"io/fs"
	"os"
	"strings"

	"github.com/neonforth/neonforth/classes"
	"github.com/neonforth/neonforth/vm"
	"github.com/neonforth/neonforth/words"
)

//go:embed forth objects graphics
var library embed.FS

// Options configure a system.
type Options struct {
	Input  io.Reader
	Output io.Writer
	Memory int
	Engine vm.Engine
	Folder *os.Root
	Size   image.Point
	Frame  func(image.Image) error
}

// A System is a booted Forth.
type System struct {
	m     *vm.Machine
	words *words.Set
}

// New boots a system.
func New(options Options) (*System, error) {
	m, err := vm.New(vm.Options{Memory: options.Memory, Engine: options.Engine, Output: options.Output})
	if err != nil {
		return nil, err
	}
	s := &System{m: m}
	world := words.Options{Library: library, Size: options.Size, Frame: options.Frame}
	if options.Folder != nil {
		world.Files = options.Folder
	}
	err = m.Run(context.Background(), func() {
		s.words = words.Install(m, world)
		classes.Install(m)
		for _, folder := range []string{"forth", "objects", "graphics"} {
			names, _ := fs.Glob(library, folder+"/*.nf")
			for _, name := range names {
				text, _ := library.ReadFile(name)
				m.SetCurrent(vm.ForthList)
				m.Interpret(vm.Source{Name: "lib/" + name, Dialect: vm.Neon, NextLine: lines(string(text))})
			}
		}
		m.Seal()
	})
	if err != nil {
		return nil, errors.Join(err, m.Close())
	}
	return s, nil
}

func lines(text string) func() (string, error) {
	return func() (line string, err error) {
		if text == "" {
			return "", io.EOF
		}
		line, text, _ = strings.Cut(text, "\n")
		return line, nil
	}
}

// Evaluate interprets text. Name is what diagnostics call it.
func (s *System) Evaluate(ctx context.Context, name, text string) error {
	return s.m.Run(ctx, func() { s.m.Interpret(vm.Source{Name: name, NextLine: lines(text)}) })
}

// Include interprets a file.
func (s *System) Include(ctx context.Context, name string) error {
	return s.m.Run(ctx, func() { s.words.Include(name) })
}

// Finish says that the program has ended, so that what it drew last is a frame.
func (s *System) Finish(ctx context.Context) error { return s.m.Run(ctx, s.words.Finish) }

// Picture returns a copy of the port as it is now.
func (s *System) Picture() image.Image { return s.words.Picture() }

// Close gives back all that the system holds.
func (s *System) Close() error { return errors.Join(s.words.Close(), s.m.Close()) }
