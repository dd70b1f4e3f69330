package main

import (
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/neonforth/neonforth/lib"
)

// disk is every file that the user can reach.
type disk struct{}

func (disk) OpenFile(name string, flag int, perm fs.FileMode) (*os.File, error) {
	return os.OpenFile(name, flag, perm)
}
func (disk) Stat(name string) (fs.FileInfo, error) { return os.Stat(name) }
func (disk) Readlink(name string) (string, error)  { return os.Readlink(name) }
func (disk) Remove(name string) error              { return os.Remove(name) }
func (disk) Rename(oldName, newName string) error  { return os.Rename(oldName, newName) }

// sources holds what the command line names, so that the sandbox does not keep a file out,
// and no file on the disk stands in for an example or for a part of an application.
type sources struct{ *config }

func (s sources) Open(name string) (fs.File, error) {
	clean := filepath.ToSlash(filepath.Clean(name))
	for _, step := range s.steps {
		switch {
		case step.kind == exampleStep && clean == exampleFile(step.text):
			return lib.Examples().Open(strings.TrimPrefix(clean, "examples/"))
		case step.kind == fileStep && s.sandbox && s.carried == nil && clean == filepath.ToSlash(filepath.Clean(step.text)):
			return os.Open(step.text)
		}
	}
	if s.carried != nil {
		return s.carried.Open(name)
	}
	return nil, fs.ErrNotExist
}

func exampleFile(name string) string { return "examples/" + name + ".nf" }
