package datasets_test

import (
	"strings"
	"testing"

	"github.com/swarmbench/swarmbench/datasets"
	"github.com/swarmbench/swarmbench/internal/datasetstest"
)

func TestCatalogDescribesItsSets(t *testing.T) {
	for _, e := range datasets.Catalog() {
		t.Run(e.Name, func(t *testing.T) {
			in := datasetstest.Load(t, e.Name)
			if n, d := in.Data.Dims(); n != e.N || d != e.D || in.K != e.K || len(in.ClassNames) != e.Classes ||
				in.Credit != e.Credit {
				t.Errorf("%d by %d, k=%d, %d classes; the entry is %+v", n, d, in.K, len(in.ClassNames), e)
			}
		})
	}
}

func TestGivenBest(t *testing.T) {
	for spec, want := range map[string]float64{"iris:best=96.65": 96.65, "blobs:best=0": 0, "t105:best=1e3": 1000} {
		in := datasetstest.Load(t, spec)
		if in.GivenBest == nil || *in.GivenBest != want || strings.Contains(in.Label, "best") || in.Spec != spec {
			t.Errorf("%s: got %v, labelled %s, with spec %s", spec, in.GivenBest, in.Label, in.Spec)
		}
	}
	if in := datasetstest.Load(t, "iris"); in.GivenBest != nil {
		t.Errorf("iris has best=%v", *in.GivenBest)
	}
	for _, value := range []string{"-1", "NaN", "inf", "1,5"} {
		if _, err := datasets.Load(t.Context(), "iris:best="+value); err == nil {
			t.Errorf("best=%s was accepted", value)
		}
	}
}
