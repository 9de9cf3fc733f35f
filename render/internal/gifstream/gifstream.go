// Package gifstream encodes a GIF one frame at a time, where image/gif needs all frames in memory.
package gifstream

import (
	"bytes"
	"compress/lzw"
	"encoding/binary"
	"image"
	"slices"
	"time"
)

// MaxColors is the size limit of a palette. A GIF has 256 colors, and the last is transparent: it
// marks the pixels that a frame leaves unchanged.
const (
	MaxColors        = 255
	transparentIndex = MaxColors
)

// Encoder builds one GIF file in memory.
type Encoder struct {
	file          []byte
	width         int
	previousFrame []uint8
	scanline      []uint8
	compressor    lzw.Writer
	compressed    bytes.Buffer
}

// NewEncoder starts a GIF that plays once, or forever if loop is set. palette holds the red, green
// and blue, from 0 to 255, of at most MaxColors colors.
func NewEncoder[Color ~[3]int32](size image.Point, palette []Color, loop bool) *Encoder {
	const (
		globalColorTable = "\xf7\x00\x00"
		loopExtension    = "\x21\xff\x0bNETSCAPE2.0\x03\x01\x00\x00\x00"
	)
	file := append(appendUint16s([]byte("GIF89a"), size.X, size.Y), globalColorTable...)
	for _, c := range slices.Concat(palette, make([]Color, MaxColors+1-len(palette))) {
		file = append(file, byte(c[0]), byte(c[1]), byte(c[2]))
	}
	if loop {
		file = append(file, loopExtension...)
	}
	return &Encoder{file: file, width: size.X, previousFrame: bytes.Repeat([]byte{transparentIndex}, size.X*size.Y)}
}

// AddFrame appends the pixels of frame that differ from the previous frame. frame holds the palette
// index of every pixel, row by row. delay is rounded down to 10 ms.
func (e *Encoder) AddFrame(frame []uint8, delay time.Duration) {
	const (
		graphicControl = "\x21\xf9\x04\x05" // Do not dispose; has a transparent index.
		literalBits    = 8
	)
	area := e.findChangedArea(frame)
	e.file = append(appendUint16s(append(e.file, graphicControl...), int(delay/(10*time.Millisecond))), transparentIndex, 0, ',')
	e.file = append(appendUint16s(e.file, area.Min.X, area.Min.Y, area.Dx(), area.Dy()), 0, literalBits)

	// No write can fail: the destination is memory.
	e.compressed.Reset()
	e.compressor.Reset(&e.compressed, lzw.LSB, literalBits)
	for y := area.Min.Y; y < area.Max.Y; y++ {
		start := y*e.width + area.Min.X
		e.scanline = append(e.scanline[:0], frame[start:][:area.Dx()]...)
		previous := e.previousFrame[start:][:len(e.scanline)]
		for x, index := range e.scanline {
			if index == previous[x] {
				e.scanline[x] = transparentIndex
			}
			previous[x] = index
		}
		_, _ = e.compressor.Write(e.scanline)
	}
	_ = e.compressor.Close()
	for block := range slices.Chunk(e.compressed.Bytes(), 255) {
		e.file = append(append(e.file, byte(len(block))), block...)
	}
	e.file = append(e.file, 0)
}

// findChangedArea returns at least one pixel, because a frame cannot be empty.
func (e *Encoder) findChangedArea(frame []uint8) (area image.Rectangle) {
	for y := range len(frame) / e.width {
		current, previous := frame[y*e.width:][:e.width], e.previousFrame[y*e.width:][:e.width]
		if bytes.Equal(current, previous) {
			continue
		}
		left, right := 0, e.width
		for current[left] == previous[left] {
			left++
		}
		for current[right-1] == previous[right-1] {
			right--
		}
		area = area.Union(image.Rect(left, y, right, y+1))
	}
	if area.Empty() {
		return image.Rect(0, 0, 1, 1)
	}
	return area
}

// Len returns the size of the file that Finish would return.
func (e *Encoder) Len() int { return len(e.file) + 1 }

// Finish returns the complete file. No frame may be added afterwards.
func (e *Encoder) Finish() []byte { return append(e.file, ';') }

func appendUint16s(dst []byte, values ...int) []byte {
	for _, value := range values {
		dst = binary.LittleEndian.AppendUint16(dst, uint16(value))
	}
	return dst
}
