package score_test

import (
	"encoding/json"
	"flag"
	"fmt"
	"math"
	"os"
	"slices"
	"testing"

	"gonum.org/v1/gonum/mat"
	"pgregory.net/rapid"

	"github.com/swarmbench/swarmbench/internal/score"
)

func TestMain(m *testing.M) {
	if err := flag.Set("rapid.seed", "1"); err != nil {
		panic(err)
	}
	m.Run()
}

func Example() {
	points := mat.NewDense(4, 1, []float64{0, 1, 10, 11})
	labels, classes := []int{1, 1, 0, 0}, []int{0, 0, 1, 1}

	fmt.Println("ARI", score.Agree(labels, classes).ARI)
	fmt.Println("Davies-Bouldin", score.NewPartition(points, labels, nil).Shape().DaviesBouldin)
	// Output:
	// ARI 1
	// Davies-Bouldin 0.1
}

func TestScoresMatchScikitLearn(t *testing.T) {
	text, err := os.ReadFile("testdata/cases.json")
	if err != nil {
		t.Fatal(err)
	}
	var cases []struct {
		Points          []float64
		Labels, Classes []int
		Want            map[string]float64
	}
	if err := json.Unmarshal(text, &cases); err != nil || len(cases) == 0 {
		t.Fatal("no cases:", err)
	}
	for i, c := range cases {
		n := len(c.Labels)
		p := score.NewPartition(mat.NewDense(n, len(c.Points)/n, c.Points), c.Labels, nil)
		a, s := score.Agree(c.Labels, c.Classes), p.Shape()
		for name, got := range map[string]float64{
			"ari": a.ARI, "nmi": a.NMI, "f": a.FMeasure, "accuracy": a.Accuracy, "silhouette": p.Silhouette(1),
			"db": s.DaviesBouldin, "ch": s.CalinskiHarabasz, "sim": s.Sim, "diff": s.Diff,
		} {
			if want := c.Want[name]; !(math.Abs(got-want) <= 1e-10*max(1, want)) {
				t.Errorf("case %d: %s = %v, want %v", i, name, got, want)
			}
		}
	}
}

func TestRenamedClassesAgreePerfectly(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		classes := rapid.SliceOfN(rapid.IntRange(0, 5), 1, 40).Draw(t, "classes")
		names := rapid.Permutation([]int{0, 1, 2, 3, 4, 5, 6}).Draw(t, "names")
		labels := make([]int, len(classes))
		for i, class := range classes {
			labels[i] = names[class]
		}
		if a := score.Agree(labels, classes); a.ARI != 1 || a.FMeasure != 1 || a.Accuracy != 1 || a.NMI < 1-1e-12 {
			t.Fatalf("%+v, want all 1", a)
		}
	})
}

func TestUndefinedShapesAreNaN(t *testing.T) {
	points := mat.NewDense(3, 1, []float64{1, 2, 4})
	one := score.NewPartition(points, []int{2, 2, 2}, nil)
	if s := one.Shape(); !math.IsNaN(s.DaviesBouldin) || !math.IsNaN(s.CalinskiHarabasz) || !math.IsNaN(one.Silhouette(1)) || s.Diff != 0 {
		t.Errorf("one cluster: %+v", s)
	}
	each := score.NewPartition(points, []int{0, 1, 2}, nil)
	if s := each.Shape(); s.DaviesBouldin != 0 || !math.IsNaN(s.CalinskiHarabasz) || each.Silhouette(1) != 0 || s.Diff != 6 {
		t.Errorf("a cluster for each point: %+v", s)
	}
}

func TestCentroidIndexCountsMisplacedCentres(t *testing.T) {
	truth := [][]float64{{0}, {10}, {20}, {30}}
	for want, found := range [][][]float64{
		{{31}, {1}, {9}, {22}},
		{{-1}, {1}, {16}, {30}},
		{{-1}, {0}, {1}, {24}},
	} {
		if a, b := score.CentroidIndex(found, truth), score.CentroidIndex(truth, found); a != want || b != want {
			t.Errorf("index of %v = %d and %d, want %d", found, a, b, want)
		}
	}
}

func TestSampleIsSortedDistinctAndFull(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		n, size := rapid.IntRange(1, 50).Draw(t, "n"), rapid.IntRange(1, 50).Draw(t, "size")
		got := score.Sample(n, size, rapid.Uint64().Draw(t, "seed"))
		if !slices.IsSorted(got) || len(slices.Compact(got)) != min(n, size) || got[len(got)-1] >= n {
			t.Fatalf("Sample = %v", got)
		}
	})
}
