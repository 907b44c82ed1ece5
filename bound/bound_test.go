package bound_test

import (
	"context"
	"encoding/json"
	"math"
	"reflect"
	"strings"
	"testing"
	"time"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"
	"gonum.org/v1/gonum/stat"

	"github.com/swarmbench/swarmbench/algorithms"
	"github.com/swarmbench/swarmbench/bound"
	"github.com/swarmbench/swarmbench/bound/certificate"
	"github.com/swarmbench/swarmbench/internal/datasetstest"
)

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

var distance = must(algorithms.ParseObjective(algorithms.Distance))

func load(t testing.TB, spec string) *mat.Dense {
	t.Helper()
	return datasetstest.Load(t, spec).Data
}

// throughJSON returns a copy, as a file would give it back.
func throughJSON(t *testing.T, c *certificate.Certificate) *certificate.Certificate {
	t.Helper()
	var read certificate.Certificate
	if err := json.Unmarshal(must(json.Marshal(c)), &read); err != nil {
		t.Fatal(err)
	}
	return &read
}

func proveAndCheck(t *testing.T, data *mat.Dense, o bound.Options) bound.Result {
	t.Helper()
	r := must(bound.Prove(t.Context(), data, o))
	if err := throughJSON(t, r.Certificate).Check(t.Context(), data, 2); err != nil {
		t.Fatal(err)
	}
	if r.Certificate.Lower != r.Lower || r.Lower > r.Upper {
		t.Fatalf("the interval is %v to %v, and the certificate for %v", r.Lower, r.Upper, r.Certificate.Lower)
	}
	return r
}

// ring returns a regular polygon.
func ring(n int) *mat.Dense {
	data := mat.NewDense(n, 2, nil)
	for i := range n {
		sin, cos := math.Sincos(2 * math.Pi * float64(i) / float64(n))
		data.SetRow(i, []float64{cos, sin})
	}
	return data
}

// twoRings has a fractional relaxation for k = 5, which puts two and a half centres on each ring.
func twoRings() *mat.Dense {
	data := &mat.Dense{}
	data.Stack(ring(5), ring(5))
	for i := range 5 {
		data.Set(i, 0, data.At(i, 0)+10)
	}
	return data
}

func TestReachesKnownOptima(t *testing.T) {
	// The sums of squares are the published optima. That of distances is the literature's best.
	for _, c := range []struct {
		spec      string
		k         int
		objective algorithms.Objective
		optimum   float64
	}{
		{spec: "iris", k: 3, optimum: 78.851441426},
		{spec: "iris", k: 10, optimum: 25.834054820},
		{spec: "ruspini", k: 8, optimum: 6149.639019314},
		{spec: "iris", k: 3, objective: distance, optimum: 96.54026936},
	} {
		r := proveAndCheck(t, load(t, c.spec), bound.Options{K: c.k, Objective: c.objective, Gap: 1e-6})
		if !r.Reached || r.Lower > c.optimum || r.Lower < c.optimum*(1-1.001e-6) {
			t.Errorf("%+v: the interval is %v to %v. %s", c, r.Lower, r.Upper, r.Reason)
		}
	}
}

func TestBranchingClosesFractionalRelaxations(t *testing.T) {
	data := twoRings()
	optimum := enumerate(data, 5, sumOfSquares)
	r := proveAndCheck(t, data, bound.Options{K: 5, Gap: 1e-5, Work: 1e10})
	if r.Certificate.Branching == nil || r.Certificate.Branching.RootLower > 0.99*optimum {
		t.Fatal("the relaxation is not fractional")
	}
	if !r.Reached || r.Lower > optimum {
		t.Errorf("the bound is %v, and the optimum %v. %s", r.Lower, optimum, r.Reason)
	}
}

func TestPoorCentersAreBettered(t *testing.T) {
	data := load(t, "ruspini")
	const optimum = 4446.282142857
	firstRows := data.RawMatrix().Data[:10*2]
	r := proveAndCheck(t, data, bound.Options{K: 10, Centers: firstRows, Gap: 1e-5})
	if !r.Reached || math.Abs(r.Upper/optimum-1) > 1e-9 {
		t.Errorf("the interval is %v to %v, and the optimum %v", r.Lower, r.Upper, optimum)
	}
}

func TestMostClustersAreSinglePoints(t *testing.T) {
	data := normal(1, 100, 2)
	for _, objective := range []algorithms.Objective{{}, distance} {
		for _, k := range []int{95, 99} {
			r := proveAndCheck(t, data, bound.Options{K: k, Objective: objective, Gap: 1e-3, Work: 1e9})
			if !r.Reached {
				t.Errorf("%s, k = %d: the interval is %v to %v. %s", objective, k, r.Lower, r.Upper, r.Reason)
			}
		}
	}
}

// principalAxesBound is the sum of squares off the first k−1 principal axes.
func principalAxesBound(data *mat.Dense, k int) float64 {
	var components stat.PC
	components.PrincipalComponents(data, nil)
	return floats.Sum(components.VarsTo(nil)[k-1:]) * float64(data.RawMatrix().Rows-1)
}

