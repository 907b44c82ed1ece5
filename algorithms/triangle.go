package algorithms

import "math"

// This is the linear algebra of cma-es. gonum's would not replay, since it adds in
// an order, and fuses products in a way, that depend on the CPU.

// A triangle is a lower triangular matrix, or the lower half of a symmetric one.
// Row i has i+1 values.
type triangle [][]float64

func identity(n int) triangle {
	t := make(triangle, n)
	values := make([]float64, n*(n+1)/2)
	for i := range t {
		t[i], values = values[:i+1], values[i+1:]
		t[i][i] = 1
	}
	return t
}

// multiply sets dst to the triangular matrix times a vector.
func (t triangle) multiply(dst, vector []float64) {
	for i, row := range t {
		dst[i] = dot(row, vector)
	}
}

// An outerTerm is the matrix weight·vector·vectorᵀ.
type outerTerm struct {
	weight float64
	vector []float64
}

// update scales the symmetric matrix, and adds the terms to it.
func (t triangle) update(scale float64, terms []outerTerm) {
	for i, row := range t {
		for j := range row {
			row[j] *= scale
		}
		// Four terms at a time spare most of the loads and stores of the row.
		rest := terms
		for ; len(rest) >= 4; rest = rest[4:] {
			a, b := rest[0].vector[:len(row)], rest[1].vector[:len(row)]
			c, d := rest[2].vector[:len(row)], rest[3].vector[:len(row)]
			onA, onB := rest[0].weight*a[i], rest[1].weight*b[i]
			onC, onD := rest[2].weight*c[i], rest[3].weight*d[i]
			for j := range row {
				row[j] += float64(onA*a[j]) + float64(onB*b[j]) + (float64(onC*c[j]) + float64(onD*d[j]))
			}
		}
		for _, term := range rest {
			addScaled(row, term.weight*term.vector[i], term.vector)
		}
	}
}

// setToCholesky makes t·tᵀ equal a symmetric matrix. It returns false if that
// is not positive definite.
func (t triangle) setToCholesky(symmetric triangle) bool {
	for i, row := range t {
		for j, above := range t[:i] {
			row[j] = (symmetric[i][j] - dot(row[:j], above)) / above[j]
		}
		square := symmetric[i][i] - dot(row[:i], row)
		if !(square > 0) {
			return false
		}
		row[i] = math.Sqrt(square)
	}
	return true
}

// dot returns the inner product of a with as much of b. Four sums keep the CPU busy.
func dot(a, b []float64) float64 {
	b = b[:len(a)]
	var sum0, sum1, sum2, sum3 float64
	for len(a) >= 4 && len(b) >= 4 {
		sum0 += float64(a[0] * b[0])
		sum1 += float64(a[1] * b[1])
		sum2 += float64(a[2] * b[2])
		sum3 += float64(a[3] * b[3])
		a, b = a[4:], b[4:]
	}
	for i, v := range a {
		sum0 += float64(v * b[i])
	}
	return (sum0 + sum1) + (sum2 + sum3)
}

// addScaled adds scale times as much of v to dst.
func addScaled(dst []float64, scale float64, v []float64) {
	v = v[:len(dst)]
	for i := range dst {
		dst[i] += float64(scale * v[i])
	}
}
