package datasets

import (
	"fmt"
	"math"
	"slices"
	"strconv"

	"gonum.org/v1/gonum/mat"

	"github.com/swarmbench/swarmbench/internal/repro"
	"github.com/swarmbench/swarmbench/internal/table"
)

// blobs are equal Gaussian clusters around centres that are uniform in a cube
// of side 100. The rows take the clusters in turn.
type blobs struct {
	N       int     `param:"n" min:"1" max:"250000000" help:"number of points"`
	D       int     `param:"d" min:"1" max:"100000" help:"number of columns"`
	K       int     `param:"k" min:"1" help:"number of clusters, both drawn and looked for"`
	Overlap float64 `param:"overlap" min:"0" max:"100" help:"deviation, as a share of half the centres' spacing"`
	Seed    int     `param:"seed" min:"0" help:"picks the draw"`
	Scale   string  `param:"scale" choices:"none,minmax,zscore" help:"rescale each column: to 0..1, or by its deviation"`
	Best    string  `param:"best" help:"a best-known value of the objective, to measure gaps from"`
}

func defaultBlobs() blobs { return blobs{N: 1000, D: 2, K: 5, Overlap: 0.3, Seed: 1, Scale: "none"} }

func (b blobs) generate() (*Instance, error) {
	const side = 100
	if b.K > b.N {
		return nil, fmt.Errorf("k=%d is more than n=%d; raise n", b.K, b.N)
	}
	if b.N > table.MaxCells/b.D {
		return nil, fmt.Errorf("n times d is more than %d values, which is the limit", table.MaxCells)
	}
	rng := repro.NewRand(repro.Seed("blobs", strconv.Itoa(b.Seed)))
	means := uniformMeans(rng, b.K, b.D, side)
	deviation := b.Overlap * spacing(means, side) / 2
	classes := make([]int, b.N)
	for i := range classes {
		classes[i] = i % b.K
	}
	return drawClasses(rng, means, slices.Repeat([]float64{deviation}, b.K), classes), nil
}

// spacing returns the mean distance to the nearest other mean, over the first
// hundred of them.
func spacing(means [][]float64, side float64) float64 {
	if len(means) == 1 {
		return side
	}
	sample, sum := means[:min(len(means), 100)], 0.0
	for i, a := range sample {
		nearest := math.Inf(1)
		for c, b := range means {
			squares := 0.0
			for j := range a {
				squares += float64((a[j] - b[j]) * (a[j] - b[j]))
			}
			if c != i {
				nearest = min(nearest, squares)
			}
		}
		sum += math.Sqrt(nearest)
	}
	return sum / float64(len(sample))
}

// paperTable draws t105 or t525: a large class and six small ones, all of
// variance 1 but the last, of 3. The paper gives neither dimension nor means,
// so both tables share seven that are uniform in a 6-cube of side 20, far
// enough apart for the classes to be the clusters.
func paperTable(e Entry) *Instance {
	small := map[string]int{"t105": 9, "t525": 44}[e.Name]
	classes := make([]int, e.N-6*small, e.N)
	for c := 1; c < e.K; c++ {
		classes = append(classes, slices.Repeat([]int{c}, small)...)
	}
	means := uniformMeans(repro.NewRand(repro.Seed("table means")), e.K, e.D, 20)
	deviations := []float64{1, 1, 1, 1, 1, 1, math.Sqrt(3)}
	return drawClasses(repro.NewRand(repro.Seed(e.Name)), means, deviations, classes)
}

func uniformMeans(rng *repro.Rand, k, d int, side float64) [][]float64 {
	means := make([][]float64, k)
	for c := range means {
		means[c] = make([]float64, d)
		for j := range d {
			means[c][j] = side * rng.Float64()
		}
	}
	return means
}

func drawClasses(rng *repro.Rand, means [][]float64, deviations []float64, classes []int) *Instance {
	in := &Instance{Data: mat.NewDense(len(classes), len(means[0]), nil), Classes: classes, ClassColumn: "class"}
	for i, c := range classes {
		row := in.Data.RawRowView(i)
		for j := range row {
			row[j] = means[c][j] + float64(deviations[c]*rng.Normal())
		}
	}
	for j := range means[0] {
		in.Columns = append(in.Columns, table.PlaceName(j))
	}
	for c := range means {
		in.ClassNames = append(in.ClassNames, strconv.Itoa(c+1))
	}
	return in
}
