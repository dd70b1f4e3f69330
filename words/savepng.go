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
	"github.com/neonforth/neonforth/words/internal/files"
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

func savePicture(ctx context.Context, system files.System, name string, picture image.Image) error {
	file, err := draft.Open(system, name, 0o666)
	if err != nil {
		return err
	}
	return file.Finish(writePicture(ctx, file, system.Quota, picture))
}

// writePicture encodes in a goroutine, because the encoder can work for a second without a write that could stop it.
func writePicture(ctx context.Context, w io.Writer, room *files.Quota, picture image.Image) error {
	encoded, encoding := io.Pipe()
	defer encoded.Close()
	defer context.AfterFunc(ctx, func() { encoded.Close() })()
	go func() { encoding.CloseWithError(png.Encode(encoding, picture)) }()
	for part := make([]byte, 8*files.BufferSize); ; {
		n, err := encoded.Read(part)
		if err == io.EOF {
			return nil
		}
		if err = cmp.Or(err, room.Spend(int64(n))); err != nil {
			return err
		}
		if _, err := w.Write(part[:n]); err != nil {
			return err
		}
	}
}
