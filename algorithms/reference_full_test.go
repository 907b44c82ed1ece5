//go:build full

package algorithms_test

import (
	"slices"
	"testing"
)

func TestPSOKMAttractionOnTheLargerSets(t *testing.T) {
	expectAttraction(t, 100, map[string]float64{
		"wine-white": 100, "a1": 91, "a2": 64, "s1": 96, "s2": 99, "s3": 39, "s4": 7,
	})
}

func TestDefaultHitsFor99SeedsIn100(t *testing.T) {
	expectDefaultHits(t, 100, "glass", "wine-red", "wine-white", "s1", "s2", "s3", "s4", "a1", "a2", "a3")
}

// The values are medians of the authors' HG-means at its defaults.
func TestDefaultMatchesHGMeansOnHardInstances(t *testing.T) {
	for instance, median := range map[string]float64{
		"u1060:k=50": 255780502.6, "u1060:k=100": 97250912.7, "pcb3038:k=50": 98253889.6,
		"pcb3038:k=100": 47964095.7,
		"image:k=50":    2224790.28, "page:k=20": 1669850396, "cmc:k=30": 6293.9417,
		"wine-red:k=25": 41896.8721, "wine-white:k=25": 480872.169,
	} {
		t.Run(instance, func(t *testing.T) {
			r := newRunner(t, "guided-swap", instance)
			var sses []float64
			for seed := range 5 {
				sses = append(sses, r.data.SSE(r.run(t, seed).Centers))
			}
			slices.Sort(sses)
			if sses[2] > median*(1+1e-9) {
				t.Errorf("median %v, want at most %v", sses[2], median)
			}
		})
	}
}

func TestDefaultHitsTheLeastDistanceFor95SeedsIn100(t *testing.T) { expectDistanceHits(t, 100) }
