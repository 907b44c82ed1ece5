package main

import "github.com/swarmbench/swarmbench/internal/kernel"

// A call runs a kernel once, on a block of 32 points unless its name says otherwise.
type call struct {
	name      string
	run       func(kernel.Path)
	hasNoTwin bool // in plain Go
}

// The kernels do the same work whatever the values, so all calls share these zeros.
const room = 1 << 14

var (
	x, centers, out = make([]float64, room), make([]float64, room), make([]float64, room)
	singles         = make([]float32, room)
	words, list     = make([]int32, room), make([]int32, k)
	masks           = make([]uint32, room)
	bounds          = make([]uint16, room)

	weights  = new([kernel.Block]float64)
	labels   = new([kernel.Block]int32)
	votes    = new([kernel.Block]uint32)
	work     = new(kernel.Work)
	sums     = new([kernel.Lanes]float64)
	twoSums  = new([2 * kernel.Lanes]float64)
	settings = new([3 * kernel.Lanes]float64)
)

// k is the number of centres, or of tiles.
const k = 8

func calls() []call {
	return []call{
		{name: "Cost, d=2, k=8", run: func(p kernel.Path) { p.Cost(x, 2, centers, list, weights, work, sums) }},
		{name: "Cost, d=16, k=8", run: func(p kernel.Path) { p.Cost(x, 16, centers, list, weights, work, sums) }},
		{name: "Nearest, d=2, k=8", run: func(p kernel.Path) { p.Nearest(x, 2, centers, list, labels, labels, work) }},
		{name: "Nearest, d=16, k=8", run: func(p kernel.Path) { p.Nearest(x, 16, centers, list, labels, labels, work) }},
		{name: "Rivals, d=2, k=8", run: func(p kernel.Path) { p.Rivals(x, 2, centers, list, x, labels, labels, work) }},
		{name: "Rivals, d=16, k=8", run: func(p kernel.Path) { p.Rivals(x, 16, centers, list, x, labels, labels, work) }},
		{name: "Contenders, d=4, k=8", run: func(p kernel.Path) { p.Contenders(x, x, x, 4, centers, list, 0, masks, work) }},
		{name: "Tally, d=16", run: func(p kernel.Path) {
			p.Tally(x, 16, centers, 0, labels, labels, weights, out, new([1]uint32))
		}},
		{name: "HarmonicQuarters, p=3.5, d=4, k=8", run: func(p kernel.Path) {
			p.HarmonicQuarters(x, 4, centers, k, x, 1, 1, weights, out, work, sums)
		}},
		{name: "HarmonicAny, d=4, k=8", run: func(p kernel.Path) {
			p.HarmonicAny(x, 4, centers, k, x, 0, 0, weights, out, work, sums)
		}},
		{name: "FuzzyTwo, d=4, k=8", run: func(p kernel.Path) {
			p.FuzzyTwo(x, 4, centers, k, x, 0, 0, weights, out, work, sums)
		}},
		{name: "Pull, d=4, k=8", run: func(p kernel.Path) { p.Pull(x, 4, centers, k, x, work, out) }},
		{name: "CompeteAndRepel, d=4, 16 particles", run: func(p kernel.Path) {
			p.CompeteAndRepel(x, 2, 4, centers, 0, 1, kernel.Lanes, out, settings)
		}},
		{name: "Gain, d=4, 128 points", run: func(p kernel.Path) { p.Gain(x, 4, 0, centers, list, x, out, twoSums) }},
		{name: "Chords, d=4, 128 points", run: func(p kernel.Path) {
			p.Chords(x, 4, 0, centers, centers, 0, k, x, out, masks, twoSums)
		}},
		{name: "Distance, d=128, 1 point", run: func(p kernel.Path) { p.Distance(x[:128], centers) }},
		{name: "Round, d=128, 1 point", run: func(p kernel.Path) { p.Round(x[:128], centers, 1, words) }},
		{name: "MeasurePanel, d=128, k=16, 8 points", run: func(p kernel.Path) {
			p.MeasurePanel(words, kernel.Words(128), list, words, masks, masks, masks)
		}},
		{name: "Age, 256 points", run: func(p kernel.Path) { p.Age(bounds, bounds, 1, 1, masks[:8]) }},
		{name: "Screen, d=16, k=8", hasNoTwin: true, run: func(p kernel.Path) {
			p.Screen(x, 16, centers, 1, singles, list, k, 0, 0, singles, singles, votes)
		}},
	}
}
