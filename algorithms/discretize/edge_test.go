package discretize_test

import (
	"context"
	"errors"
	"math"
	"reflect"
	"strings"
	"testing"

	"gonum.org/v1/gonum/mat"

	"github.com/swarmbench/swarmbench/algorithms/discretize"
)

func TestAwkwardTables(t *testing.T) {
	above := func(v float64) float64 { return math.Nextafter(v, math.Inf(1)) }
	const tiny, huge = math.SmallestNonzeroFloat64, math.MaxFloat64
	for name, c := range map[string]struct {
		plain
		cuts  discretize.Cuts
		gamma float64
	}{
		"one row":            {plain{[][]float64{{1, 2}}, []int{0}}, discretize.Cuts{{}, {}}, 1},
		"one class":          {plain{[][]float64{{1}, {2}, {3}}, []int{7, 7, 7}}, discretize.Cuts{{}}, 1},
		"constant attribute": {plain{[][]float64{{5, 1, 5}, {5, 2, 5}}, []int{0, 1}}, discretize.Cuts{{}, {1.5}, {}}, 1},
		"only constants":     {plain{[][]float64{{5}, {5}}, []int{0, 1}}, discretize.Cuts{{}}, 0},
		"contradiction": {
			plain{[][]float64{{1}, {1}, {2}, {2}, {3}}, []int{0, 1, 0, 1, 0}}, discretize.Cuts{{2.5}}, 0.2,
		},
		"chessboard": {
			plain{[][]float64{{0, 0}, {0, 1}, {1, 0}, {1, 1}}, []int{0, 1, 1, 0}}, discretize.Cuts{{0.5}, {0.5}}, 1,
		},
		"two zeros":      {plain{[][]float64{{math.Copysign(0, -1)}, {0}}, []int{0, 1}}, discretize.Cuts{{}}, 0},
		"decimal middle": {plain{[][]float64{{0.1}, {0.7}}, []int{0, 1}}, discretize.Cuts{{0.4}}, 1},
		"neighbouring floats": {
			plain{[][]float64{{1}, {above(1)}, {above(above(1))}, {above(above(above(1)))}}, []int{0, 1, 0, 1}},
			discretize.Cuts{{1, above(1), above(above(1))}}, 1,
		},
		"smallest floats": {plain{[][]float64{{-tiny}, {0}, {tiny}}, []int{0, 1, 0}}, discretize.Cuts{{-tiny, 0}}, 1},
		"largest floats": {
			plain{[][]float64{{-huge}, {1.5e308}, {1.7e308}}, []int{0, 1, 0}},
			discretize.Cuts{{-1.4884656743115785e307, 1.6e308}}, 1,
		},
	} {
		for _, m := range discretize.All() {
			cuts := learn(m.Label(), c.table(), 1)
			if !reflect.DeepEqual(cuts, c.cuts) {
				t.Errorf("%s, %s: cuts %v, want %v", name, m.Label(), cuts, c.cuts)
			}
			if got := must(c.table().Gamma(cuts)); got != c.gamma || c.plain.gamma(list(cuts)) != c.gamma {
				t.Errorf("%s, %s: γ = %v, want %v", name, m.Label(), got, c.gamma)
			}
		}
	}
}

func second[T any](_ T, err error) error { return err }

func TestRefusals(t *testing.T) {
	x, spoiled := mat.NewDense(2, 1, []float64{1, 2}), mat.NewDense(2, 1, []float64{1, math.NaN()})
	table := must(discretize.NewTable(x, []int{0, 1}))
	for want, err := range map[string]error{
		"empty":                   second(discretize.NewTable(&mat.Dense{}, nil)),
		"2 rows and 0 classes":    second(discretize.NewTable(x, nil)),
		"row 2, column 1 is NaN;": second(discretize.NewTable(spoiled, []int{0, 1})),
		"row 2, column 1 is NaN,": second(discretize.Cuts{{}}.Apply(spoiled)),
		"for 2 attributes":        second(discretize.Cuts{{}, {}}.Apply(x)),
		"ascending":               second(table.Gamma(discretize.Cuts{{2, 1}})),
		"finite":                  second(table.Gamma(discretize.Cuts{{math.Inf(1)}})),
		"did you mean min-cuts?":  second(discretize.Parse("mincut")),
		"swarm=1: must be 2 to":   second(discretize.Parse("mpso:swarm=1")),
		"limit of 200000000 bits; ": second(must(discretize.Parse("ga:population=10000")).Learn(
			t.Context(), synthetic(1100, 20, noisy).table(), 1)),
	} {
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got error %v, want one with %q", err, want)
		}
	}
}

func TestLabelsAndKeys(t *testing.T) {
	m := must(discretize.Parse("GA:Flips=2.0:population=30"))
	const key = "ga@2:candidates=boundary:start=sparse:population=30:generations=50:crossover=0.8:flips=2"
	if m.Label() != "ga:flips=2" || m.Key() != key {
		t.Errorf("label %s, key %s", m.Label(), m.Key())
	}
}

func TestEveryMethodStopsWhenCancelled(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	for _, m := range discretize.All() {
		if _, err := m.Learn(ctx, synthetic(50, 3, noisy).table(), 1); !errors.Is(err, context.Canceled) {
			t.Errorf("%s: got error %v", m.Label(), err)
		}
	}
}

func TestStopEarlyEndsAfterOneIteration(t *testing.T) {
	table := synthetic(50, 6, easy).table()
	early, one := learn("mpso:stop-early=true", table, 1), learn("mpso:iterations=1", table, 1)
	if !reflect.DeepEqual(early, one) || learn("mpso", table, 1).Count() >= early.Count() {
		t.Errorf("stop-early keeps %d cuts, and one iteration %d", early.Count(), one.Count())
	}
}
