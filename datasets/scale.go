package datasets

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/mat"
)

// A Scaling maps the input's units to those of an instance's matrix, by
// (value − Offset) / Spread in each column. The zero value changes nothing.
type Scaling struct {
	// Name is "minmax", "zscore" or empty.
	Name           string
	Offset, Spread []float64
}

// Apply returns a point of the input in the units of the matrix.
func (s Scaling) Apply(point []float64) []float64 {
	scaled := slices.Clone(point)
	s.applyTo(scaled)
	return scaled
}

func (s Scaling) applyTo(point []float64) {
	for j, offset := range s.Offset {
		point[j] = (point[j] - offset) / s.Spread[j]
	}
}

// Restore returns a point of the matrix, such as a centre, in the input's units.
func (s Scaling) Restore(point []float64) []float64 {
	restored := make([]float64, len(point))
	for j, v := range point {
		restored[j] = s.restoreValue(j, v)
	}
	return restored
}

// restoreValue returns a value of one column in the input's units.
func (s Scaling) restoreValue(column int, v float64) float64 {
	if s.Name == "" {
		return v
	}
	return float64(v*s.Spread[column]) + s.Offset[column]
}

// scale rescales a matrix in place. A constant column becomes 0.
func scale(m *mat.Dense, name string) Scaling {
	if name == "none" {
		return Scaling{}
	}
	n, _ := m.Dims()
	low, high := slices.Clone(m.RawRowView(0)), slices.Clone(m.RawRowView(0))
	for i := range n {
		for j, v := range m.RawRowView(i) {
			low[j], high[j] = min(low[j], v), max(high[j], v)
		}
	}
	s := Scaling{Name: name, Offset: low, Spread: make([]float64, len(low))}
	for j := range low {
		s.Spread[j] = high[j] - low[j]
		if isConstant(low[j], high[j]) {
			s.Spread[j] = 1
			m.SetCol(j, slices.Repeat(low[j:j+1], n))
		}
	}
	if name == "zscore" {
		s.standardize(m)
	}
	for i := range n {
		s.applyTo(m.RawRowView(i))
	}
	return s
}

// isConstant reports whether a range is none but for rounding, as that from 0.3
// to 0.1 + 0.2. Scaled, the rounding would count as much as any other column.
func isConstant(low, high float64) bool {
	const (
		double = 2e-14 // some dozens of roundings, or two in the 15 digits of a spreadsheet
		single = 4e-7  // a few of float32
	)
	if low == math.Trunc(low) && high == math.Trunc(high) && math.Abs(high) < 1<<53 {
		return low == high // whole numbers are exact
	}
	tolerance := double
	if float64(float32(low)) == low && float64(float32(high)) == high && math.Abs(high) < 1<<16 {
		tolerance = single
	}
	return high-low <= tolerance*math.Abs(high)
}

// standardize turns minima and ranges into means and standard deviations of the
// population. It sums on the unit interval, where neither a large offset nor
// tiny units cost digits.
func (s Scaling) standardize(m *mat.Dense) {
	n, d := m.Dims()
	mean, squares := make([]float64, d), make([]float64, d)
	for i := range n {
		for j, v := range m.RawRowView(i) {
			mean[j] += (v - s.Offset[j]) / s.Spread[j]
		}
	}
	for j := range mean {
		mean[j] /= float64(n)
	}
	for i := range n {
		for j, v := range m.RawRowView(i) {
			deviation := (v-s.Offset[j])/s.Spread[j] - mean[j]
			squares[j] += float64(deviation * deviation)
		}
	}
	for j := range mean {
		s.Offset[j] = s.restoreValue(j, mean[j])
		if squares[j] > 0 {
			s.Spread[j] *= math.Sqrt(squares[j] / float64(n))
		}
	}
}
