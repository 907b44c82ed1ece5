package algorithms_test

import (
	"context"
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"

	"github.com/swarmbench/swarmbench/algorithms"
	"github.com/swarmbench/swarmbench/algorithms/algorithmtest"
)

// TestConformance runs every method as it is, polished, and with each other
// value of each parameter that has choices.
func TestConformance(t *testing.T) {
	for _, a := range algorithms.All() {
		for _, options := range variantsOf(t, a) {
			t.Run(strings.Join(append([]string{a.Info().Name}, options...), ":"), func(t *testing.T) {
				t.Parallel()
				algorithmtest.Run(t, a, options...)
			})
		}
	}
}

func variantsOf(t *testing.T, a algorithms.Algorithm) [][]string {
	t.Helper()
	info := a.Info()
	options := []string{"polish=true"}
	for _, p := range parse(t, info.Name).Parameters() {
		for _, choice := range p.Choices {
			if choice != p.Value {
				options = append(options, p.Name+"="+choice)
			}
		}
		if p.Name == "local" {
			options = append(options, "local=2", "local=2:descent=fast")
		}
	}
	if slices.Contains(options, "local=2") && info.Name != "pso-km" { // without local steps they take no descent
		options = slices.DeleteFunc(options, func(o string) bool { return strings.HasPrefix(o, "descent=") })
	}
	switch info.Name {
	case "descent", "guided-swap", "pso-km":
		options = append(options, "objective=distance", "objective=khm:p=3", "objective=fcm:m=1.5")
	case "pso":
		options = append(options, "objective=khm:p=3", "objective=quantization")
	}
	var always []string
	if info.Name == "gwo" { // its published move depends on where the origin is
		always = []string{"frame=centred"}
		options = slices.DeleteFunc(options, func(o string) bool { return strings.HasPrefix(o, "frame=") })
	}
	variants := [][]string{always}
	for _, option := range options {
		variants = append(variants, append(slices.Clone(always), option))
	}
	return variants
}

func parse(t *testing.T, spec string, extra ...algorithms.Algorithm) algorithms.Method {
	t.Helper()
	m, err := algorithms.Parse(spec, extra...)
	if err != nil {
		t.Fatal(err)
	}
	return m
}

func onALine(t *testing.T, values ...float64) *algorithms.Data {
	t.Helper()
	data, err := algorithms.NewData(mat.NewDense(len(values), 1, values))
	if err != nil {
		t.Fatal(err)
	}
	return data
}

func TestTooFewDistinctPointsAreRefused(t *testing.T) {
	for _, a := range algorithms.All() {
		for want, data := range map[string]*algorithms.Data{
			"only 2 distinct points": onALine(t, 1, 1, 1, 5, 5),
			"k of at most 2":         onALine(t, 0, math.Copysign(0, -1), 5),
		} {
			_, err := algorithms.Solve(t.Context(), parse(t, a.Info().Name), data, algorithms.Options{K: 3})
			if err == nil || !strings.Contains(err.Error(), want) {
				t.Errorf("%s: got %v, want %q", a.Info().Name, err, want)
			}
		}
	}
}

func TestValuesThatAreNotFiniteAreRefused(t *testing.T) {
	for _, v := range []float64{math.NaN(), math.Inf(1), math.Inf(-1), 1e200} {
		_, err := algorithms.NewData(mat.NewDense(3, 2, []float64{0, 1, 2, 3, 4, v}))
		if err == nil || !strings.Contains(err.Error(), "row 3, column 2") {
			t.Errorf("%v: got %v", v, err)
		}
	}
}

func TestNothingStartsAfterCancellation(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	for _, a := range algorithms.All() {
		got, err := algorithms.Solve(ctx, parse(t, a.Info().Name), onALine(t, 0, 1, 10, 11), algorithms.Options{K: 2})
		if err == nil || got.Passes != 0 || len(got.Centers) != 2 {
			t.Errorf("%s: got %+v, %v; want an answer, no work and an error", a.Info().Name, got, err)
		}
	}
}

// A script is a method that makes a test's calls on the problem.
type script func(*algorithms.Problem)

func (script) Info() algorithms.Info {
	return algorithms.Info{Name: "script", Objective: algorithms.SSE}
}

func (s script) Run(p *algorithms.Problem) error {
	s(p)
	return nil
}

func play(t *testing.T, data *algorithms.Data, s script) algorithms.Result {
	t.Helper()
	result, err := algorithms.Solve(t.Context(), parse(t, "script", s), data, algorithms.Options{K: 2})
	if err != nil {
		t.Fatal(err)
	}
	return result
}

func TestLloydRefillsAnEmptyCluster(t *testing.T) {
	got := play(t, onALine(t, 0, 0, 10, 11), func(p *algorithms.Problem) {
		centers := []float64{0, 0}
		p.Propose(centers, p.Lloyd(centers, 100))
	})
	slices.Sort(got.Centers)
	if !floats.EqualApprox(append(got.Centers, got.Objective), []float64{0, 10.5, 0.5}, 1e-12) {
		t.Errorf("got %+v, want centres 0 and 10.5 at 0.5", got)
	}
}

func TestKHMFromCentresOnPoints(t *testing.T) {
	descend := func(power float64, tries int) algorithms.Result {
		return play(t, onALine(t, 0, 1, 10, 11), func(p *algorithms.Problem) {
			centers := []float64{0, 10}
			p.Propose(centers, p.DescendUnder(objective(t, fmt.Sprint("khm:p=", power)), centers, tries))
		})
	}
	start := 2/(1+1.0/81) + 2/(1+1.0/121) // the points 0 and 10 add nothing
	if got := descend(2, 0); math.Abs(got.Objective-start) > 1e-12 {
		t.Errorf("the start has objective %v, want %v", got.Objective, start)
	}
	if got := descend(2, 1); !(got.Objective < start) {
		t.Errorf("the first step gives %+v", got)
	}
	if got := descend(3, 500); math.Abs(got.Objective-0.99987) > 1e-5 || got.Passes > 60 {
		t.Errorf("at p=3 got %+v, want 0.99987 in a few dozen passes", got)
	}
}

func TestAFalseClaimIsKeptForTheHarnessToCheck(t *testing.T) {
	data := onALine(t, 0, 1, 10, 11)
	got := play(t, data, func(p *algorithms.Problem) {
		p.Propose([]float64{0.5, 10.5}, 1)
		p.Propose([]float64{0, 10}, 0)
	})
	if cost := data.Cost(got.ClaimedIn, got.Centers); got.Objective != 0 || cost != 2 {
		t.Errorf("the claim is %v and the cost %v, want 0 and 2", got.Objective, cost)
	}
}
