package files

import (
	"errors"
	"io/fs"
	"os"
)

var ErrNotFolder = errors.New("it is not a folder")

// A Folder is open for reading its names. Its id is a file's.
type Folder struct {
	fs.ReadDirFile
	first []string // the two names that every folder has, which Go leaves out
}

func (f System) OpenFolder(name string) (*File, error) {
	info, err := f.Stat(name)
	if err != nil {
		return nil, err
	} else if !info.IsDir() {
		return nil, ErrNotFolder
	}
	var opened fs.File
	if opened, err = f.FS.OpenFile(name, os.O_RDONLY, 0); err != nil && f.findCarried(name) != nil {
		opened, err = f.carried.Open(carriedName(name))
	}
	if err != nil {
		return nil, err
	}
	names, ok := opened.(fs.ReadDirFile)
	if !ok {
		return nil, errors.Join(ErrNotFolder, opened.Close())
	}
	return &File{closer: &Folder{names, []string{".", ".."}}}, nil
}

func (f System) MakeFolder(name string, mode fs.FileMode) error {
	if err := f.Quota.Spend(newFileCost); err != nil {
		return err
	}
	return f.FS.Mkdir(name, mode)
}

func (f *Folder) Next() (string, error) {
	if len(f.first) > 0 {
		name := f.first[0]
		f.first = f.first[1:]
		return name, nil
	}
	entries, err := f.ReadDir(1)
	if err != nil {
		return "", err
	}
	return entries[0].Name(), nil
}

// AsFolder returns the open folder that a file is, or ErrNotFolder.
func (f *File) AsFolder() (*Folder, error) {
	if names, ok := f.closer.(*Folder); ok {
		return names, nil
	}
	return nil, ErrNotFolder
}
