package certificate

import (
	"context"
	"fmt"
	"math"

	"gonum.org/v1/gonum/mat"
)

// unit is the largest relative error of one operation.
const unit = 0x1p-53

// A projection is the data in a certificate's frame.
type projection struct {
	k       int
	squared bool
	// points are the kept part of the rows, with d coordinates each.
	points [][]float64
	d      int

	// The rest part of any partition costs at least restBound. restCosts is what
	// it has contributed to each multiplier.
	restBound float64
	restCosts []float64

	// epsilon bounds the error of a sum here, relative to the size of its terms.
	epsilon float64
	// No squared distance grows in the frame by more than the factor stretch.
	stretch float64
	// drift is the cost of the errors in the points' coordinates.
	drift float64
}

func project(ctx context.Context, data mat.Matrix, c *Certificate) (*projection, error) {
	n, d := data.Dims()
	p := &projection{k: c.K, squared: c.Objective == "sse", epsilon: 32 * float64(n+40*(d+4)) * unit}
	frame := c.Frame
	if frame == nil { // the data keeps its own axes, about its first row
		frame = &Frame{Origin: mat.Row(nil, 0, data)}
	}
	err := frame.validate(d, p.squared)
	if err != nil {
		return nil, err
	}
	p.stretch = max(1, largestEigenvalue(ctx, frame.Axes)) * (1 + float64((d+4)*(d+4))*unit)
	slip := 2 * float64(d+4) * unit * math.Sqrt(float64(d)*p.stretch) // of a point, relative to its length
	rest := make([][]float64, len(frame.Axes))                        // by axis
	for i := range n {
		row := mat.Row(nil, i, data)
		err := wantValues(fmt.Sprint("values of row ", i+1), row, d, largestCoordinate)
		if err != nil {
			return nil, err
		}
		for t := range row {
			row[t] -= frame.Origin[t]
		}
		p.drift += p.cost(slip * slip * dot(row, row))
		var point []float64
		if c.Frame == nil {
			point = row
		}
		for j, axis := range frame.Axes {
			along := dot(axis, row)
			if frame.Kept[j] > 0 {
				point = append(point, along*math.Sqrt(frame.Kept[j]))
			}
			rest[j] = append(rest[j], along*math.Sqrt(frame.Rest[j]))
		}
		p.points, p.d = append(p.points, point), len(point)
		if ctx.Err() != nil {
			return nil, ctx.Err()
		}
	}
	p.boundRest(ctx, rest)
	return p, ctx.Err()
}

// boundRest uses that k clusters explain no more of a sum of squares than its
// mean does, and k−1 times its largest eigenvalue.
func (p *projection) boundRest(ctx context.Context, columns [][]float64) {
	n, k := float64(len(p.points)), float64(p.k)
	largest := largestEigenvalue(ctx, columns)
	p.restCosts = make([]float64, len(p.points))
	total, ofMean := 0.0, 0.0
	for _, column := range columns {
		sum := 0.0
		for i, v := range column {
			sum += v
			p.restCosts[i] += v * v
		}
		ofMean += sum * sum / n
	}
	for i, squares := range p.restCosts {
		total += squares
		p.restCosts[i] += largest / n
	}
	margin := p.epsilon * (total + k*float64(len(columns))*largest)
	p.restBound = total - ofMean - (k-1)*largest - margin
}

// neededOfKept returns what the kept part must cost for the data to cost lower.
func (p *projection) neededOfKept(lower float64) float64 {
	// Underflow errs by less than this in a point's cost.
	underflow := p.cost(1e-280) * float64(len(p.points)*p.k)
	needed := math.Sqrt(p.stretch)*lower + p.drift
	if p.squared {
		root := math.Sqrt(p.stretch*lower) + math.Sqrt(p.drift)
		needed = root * root
	}
	return needed*(1+p.epsilon) + underflow - p.restBound
}

// cost turns a squared distance into a cost.
func (p *projection) cost(squaredDistance float64) float64 {
	if p.squared {
		return squaredDistance
	}
	return math.Sqrt(squaredDistance)
}

// largestEigenvalue bounds that of the vectors' dot products from above, by Gershgorin's discs.
// Once the context has ended, it returns the bound that needs no work.
func largestEigenvalue(ctx context.Context, vectors [][]float64) float64 {
	largest := 0.0
	for _, a := range vectors {
		if ctx.Err() != nil {
			return math.Inf(1)
		}
		sum := 0.0
		for _, b := range vectors {
			sum += math.Abs(dot(a, b))
		}
		largest = max(largest, sum)
	}
	return largest
}

func dot(a, b []float64) float64 {
	sum := 0.0
	for t, v := range a {
		sum += v * b[t]
	}
	return sum
}
