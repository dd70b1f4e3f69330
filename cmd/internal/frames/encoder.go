package frames

import (
	"bytes"
	"compress/zlib"
	"encoding/binary"
	"hash/crc32"
	"image"
	"image/png"
	"io"
)

// An encoder writes one PNG after another, each in one write, and reuses its buffers.
type encoder struct {
	scratch    bytes.Buffer
	buffers    *png.EncoderBuffer
	compressor *zlib.Writer
	rows       []byte
}

// Get and Put make the encoder its own png.EncoderBufferPool.
func (e *encoder) Get() *png.EncoderBuffer  { return e.buffers }
func (e *encoder) Put(b *png.EncoderBuffer) { e.buffers = b }

func (e *encoder) encode(w io.Writer, img image.Image) error {
	e.scratch.Reset()
	if paletted, ok := img.(*image.Paletted); ok && len(paletted.Palette) == 2 {
		return e.encodeOneBit(w, paletted)
	}
	general := png.Encoder{CompressionLevel: png.BestSpeed, BufferPool: e}
	if err := general.Encode(&e.scratch, img); err != nil {
		return err
	}
	_, err := e.scratch.WriteTo(w)
	return err
}

// encodeOneBit exists because image/png packs such a picture with an interface
// call for each pixel, which would be four fifths of an export's time.
func (e *encoder) encodeOneBit(w io.Writer, img *image.Paletted) error {
	const (
		signature      = "\x89PNG\r\n\x1a\n"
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
		return err
	}

	header := binary.BigEndian.AppendUint32(binary.BigEndian.AppendUint32(nil, uint32(size.X)), uint32(size.Y))
	var palette []byte
	for _, c := range img.Palette {
		palette = rgbOf(c).appendTo(palette)
	}
	file := appendChunk([]byte(signature), "IHDR", append(header, oneBitPaletted...))
	file = appendChunk(file, "PLTE", palette)
	file = appendChunk(file, "IDAT", e.scratch.Bytes())
	_, err := w.Write(appendChunk(file, "IEND", nil))
	return err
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
