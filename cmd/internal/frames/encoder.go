package frames

import (
	"bytes"
	"compress/zlib"
	"encoding/binary"
	"hash/crc32"
	"image"
	"image/png"
	"io"
	"os"
	"slices"
)

// An encoder makes one PNG after another, and reuses its buffers.
type encoder struct {
	scratch    bytes.Buffer
	buffers    *png.EncoderBuffer
	compressor *zlib.Writer
	rows       []byte
}

// Get and Put make the encoder its own png.EncoderBufferPool.
func (e *encoder) Get() *png.EncoderBuffer  { return e.buffers }
func (e *encoder) Put(b *png.EncoderBuffer) { e.buffers = b }

const (
	pngSignature = "\x89PNG\r\n\x1a\n"
	headerEnd    = len(pngSignature) + 25 // the chunk IHDR has one size
)

// encode returns the file, which is good until the next call.
func (e *encoder) encode(img image.Image) ([]byte, error) {
	e.scratch.Reset()
	if paletted, ok := img.(*image.Paletted); ok && len(paletted.Palette) == 2 {
		return e.encodeOneBit(paletted)
	}
	general := png.Encoder{CompressionLevel: png.BestSpeed, BufferPool: e}
	err := general.Encode(&e.scratch, img)
	return e.scratch.Bytes(), err
}

// signature is the chunk that follows a frame's header, by which a later export knows that it may remove the frame.
func signature() []byte { return appendChunk(nil, "tEXt", []byte("Software\x00neonforth --frames")) }

func (e *encoder) writeSigned(w io.Writer, img image.Image) error {
	file, err := e.encode(img)
	if err == nil {
		_, err = w.Write(slices.Concat(file[:headerEnd], signature(), file[headerEnd:]))
	}
	return err
}

// wrote reports whether a file is a frame of ours. One with no signature is, if it is the very bytes that encode makes of its picture.
func (e *encoder) wrote(file *os.File) bool {
	head, _ := io.ReadAll(io.LimitReader(file, 1<<10)) // past the largest palette
	if len(head) > headerEnd && bytes.HasPrefix(head[headerEnd:], signature()) {
		return true
	}
	const bestSpeed = "IDAT\x78\x01" // which spares decoding most other programs' pictures
	config, err := png.DecodeConfig(bytes.NewReader(head))
	if err != nil || config.Width*config.Height > MaxPixels || !bytes.Contains(head, []byte(bestSpeed)) {
		return false
	}
	rest, _ := io.ReadAll(io.LimitReader(file, 4*MaxPixels))
	theirs := append(head, rest...)
	img, err := png.Decode(bytes.NewReader(theirs))
	if err != nil {
		return false
	}
	ours, err := e.encode(img)
	return err == nil && bytes.Equal(ours, theirs)
}

// encodeOneBit exists because image/png packs such a picture with an interface
// call for each pixel, which would be four fifths of an export's time.
func (e *encoder) encodeOneBit(img *image.Paletted) ([]byte, error) {
	const (
		oneBitPaletted = "\x01\x03\x00\x00\x00"
		unfiltered     = 0
	)
	size := img.Rect.Size()
	e.rows = e.rows[:0]
	for y := range size.Y {
		e.rows = appendBits(append(e.rows, unfiltered), img.Pix[y*img.Stride:][:size.X])
	}
	if e.compressor == nil {
		e.compressor, _ = zlib.NewWriterLevel(nil, zlib.BestSpeed) // only a bad level fails
	}
	e.compressor.Reset(&e.scratch)
	e.compressor.Write(e.rows) // Close reports a failure
	if err := e.compressor.Close(); err != nil {
		return nil, err
	}

	header := binary.BigEndian.AppendUint32(binary.BigEndian.AppendUint32(nil, uint32(size.X)), uint32(size.Y))
	var palette []byte
	for _, c := range img.Palette {
		palette = rgbOf(c).appendTo(palette)
	}
	file := appendChunk([]byte(pngSignature), "IHDR", append(header, oneBitPaletted...))
	file = appendChunk(file, "PLTE", palette)
	file = appendChunk(file, "IDAT", e.scratch.Bytes())
	return appendChunk(file, "IEND", nil), nil
}

// appendBits packs pixels that are 0 or 1 eight to a byte, the first highest.
func appendBits(out, pixels []byte) []byte {
	// The product has the low bit of each of the eight bytes in its top byte.
	gather := func(eight []byte) byte { return byte(binary.LittleEndian.Uint64(eight) * 0x8040201008040201 >> 56) }
	for ; len(pixels) >= 8; pixels = pixels[8:] {
		out = append(out, gather(pixels))
	}
	if len(pixels) > 0 {
		var last [8]byte
		copy(last[:], pixels)
		out = append(out, gather(last[:]))
	}
	return out
}

func appendChunk(file []byte, kind string, data []byte) []byte {
	file = binary.BigEndian.AppendUint32(file, uint32(len(data)))
	start := len(file)
	file = append(append(file, kind...), data...)
	return binary.BigEndian.AppendUint32(file, crc32.ChecksumIEEE(file[start:]))
}
