package bench

import (
	"fmt"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"
	"gonum.org/v1/gonum/stat"

	"github.com/swarmbench/swarmbench/bench/score"
	"github.com/swarmbench/swarmbench/bench/store"
)

// A picture has at most pictureRows rows, and fewer of wide data, down to
// fewestPictureRows, so as to hold about pictureValues values.
const (
	pictureRows       = 2000
	fewestPictureRows = 100
	pictureValues     = 30_000
)

// NewPicture samples the rows of a data set for drawing. Classes and the names
// of the columns may be nil.
func NewPicture(points *mat.Dense, classes []int, columns []string) *store.Picture {
	n, d := points.Dims()
	p := &store.Picture{Origin: make([]float64, d), Axes: [2][]float64{make([]float64, d), make([]float64, d)}}
	for _, i := range score.Sample(n, min(pictureRows, max(fewestPictureRows, pictureValues/d)), 1) {
		p.Rows = append(p.Rows, slices.Clone(points.RawRowView(i)))
		if classes != nil {
			p.Classes = append(p.Classes, classes[i])
		}
	}
	if d > 2 && principalPlane(p) {
		return p
	}
	for axis := range min(d, 2) {
		p.Axes[axis][axis], p.Titles[axis] = 1, fmt.Sprintf("x%d", axis+1)
		if axis < len(columns) {
			p.Titles[axis] = columns[axis]
		}
	}
	return p
}

// principalPlane turns the picture to its first two principal components, if
// its rows have any.
func principalPlane(p *store.Picture) bool {
	sample := mat.NewDense(len(p.Rows), len(p.Origin), slices.Concat(p.Rows...))
	var pc stat.PC
	if len(p.Rows) < 2 || !pc.PrincipalComponents(sample, nil) {
		return false
	}
	variances := pc.VarsTo(nil)
	total := floats.Sum(variances)
	if !(total > 0) {
		return false
	}
	var vectors mat.Dense
	pc.VectorsTo(&vectors)
	for j := range p.Origin {
		p.Origin[j] = stat.Mean(mat.Col(nil, j, sample), nil)
	}
	for i, axis := range p.Axes {
		mat.Col(axis, i, &vectors)
		if floats.Sum(axis) < 0 { // the sign is arbitrary, so fix it
			floats.Scale(-1, axis)
		}
		p.Titles[i] = fmt.Sprintf("PC%d (%.0f%%)", i+1, 100*variances[i]/total)
	}
	return true
}
