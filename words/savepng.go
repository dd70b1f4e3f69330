package words

import (
	"cmp"
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"image"
	"image/png"
	"io"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/neonforth/neonforth/vm"
)

const codeSavePicture = -4024

func (s *Set) defineSaving() {
	s.m.Define("save-png", "( addr len -- )", "Write the picture to a PNG file, whole or not at all.", func(m *vm.Machine) {
		name := popFileName(m)
		if err := savePicture(m.Context(), s.files.system, name, s.Picture()); err != nil {
			// The cause is wanted, but not the draft's name.
			for errors.Unwrap(err) != nil {
				err = errors.Unwrap(err)
			}
			m.Fail(codeSavePicture, fmt.Errorf("cannot save the picture as %q: %w", name, err))
		}
	})
}

// savePicture writes a draft beside the file and then renames it, so that a failure leaves any older file as it was.
func savePicture(ctx context.Context, files meteredFiles, name string, picture image.Image) error {
	if name == "" {
		return errors.New("the name is empty")
	}
	old, err := files.Stat(name)
	if err == nil {
		err = checkReplaceable(files, name, old)
	}
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	name = followLinks(files.Files, name)
	folder, _ := filepath.Split(name)
	draftName := folder + "." + rand.Text() + ".png"
	draft, err := files.OpenFile(draftName, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if err != nil {
		return err
	}
	if old != nil {
		_ = draft.Chmod(old.Mode().Perm()) // some file systems have no permissions to keep
	}
	err = writePicture(ctx, draft, files.quota, picture)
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

// writePicture encodes in a goroutine, because the encoder can work for a second without a write that could stop it.
func writePicture(ctx context.Context, w io.Writer, room *quota, picture image.Image) error {
	encoded, encoding := io.Pipe()
	defer encoded.Close()
	defer context.AfterFunc(ctx, func() { encoded.Close() })()
	go func() { encoding.CloseWithError(png.Encode(encoding, picture)) }()
	for part := make([]byte, 8*fileBuffer); ; {
		n, err := encoded.Read(part)
		if err == io.EOF {
			return nil
		}
		if err = cmp.Or(err, room.spend(int64(n))); err != nil {
			return err
		}
		if _, err := w.Write(part[:n]); err != nil {
			return err
		}
	}
}

// checkReplaceable refuses what a rename would replace although it could not be written.
func checkReplaceable(files Files, name string, info fs.FileInfo) error {
	switch {
	case info.IsDir():
		return errIsFolder
	case !info.Mode().IsRegular():
		return errors.New("that is not an ordinary file")
	case info.Mode().Perm()&0o222 == 0:
		return errors.New("it is read-only")
	}
	f, err := files.OpenFile(name, os.O_WRONLY, 0)
	if err != nil {
		return err
	}
	return f.Close()
}

// followLinks returns where a chain of links leads, even if nothing is there yet.
func followLinks(files Files, name string) string {
	const longestChain = 255
	links, ok := files.(interface{ Readlink(string) (string, error) })
	for i := 0; ok && i < longestChain; i++ {
		target, err := links.Readlink(name)
		if err != nil {
			break
		}
		if folder, _ := filepath.Split(name); filepath.IsAbs(target) {
			name = target
		} else {
			name = folder + target // Join would misread ".." after a linked folder
		}
	}
	return name
}
