package words

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"image"
	"image/png"
	"io"

	"github.com/neonforth/neonforth/vm/inside"
	"github.com/neonforth/neonforth/words/draft"
)

const codeSavePicture = -4024

func defineSaving(m *inside.Machine) {
	inside.Define(m, "save-png", "( addr len -- )", "Write the picture to a PNG file, whole or not at all.", with(func(s *Set, m *inside.Machine) {
		s.port().Require("save-png")
		name := popFileName(m)
		s.port().UpdateWindows()
		if err := savePicture(m.Context(), s.files.system, name, s.Picture()); err != nil {
			// The cause is wanted, but not the draft's name.
			for errors.Unwrap(err) != nil {
				err = errors.Unwrap(err)
			}
			m.Fail(codeSavePicture, fmt.Errorf("cannot save the picture as %q: %w", name, err))
		}
	}))
}

func savePicture(ctx context.Context, files meteredFiles, name string, picture image.Image) error {
	file, err := draft.Open(files, name, 0o666)
	if err != nil {
		return err
	}
	return file.Finish(writePicture(ctx, file, files.quota, picture))
}

// Readlink lets a draft follow links, where the file system has them.
func (f meteredFiles) Readlink(name string) (string, error) {
	if links, ok := f.Files.(interface{ Readlink(string) (string, error) }); ok {
		return links.Readlink(name)
	}
	return "", errors.ErrUnsupported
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
