package words

import (
	"errors"
	"io/fs"
	"path/filepath"
)

var errCarried = errors.New("it is carried inside the program, and can only be read")

// findCarried returns nil unless a carried file or folder has the name.
func (f meteredFiles) findCarried(name string) fs.FileInfo {
	if f.carried == nil || name == "" {
		return nil
	}
	if info, err := fs.Stat(f.carried, carriedName(name)); err == nil {
		return info
	}
	return nil
}

func carriedName(name string) string { return filepath.ToSlash(filepath.Clean(name)) }

func (f meteredFiles) openCarried(name string) (*file, error) {
	opened, err := f.carried.Open(carriedName(name))
	if err != nil {
		return nil, err
	}
	return sourceFile(name, opened), nil
}

func (f meteredFiles) Stat(name string) (fs.FileInfo, error) {
	if info := f.findCarried(name); info != nil {
		return info, nil
	}
	return f.Files.Stat(name)
}

func (f meteredFiles) Remove(name string) error {
	if f.findCarried(name) != nil {
		return errCarried
	}
	return f.Files.Remove(name)
}

func (f meteredFiles) Rename(oldName, newName string) error {
	if f.findCarried(oldName) != nil || f.findCarried(newName) != nil {
		return errCarried
	}
	return f.Files.Rename(oldName, newName)
}
