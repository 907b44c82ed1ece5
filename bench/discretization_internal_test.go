package bench

import (
	"math"
	"reflect"
	"slices"
	"testing"

	"gonum.org/v1/gonum/mat"
	"pgregory.net/rapid"

	"github.com/swarmbench/swarmbench/algorithms/discretize"
	"github.com/swarmbench/swarmbench/internal/repro"

	"github.com/swarmbench/swarmbench/bench/model"
)

// numberedRows have their own number as their one attribute.
func numberedRows(classes []int) labelledRows {
	x := mat.NewDense(len(classes), 1, nil)
	for i := range classes {
		x.Set(i, 0, float64(i))
	}
	return labelledRows{x, classes}
}

func TestSplitsAreStratifiedPartitions(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		all := numberedRows(rapid.SliceOfN(rapid.IntRange(0, 5), fewestRows, 200).Draw(t, "classes"))
		train, test := all.split(repro.NewRand(rapid.Uint64().Draw(t, "seed")))
		rows := slices.Concat(train.x.RawMatrix().Data, test.x.RawMatrix().Data)
		for i, class := range slices.Concat(train.classes, test.classes) {
			if class != all.classes[int(rows[i])] {
				t.Fatalf("row %v has lost its class", rows[i])
			}
		}
		if slices.Sort(rows); !slices.Equal(rows, all.x.RawMatrix().Data) {
			t.Fatalf("the parts hold the rows %v", rows)
		}
		excess := map[int]float64{}
		for _, class := range all.classes {
			excess[class] -= 0.3
		}
		for _, class := range test.classes {
			excess[class]++
		}
		for class, rows := range excess {
			if math.Abs(rows) >= 1 {
				t.Errorf("class %d has %.1f test rows more than its share", class, rows)
			}
		}
	})
}

func TestTestRowsDecideOnlyTheAccuracy(t *testing.T) {
	const shared = 5
	all := numberedRows(slices.Concat(slices.Repeat([]int{0}, 20), slices.Repeat([]int{1}, 20)))
	solve := func(m discretize.Method) model.Record {
		solver, _ := (&decisionTable{all: all}).solver(&cell{method: &discretizer{Method: m}})
		r, err := solver(t.Context(), attempt{seed: 1, sharedSeed: shared})
		if err != nil {
			t.Fatal(err)
		}
		return r.Record
	}
	// With the classes far apart, any cut between them is right for every test row.
	for row := 20; row < 40; row++ {
		all.x.Set(row, 0, float64(1000+row))
	}
	_, test := numberedRows(all.classes).split(repro.NewRand(shared))
	mirror := func() {
		for _, row := range test.x.RawMatrix().Data {
			all.x.Set(int(row), 0, 1039.5-all.x.At(int(row), 0))
		}
	}
	for _, m := range discretize.All() {
		before := solve(m)
		mirror()
		after := solve(m)
		mirror()
		if !reflect.DeepEqual(before.Solution(), after.Solution()) || after.Scores[gammaScore] != 1 {
			t.Errorf("%s: the test rows moved the cuts from %v to %v", m.Label(), before.Solution(), after.Solution())
		}
		if right, wrong := before.Scores[testAccuracyScore], after.Scores[testAccuracyScore]; right != 1 || wrong != 0 {
			t.Errorf("%s: accuracy is %v, and %v with the test rows mirrored; want 1 and 0", m.Label(), right, wrong)
		}
	}
}
