package geometry

import (
	"math"
	"reflect"
	"testing"

	"gonum.org/v1/gonum/blas/blas64"

	"github.com/swarmbench/swarmbench/internal/kernel"
	"github.com/swarmbench/swarmbench/internal/repro"
)

// cleaveAll cuts all the points, starting from a centre at the offset.
func cleaveAll(m blas64.General, offset float64, path kernel.Path) Cut {
	center := make([]float64, m.Cols)
	fill(center, offset)
	cut := Cut{Slots: make([]int32, m.Rows), Halves: [2][]float64{center, center}}
	for i := range cut.Slots {
		cut.Slots[i] = int32(i)
	}
	NewScanner(New(m, path), 1).Cleave([]*Cut{&cut}, 3)
	return cut
}

// Some points lie apart from the rest, by a shift in every attribute. Ward's formula gives the gain.
func TestCleaveCutsOffAGroupOfAnySize(t *testing.T) {
	for _, c := range []struct {
		n, d, apart          int
		shift, scale, offset float64
	}{
		{n: 400, d: 100, apart: 190, shift: 1.5, scale: 1},
		{n: 20_000, d: 3, apart: 1, shift: 500, scale: 1},
		{n: 20_000, d: 25, apart: 7, shift: 20, scale: 1, offset: 1e12},
		{n: 5000, d: 9, apart: 1000, shift: 9, scale: 1e95},
		{n: 5000, d: 21, apart: 1000, shift: 9, scale: 1e-45},
	} {
		r := repro.NewRand(1)
		m := blas64.General{Rows: c.n, Cols: c.d, Stride: c.d, Data: make([]float64, c.n*c.d)}
		for i := range m.Data {
			value := r.Normal()
			if i/c.d < c.apart {
				value += c.shift
			}
			m.Data[i] = c.offset + c.scale*value
		}
		cut := cleaveAll(m, c.offset, kernel.Go)
		shift := c.shift * c.scale
		want := float64(c.apart*(c.n-c.apart)) / float64(c.n) * float64(c.d) * shift * shift
		if !(math.Abs(cut.Gain/want-1) < 0.1) || !(cut.Halves[1][0]-c.offset > shift/2) {
			t.Errorf("%+v: the gain is %v, want %v; the smaller half is at %v", c, cut.Gain, want, cut.Halves[1][0])
		}
		for _, path := range kernel.Paths() {
			if !reflect.DeepEqual(cleaveAll(m, c.offset, path), cut) {
				t.Errorf("%+v: %v differs from plain Go", c, path)
			}
		}
	}
}

func TestCopiesOfOnePointCannotBeCleaved(t *testing.T) {
	copies := blas64.General{Rows: 50, Cols: 3, Stride: 3, Data: make([]float64, 150)}
	for _, center := range []float64{0, 0.1} {
		cut := cleaveAll(copies, center, kernel.Best())
		if cut.Gain != 0 {
			t.Errorf("from %v the gain is %v", center, cut.Gain)
		}
	}
}
