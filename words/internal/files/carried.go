package files

import (
	"errors"
	"io/fs"
	"path/filepath"
)

var errCarried = errors.New("it is carried inside the program, and can only be read")

// findCarried returns nil unless a carried file or folder has the name.
func (f System) findCarried(name string) fs.FileInfo {
	if f.carried == nil || name == "" {
		return nil
	}
	if info, err := fs.Stat(f.carried, carriedName(name)); err == nil {
		return info
	}
	return nil
}

func carriedName(name string) string { return filepath.ToSlash(filepath.Clean(name)) }

func (f System) openCarried(name string) (*File, error) {
	opened, err := f.carried.Open(carriedName(name))
	if err != nil {
		return nil, err
	}
	return Source(name, opened), nil
}

func (f System) Stat(name string) (fs.FileInfo, error) {
	if info := f.findCarried(name); info != nil {
		return info, nil
	}
	return f.FS.Stat(name)
}

func (f System) Remove(name string) error {
	if f.findCarried(name) != nil {
		return errCarried
	}
	return f.FS.Remove(name)
}

func (f System) Rename(oldName, newName string) error {
	if f.findCarried(oldName) != nil || f.findCarried(newName) != nil {
		return errCarried
	}
	return f.FS.Rename(oldName, newName)
}
