// Package carried holds the files inside a stand-alone application or page.
package carried

import (
	"bytes"
	"io/fs"
	"path"
	"path/filepath"
	"strings"
	"time"
)

// Files is a file system in memory. Unlike most, it takes absolute names and "..", and cannot list its folders.
type Files struct {
	// Folder, unless it is empty, is where relative names start, so that an absolute name can mean the same file.
	Folder   string            `json:"folder,omitzero"`
	Contents map[string][]byte `json:"contents"` // by [Files.Key]
}

// Key returns the form that a name has on every system.
func (f Files) Key(name string) string {
	name = path.Clean(filepath.ToSlash(name))
	if onDrive := strings.Index(name, ":/") == 1; onDrive || path.IsAbs(name) || f.Folder == "" {
		return name
	}
	return path.Join(filepath.ToSlash(f.Folder), name)
}

// Open returns a file that can also seek, and that shares its bytes with Contents.
func (f Files) Open(name string) (fs.File, error) {
	key := f.Key(name)
	if data, ok := f.Contents[key]; ok {
		return file{bytes.NewReader(data), key, 0o444}, nil
	}
	for other := range f.Contents {
		if rest, ok := strings.CutPrefix(other, key); ok && name != "" && rest[0] == '/' {
			return file{bytes.NewReader(nil), key, fs.ModeDir | 0o555}, nil
		}
	}
	return nil, &fs.PathError{Op: "open", Path: name, Err: fs.ErrNotExist}
}

// A file is its own [fs.FileInfo].
type file struct {
	*bytes.Reader
	key  string
	mode fs.FileMode
}

func (f file) Stat() (fs.FileInfo, error) { return f, nil }
func (f file) Close() error               { return nil }
func (f file) Name() string               { return path.Base(f.key) }
func (f file) Mode() fs.FileMode          { return f.mode }
func (f file) IsDir() bool                { return f.mode.IsDir() }
func (f file) ModTime() time.Time         { return time.Time{} }
func (f file) Sys() any                   { return nil }
