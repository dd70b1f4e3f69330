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
	asked    []string // the paths on the command line
	leaveOut []fs.FileInfo
	names    []string
	bytes    int64
	private  int // how many names were left out by isPrivate
}

// ReadData reads the files at paths, and all that is in the folders among them. From a folder it leaves out hidden
// files, editors' backups and those in leaveOut, and it refuses a link to what is not carried anyway. Relative names
// will start at folder, unless that is empty. The tallies say, for a person, what each path came to.
func ReadData(paths []string, folder string, leaveOut ...string) (data carried.Files, tallies []string, err error) {
	s := survey{asked: paths}
	for _, name := range leaveOut {
		if info, err := os.Stat(name); err == nil {
			s.leaveOut = append(s.leaveOut, info)
		}
	}
	for _, path := range paths {
		before := len(s.names)
		s.private = 0
		if err := s.add(path, nil); err != nil {
			return data, nil, err
		} else if len(s.names) == before {
			return data, nil, cannotCarry(path, errors.New("there is no file in it"))
		}
		tallies = append(tallies, tally(path, s.names[before:], s.private))
	}
	data = carried.Files{Folder: folder, Contents: map[string][]byte{}}
	for _, name := range s.names {
		content, err := os.ReadFile(name)
		if err != nil {
			return data, nil, cannotCarry(name, err)
		}
		data.Contents[data.Key(name)] = content
	}
	return data, tallies, nil
}

// tally names the files of a small folder, and counts those of a large one.
func tally(path string, names []string, private int) string {
	const mostNamed = 8
	if names[0] == path {
		return path
	}
	text := fmt.Sprintf("%d files", len(names))
	if len(names) <= mostNamed {
		inside := make([]string, len(names))
		for i, name := range names {
			inside[i], _ = filepath.Rel(path, name) // name was made from path
		}
		text = filepath.ToSlash(strings.Join(inside, ", "))
	}
	if private > 0 {
		text += fmt.Sprintf("; %d left out as hidden or backup", private)
	}
	return fmt.Sprintf("%s (%s)", path, text)
}

// isPrivate reports whether a name in a folder is hidden, or is one that editors and merges give to an older text.
func isPrivate(name string) bool {
	return strings.HasPrefix(name, ".") || strings.HasSuffix(name, "~") || strings.HasPrefix(name, "#") && strings.HasSuffix(name, "#") ||
		slices.Contains([]string{".bak", ".orig", ".rej", ".swp", ".swo"}, strings.ToLower(filepath.Ext(name)))
}

// checkLink refuses a link in a folder, unless it leads to something that the command line asks for.
func (s *survey) checkLink(link string) error {
	to, err := os.Readlink(link)
	if err != nil {
		return nil // it is no link
	}
	resolved, err := realPath(link)
	if err != nil {
		return err
	}
	for _, path := range s.asked {
		root, err := realPath(path)
		if err != nil {
			continue // it has an error of its own to come
		}
		inside, err := filepath.Rel(root, resolved) // ".." is private too
		if err == nil && (inside == "." || !slices.ContainsFunc(strings.Split(inside, string(filepath.Separator)), isPrivate)) {
			return nil
		}
	}
	return fmt.Errorf("it is a link to %s, which is not among the files to carry; to carry it too, add --carry %s", to, link)
}

func realPath(name string) (string, error) {
	resolved, err := filepath.EvalSymlinks(name)
	if err != nil || filepath.IsAbs(resolved) {
		return resolved, err
	}
	folder, err := os.Getwd()
	if err == nil {
		folder, err = filepath.EvalSymlinks(folder)
	}
	return filepath.Join(folder, resolved), err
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
		if isPrivate(entry.Name()) {
			s.private++
			continue
		}
		path := filepath.Join(name, entry.Name())
		if err := s.checkLink(path); err != nil {
			return cannotCarry(path, err)
		}
		if err := s.add(path, above); err != nil {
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
