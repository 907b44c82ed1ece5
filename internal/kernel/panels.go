package kernel

import (
	"math"

	"golang.org/x/sys/cpu"
)

// A panel is sixteen centres, each rounded by [Path.Round] with the scale negated,
// and stored word by word. A key is half the squared distance from a rounded point
// to one of them, or up to 1 more, with the centre's lane in place of its low bits.
const (
	// PanelWidth is the number of centres in a panel.
	PanelWidth = 16
	// Batch divides the length of every list of points.
	Batch = 8
	// LongestRounded leaves room for rounding below 2^15, so that keys stay below 2^31.
	LongestRounded = 32000
	// MostRounded is the most attributes for which that room is enough.
	MostRounded = 1 << 20
	// NoCenter is the first word of a lane without a centre, whose other words are 0.
	// Its keys are above all others.
	NoCenter = math.MinInt32
)

// MeasurePanel sets sixteen keys for each listed point, and the least and the
// second least of them. A point and a centre each have so many words.
func (p Path) MeasurePanel(points []int32, words int, list, panel []int32, keys, least, second []uint32) {
	if p == AVX512 && !cpu.X86.HasAVX512VNNI {
		p = AVX2
	}
	p.measurePanel(points, words, list, panel, keys[:PanelWidth*len(list)], least[:len(list)], second[:len(list)])
}

func measurePanelPlain(points []int32, words int, list, panel []int32, keys, least, second []uint32) {
	for at, i := range list {
		point := points[int(i)*words:][:words]
		least[at], second[at] = math.MaxUint32, math.MaxUint32
		for first := 0; first < PanelWidth; first += 4 {
			for lane, sum := range fourSums(point, panel[first:]) {
				key := uint32(sum)&^(PanelWidth-1) | uint32(first+lane)
				keys[at*PanelWidth+first+lane] = key
				second[at] = min(second[at], max(least[at], key))
				least[at] = min(least[at], key)
			}
		}
	}
}

// fourSums returns half the squared distances to the first four lanes of a panel.
func fourSums(point, panel []int32) [4]int32 {
	a, b, c, d := panel[0], panel[1], panel[2], panel[3]
	for _, word := range point[1:] {
		panel = panel[PanelWidth:]
		centers := (*[4]int32)(panel)
		lower, upper := int32(int16(word)), word>>16
		a += lower*int32(int16(centers[0])) + upper*(centers[0]>>16)
		b += lower*int32(int16(centers[1])) + upper*(centers[1]>>16)
		c += lower*int32(int16(centers[2])) + upper*(centers[2]>>16)
		d += lower*int32(int16(centers[3])) + upper*(centers[3]>>16)
	}
	return [4]int32{a + point[0], b + point[0], c + point[0], d + point[0]}
}

func agePlain(lower, reach []uint16, drift, share int, due []uint32) {
	for b := range due {
		bounds, reaches := (*[Block]uint16)(lower[b*Block:]), (*[Block]uint16)(reach[b*Block:])
		var within uint32
		for i := range bounds {
			bound := max(0, int(bounds[i])-drift)
			bounds[i] = uint16(bound)
			within |= bit(bound*share>>16 <= int(reaches[i])) << i
		}
		due[b] = within
	}
}
