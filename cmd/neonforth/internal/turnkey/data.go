package turnkey

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/neonforth/neonforth/cmd/internal/carried"
)

// An application holds its data in memory.
const (
	maxDataBytes = 256 << 20
	maxDataFiles = 10_000
)

// A survey finds the data files, so that too much is refused before any is read.
type survey struct {
	leaveOut []fs.FileInfo
	names    []string
	bytes    int64
}

// ReadData reads the files at paths, and all that is in the folders among them. From a folder it leaves out
// hidden files and those in leaveOut. Relative names will start at folder, unless that is empty.
func ReadData(paths []string, folder string, leaveOut ...string) (carried.Files, error) {
	var s survey
	for _, name := range leaveOut {
		if info, err := os.Stat(name); err == nil {
			s.leaveOut = append(s.leaveOut, info)
		}
	}
	for _, path := range paths {
		before := len(s.names)
		if err := s.add(path, nil); err != nil {
			return carried.Files{}, err
		} else if len(s.names) == before {
			return carried.Files{}, cannotCarry(path, errors.New("there is no file in it"))
		}
	}
	data := carried.Files{Folder: folder, Contents: map[string][]byte{}}
	for _, name := range s.names {
		content, err := os.ReadFile(name)
		if err != nil {
			return carried.Files{}, cannotCarry(name, err)
		}
		data.Contents[data.Key(name)] = content
	}
	return data, nil
}

// add follows links, as the program would have. Above are the folders that led to name.
func (s *survey) add(name string, above []fs.FileInfo) error {
	info, err := os.Stat(name)
	same := func(other fs.FileInfo) bool { return os.SameFile(info, other) }
	switch {
	case err != nil:
	case slices.ContainsFunc(above, same):
		err = errors.New("it is a link to a folder that holds it")
	case info.IsDir():
		return s.addFolder(name, append(above, info))
	case above != nil && slices.ContainsFunc(s.leaveOut, same):
	case !info.Mode().IsRegular():
		err = errors.New("it is not a regular file")
	case len(s.names) == maxDataFiles || info.Size() > maxDataBytes-s.bytes:
		err = fmt.Errorf("the limit is %d MiB in %d files", maxDataBytes>>20, maxDataFiles)
	default:
		s.names, s.bytes = append(s.names, name), s.bytes+info.Size()
	}
	return cannotCarry(name, err)
}

func (s *survey) addFolder(name string, above []fs.FileInfo) error {
	entries, err := os.ReadDir(name)
	if err != nil {
		return cannotCarry(name, err)
	}
	for _, entry := range entries {
		if strings.HasPrefix(entry.Name(), ".") {
			continue
		}
		if err := s.add(filepath.Join(name, entry.Name()), above); err != nil {
			return err
		}
	}
	return nil
}

func cannotCarry(name string, err error) error {
	if cause, ok := errors.AsType[*fs.PathError](err); ok {
		err = cause.Err
	}
	if err != nil {
		return fmt.Errorf("cannot carry %s: %w", name, err)
	}
	return nil
}
