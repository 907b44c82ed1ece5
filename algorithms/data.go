package algorithms

import (
	"fmt"
	"math"
	"slices"
	"sync"
	"sync/atomic"

	"gonum.org/v1/gonum/mat"

	"github.com/swarmbench/swarmbench/internal/geometry"
	"github.com/swarmbench/swarmbench/internal/kernel"
	"github.com/swarmbench/swarmbench/internal/repro"
)

// Within these limits no squared distance overflows or vanishes.
const (
	largestValue   = 1e100
	smallestExtent = 1e-50
)

// KernelPath names the instruction set in use: avx512, avx2 or go.
func KernelPath() string { return kernel.Best().String() }

// Data is a matrix of points, checked and laid out for the kernels. Any number
// of trials may share it. Its methods score answers, and charge nobody.
type Data struct {
	points   *geometry.Points
	workers  int          // see ShareScoring
	distinct atomic.Int64 // at least so many rows differ
	scratch  sync.Pool    // of *geometry.Partition
}

// NewData lays out a matrix with a row for each point. A *mat.Dense is not
// copied, and must not change while the Data is in use.
func NewData(m mat.Matrix) (*Data, error) {
	n, d := m.Dims()
	if n == 0 || d == 0 || n > math.MaxInt32-kernel.Block {
		return nil, fmt.Errorf("the data has %d rows and %d columns; it needs at least one of each, and under 2^31 rows",
			n, d)
	}
	dense, ok := m.(*mat.Dense)
	if !ok {
		dense = mat.DenseCopyOf(m)
	}
	data := &Data{points: geometry.New(dense.RawMatrix(), kernel.Best())}
	if err := data.checkValues(); err != nil {
		return nil, err
	}
	extent := data.widestRange()
	if extent > 0 && extent < smallestExtent {
		return nil, fmt.Errorf("the points differ by at most %.3g, which is too little to square; "+
			"rescale them, as scale=minmax does", extent)
	}
	return data, nil
}

func isUnusable(v float64) bool { return !(math.Abs(v) <= largestValue) }

// checkValues looks at the rows only if their bounding box shows a fault.
func (data *Data) checkValues() error {
	p := data.points
	if !slices.ContainsFunc(p.Low, isUnusable) && !slices.ContainsFunc(p.High, isUnusable) {
		return nil
	}
	for i := range p.N {
		t := slices.IndexFunc(p.Row(i), isUnusable)
		if t >= 0 {
			return fmt.Errorf("row %d, column %d is %v; values must be finite and at most %v in size",
				i+1, t+1, p.Row(i)[t], largestValue)
		}
	}
	return nil
}

// Dims returns the numbers of points and of attributes.
func (data *Data) Dims() (n, d int) { return data.points.N, data.points.D }

// Point appends point i to dst.
func (data *Data) Point(dst []float64, i int) []float64 { return append(dst, data.points.Row(i)...) }

func (data *Data) widestRange() float64 {
	widest := 0.0
	for t, high := range data.points.High {
		widest = max(widest, high-data.points.Low[t])
	}
	return widest
}

// CheckK reports why the points cannot form k clusters, if so.
func (data *Data) CheckK(k int) error {
	if k < 1 {
		return fmt.Errorf("k is %d; it must be at least 1", k)
	}
	if int64(k) <= data.distinct.Load() {
		return nil
	}
	seen := map[uint64]bool{}
	for i := 0; i < data.points.N && len(seen) < k; i++ {
		seen[fingerprint(data.points.Row(i))] = true
	}
	if len(seen) == 1 && k > 1 {
		return fmt.Errorf("k is %d, but all the points are equal; choose k=1, or check the columns in use", k)
	}
	if len(seen) < k {
		return fmt.Errorf("k is %d, but the data has only %d distinct points; choose k of at most %[2]d", k, len(seen))
	}
	data.distinct.Store(int64(k))
	return nil
}

// fingerprint is equal for equal points, and otherwise with a chance of 2^-64.
func fingerprint(point []float64) (hash uint64) {
	for _, v := range point {
		hash = repro.Mix(hash + 1 + math.Float64bits(v+0)) // -0 equals 0
	}
	return hash
}

// A Partition is the clusters that some centres make.
type Partition struct {
	Labels []int     // each point's nearest centre, the first on a tie
	Sizes  []int     // of each cluster
	Means  []float64 // of each cluster; an empty one keeps its centre
	SSE    float64   // the sum of squares around the means
}

// Partition gives each point to its nearest centre. The centres must be like
// those that Solve returns: whole, finite and at most 1e120 in size.
func (data *Data) Partition(centers []float64) Partition {
	part := data.assign(centers)
	defer data.giveBack(part)
	return describe(part)
}

// QuickPartition is Partition, but several times as fast on many points of many
// attributes. There, the last bits of the means and of their SSE differ.
func (data *Data) QuickPartition(centers []float64) Partition {
	scratch := data.borrow()
	defer data.giveBack(scratch)
	part := scratch.NewQuickPartition()
	part.Reset(centers)
	part.Assign()
	return describe(part)
}

func describe(part *geometry.Partition) Partition {
	sse := part.Scatter()
	return Partition{Labels: part.Labels(), Sizes: slices.Clone(part.Sizes), Means: slices.Clone(part.Centers), SSE: sse}
}

// SSE returns Partition(centers).SSE, without allocating.
func (data *Data) SSE(centers []float64) float64 {
	part := data.assign(centers)
	defer data.giveBack(part)
	return part.Scatter()
}

// TotalSSE returns the sum of squares around the mean of all the points.
func (data *Data) TotalSSE() float64 {
	if data.points.Wide() {
		return data.points.WideScatter()
	}
	return data.SSE(data.points.Row(0))
}

func (data *Data) assign(centers []float64) *geometry.Partition {
	part := data.borrow()
	part.Reset(centers)
	part.Assign()
	return part
}

// Cost returns an objective at some centres, which must be like those that Solve
// returns. It is NaN for an objective that is not Known.
func (data *Data) Cost(o Objective, centers []float64) float64 {
	if !o.Known() {
		return math.NaN()
	}
	return o.function().Cost(data, centers)
}

// countOf returns the number of centres.
func (data *Data) countOf(centers []float64) int { return len(centers) / data.points.D }

// ShareScoring lets each later call that scores an answer use so many goroutines.
// That changes no score. It must precede any such call.
func (data *Data) ShareScoring(workers int) { data.workers = workers }

func (data *Data) newScanner() *geometry.Scanner {
	return geometry.NewScanner(data.points, data.workers)
}

// borrow returns scratch space, which the caller must giveBack.
func (data *Data) borrow() *geometry.Partition {
	part, ok := data.scratch.Get().(*geometry.Partition)
	if !ok {
		part = data.newScanner().NewPartition()
	}
	return part
}

func (data *Data) giveBack(part *geometry.Partition) { data.scratch.Put(part) }
