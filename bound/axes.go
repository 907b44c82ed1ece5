package bound

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"
)

// principal is the data on its principal axes, the longest first.
type principal struct {
	origin []float64
	axes   *mat.Dense // a row for each
	points *mat.Dense
	// products are those of the points' columns, so the diagonal holds each axis's sum of squares.
	products mat.SymDense
	distortion
}

// findPrincipal returns nil if the axes are dear, and the crew may not wait for them.
func findPrincipal(c *crew, data *mat.Dense, m metric, k int) *principal {
	const workPerProduct, cheapProducts = 4, 2e9
	n, d := data.Dims()
	products := float64(n) * float64(d) * float64(min(n, d))
	if products <= cheapProducts {
		return newPrincipal(data, m, k)
	}
	c.charge(int(workPerProduct * products))
	if c.stopped() {
		return nil
	}
	// The library cannot be interrupted, so it is left to finish on a copy.
	found, own := make(chan *principal, 1), mat.DenseCopyOf(data)
	go func() { found <- newPrincipal(own, m, k) }()
	select {
	case p := <-found:
		return p
	case <-c.ctx.Done():
		return nil
	}
}

func newPrincipal(data *mat.Dense, m metric, k int) *principal {
	n, d := data.Dims()
	p := &principal{origin: make([]float64, d), points: &mat.Dense{}}
	// The mean is taken from the first row, so that an offset costs no digits.
	first := data.RawRowView(0)
	for i := range n {
		for t, x := range data.RawRowView(i) {
			p.origin[t] += x - first[t]
		}
	}
	floats.AddScaledTo(p.origin, first, 1/float64(n), p.origin)
	centered, lengths := mat.NewDense(n, d, nil), make([]float64, n)
	for i := range n {
		row := floats.SubTo(centered.RawRowView(i), data.RawRowView(i), p.origin)
		lengths[i] = floats.Dot(row, row)
	}
	p.axes = principalAxes(centered)
	p.points.Mul(centered, p.axes.T())
	p.products.SymOuterK(1, mat.DenseCopyOf(p.points.T()))
	var overlaps mat.SymDense
	overlaps.SymOuterK(1, p.axes)
	p.distortion = newDistortion(m, lengths, d, k, mat.Norm(&overlaps, 1))
	return p
}

// principalAxes needs no accuracy for a bound to hold, since what it returns is measured.
func principalAxes(centered *mat.Dense) *mat.Dense {
	n, d := centered.Dims()
	var vectors mat.Dense
	if d > n {
		var svd mat.SVD
		converged := svd.Factorize(centered, mat.SVDThinV)
		if !converged {
			return ownAxes(n, d)
		}
		svd.VTo(&vectors)
		return mat.DenseCopyOf(vectors.T())
	}
	var scatter mat.SymDense
	var eigen mat.EigenSym
	// The negative has its eigenvalues in the order wanted.
	scatter.SymOuterK(-1, mat.DenseCopyOf(centered.T()))
	converged := eigen.Factorize(&scatter, true)
	if !converged {
		return ownAxes(d, d)
	}
	eigen.VectorsTo(&vectors)
	return mat.DenseCopyOf(vectors.T())
}

func ownAxes(count, d int) *mat.Dense {
	axes := mat.NewDense(count, d, nil)
	for j := range count {
		axes.Set(j, j, 1)
	}
	return axes
}

func (p *principal) count() int { return p.products.SymmetricDim() }

func (p *principal) squares(axis int) float64 { return p.products.At(axis, axis) }

// place returns the coordinates of centres on the axes.
func (p *principal) place(centers []float64) *mat.Dense {
	d := len(p.origin)
	moved := mat.NewDense(len(centers)/d, d, slices.Clone(centers))
	for j := range len(centers) / d {
		floats.Sub(moved.RawRowView(j), p.origin)
	}
	var placed mat.Dense
	placed.Mul(moved, p.axes.T())
	return &placed
}

// largestEigenvalue bounds that of the products, with each axis scaled by the root of its share.
func (p *principal) largestEigenvalue(shares []float64) float64 {
	largest := 0.0
	for a := range shares {
		sum := 0.0
		for b := range shares {
			sum += math.Abs(p.products.At(a, b)) * math.Sqrt(shares[b])
		}
		largest = max(largest, sum*math.Sqrt(shares[a]))
	}
	return largest
}
