package bound_test

import (
	"context"
	"math"
	"math/bits"
	"math/rand/v2"
	"strings"
	"testing"
	"time"

	"gonum.org/v1/gonum/mat"

	"github.com/swarmbench/swarmbench/bound"
)

func normal(seed uint64, n, d int) *mat.Dense {
	r, data := rand.New(rand.NewPCG(seed, 2)), mat.NewDense(n, d, nil)
	data.Apply(func(int, int, float64) float64 { return r.NormFloat64() }, data)
	return data
}

func TestNeverBelowThePrincipalAxesBound(t *testing.T) {
	for name, change := range map[string]func(i, t int, v float64) float64{
		"noise":            func(_, _ int, v float64) float64 { return v },
		"constant columns": func(_, t int, v float64) float64 { return 7 + v*float64(t%2) },
		"repeated rows":    func(i, t int, _ float64) float64 { return math.Sin(float64(i / 2 * t * t)) },
		"fading columns":   func(_, t int, v float64) float64 { return v * math.Pow(0.6, float64(t)) },
		"an outlier": func(i, _ int, v float64) float64 {
			if i == 3 {
				return 1e7 * v
			}
			return v
		},
	} {
		// The larger shapes take several blocks of a product, in each direction.
		for _, shape := range [][2]int{{12, 8}, {8, 12}, {20, 20}, {601, 37}, {37, 601}, {250, 260}} {
			data := normal(1, shape[0], shape[1])
			data.Apply(change, data)
			floor := principalAxesBound(data, 3)
			r := proveAndCheck(t, data, bound.Options{K: 3, Time: time.Nanosecond, Workers: 2})
			if math.Abs(r.Lower/floor-1) > 2e-4 { // the margin for rounding, with the outlier
				t.Errorf("%s, %v: the bound is %v, and the principal-axes bound %v", name, shape, r.Lower, floor)
			}
		}
	}
}

// hadamard returns part of a matrix of ±1 whose rows are orthogonal, as are its columns.
func hadamard(n, d int) *mat.Dense {
	data := mat.NewDense(n, d, nil)
	data.Apply(func(i, t int, _ float64) float64 { return float64(1 - 2*(bits.OnesCount(uint(i&t))%2)) }, data)
	return data
}

// With these sides, a Hadamard matrix is just large enough for its principal axes to be dear.
// Centred, it has short − 1 of them, each with a sum of squares of long.
const short, long = 512, 8192

func TestDearAxesOutlastTheTime(t *testing.T) {
	const k, floor = 3, (short - 3) * long
	for _, data := range []*mat.Dense{hadamard(long, short), hadamard(short, long)} {
		overdue := false
		progress := func(p bound.Progress) { overdue = overdue || p.Overdue }
		r := must(bound.Prove(t.Context(), data, bound.Options{K: k, Time: time.Nanosecond, Progress: progress}))
		if r.Lower > floor || r.Lower < floor*(1-1e-6) || !overdue || r.Overdue {
			t.Errorf("the result is %+v, and the principal-axes bound %v; overdue: %v", r.Progress, floor, overdue)
		}
	}
}

func TestDearAxesCanBeGivenUp(t *testing.T) {
	data := hadamard(long, short)
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	giveUp := func(ctx context.Context, o bound.Options, reason string) {
		o.K, o.Centers = 1, make([]float64, short)
		r := must(bound.Prove(ctx, data, o))
		err := r.Certificate.Check(t.Context(), data, 1)
		if err != nil || r.Lower != 0 || r.Reached || !strings.Contains(r.Reason, reason) {
			t.Errorf("the bound is %v, its check gives %v, and the reason is: %s", r.Lower, err, r.Reason)
		}
	}
	giveUp(t.Context(), bound.Options{Work: 1e6}, "work allowed")
	giveUp(t.Context(), bound.Options{Time: time.Nanosecond, Objective: distance}, "time ran out")
	giveUp(ctx, bound.Options{Time: time.Nanosecond, Progress: func(bound.Progress) { cancel() }}, "interrupted")
}
