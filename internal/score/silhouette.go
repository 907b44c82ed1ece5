package score

import (
	"cmp"
	"math"
	"slices"

	"gonum.org/v1/gonum/mat"

	"github.com/swarmbench/swarmbench/internal/kernel"
	"github.com/swarmbench/swarmbench/internal/repro"
)

// SilhouetteSample is the most points that [Partition.Silhouette] looks at.
const SilhouetteSample = 5000

// Silhouette returns the mean silhouette width (Rousseeuw 1987), from -1 to 1.
// Its cost is quadratic in the points, so above [SilhouetteSample] of them it
// is that of a sample of that size, which the seed decides.
func (p *Partition) Silhouette(seed uint64) float64 {
	rows := Sample(len(p.labels), SilhouetteSample, seed)
	slices.SortStableFunc(rows, func(a, b int) int { return cmp.Compare(p.labels[a], p.labels[b]) })
	sizes := make([]int, len(p.sizes))
	for _, row := range rows {
		sizes[p.labels[row]]++
	}
	if slices.Max(sizes) == len(rows) {
		return math.NaN()
	}

	// Each pair of clusters is measured once, for the points of both. The later
	// cluster comes in batches that stay in the cache.
	batchSize := p.batchSize()
	views := slices.Repeat([]view{{outside: math.Inf(1)}}, len(rows))
	for first := 0; first < len(rows); first += batchSize {
		if p.cancelled() {
			return math.NaN()
		}
		last := min(first+batchSize, len(rows))
		batch := p.newBatch(rows[first:last], views[first:last])
		for start := 0; start < last; {
			end := start + sizes[p.labels[rows[start]]]
			p.measure(batch, rows[start:end], views[start:end], sizes)
			start = end
		}
	}

	var total float64
	for i, v := range views {
		alone := sizes[p.labels[rows[i]]] == 1
		if !alone && v.inside != v.outside {
			total += (v.outside - v.inside) / max(v.inside, v.outside)
		}
	}
	return total / float64(len(rows))
}

// measure takes the rows of one cluster, with their views. They meet the points
// of the batch that are in that cluster or a later one, and the later meet them.
func (p *Partition) measure(b *batch, rows []int, views []view, sizes []int) {
	cluster := p.labels[rows[0]]
	runs := b.runs[slices.IndexFunc(b.runs, func(r run) bool { return r.cluster >= cluster }):]
	firstLater := runs[0].from
	if runs[0].cluster == cluster {
		firstLater = runs[0].to
	}
	later := b.views[firstLater:]
	sums := make([]float64, len(later))
	for i := range rows {
		if i%pointsAtOnce == 0 {
			b.measureFrom(p.points, rows[i:], runs[0].from)
		}
		distances := b.distancesOf(i % pointsAtOnce)
		for _, run := range runs {
			views[i].meet(distances[run.from:run.to], sizes[run.cluster], run.cluster == cluster)
		}
		for j, distance := range distances[firstLater:][:len(sums)] {
			sums[j] += distance
		}
	}
	for j, sum := range sums {
		later[j].outside = min(later[j].outside, sum/float64(len(rows)))
	}
}

// A view is what one point knows of the clusters that it has met.
type view struct {
	// inside is its mean distance to the rest of its own cluster, and outside
	// the least such mean for another.
	inside, outside float64
	// Of the cluster that it is meeting, it has seen so many points.
	seen int
	sum  float64
}

// meet takes the distances to some more points of a cluster of the given size.
func (v *view) meet(distances []float64, size int, isOwn bool) {
	v.sum += quickSum(distances)
	v.seen += len(distances)
	if v.seen < size {
		return
	}
	if isOwn {
		v.inside = v.sum / float64(size-1)
	} else {
		v.outside = min(v.outside, v.sum/float64(size))
	}
	v.seen, v.sum = 0, 0
}

// quickSum keeps four sums, which hides the latency of addition.
func quickSum(values []float64) float64 {
	var a, b, c, d float64
	for ; len(values) >= 4; values = values[4:] {
		a += values[0]
		b += values[1]
		c += values[2]
		d += values[3]
	}
	return (a + b) + (c + d) + repro.Sum(values)
}

// [kernel.Path.TileDistances] measures from a few points to tiles of others.
const (
	pointsAtOnce = 4
	tileSize     = 2 * kernel.Lanes
)

// A batch is some points, sorted by cluster and laid out in the kernels' tiles.
type batch struct {
	runs      []run
	views     []view
	values    []float64
	places    int       // in all the tiles
	distances []float64 // to each place, from each of the points last measured
	path      kernel.Path
}

// A run is the places in a batch that hold one cluster.
type run struct{ cluster, from, to int }

// batchSize is the most points in a batch that stays in the cache.
func (p *Partition) batchSize() int {
	const valuesInCache = 32_000
	_, d := p.points.Dims()
	return max(1, valuesInCache/d/tileSize) * tileSize
}

func (p *Partition) newBatch(rows []int, views []view) *batch {
	_, d := p.points.Dims()
	places := (len(rows) + tileSize - 1) / tileSize * tileSize
	b := &batch{
		views:     views,
		values:    make([]float64, places*d),
		places:    places,
		distances: make([]float64, pointsAtOnce*places),
		path:      kernel.Best(),
	}
	for i, row := range rows {
		tile := b.values[i/tileSize*tileSize*d:]
		for j, v := range p.points.RawRowView(row) {
			tile[j*tileSize+i%tileSize] = v
		}
		if i == 0 || p.labels[row] != p.labels[rows[i-1]] {
			b.runs = append(b.runs, run{cluster: p.labels[row], from: i})
		}
		b.runs[len(b.runs)-1].to = i + 1
	}
	return b
}

// measureFrom finds the distances from the first few rows to the places from first onwards.
func (b *batch) measureFrom(points *mat.Dense, rows []int, first int) {
	_, d := points.Dims()
	point := func(i int) []float64 { return points.RawRowView(rows[min(i, len(rows)-1)]) }
	first -= first % tileSize
	b.path.TileDistances(b.values[first*d:], d, (b.places-first)/tileSize,
		point(0), point(1), point(2), point(3), b.distances[first:], b.places)
}

// distancesOf returns those of the i-th row last measured.
func (b *batch) distancesOf(i int) []float64 { return b.distances[i*b.places:][:b.places] }

// Sample returns at most size of the numbers below n, in order, each as likely
// as any other.
func Sample(n, size int, seed uint64) []int {
	random := repro.NewRand(seed)
	chosen := make([]int, 0, min(n, size))
	for i := 0; i < n && len(chosen) < size; i++ {
		if random.IntN(n-i) < size-len(chosen) {
			chosen = append(chosen, i)
		}
	}
	return chosen
}
