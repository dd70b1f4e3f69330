package graphics

import (
	"bufio"
	"encoding/binary"
	"errors"
	"fmt"
	"hash/crc32"
	"image/color"
	"image/png"
	"io"
	"strings"

	"github.com/neonforth/neonforth/words/internal/quickdraw"
)

const (
	pngSignature = "\x89PNG\r\n\x1a\n"
	maxFontFile  = 64 << 20
)

var errCutShort = errors.New("it is damaged: the file is cut short")

// A File is a picture's or a font's, open for reading.
type File struct {
	io.ReadSeeker
	Size  int64
	Close func() error
}

// A dataFile is a File that looks for an interrupt at each read.
type dataFile struct {
	File
	poll func()
}

func (f *dataFile) Read(buffer []byte) (int, error) {
	f.poll()
	return f.File.Read(buffer[:min(len(buffer), 1<<16)])
}

// load pops a file's name and has the file read. An error names the file.
func (g *Set) load(noun string, read func(*dataFile) error) {
	name, file, err := g.options.PopFile()
	if err == nil {
		defer file.Close()
		err = read(&dataFile{file, g.m.Poll})
	}
	if err != nil {
		g.m.Fail(codeLoad, fmt.Errorf("cannot load the %s %q: %w", noun, name, err))
	}
}

// expect checks that a file begins with one of the signatures, and goes back to its start.
// A file that was only given another name is called what it is.
func (f *dataFile) expect(format string, signatures ...string) error {
	head, err := io.ReadAll(io.LimitReader(f, 16))
	if err != nil {
		return err
	}
	for _, signature := range signatures {
		if strings.HasPrefix(string(head), signature) {
			_, err = f.Seek(0, io.SeekStart)
			return err
		}
	}
	for _, other := range [...]struct{ mark, format string }{
		{"\x89PNG", "a PNG"}, {"\xFF\xD8\xFF", "a JPEG"}, {"GIF8", "a GIF"}, {"WEBP", "a WebP"}, {"<svg", "an SVG"}, {"wOF", "a WOFF"}, {"PK\x03\x04", "a zip"},
	} {
		if strings.Contains(string(head), other.mark) && other.format == format {
			return errors.New("it is damaged, perhaps by being copied as text")
		} else if strings.Contains(string(head), other.mark) {
			return fmt.Errorf("it is %s file, not %s file", other.format, format)
		}
	}
	if len(head) == 0 {
		return errors.New("the file is empty")
	}
	return fmt.Errorf("it is not %s file", format)
}

// readPNG decodes no pixel until it knows that the picture fits and that the file is whole.
func (g *Set) readPNG(f *dataFile) (*quickdraw.Picture, error) {
	if err := f.expect("a PNG", pngSignature); err != nil {
		return nil, err
	}
	config, err := png.DecodeConfig(f)
	if err != nil {
		return nil, damaged(err)
	}
	if max(config.Width, config.Height) > quickdraw.MaxPictureSide {
		return nil, fmt.Errorf("it is %d x %d, and a side can be at most %d pixels", config.Width, config.Height, quickdraw.MaxPictureSide)
	}
	perPixel := 2 * pixelBytes // the decoder's image, and ours
	switch config.ColorModel {
	case color.RGBA64Model, color.NRGBA64Model, color.Gray16Model:
		perPixel += pixelBytes
	}
	if need := perPixel * config.Width * config.Height; !g.fits(need) {
		return nil, fmt.Errorf("it is %d x %d, and reading that takes %d MiB, which the memory limit has no room for", config.Width, config.Height, need>>20+1)
	}
	if err := checkChunks(f); err != nil {
		return nil, damaged(err)
	}
	if _, err := f.Seek(0, io.SeekStart); err != nil {
		return nil, err
	}
	decoded, err := png.Decode(bufio.NewReader(f))
	if err != nil {
		return nil, damaged(err)
	}
	return quickdraw.PictureOf(decoded, f.poll), nil
}

func damaged(err error) error {
	if errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF) {
		return errCutShort
	}
	return fmt.Errorf("it is damaged: %s", strings.TrimPrefix(strings.TrimPrefix(err.Error(), "png: "), "invalid format: "))
}

// checkChunks reads a PNG to its last chunk, and checks the sum of each.
func checkChunks(f *dataFile) error {
	if _, err := f.Seek(int64(len(pngSignature)), io.SeekStart); err != nil {
		return err
	}
	reader, sum, buffer := bufio.NewReader(f), crc32.NewIEEE(), make([]byte, 1<<15)
	for frame := make([]byte, 12); string(frame[4:8]) != "IEND"; sum.Reset() { // the length, the kind and the sum
		if _, err := io.ReadFull(reader, frame[:8]); err != nil {
			return err
		}
		sum.Write(frame[4:8])
		if _, err := io.CopyBuffer(sum, io.LimitReader(reader, int64(binary.BigEndian.Uint32(frame))), buffer); err != nil {
			return err
		}
		if _, err := io.ReadFull(reader, frame[8:]); err != nil {
			return err
		}
		if sum.Sum32() != binary.BigEndian.Uint32(frame[8:]) {
			return errors.New("a checksum is wrong")
		}
	}
	return nil
}

func (g *Set) readFont(f *dataFile) (*quickdraw.Font, error) {
	if err := f.expect("a TrueType or OpenType", "\x00\x01\x00\x00", "true", "OTTO", "ttcf"); err != nil {
		return nil, err
	}
	if f.Size > maxFontFile {
		return nil, fmt.Errorf("it has %d bytes, and a font can have at most %d MiB", f.Size, maxFontFile>>20)
	}
	if !g.fits(int(f.Size)) {
		return nil, fmt.Errorf("it has %d bytes, which the memory limit has no room for", f.Size)
	}
	data := make([]byte, f.Size)
	if _, err := io.ReadFull(f, data); err != nil {
		return nil, err
	}
	return quickdraw.ParseFont(data)
}
