package algorithms_test

import (
	"errors"
	"math"
	"slices"
	"strings"
	"testing"

	"gonum.org/v1/gonum/floats/scalar"
	"gonum.org/v1/gonum/mat"

	"github.com/swarmbench/swarmbench/algorithms"
)

func objective(t *testing.T, spec string, extra ...algorithms.ObjectiveFunction) algorithms.Objective {
	t.Helper()
	o, err := algorithms.ParseObjective(spec, extra...)
	if err != nil {
		t.Fatal(err)
	}
	return o
}

func TestCostsByHand(t *testing.T) {
	// The squared distances are (1, 64), (0, 49), (81, 4) and (100, 9).
	data, centers := onALine(t, 0, 1, 10, 11), []float64{1, 8}
	for spec, want := range map[string]float64{
		"sse":          14,
		"distance":     6,
		"quantization": (0.5 + 2.5) / 2,
		"khm:p=2":      2 * (64.0/65 + 324.0/85 + 900.0/109),
		"fcm":          64.0/65 + 324.0/85 + 900.0/109,
		"fcm:m=3":      8.0/9*8/9 + 18.0/11*18/11 + 30.0/13*30/13,
	} {
		o := objective(t, spec)
		if got := data.Cost(o, centers); !scalar.EqualWithinRel(got, want, 1e-13) {
			t.Errorf("%s: got %v, want %v", spec, got, want)
		}
		play(t, data, func(p *algorithms.Problem) {
			if got := p.CostUnder(o, centers); got != data.Cost(o, centers) {
				t.Errorf("%s: a method gets %v, and the harness %v", spec, got, data.Cost(o, centers))
			}
			p.RandomRows()
		})
	}
}

func TestObjectivesReadBack(t *testing.T) {
	for spec, want := range map[string][2]string{
		"SSE":        {"sse", "sum of squares"},
		"khm":        {"khm:p=3.5", "KHM objective (p = 3.5)"},
		"fcm:M=1.50": {"fcm:m=1.5", "fuzzy c-means objective (m = 1.5)"},
	} {
		o := objective(t, spec)
		if got := [2]string{o.String(), o.Title()}; got != want || !objective(t, o.String()).Equal(o) {
			t.Errorf("%s: got %q, want %q", spec, got, want)
		}
	}
	for spec, want := range map[string]string{
		"distnace": "did you mean distance?", "khm:p=1": "at least 2", "fcm:m=1": "must be", "sse:p=2": "unknown parameter",
	} {
		if _, err := algorithms.ParseObjective(spec); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", spec, err, want)
		}
	}
}

func TestWhatAMethodMinimises(t *testing.T) {
	contest := objective(t, "distance")
	for _, c := range []struct {
		spec, label, minimises string
		depends                bool
	}{
		{"pso", "pso", "distance", true},
		{"pso:objective=contest", "pso", "distance", true},
		{"pso:objective=sse", "pso:objective=sse", "sse", false},
		{"pso:objective=khm:p=3", "pso:objective=khm:p=3", "khm:p=3", false},
		{"pso:p=3:objective=KHM:swarm=5", "pso:swarm=5:objective=khm:p=3", "khm:p=3", false},
		{"kmeans", "kmeans", "sse", false},
		{"kmeans:polish=true", "kmeans:polish=true", "sse", true},
		{"khm:p=3", "khm:p=3", "khm:p=3", false},
		{"psokhm:objective=khm", "psokhm", "khm:p=3.5", false},
		{"psokhm:objective=fcm:m=3", "psokhm:objective=fcm:m=3", "fcm:m=3", false},
		{"pso-km:objective=contest", "pso-km:objective=contest", "distance", true},
	} {
		m := parse(t, c.spec)
		if m.Label() != c.label || m.Objective(contest).String() != c.minimises || m.DependsOnContest() != c.depends {
			t.Errorf("%s: got %s, %s, %v", c.spec, m.Label(), m.Objective(contest), m.DependsOnContest())
		}
		if again := parse(t, m.Label()); again.Key() != m.Key() {
			t.Errorf("%s reads back as %s", m.Key(), again.Key())
		}
	}
}

func TestAMethodRefusesObjectivesThatItCannotMinimise(t *testing.T) {
	if _, err := algorithms.Parse("kmeans:objective=distance"); err == nil {
		t.Error("kmeans took another objective")
	}
	for _, spec := range []string{"descent", "guided-swap", "kmeans:polish=true"} {
		err := parse(t, spec).CheckUnder(objective(t, "quantization"), onALine(t, 0, 1), 2)
		if err == nil || !strings.Contains(err.Error(), "has no descent") {
			t.Errorf("%s: got %v", spec, err)
		}
	}
}

