// Package pngstrip encodes an RGB PNG as horizontal strips that are compressed independently, so
// that a strip can be cached and reused in other pictures.
package pngstrip

import (
	"bytes"
	"encoding/binary"
	"hash/adler32"
	"hash/crc32"
	"image"
	"math/rand/v2"
	"slices"
	"sync"

	"github.com/klauspost/compress/flate" // A card takes a fifth less time than with compress/flate.
)

// Pixel holds red, green, blue and alpha, from the least significant byte. The encoder ignores alpha.
type Pixel uint32

// Strip is an IDAT chunk of consecutive scanlines, each stored as its difference from the one
// above. It can follow any strip that ends in the scanline that was painted above it.
type Strip struct {
	chunk []byte
	// adler and rawLength describe the filtered scanlines before compression.
	adler     uint32
	rawLength int
}

// MemorySize returns the number of bytes that s retains.
func (s Strip) MemorySize() int { return cap(s.chunk) }

// Pool limits how many strips are encoded at once. Create it with make(Pool, n). Each encoder
// allocates about a megabyte, on first use.
type Pool []encoder

type encoder struct {
	sync.Mutex
	pixels     []Pixel
	filtered   []byte
	compressor *flate.Writer
	compressed bytes.Buffer
}

// acquireEncoder locks and returns the first idle encoder. If none is idle, it blocks on a random one.
func (p Pool) acquireEncoder() *encoder {
	for i := range p {
		if p[i].TryLock() {
			return &p[i]
		}
	}
	e := &p[rand.IntN(len(p))]
	e.Lock()
	return e
}

// Encode returns the strip for area, which spans the picture's width. It calls paint to fill pixels, row by row, for
// paintArea: area and the scanline above it. An area at the top of the picture must be one scanline high.
func (p Pool) Encode(area image.Rectangle, paint func(paintArea image.Rectangle, pixels []Pixel)) Strip {
	const filterSub, filterUp = 1, 2
	e := p.acquireEncoder()
	defer e.Unlock()
	area.Min.Y--
	width, pixelCount := area.Dx(), area.Dx()*area.Dy()
	e.pixels = slices.Grow(e.pixels[:0], pixelCount)[:pixelCount]
	paint(area, e.pixels)
	if area.Min.Y >= 0 {
		return e.compressPixels(width, filterUp)
	}
	// The Sub filter subtracts the pixel to the left, so the reference is the scanline shifted right.
	copy(e.pixels[1:width], e.pixels[width:])
	e.pixels[0] = 0
	return e.compressPixels(width, filterSub)
}

// compressPixels stores each scanline of e.pixels but the first as its difference from the previous one.
func (e *encoder) compressPixels(width int, filter byte) Strip {
	const compressionLevel, chunkOverheadBytes = 6, 12
	// No write can fail: the level is valid and the destination is memory.
	if e.compressor == nil {
		e.compressor, _ = flate.NewWriter(&e.compressed, compressionLevel)
	}
	e.compressed.Reset()
	e.compressor.Reset(&e.compressed)
	checksum := adler32.New()
	e.filtered = slices.Grow(e.filtered[:0], 2+3*width)[:2+3*width]
	row, previous := e.filtered[:1+3*width], e.pixels[:width]
	row[0] = filter
	for scanline := range slices.Chunk(e.pixels[width:], width) {
		putDifferences(e.filtered[1:], scanline, previous)
		_, _ = e.compressor.Write(row)
		_, _ = checksum.Write(row)
		previous = scanline
	}
	_ = e.compressor.Flush()
	chunk := appendChunk(slices.Grow([]byte(nil), e.compressed.Len()+chunkOverheadBytes), "IDAT", e.compressed.Bytes())
	return Strip{chunk: chunk, adler: checksum.Sum32(), rawLength: len(row) * (len(e.pixels)/width - 1)}
}

// putDifferences needs one spare byte in dst: each pixel is written as four bytes, and the next overwrites the fourth.
func putDifferences(dst []byte, scanline, previous []Pixel) {
	previous = previous[:len(scanline)]
	for x, p := range scanline {
		binary.LittleEndian.PutUint32(dst[3*x:3*x+4], uint32(subtractChannels(p, previous[x])))
	}
}

// subtractChannels subtracts each channel of q from that of p, modulo 256.
func subtractChannels(p, q Pixel) Pixel {
	const highBits = 0x80808080
	return ((p | highBits) - (q &^ highBits)) ^ ((p ^ ^q) & highBits)
}

// Join returns a PNG file of the given size as consecutive byte slices, which share memory with strips.
func Join(size image.Point, strips []Strip) [][]byte {
	const (
		signature  = "\x89PNG\r\n\x1a\n"
		rgb8Format = "\x08\x02\x00\x00\x00"
		zlibHeader = "\x78\x01"
		finalBlock = "\x03\x00"
	)
	dimensions := binary.BigEndian.AppendUint32(binary.BigEndian.AppendUint32(nil, uint32(size.X)), uint32(size.Y))
	header := appendChunk(append(make([]byte, 0, 48), signature...), "IHDR", append(dimensions, rgb8Format...))
	parts, adler := append(make([][]byte, 0, len(strips)+2), appendChunk(header, "IDAT", []byte(zlibHeader))), uint32(1)
	for _, s := range strips {
		parts, adler = append(parts, s.chunk), combineAdler32(adler, s.adler, s.rawLength)
	}
	trailer := appendChunk(make([]byte, 0, 32), "IDAT", binary.BigEndian.AppendUint32([]byte(finalBlock), adler))
	return append(parts, appendChunk(trailer, "IEND", nil))
}

func appendChunk(dst []byte, chunkType string, data []byte) []byte {
	dst = binary.BigEndian.AppendUint32(dst, uint32(len(data)))
	start := len(dst)
	dst = append(append(dst, chunkType...), data...)
	return binary.BigEndian.AppendUint32(dst, crc32.ChecksumIEEE(dst[start:]))
}

// combineAdler32 returns the checksum of two concatenated byte sequences, given the checksum of each.
func combineAdler32(first, second uint32, secondLength int) uint32 {
	const modulus = 65521
	carry := uint64(first&0xffff) + modulus - 1
	low := (carry + uint64(second&0xffff)) % modulus
	high := (uint64(first>>16) + uint64(second>>16) + carry*uint64(secondLength)) % modulus
	return uint32(high<<16 | low)
}
