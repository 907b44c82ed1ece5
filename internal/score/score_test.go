package score_test

import (
	"encoding/json"
	"flag"
	"fmt"
	"math"
	"os"
	"slices"
	"testing"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"
	"pgregory.net/rapid"

	"github.com/swarmbench/swarmbench/internal/geometry"
	"github.com/swarmbench/swarmbench/internal/repro"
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
			"ari": a.ARI, "nmi": a.NMI, "f": a.FMeasure, "accuracy": a.Accuracy, "purity": a.Purity,
			"silhouette": p.Silhouette(1), "dunn": p.Dunn(),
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
		a := score.Agree(labels, classes)
		if a.Purity != 1 || a.ARI != 1 || a.FMeasure != 1 || a.Accuracy != 1 || a.NMI < 1-1e-12 {
			t.Fatalf("%+v, want all 1", a)
		}
	})
}

func TestUndefinedShapesAreNaN(t *testing.T) {
	points := mat.NewDense(3, 1, []float64{1, 2, 4})
	one := score.NewPartition(points, []int{2, 2, 2}, nil)
	s := one.Shape()
	if !allNaN(s.DaviesBouldin, s.CalinskiHarabasz, one.Silhouette(1), one.Dunn()) || s.Diff != 0 {
		t.Errorf("one cluster: %+v", s)
	}
	each := score.NewPartition(points, []int{0, 1, 2}, nil)
	s = each.Shape()
	if s.DaviesBouldin != 0 || !allNaN(s.CalinskiHarabasz, each.Dunn()) || each.Silhouette(1) != 0 || s.Diff != 6 {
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

func allNaN(values ...float64) bool {
	return !slices.ContainsFunc(values, func(v float64) bool { return !math.IsNaN(v) })
}

func TestNoiseIsLeftOutOfAgreement(t *testing.T) {
	labels := []int{0, 0, 1, 1, 1, 2, 0}
	classes := []int{0, 0, 1, 1, 0, -1, -1}
	if got, want := score.Agree(labels, classes), score.Agree(labels[:5], classes[:5]); got != want {
		t.Errorf("got %+v, want %+v", got, want)
	}
	points := mat.NewDense(7, 1, []float64{1, 2, 10, 20, 3, 99, 99})
	if got := fmt.Sprint(score.ClassMeans(points, classes)); got != "[[2] [15]]" {
		t.Errorf("class means %s", got)
	}
	a := score.Agree([]int{0, 1}, []int{-1, -1})
	if !allNaN(a.ARI, a.NMI, a.FMeasure, a.Accuracy, a.Purity) {
		t.Errorf("nothing but noise: %+v", a)
	}
}

// slabs returns normal points, labelled by cutting the first column into k parts.
func slabs(random *repro.Rand, n, d, k int) (*mat.Dense, []int) {
	points := mat.NewDense(n, d, nil)
	points.Apply(func(_, _ int, _ float64) float64 { return random.Normal() }, points)
	labels := make([]int, n)
	for i := range labels {
		labels[i] = min(k-1, int(float64(k)*(1+math.Erf(points.At(i, 0)/math.Sqrt2))/2))
	}
	return points, labels
}

func TestDunnMatchesAllPairs(t *testing.T) {
	random := repro.NewRand(1)
	for trial := range 100 {
		d := 1 + random.IntN(5)
		if trial%10 < 2 { // where nothing is ruled out, and the points fill several batches
			d = 300
		}
		points, labels := slabs(random, 50+random.IntN(300), d, 2+random.IntN(6))
		if trial%2 == 0 { // copies and ties
			points.Apply(func(i, _ int, v float64) float64 { return math.Round(v) + float64(labels[i]) }, points)
		}
		separation, diameter := math.Inf(1), 0.0
		for i := range labels {
			for j := range i {
				distance := math.Sqrt(geometry.Distance(points.RawRowView(i), points.RawRowView(j)))
				if labels[i] == labels[j] {
					diameter = max(diameter, distance)
				} else {
					separation = min(separation, distance)
				}
			}
		}
		if got := score.NewPartition(points, labels, nil).Dunn(); diameter > 0 && got != separation/diameter {
			t.Errorf("trial %d: got %v, want %v", trial, got, separation/diameter)
		}
	}
}

func TestCentroidIndexOfManyCentres(t *testing.T) {
	var grid, moved [][]float64
	for i := range 40_000 {
		x, y := float64(i%200), float64(i/200)
		grid = append(grid, []float64{x, y})
		if i%1000 == 500 {
			x += 0.7 // beside its neighbour
		}
		moved = append(moved, []float64{x + 0.1, y})
	}
	if got := score.CentroidIndex(moved, grid); got != 40 {
		t.Errorf("got %d, want 40", got)
	}
}

func TestAgreementOfManyClasses(t *testing.T) {
	// Each cluster has two points of one class, and one of the next.
	const k = 40_000
	var labels, classes []int
	for i := range 3 * k {
		labels = append(labels, i/3)
		classes = append(classes, (i+1)/3)
	}
	if got := score.Agree(labels, classes); got.Accuracy != 2.0/3 || got.Purity != 2.0/3 {
		t.Errorf("got %+v", got)
	}
}

func TestCancelledScoresAreNaN(t *testing.T) {
	points, labels := slabs(repro.NewRand(1), 100, 2, 3)
	cancel := make(chan struct{})
	close(cancel)
	p := score.NewPartition(points, labels, nil)
	p.Cancel = cancel
	if !allNaN(p.Dunn(), p.Silhouette(1), p.Shape().Diff) {
		t.Error("a score was finished")
	}
}

func BenchmarkAgree(b *testing.B) {
	for _, size := range []struct{ n, k int }{{150, 3}, {8000, 4000}, {1e5, 4000}, {1e6, 4000}, {1e5, 4e4}, {1e6, 4e4}} {
		b.Run(fmt.Sprintf("n=%d/k=%d", size.n, size.k), func(b *testing.B) {
			random := repro.NewRand(1)
			labels, classes := make([]int, size.n), make([]int, size.n)
			for i := range labels {
				labels[i], classes[i] = random.IntN(size.k), random.IntN(size.k)
			}
			for b.Loop() {
				score.Agree(labels, classes)
			}
		})
	}
}

func BenchmarkDunn(b *testing.B) {
	for _, size := range []struct{ n, d int }{{150, 4}, {1e4, 2}, {1e6, 2}, {2e4, 8}, {2000, 128}, {3000, 768}} {
		b.Run(fmt.Sprintf("n=%d/d=%d", size.n, size.d), func(b *testing.B) {
			points, labels := slabs(repro.NewRand(1), size.n, size.d, 10)
			p := score.NewPartition(points, labels, nil)
			for b.Loop() {
				p.Dunn()
			}
		})
	}
}

func TestSilhouetteMatchesItsDefinition(t *testing.T) {
	random := repro.NewRand(1)
	// With many columns, clusters straddle the batches.
	for _, size := range []struct{ n, d, k int }{{9, 1, 5}, {333, 3, 40}, {301, 400, 7}, {50, 5000, 2}} {
		points, labels := slabs(random, size.n, size.d, size.k)
		want := 0.0
		for i, own := range labels {
			sums, counts := map[int]float64{}, map[int]float64{}
			for j, label := range labels {
				sums[label] += math.Sqrt(geometry.Distance(points.RawRowView(i), points.RawRowView(j)))
				counts[label]++
			}
			inside, outside := sums[own]/(counts[own]-1), math.Inf(1)
			for label, sum := range sums {
				if label != own {
					outside = min(outside, sum/counts[label])
				}
			}
			if counts[own] > 1 {
				want += (outside - inside) / max(inside, outside) / float64(size.n)
			}
		}
		if got := score.NewPartition(points, labels, nil).Silhouette(1); !(math.Abs(got-want) < 1e-12) {
			t.Errorf("%+v: got %v, want %v", size, got, want)
		}
	}
}

func BenchmarkShape(b *testing.B) {
	for _, size := range []struct{ n, d, k int }{{5000, 2, 100}, {5000, 16, 10}, {5000, 768, 50}} {
		points, labels := slabs(repro.NewRand(1), size.n, size.d, size.k)
		p := score.NewPartition(points, labels, nil)
		name := fmt.Sprintf("n=%d/d=%d/k=%d", size.n, size.d, size.k)
		b.Run("shape/"+name, func(b *testing.B) {
			for b.Loop() {
				p.Shape()
			}
		})
		b.Run("silhouette/"+name, func(b *testing.B) {
			for b.Loop() {
				p.Silhouette(1)
			}
		})
	}
}

// Whole numbers shift exactly, so every score must stay as it was. Their means do not.
func TestShapeIsTheSameFarFromTheOrigin(t *testing.T) {
	points, labels := slabs(repro.NewRand(1), 90, 3, 4)
	points.Apply(func(_, _ int, v float64) float64 { return math.Round(3 * v) }, points)
	scores := func(points *mat.Dense) []float64 {
		s := score.NewPartition(points, labels, nil).Shape()
		return []float64{s.DaviesBouldin, s.CalinskiHarabasz, s.Sim, s.Diff}
	}
	want := scores(points)
	for _, offset := range []float64{1e6, 1e9, -1e12, 1e15} {
		var shifted mat.Dense
		shifted.Apply(func(_, _ int, v float64) float64 { return v + offset }, points)
		got := scores(&shifted)
		if !floats.EqualApprox(got, want, 1e-9) {
			t.Errorf("offset %g: got %v, want %v", offset, got, want)
		}
	}
}
