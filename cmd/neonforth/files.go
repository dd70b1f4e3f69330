package main

import (
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/neonforth/neonforth/cmd/internal/target"
	"github.com/neonforth/neonforth/cmd/neonforth/internal/watch"
	"github.com/neonforth/neonforth/lib"
	"github.com/neonforth/neonforth/words/draft"
)

// disk is every file that the user can reach. Its working folder is its own, so that the exports stay where they are.
type disk struct{ folder string }

func (d *disk) path(name string) string {
	if d.folder == "" || name == "" || filepath.IsAbs(name) {
		return name
	}
	return filepath.Join(d.folder, name)
}

func (d *disk) OpenFile(name string, flag int, perm fs.FileMode) (*os.File, error) {
	return os.OpenFile(d.path(name), flag, perm)
}
func (d *disk) Stat(name string) (fs.FileInfo, error)     { return os.Stat(d.path(name)) }
func (d *disk) Readlink(name string) (string, error)      { return os.Readlink(d.path(name)) }
func (d *disk) Mkdir(name string, perm fs.FileMode) error { return os.Mkdir(d.path(name), perm) }
func (d *disk) Remove(name string) error                  { return os.Remove(d.path(name)) }
func (d *disk) Rename(oldName, newName string) error {
	return os.Rename(d.path(oldName), d.path(newName))
}
func (d *disk) Getwd() (string, error) { return filepath.Abs(d.path(".")) }

func (d *disk) Chdir(name string) error {
	_, err := os.Stat(d.path(name) + "/.")
	if err == nil {
		d.folder = d.path(name)
	}
	return err
}

// A notingDisk notes which files a run uses: for the exports, which spare what it has read, and for --watch.
type notingDisk struct {
	disk
	config  *config
	guard   *target.Guard
	watched *watch.List // nil without --watch
}

// watch is called before a file is used. Neither an export nor its draft is watched, since each run would set off the next.
func (d *notingDisk) watch(name string, writing bool) {
	switch path := d.path(name); {
	case d.watched == nil || draft.Is(path) || d.config.targetAt(path) != "":
	case writing:
		d.watched.Writing(filepath.Clean(path))
	default:
		d.watched.Reading(filepath.Clean(path))
	}
}

func (d *notingDisk) OpenFile(name string, flag int, perm fs.FileMode) (*os.File, error) {
	d.watch(name, flag&(os.O_WRONLY|os.O_RDWR|os.O_CREATE) != 0)
	file, err := d.disk.OpenFile(name, flag, perm)
	if err == nil && flag&os.O_WRONLY == 0 {
		if export := d.config.targetAt(d.path(name)); export != "" {
			d.guard.NoteRead(export)
		}
	}
	return file, err
}

func (d *notingDisk) Stat(name string) (fs.FileInfo, error) {
	d.watch(name, false)
	return d.disk.Stat(name)
}

func (d *notingDisk) Remove(name string) error {
	d.watch(name, true)
	return d.disk.Remove(name)
}

func (d *notingDisk) Rename(oldName, newName string) error {
	d.watch(oldName, true)
	d.watch(newName, true)
	return d.disk.Rename(oldName, newName)
}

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
