package words

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"syscall"

	"github.com/neonforth/neonforth/words/internal/files"
	"github.com/neonforth/neonforth/words/internal/graphics"
)

// popDataFile pops the name of a picture or a font, and opens it. A relative name that the working directory lacks
// is looked for beside the source of the word that asks, and then of its callers.
func (s *Set) popDataFile() (name string, file graphics.File, err error) {
	const mostCallers = 64
	name = popFileName(s.m)
	if name == "" {
		return name, file, errors.New("the name is empty")
	}
	file, err = s.openDataFile(name)
	tried := map[string]bool{".": true}
	for _, call := range s.m.Calls(mostCallers) {
		if folder := filepath.Dir(call.Position.File); absent(err) && !filepath.IsAbs(name) && !tried[folder] {
			tried[folder] = true
			file, err = s.openDataFile(filepath.Join(folder, name))
		}
	}
	if err != nil {
		err = errors.Unwrap(fileFailure("open", name, err))
	}
	return name, file, err
}

func absent(err error) bool {
	return errors.Is(err, fs.ErrNotExist) || errors.Is(err, syscall.ENOTDIR) || errors.Is(err, files.ErrNoAccess)
}

func (s *Set) openDataFile(name string) (graphics.File, error) {
	info, err := s.files.system.Stat(name)
	if err == nil && !info.Mode().IsRegular() && !info.IsDir() {
		err = errors.New("that is not an ordinary file")
	}
	if err != nil {
		return graphics.File{}, err
	}
	f, err := files.Open(s.m.Context(), s.files.system, name, os.O_RDONLY)
	if err != nil {
		return graphics.File{}, err
	}
	if f.Stream == nil {
		return graphics.File{}, errors.Join(files.ErrNoPosition, f.Close())
	}
	return graphics.File{ReadSeeker: f.Stream, Size: info.Size(), Close: f.Close}, nil
}
