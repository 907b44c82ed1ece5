package figure

import (
	"fmt"
	"math"

	"gonum.org/v1/gonum/mat"

	"github.com/swarmbench/swarmbench/internal/number"
	"github.com/swarmbench/swarmbench/internal/repro"
)

// sampleRows returns all rows, or one at random from each of limit equal stretches.
func sampleRows(data mat.Matrix, limit int) [][]float64 {
	n, _ := data.Dims()
	rows := make([][]float64, min(n, limit))
	random := repro.NewRand(1)
	for i := range rows {
		from, to := i*n/len(rows), (i+1)*n/len(rows)
		rows[i] = mat.Row(nil, from+random.IntN(to-from), data)
	}
	return rows
}

// A projection maps rows into the unit square.
type projection struct {
	rows      [][]float64
	places    [][2]float64
	mean      []float64
	axes      [2][]float64
	low, span [2]float64
	explained float64 // the share of the variance that is in view
}

// project finds a plane that shows the data well, and places some rows on it.
func project(data mat.Matrix, points int) projection {
	rows := sampleRows(data, 2000)
	d := len(rows[0])
	p := projection{rows: rows, mean: make([]float64, d), span: [2]float64{1, 1}}
	for _, row := range rows {
		for j, v := range row {
			p.mean[j] += v / float64(len(rows))
		}
	}
	if d > 2 {
		p.findComponents()
	} else {
		p.axes = [2][]float64{{1, 0}, {0, 1}}
	}
	rows = sampleRows(data, points)
	p.rows = rows
	low, high := [2]float64{}, [2]float64{}
	for _, row := range rows {
		for a, v := range p.place(row) {
			low[a], high[a] = min(low[a], v), max(high[a], v)
		}
	}
	for a := range low {
		if high[a]-low[a] <= 1e-12*(high[0]-low[0]) {
			high[a] = max(high[0], 1)
			low[a] = -high[a]
		}
		p.low[a], p.span[a] = low[a], high[a]-low[a]
	}
	for _, row := range rows {
		p.places = append(p.places, p.place(row))
	}
	return p
}

func (p *projection) place(row []float64) (place [2]float64) {
	for a, axis := range p.axes {
		place[a] = (p.along(axis, row) - p.low[a]) / p.span[a]
	}
	return place
}

func (p *projection) along(axis, row []float64) (sum float64) {
	for j, v := range row {
		sum += float64((v - p.mean[j]) * axis[j])
	}
	return sum
}

// findComponents uses power iteration. Unlike a library's SVD it is linear in
// the number of columns, and gives the same picture on every CPU.
func (p *projection) findComponents() {
	total := 0.0
	for _, row := range p.rows {
		for j, v := range row {
			total += float64((v - p.mean[j]) * (v - p.mean[j]))
		}
	}
	random := repro.NewRand(1)
	for a := range p.axes {
		axis, variance := make([]float64, len(p.mean)), 0.0
		for j := range axis {
			axis[j] = random.Float64()
		}
		for range 100 {
			next := make([]float64, len(axis))
			for _, row := range p.rows {
				weight := p.along(axis, row) / max(total, math.SmallestNonzeroFloat64)
				for j, v := range row {
					next[j] += float64(weight * (v - p.mean[j]))
				}
			}
			if a == 1 {
				overlap := dot(next, p.axes[0])
				for j := range next {
					next[j] -= float64(overlap * p.axes[0][j])
				}
			}
			previous := variance
			if variance = math.Sqrt(dot(next, next)); variance < 1e-14 {
				clear(axis)
				break
			}
			for j := range next {
				axis[j] = next[j] / variance
			}
			if math.Abs(variance-previous) < 1e-7*variance {
				break
			}
		}
		p.axes[a] = axis
		p.explained += variance
	}
}

func dot(a, b []float64) (sum float64) {
	for i := range a {
		sum += float64(a[i] * b[i])
	}
	return sum
}

func (p *projection) describe(n int) string {
	d := len(p.mean)
	text := "Column 1 across, column 2 up"
	switch {
	case d == 1:
		text = "The one column runs across"
	case d > 2:
		text = fmt.Sprintf("Principal components 1 (across) and 2 (up), with %.1f%% of the variance", 100*p.explained)
	}
	if len(p.rows) < n {
		text += fmt.Sprintf("; %s of %s points", number.Count(len(p.rows)), number.Count(n))
	}
	return text + ". Crosses are centres."
}
