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

// A pack is the parameters of gwo, woa, sca and hho. Their moves multiply a position
// by a random number, so their steps grow with the data's distance from the origin.
// That is as published; frame=centred frees them of it.
type pack struct {
	Population int    `param:"population" min:"1" max:"100000" tune:"5..200,log" help:"number of individuals"`
	Frame      string `param:"frame" choices:"data,centred" tune:"choices" help:"the data's units, or its box as ±1"`
	evolution
}

var defaultPack = pack{Population: usualPopulation, Frame: "data", evolution: defaultEvolution}

// originNote goes in the notes of those methods.
const originNote = "As published, its steps grow with the data's distance from the origin; frame=centred removes that."

func (a pack) Check(data *Data, k int) error { return checkRoom(a.Population, data, k) }

// gather returns the first population.
func (a pack) gather(p *Problem) *population {
	f := dataFrame(p)
	if a.Frame == "centred" {
		f = centredFrame(p)
	}
	pop := a.newPopulation(p, f)
	pop.fill(a.Population)
	return pop
}
