package algorithms

import "slices"

// A frame is the coordinates in which an optimiser works: the data's own, or
// those that map the data's bounding box to the range from −1 to 1.
type frame struct {
	low, high []float64 // of each of the k·d coordinates

	// These are nil in the data's own coordinates.
	middle, halfWidth []float64
	centers           []float64 // the result of toCenters
}

func dataFrame(p *Problem) frame {
	return frame{low: slices.Repeat(p.scanner.Low, p.k), high: slices.Repeat(p.scanner.High, p.k)}
}

func centredFrame(p *Problem) frame {
	f := dataFrame(p)
	f.centers = make([]float64, len(f.low))
	for i := range f.low {
		half := float64((f.high[i] - f.low[i]) / 2)
		f.middle = append(f.middle, f.low[i]+half)
		f.halfWidth = append(f.halfWidth, half)
		f.low[i], f.high[i] = -1, 1
	}
	return f
}

// toCenters returns a position in the data's coordinates, until the next call.
func (f *frame) toCenters(x []float64) []float64 {
	if f.middle == nil {
		return x
	}
	for i, v := range x {
		f.centers[i] = f.middle[i] + float64(v*f.halfWidth[i])
	}
	return f.centers
}

// fromCenters sets x to the position of some centres.
func (f *frame) fromCenters(x, centers []float64) {
	if f.middle == nil {
		copy(x, centers)
		return
	}
	for i, c := range centers {
		if f.halfWidth[i] > 0 {
			x[i] = (c - f.middle[i]) / f.halfWidth[i]
		}
	}
}

func clampInto(x, low, high []float64) {
	low, high = low[:len(x)], high[:len(x)]
	for i, v := range x {
		x[i] = min(max(v, low[i]), high[i])
	}
}
