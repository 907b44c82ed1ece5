package bound

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"
)

// Products of rows or columns square the data, and so blur its short axes. These are shares
// of the greatest eigenvalue. Above the first, an axis is found to about ten digits. Below
// the second, an eigenvalue cannot be told from 0.
const sharpShare, noiseShare = 1e-6, 1e-13

// principalAxes returns a row for each axis, the longest first. They need no accuracy for a
// bound to hold, since their errors are measured. Poor ones would only weaken it.
func principalAxes(c *crew, centered *mat.Dense, k int) *mat.Dense {
	n, d := centered.Dims()
	find := axesOfTallData
	if d > n {
		find = axesOfWideData
	}
	axes, sharp := find(c, centered, k)
	if sharp || c.stopped() {
		return axes
	}
	// This is several times slower, but does not square the data.
	var svd mat.SVD
	converged := svd.Factorize(centered, mat.SVDThinV)
	if !converged {
		return ownAxes(min(n, d), d)
	}
	var columns mat.Dense
	svd.VTo(&columns)
	return transpose(&columns)
}

func axesOfTallData(c *crew, centered *mat.Dense, k int) (axes *mat.Dense, sharp bool) {
	squares, axes, ok := eigenvectors(c, columnProducts(c, centered))
	return axes, ok && floorIsSharp(squares, k)
}

// axesOfWideData finds each axis as a combination of the rows, which are fewer than the columns.
func axesOfWideData(c *crew, centered *mat.Dense, k int) (axes *mat.Dense, sharp bool) {
	squares, combinations, ok := eigenvectors(c, selfProducts(c, centered))
	if !ok || !floorIsSharp(squares, k) {
		return nil, false
	}
	// Centred rows have fewer axes than there are rows, so the last eigenvalue is noise.
	count := slices.IndexFunc(squares, func(s float64) bool { return s <= sharpShare*squares[0] })
	if count < 1 || squares[count] > noiseShare*squares[0] {
		return nil, false
	}
	axes = rowProducts(c, part(combinations, 0, count, 0, len(squares)), transpose(centered))
	for j := range count {
		axis := axes.RawRowView(j)
		floats.Scale(1/math.Sqrt(floats.Dot(axis, axis)), axis)
	}
	return axes, true
}

// floorIsSharp reports whether the eigenvalues that make the principal-axes bound, if any, stand clear of rounding.
func floorIsSharp(squares []float64, k int) bool {
	return k > len(squares) || squares[k-1] >= sharpShare*squares[0]
}

// eigenvectors returns the greatest value first, and a row for each vector. It overwrites the products.
func eigenvectors(c *crew, products *mat.SymDense) (values []float64, vectors *mat.Dense, ok bool) {
	if c.stopped() {
		return nil, nil, false
	}
	// The negative has its eigenvalues in the order wanted.
	products.ScaleSym(-1, products)
	var eigen mat.EigenSym
	converged := eigen.Factorize(products, true)
	if !converged {
		return nil, nil, false
	}
	values = eigen.Values(nil)
	floats.Scale(-1, values)
	var columns mat.Dense
	eigen.VectorsTo(&columns)
	return values, transpose(&columns), true
}

func ownAxes(count, d int) *mat.Dense {
	axes := mat.NewDense(count, d, nil)
	for j := range count {
		axes.Set(j, j, 1)
	}
	return axes
}
