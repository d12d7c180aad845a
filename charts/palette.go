package charts

import (
	"cmp"
	"encoding/binary"
	"image"
	"image/color"
	"iter"
	"maps"
	"slices"
)

// withPalette keeps a chart's commonest colours, and gives each other pixel the nearest of those. Only the soft
// edges of letters and lines have rare colours, so nothing is seen to change, and a PNG with a palette takes a
// fraction of the time to write.
func withPalette(bitmap *image.RGBA) *image.Paletted {
	const mostColours = 256
	area := map[uint32]int{}
	for pixel, length := range runsOf(bitmap) {
		area[pixel] += length
	}
	commonestFirst := slices.SortedFunc(maps.Keys(area), func(a, b uint32) int { return cmp.Or(area[b]-area[a], cmp.Compare(a, b)) })

	var palette color.Palette
	index := make(map[uint32]uint8, len(area))
	for _, pixel := range commonestFirst {
		colour := color.RGBA{uint8(pixel), uint8(pixel >> 8), uint8(pixel >> 16), uint8(pixel >> 24)}
		if len(palette) < mostColours {
			palette = append(palette, colour)
		}
		index[pixel] = uint8(palette.Index(colour))
	}

	paletted := image.NewPaletted(bitmap.Rect, palette)
	rest := paletted.Pix
	for pixel, length := range runsOf(bitmap) {
		nearest := index[pixel]
		for i := range rest[:length] {
			rest[i] = nearest
		}
		rest = rest[length:]
	}
	return paletted
}

// runsOf yields each run of equal pixels in a whole bitmap, and its length. A chart is mostly long runs.
func runsOf(bitmap *image.RGBA) iter.Seq2[uint32, int] {
	const pixelSize = 4
	return func(yield func(uint32, int) bool) {
		for rest := bitmap.Pix; len(rest) > 0; {
			pixel, end := binary.LittleEndian.Uint32(rest), pixelSize
			for end < len(rest) && binary.LittleEndian.Uint32(rest[end:]) == pixel {
				end += pixelSize
			}
			if !yield(pixel, end/pixelSize) {
				return
			}
			rest = rest[end:]
		}
	}
}