func TestManyAxes(t *testing.T) {
	for name, data := range map[string]*mat.Dense{"sonar": load(t, "sonar"), "wide": normal(1, 30, 200)} {
		floor := principalAxesBound(data, 3)
		hasty := proveAndCheck(t, data, bound.Options{K: 3, Work: 1})
		if math.Abs(hasty.Lower/floor-1) > 1e-6 {
			t.Errorf("%s: with no work the bound is %v, and the principal-axes bound %v", name, hasty.Lower, floor)
		}
		patient := proveAndCheck(t, data, bound.Options{K: 3, Work: 1e8})
		if patient.Upper-patient.Lower > 0.8*(patient.Upper-floor) || !strings.Contains(patient.Reason, "many axes") {
			t.Errorf("%s: the bound rose from %v to %v of %v. %s", name, floor, patient.Lower, patient.Upper, patient.Reason)
		}
	}
}

func TestWorkersChangeNothing(t *testing.T) {
	for name, data := range map[string]*mat.Dense{
		"surveys":  load(t, "vehicle"),
		"rounds":   load(t, "blobs:n=20000:d=2:k=5"),
		"branches": twoRings(),
	} {
		one := must(bound.Prove(t.Context(), data, bound.Options{K: 5, Gap: 1e-6, Work: 1e8, Workers: 1}))
		many := must(bound.Prove(t.Context(), data, bound.Options{K: 5, Gap: 1e-6, Work: 1e8, Workers: 5}))
		many.Seconds = one.Seconds
		if !reflect.DeepEqual(one, many) {
			t.Errorf("%s: one worker gives %+v, and five %+v", name, one.Progress, many.Progress)
		}
	}
}

func TestStoppingLeavesABound(t *testing.T) {
	data := load(t, "ionosphere")
	for reports := range 3 {
		ctx, cancel := context.WithCancel(t.Context())
		var last bound.Progress
		progress := func(p bound.Progress) {
			if p.Lower < last.Lower {
				t.Errorf("the bound fell from %v to %v", last.Lower, p.Lower)
			}
			last = p
			reports--
			if reports <= 0 {
				cancel()
			}
		}
		if reports == 0 {
			cancel()
		}
		r := must(bound.Prove(ctx, data, bound.Options{K: 2, Progress: progress}))
		cancel()
		err := r.Certificate.Check(t.Context(), data, 1)
		if err != nil || r.Lower < 2000 || len(r.Centers) != 2*34 || !strings.Contains(r.Reason, "interrupted") {
			t.Errorf("the bound is %v, its check gives %v, and the reason is: %s", r.Lower, err, r.Reason)
		}
	}
	r := proveAndCheck(t, data, bound.Options{K: 2, Time: 20 * time.Millisecond})
	if r.Reached || !strings.Contains(r.Reason, "time ran out") {
		t.Errorf("the reason is: %s", r.Reason)
	}
}

// Each step of a dive takes work in proportion to k², and must not go on past the limit.
func TestWorkIsLimitedWithManyClusters(t *testing.T) {
	const k, work = 1800, 3e8
	data := normal(1, 2000, 2)
	r := must(bound.Prove(t.Context(), data, bound.Options{K: k, Centers: data.RawMatrix().Data[:2*k], Work: work}))
	if r.Work > 1.2*work {
		t.Errorf("the work is %v times its limit", r.Work/work)
	}
}

func TestNothingToProve(t *testing.T) {
	for k, data := range map[int]*mat.Dense{1: mat.NewDense(3, 1, []float64{7, 7, 7}), 4: ring(4)} {
		r := proveAndCheck(t, data, bound.Options{K: k})
		if r.Upper != 0 || r.Lower != 0 || r.Gap() != 0 || !r.Reached {
			t.Errorf("k = %d: %+v", k, r.Progress)
		}
	}
}

func TestRefusals(t *testing.T) {
	for want, o := range map[string]bound.Options{
		"not for khm":         {K: 2, Objective: must(algorithms.ParseObjective("khm"))},
		"at least 1":          {K: 0},
		"only 5 distinct":     {K: 6},
		"the gap is NaN":      {K: 2, Gap: math.NaN()},
		"the gap is 1":        {K: 2, Gap: 1},
		"negative":            {K: 2, Work: -1},
		"3 values for 2":      {K: 2, Centers: []float64{1, 2, 3}},
		"the centres hold Na": {K: 1, Centers: []float64{1, math.NaN()}},
	} {
		_, err := bound.Prove(t.Context(), ring(5), o)
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("the error is %v, and should say %q", err, want)
		}
	}
}

func TestWordsStayTrue(t *testing.T) {
	for gap, want := range map[float64]string{
		0: "0%", 1e-5: "0.001%", 1.201e-5: "0.0013%", 9.95e-5: "0.01%", 1e-9: "0.0000001%", 0.123: "13%", 1: "100%",
	} {
		if got := bound.Within(gap); got != want {
			t.Errorf("Within(%v) = %s, want %s", gap, got, want)
		}
	}
	for lower, want := range map[float64]float64{
		0: 0, 1.239: 1.23, 1.23: 1.23, 999.9: 999, 1000: 1000, 1.999e20: 1.99e20,
	} {
		if got := bound.RoundDown(lower, 3); got != want {
			t.Errorf("RoundDown(%v, 3) = %v, want %v", lower, got, want)
		}
	}
}

func BenchmarkProve(b *testing.B) {
	for _, spec := range []string{"iris:k=3", "glass:k=6", "cancer:k=2", "s3:k=15", "u1060:k=20", "birch2:k=100"} {
		b.Run("data="+spec, func(b *testing.B) {
			in := datasetstest.Load(b, spec)
			o := bound.Options{K: in.K, Gap: bound.DefaultGap}
			o.Centers = must(bound.Prove(b.Context(), in.Data, o)).Centers
			for b.Loop() {
				must(bound.Prove(b.Context(), in.Data, o))
			}
		})
	}
}
