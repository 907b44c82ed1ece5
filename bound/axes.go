package bound

import (
	"context"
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
	products *mat.SymDense
	distortion
}

// Finding the axes takes about n·d·min(n, d) products. So many take a second or two, and no limit applies to them.
const cheapProducts, workPerProduct = 2e9, 4

// findPrincipal returns nil if the axes are dear, and may not be waited for.
func (p *prover) findPrincipal(data *mat.Dense) *principal {
	m, k, workers := metricOf(p.options.Objective), p.options.K, p.options.Workers
	n, d := data.Dims()
	products := float64(n) * float64(d) * float64(min(n, d))
	if products <= cheapProducts {
		origin, centered := center(data)
		return newPrincipal(newCrew(context.WithoutCancel(p.caller), workers, 0), origin, centered, m, k)
	}
	ctx := p.caller
	if m == plain { // the axes alone prove nothing, so they are not worth overrunning the time
		ctx = p.crew.ctx
	}
	p.crew.charge(int(workPerProduct * products))
	if ctx.Err() != nil || p.crew.spent() >= p.crew.limit {
		return nil
	}
	// gonum's factorisations cannot be interrupted, so one may be left to finish on the centred copy.
	origin, centered := center(data)
	found := make(chan *principal, 1)
	go func() { found <- newPrincipal(newCrew(ctx, workers, 0), origin, centered, m, k) }()
	return p.await(ctx, found)
}

// await returns the axes, or nil if the context ends first. It reports once if the time runs out meanwhile.
func (p *prover) await(ctx context.Context, found <-chan *principal) *principal {
	timeIsUp := p.crew.ctx.Done()
	for ctx.Err() == nil {
		select {
		case axes := <-found:
			return axes
		case <-ctx.Done():
		case <-timeIsUp:
			timeIsUp = nil
			if ctx.Err() == nil && p.options.Progress != nil {
				p.options.Progress(Progress{Upper: p.best.cost, Seconds: p.seconds(), Cases: 1, Overdue: true})
			}
		}
	}
	return nil
}

// center returns the mean of the rows, and a copy of them less that.
func center(data *mat.Dense) (mean []float64, centered *mat.Dense) {
	n, d := data.Dims()
	mean = make([]float64, d)
	// The mean is taken from the first row, so that an offset costs no digits.
	first := data.RawRowView(0)
	for i := range n {
		for t, x := range data.RawRowView(i) {
			mean[t] += x - first[t]
		}
	}
	floats.AddScaledTo(mean, first, 1/float64(n), mean)
	centered = mat.NewDense(n, d, nil)
	for i := range n {
		floats.SubTo(centered.RawRowView(i), data.RawRowView(i), mean)
	}
	return mean, centered
}

// newPrincipal returns nil if the crew stops.
func newPrincipal(c *crew, origin []float64, centered *mat.Dense, m metric, k int) *principal {
	p := &principal{origin: origin, axes: principalAxes(c, centered, k)}
	if c.stopped() {
		return nil
	}
	p.points = rowProducts(c, centered, p.axes)
	p.products = columnProducts(c, p.points)
	p.distortion = newDistortion(m, centered, k, mat.Norm(selfProducts(c, p.axes), 1))
	if c.stopped() {
		return nil
	}
	return p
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
