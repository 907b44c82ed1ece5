package figure

import (
	"fmt"
	"math"

	"gonum.org/v1/gonum/mat"

	"github.com/swarmbench/swarmbench/internal/geometry"
	"github.com/swarmbench/swarmbench/internal/number"
	"github.com/swarmbench/swarmbench/internal/repro"
)

// sampleRows returns all rows, or one at random from each of limit equal stretches.
func sampleRows(data mat.Matrix, limit int) (rows [][]float64, numbers []int) {
	n, _ := data.Dims()
	size := min(n, limit)
	random := repro.NewRand(1)
	for i := range size {
		from, to := i*n/size, (i+1)*n/size
		number := from + random.IntN(to-from)
		rows = append(rows, mat.Row(nil, number, data))
		numbers = append(numbers, number)
	}
	return rows, numbers
}

// A projection maps rows into the unit square.
type projection struct {
	mean      []float64
	axes      [2][]float64
	low, size [2]float64 // the rectangle that becomes the square
	explained float64    // the share of the variance that is in view

	// The rows to draw, with their numbers in the data and their places.
	rows       [][]float64
	rowNumbers []int
	places     [][2]float64
}

// project finds a plane that shows the data well, and places some rows on it.
func project(data mat.Matrix, points int) projection {
	const rowsForPlane = 2000
	rows, _ := sampleRows(data, rowsForPlane)
	p := projection{mean: make([]float64, len(rows[0])), axes: [2][]float64{{1, 0}, {0, 1}}}
	for _, row := range rows {
		for j, v := range row {
			p.mean[j] += v / float64(len(rows))
		}
	}
	if len(p.mean) > 2 {
		p.findComponents(rows)
	}
	p.rows, p.rowNumbers = sampleRows(data, points)
	p.enclose(p.rows)
	for _, row := range p.rows {
		p.places = append(p.places, p.place(row))
	}
	return p
}

// enclose sets the rectangle to hold the rows and the mean.
func (p *projection) enclose(rows [][]float64) {
	var low, high [2]float64
	for _, row := range rows {
		for a, axis := range p.axes {
			v := p.along(axis, row)
			low[a] = min(low[a], v)
			high[a] = max(high[a], v)
		}
	}
	for a := range p.axes {
		flat := high[a]-low[a] <= 1e-12*(high[0]-low[0])
		if flat {
			high[a] = max(high[0], 1)
			low[a] = -high[a]
		}
		p.low[a] = low[a]
		p.size[a] = high[a] - low[a]
	}
}

func (p *projection) place(row []float64) (place [2]float64) {
	for a, axis := range p.axes {
		place[a] = (p.along(axis, row) - p.low[a]) / p.size[a]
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
func (p *projection) findComponents(rows [][]float64) {
	total := math.SmallestNonzeroFloat64
	for _, row := range rows {
		total += geometry.Distance(row, p.mean)
	}
	random := repro.NewRand(1)
	for a := range p.axes {
		axis := make([]float64, len(p.mean))
		for j := range axis {
			axis[j] = random.Float64()
		}
		p.explained += p.turnToComponent(axis, p.axes[:a], rows, total)
		p.axes[a] = axis
	}
}

// turnToComponent turns axis to the direction of most variance that is square to
// the earlier ones, and returns its share of the total. If there is no such
// direction, it clears axis.
func (p *projection) turnToComponent(axis []float64, earlier, rows [][]float64, total float64) (share float64) {
	const mostSteps, negligible, settled = 100, 1e-14, 1e-7
	for range mostSteps {
		next := make([]float64, len(axis))
		for _, row := range rows {
			weight := p.along(axis, row) / total
			for j, v := range row {
				next[j] += float64(weight * (v - p.mean[j]))
			}
		}
		for _, other := range earlier {
			overlap := dot(next, other)
			for j := range next {
				next[j] -= float64(overlap * other[j])
			}
		}
		previous := share
		share = math.Sqrt(dot(next, next))
		if share < negligible {
			clear(axis)
			break
		}
		for j := range next {
			axis[j] = next[j] / share
		}
		if math.Abs(share-previous) < settled*share {
			break
		}
	}
	return share
}

func dot(a, b []float64) (sum float64) {
	for i := range a {
		sum += float64(a[i] * b[i])
	}
	return sum
}

// describe says what the picture shows of data that has n rows.
func (p *projection) describe(n int) string {
	var text string
	switch len(p.mean) {
	case 1:
		text = "The one column runs across"
	case 2:
		text = "Column 1 across, column 2 up"
	default:
		text = fmt.Sprintf("Principal components 1 (across) and 2 (up), with %.1f%% of the variance", 100*p.explained)
	}
	if len(p.rows) < n {
		text += fmt.Sprintf("; %s of %s points", number.Count(len(p.rows)), number.Count(n))
	}
	return text + "."
}
