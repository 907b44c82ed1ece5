package main

import (
	"fmt"
	"math"
	"slices"

	"gonum.org/v1/gonum/mat"

	"github.com/swarmbench/swarmbench/algorithms"
	"github.com/swarmbench/swarmbench/internal/repro"
	"github.com/swarmbench/swarmbench/tools/internal/fatal"
)

// probe hands a problem to a function, so that passes are timed as methods call them.
type probe struct{ use func(*algorithms.Problem) }

func (probe) Info() algorithms.Info { return algorithms.Info{Name: "probe"} }

func (b probe) Run(p *algorithms.Problem) error {
	b.use(p)
	return nil
}

// passTimes are the seconds of one pass. Transposed is SciPy's cost with a row
// for each centre, which is less usual but much faster to reduce.
type passTimes struct{ Lloyd, Cost, Transposed, KHM float64 }

// timePasses gives both sides the same starts, from random rows. A descent
// runs until no point moves, or for scikit-learn's usual 300 steps.
func timePasses(in instance, power float64) (ours, theirs passTimes) {
	n, d := in.data.Dims()
	var starts [][]float64
	in.solve(fatal.Must(algorithms.Parse("probe", probe{func(p *algorithms.Problem) {
		for range min(10, 1+100_000_000/(n*d*in.k)) {
			starts = append(starts, p.RandomRows())
		}
		perStart := func(use func(centers []float64)) float64 {
			centers := make([]float64, in.k*d)
			return fastest(func() {
				for _, start := range starts {
					copy(centers, start)
					use(centers)
				}
			}) / float64(len(starts))
		}
		ours.Lloyd = perStart(func(c []float64) { p.Lloyd(c, 300) })
		ours.Cost = perStart(func(c []float64) { p.Cost(c) })
		khm := fatal.Must(algorithms.ParseObjective(fmt.Sprint("khm:p=", power)))
		ours.KHM = perStart(func(c []float64) { p.CostUnder(khm, c) })
	}})), algorithms.Options{})
	steps := in.solve(fatal.Must(algorithms.Parse("probe", probe{func(p *algorithms.Problem) {
		for _, start := range starts {
			centers := slices.Clone(start)
			p.Propose(centers, p.Lloyd(centers, 300))
		}
	}})), algorithms.Options{}).Passes
	ours.Lloyd *= float64(len(starts)) / steps
	in.askPython(fmt.Sprint("passes:", power), 1, slices.Concat(starts...), &theirs)
	return ours, theirs
}

func passTable(power float64, count int, instanceAt func(i int) instance) {
	header("instance", "Lloyd step, µs", "× scikit-learn", "cost, µs", "× SciPy", "× SciPy transposed",
		fmt.Sprintf("KHM cost at p=%v, µs", power), "× NumPy")
	var means [4]float64
	for i := range count {
		in := instanceAt(i)
		ours, theirs := timePasses(in, power)
		ratios := [4]float64{
			theirs.Lloyd / ours.Lloyd,
			theirs.Cost / ours.Cost,
			theirs.Transposed / ours.Cost,
			theirs.KHM / ours.KHM,
		}
		row(in.name, 1e6*ours.Lloyd, ratios[0], 1e6*ours.Cost, ratios[1], ratios[2], 1e6*ours.KHM, ratios[3])
		for j, ratio := range ratios {
			means[j] += math.Log(ratio) / float64(count)
		}
	}
	row("geometric mean", "", math.Exp(means[0]), "", math.Exp(means[1]), math.Exp(means[2]), "", math.Exp(means[3]))
}

func passes() {
	specs := []string{"iris", "glass", "wine-white", "s1", "a3", "letter:k=26", "birch1"}
	passTable(3.5, len(specs), func(i int) instance { return load(specs[i]) })
}

// shapes times the passes far from the usual instances.
func shapes() {
	all := []struct {
		kind    string
		n, d, k int
	}{
		{"blobs", 50, 3, 2}, {"blobs", 1_000_000, 3, 8}, {"blobs", 20_000, 7, 1000}, {"blobs", 5000, 512, 20},
		{"duplicates", 100_000, 5, 30}, {"uniform", 100_000, 1, 12}, {"uniform", 30_000, 13, 2},
		{"uniform", 10_000, 33, 40}, {"uniform", 5000, 65, 500}, {"uniform", 4000, 129, 60}, {"uniform", 3000, 512, 50},
	}
	passTable(2.7, len(all), func(i int) instance {
		s := all[i]
		name := fmt.Sprintf("%s %d×%d, k=%d", s.kind, s.n, s.d, s.k)
		if s.kind == "blobs" {
			return newInstance(name, load(fmt.Sprintf("blobs:n=%d:d=%d:k=%d", s.n, s.d, s.k)).matrix, s.k)
		}
		r, matrix := repro.NewRand(1), mat.NewDense(s.n, s.d, nil)
		matrix.Apply(func(int, int, float64) float64 {
			if s.kind == "duplicates" {
				return math.Floor(3 * r.Float64())
			}
			return r.Float64()
		}, matrix)
		return newInstance(name, matrix, s.k)
	})
}
