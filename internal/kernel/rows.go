package kernel

import "math"

// These methods take one point as a matrix stores it, which suits many attributes.
// The kernels take whole rows of lanes, and the attributes left over are done here.

// Distance returns the squared distance from x to center.
func (p Path) Distance(x, center []float64) float64 {
	var sums [Lanes]float64
	center = center[:len(x)]
	p.rowDistance(x, center, len(x)/Block, len(x)%Block/Lanes, &sums)
	total := Total(&sums)
	for t := len(x) &^ (Lanes - 1); t < len(x); t++ {
		difference := x[t] - center[t]
		total += float64(difference * difference)
	}
	return total
}

// Account adds weight times x − center to residual, and returns their Distance.
func (p Path) Account(x, center []float64, weight float64, residual []float64) float64 {
	var sums [Lanes]float64
	center, residual = center[:len(x)], residual[:len(x)]
	p.rowAccount(x, center, len(x)/Block, len(x)%Block/Lanes, weight, residual, &sums)
	total := Total(&sums)
	for t := len(x) &^ (Lanes - 1); t < len(x); t++ {
		difference := x[t] - center[t]
		residual[t] += float64(weight * difference)
		total += float64(difference * difference)
	}
	return total
}

// Enclose widens the box from low to high so that it holds x.
func (p Path) Enclose(x, low, high []float64) {
	low, high = low[:len(x)], high[:len(x)]
	p.rowEnclose(x, len(x)/Lanes, low, high)
	for t := len(x) &^ (Lanes - 1); t < len(x); t++ {
		low[t] = min(low[t], x[t])
		high[t] = max(high[t], x[t])
	}
}

// AddMoments adds x − origin to sums, and its squares to squares.
func (p Path) AddMoments(x, origin, sums, squares []float64) {
	origin, sums, squares = origin[:len(x)], sums[:len(x)], squares[:len(x)]
	if len(x) >= Lanes {
		p.rowMoments(x, origin, len(x)/Lanes, sums, squares)
	}
	for t := len(x) &^ (Lanes - 1); t < len(x); t++ {
		difference := x[t] - origin[t]
		sums[t] += difference
		squares[t] += float64(difference * difference)
	}
}

// Words returns the length of a rounded vector of d attributes.
func Words(d int) int { return 1 + (d+1)/2 }

// Round rounds scale times x − origin, which is at most LongestRounded long, to
// integers. The first word is half their squared length, rounded up, and each
// of the others holds two of them.
func (p Path) Round(x, origin []float64, scale float64, words []int32) {
	var sums [Lanes]float64
	origin, words = origin[:len(x)], words[:Words(len(x))]
	p.rowRound(x, origin, len(x)/(2*Lanes), scale, words[1:], &sums)
	square := int64(Total(&sums))
	done := len(x) &^ (2*Lanes - 1)
	clear(words[1+done/2:])
	for t := done; t < len(x); t++ {
		rounded := int64(math.RoundToEven((x[t] - origin[t]) * scale))
		square += rounded * rounded
		words[1+t/2] |= int32(uint16(rounded)) << (16 * (t & 1))
	}
	words[0] = int32((square + 1) / 2)
}
