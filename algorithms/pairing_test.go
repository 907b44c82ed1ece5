package algorithms

import (
	"slices"
	"testing"

	"github.com/swarmbench/swarmbench/internal/repro"
)

func TestPairingUndoesAShuffle(t *testing.T) {
	const d = 3
	r := repro.NewRand(1)
	for _, k := range []int{1, 7, mostPairedExactly + 1, 4000} {
		a, b := make([]float64, k*d), make([]float64, k*d)
		want := upTo(k)
		r.Shuffle(k, func(i, j int) { want[i], want[j] = want[j], want[i] })
		for i := range a {
			a[i] = r.Float64()
			b[want[i/d]*d+i%d] = a[i] + 1e-12*r.Float64()
		}
		if !slices.Equal(pairCenters(a, b, d), want) {
			t.Errorf("k=%d: the centres are not paired with their copies", k)
		}
	}
}

func TestRegionsAreLinkedDifferences(t *testing.T) {
	var all []difference
	for j, place := range []float64{0, 50, 2, 1, 51} {
		all = append(all, difference{center: j, own: []float64{place}, donated: []float64{place + 0.2}, spacing: 1})
	}
	region, rest := takeRegion(all)
	var centers []int
	for _, d := range region {
		centers = append(centers, d.center)
	}
	slices.Sort(centers)
	if !slices.Equal(centers, []int{0, 2, 3}) || len(rest) != 2 {
		t.Errorf("the first region has the centres %v, and %d are left", centers, len(rest))
	}
}
