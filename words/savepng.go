package words

import (
	"crypto/rand"
	"errors"
	"fmt"
	"image"
	"image/png"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/neonforth/neonforth/vm"
)

const codeSavePicture = -4024

func (s *Set) defineSaving() {
	s.m.Define("save-png", "( addr len -- )", "Write the picture to a PNG file, whole or not at all.", func(m *vm.Machine) {
		name := m.PopString()
		if err := savePicture(s.options.Files, name, s.Picture()); err != nil {
			// The cause is wanted, but not the draft's name.
			for errors.Unwrap(err) != nil {
				err = errors.Unwrap(err)
			}
			m.Fail(codeSavePicture, fmt.Errorf("cannot save the picture as %q: %w", name, err))
		}
	})
}

// savePicture writes a draft beside the file and then renames it, so that a failure leaves any older file as it was.
func savePicture(files Files, name string, picture image.Image) error {
	if files == nil {
		return errNoFileAccess
	}
	if name == "" {
		return errors.New("the name is empty")
	}
	permission := fs.FileMode(0o666)
	if old, err := files.Stat(name); err == nil {
		if old.IsDir() {
			return errIsFolder
		}
		if !old.Mode().IsRegular() {
			return errors.New("that is not an ordinary file")
		}
		permission = old.Mode().Perm()
	}
	folder, _ := filepath.Split(name)
	draftName := folder + "." + rand.Text() + ".png"
	draft, err := files.OpenFile(draftName, os.O_WRONLY|os.O_CREATE|os.O_EXCL, permission)
	if err != nil {
		return err
	}
	err = png.Encode(draft, picture)
	if closeErr := draft.Close(); err == nil {
		err = closeErr
	}
	if err == nil {
		err = files.Rename(draftName, name)
	}
	if err != nil {
		files.Remove(draftName)
	}
	return err
}