// Weiszfeld's own step divides by zero on a point, and must leave it only if it is not the median.
func TestTheDistanceDescentFromPoints(t *testing.T) {
	// The Fermat point of a triangle is an obtuse corner of 120° or more, and otherwise inside.
	for _, c := range []struct{ height, want float64 }{{0.1, 2 * math.Hypot(1, 0.1)}, {3, 3 + math.Sqrt(3)}} {
		corners := []float64{-1, 0, 1, 0, 0, c.height}
		data, err := algorithms.NewData(mat.NewDense(3, 2, corners))
		if err != nil {
			t.Fatal(err)
		}
		for corner := range slices.Chunk(corners, 2) {
			for _, spec := range []string{"descent", "descent:descent=fast"} {
				options := algorithms.Options{K: 1, Objective: objective(t, "distance"), Start: corner}
				got, err := algorithms.Solve(t.Context(), parse(t, spec), data, options)
				if err != nil || !scalar.EqualWithinRel(got.Objective, c.want, 1e-11) {
					t.Errorf("%s from %v: got %v, %v; want %v", spec, corner, got.Objective, err, c.want)
				}
			}
		}
	}
}

func TestAnIdleCentreFindsWork(t *testing.T) {
	options := algorithms.Options{K: 2, Objective: objective(t, "distance"), Start: []float64{0, 0}}
	got, err := algorithms.Solve(t.Context(), parse(t, "descent"), onALine(t, 0, 0, 10, 11), options)
	if err != nil || !scalar.EqualWithinRel(got.Objective, 1, 1e-11) {
		t.Errorf("got %+v, %v; want a cost of 1", got, err)
	}
}

func TestClaimsAreTrueUnderEveryObjective(t *testing.T) {
	for _, f := range algorithms.ObjectiveFunctions() {
		for _, spec := range []string{"random-search", "descent", "guided-swap", "khm:polish=true"} {
			r := newRunner(t, spec, "glass")
			r.objective = objective(t, f.Info().Name)
			if spec != "random-search" && !r.objective.HasDescent() {
				continue
			}
			got := r.run(t, 1)
			cost := r.data.Cost(r.objective, got.Centers)
			if !got.ClaimedIn.Equal(r.objective) || !scalar.EqualWithinRel(got.Objective, cost, 1e-12) {
				t.Errorf("%s claims %v in %s; its cost is %v in %s", spec, got.Objective, got.ClaimedIn, cost, r.objective)
			}
		}
	}
}

func TestEveryStepOfABuiltInObjectiveGoesDownhill(t *testing.T) {
	r := newRunner(t, "random-search", "iris")
	for _, f := range algorithms.ObjectiveFunctions() {
		if descender, ok := f.(algorithms.Descender); ok {
			centers := r.run(t, 1).Centers
			next := make([]float64, len(centers))
			cost := descender.Step(r.data, centers, next)
			if cost != f.Cost(r.data, centers) || !(f.Cost(r.data, next) < cost) {
				t.Errorf("%s: from %v to %v", f.Info().Name, cost, f.Cost(r.data, next))
			}
		}
	}
}

type negative struct{ Manhattan }

func (negative) Cost(*algorithms.Data, []float64) float64 { return -1 }

func TestAUsersObjectiveIsHeldToItsContract(t *testing.T) {
	options := algorithms.Options{K: 2, Objective: objective(t, "manhattan", negative{})}
	_, err := algorithms.Solve(t.Context(), parse(t, "pso"), onALine(t, 0, 1, 10, 11), options)
	if !errors.Is(err, algorithms.ErrInvalid) || !strings.Contains(err.Error(), "gave a cost of -1") {
		t.Errorf("got %v", err)
	}
}

// ownSquares is the sum of squares with no kernel, as a user would add it.
type ownSquares struct{}

func (ownSquares) Info() algorithms.ObjectiveInfo { return algorithms.ObjectiveInfo{Name: "own"} }

func (ownSquares) Cost(data *algorithms.Data, centers []float64) float64 {
	return data.Cost(algorithms.Objective{}, centers)
}

func (f ownSquares) Step(data *algorithms.Data, centers, next []float64) float64 {
	copy(next, data.Partition(centers).Means)
	return f.Cost(data, centers)
}

func TestGuidedSwapFollowsAUsersDescent(t *testing.T) {
	r := newRunner(t, "guided-swap", "iris:k=6")
	var err error
	r.method, err = algorithms.Extras{Objectives: []algorithms.ObjectiveFunction{ownSquares{}}}.
		Parse("guided-swap:objective=own")
	if err != nil {
		t.Fatal(err)
	}
	if hits := r.hits(t, 3, 0); hits < 3 {
		t.Errorf("%d of 3 runs reach the proved optimum", hits)
	}
}

// The means of these clusters lie between the values that a float64 has at such offsets.
func TestTheSumOfSquaresIsExactFarFromTheOrigin(t *testing.T) {
	const want = 2.0/3 + 14.0/3
	for _, offset := range []float64{0, 1e12, 1e15} {
		data := onALine(t, offset, offset, offset+1, offset+100, offset+101, offset+103)
		centers := []float64{offset, offset + 100}
		labelled := data.Labelled([]int{0, 0, 0, 1, 1, 1}, 2)
		for _, got := range []float64{data.SSE(centers), data.Partition(centers).SSE, labelled.SSE} {
			if !scalar.EqualWithinRel(got, want, 1e-14) {
				t.Errorf("at %g: got %v, want %v", offset, got, want)
			}
		}
		if got := data.Cost(algorithms.Objective{}, centers); got != 11 {
			t.Errorf("at %g the cost is %v, want 11", offset, got)
		}
	}
}
