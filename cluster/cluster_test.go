package cluster_test

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"math"
	"reflect"
	"slices"
	"strings"
	"testing"

	"gonum.org/v1/gonum/floats"

	"github.com/swarmbench/swarmbench/algorithms"
	"github.com/swarmbench/swarmbench/cluster"
	"github.com/swarmbench/swarmbench/datasets"
	"github.com/swarmbench/swarmbench/internal/datasetstest"
)

func run(
	ctx context.Context, t *testing.T, in *datasets.Instance, spec string, o cluster.Options,
	extra ...algorithms.Algorithm,
) *cluster.Result {
	t.Helper()
	method, err := algorithms.Parse(spec, extra...)
	if err != nil {
		t.Fatal(err)
	}
	result, err := cluster.Run(ctx, in, method, o)
	if err != nil {
		t.Fatal(err)
	}
	return result
}

// The scores are scikit-learn's, for its KMeans on Fisher's iris.
func TestIrisAtSeveralK(t *testing.T) {
	r := run(t.Context(), t, datasetstest.Load(t, "iris"), algorithms.Default, cluster.Options{Ks: []int{4, 1, 3, 2, 3}})
	c := r.Clusterings[2]
	if len(r.Clusterings) != 4 || !slices.Equal(c.Sizes, []int{50, 62, 38}) || c.Best == nil || c.Gap != 0 {
		t.Fatalf("%d clusterings; at k=3 %+v", len(r.Clusterings), c)
	}
	for name, pair := range map[string][2]float64{
		"total": {r.Clusterings[0].SSE, 681.3706}, "explained": {c.Explained, 1 - 78.851441/681.3706},
		"silhouette": {c.Silhouette, 0.552819}, "ARI": {c.Agreement.ARI, 0.730238}, "centre": {c.Centers[1][0], 5.901613},
	} {
		if !(math.Abs(pair[0]-pair[1]) < 1e-6) {
			t.Errorf("%s is %v, want %v", name, pair[0], pair[1])
		}
	}
	if got := fmt.Sprint(r.Suggestions()); got != "[{silhouette 2} {Calinski-Harabasz 3} {Davies-Bouldin 2}]" {
		t.Error(got)
	}
}

func TestWorkersChangeNothing(t *testing.T) {
	in := datasetstest.Load(t, "blobs:n=40000:d=8:k=10")
	one := run(t.Context(), t, in, "kmeanspp", cluster.Options{Workers: 1}).Clusterings[0]
	many := run(t.Context(), t, in, "kmeanspp", cluster.Options{Workers: 8}).Clusterings[0]
	if one.SSE != many.SSE || !reflect.DeepEqual(one.Centers, many.Centers) || !slices.Equal(one.Labels, many.Labels) {
		t.Errorf("%v with one worker, %v with eight", one.SSE, many.SSE)
	}
}

func TestValuesOfKSideBySideChangeNothing(t *testing.T) {
	in := datasetstest.Load(t, "glass")
	ks := []int{2, 3, 5, 8, 13, 21}
	together := run(t.Context(), t, in, "kmeanspp", cluster.Options{Ks: ks, Workers: 4})
	for i, k := range ks {
		alone := run(t.Context(), t, in, "kmeanspp", cluster.Options{Ks: []int{k}}).Clusterings[0]
		if got := together.Clusterings[i]; got.Cost != alone.Cost || !slices.Equal(got.Labels, alone.Labels) {
			t.Errorf("k=%d costs %v in a sweep, and %v alone", k, got.Cost, alone.Cost)
		}
	}
}

func TestCostIsTheObjectiveAtTheCentresReturned(t *testing.T) {
	in := datasetstest.Load(t, "iris")
	for spec, power := range map[string]float64{"sse": 2, "distance": 1} {
		objective, err := algorithms.ParseObjective(spec)
		if err != nil {
			t.Fatal(err)
		}
		o := cluster.Options{Objective: objective, Budget: algorithms.Budget{Passes: 60}}
		result := run(t.Context(), t, in, "pso", o)
		if strings.Contains(result.Summary(), "not the centres returned") != (spec == "sse") {
			t.Errorf("%s: the summary is wrong about its table:\n%s", spec, result.Summary())
		}
		c := result.Clusterings[0]
		want := 0.0
		for i, label := range c.Labels {
			want += math.Pow(floats.Distance(in.Data.RawRowView(i), c.Returned[label], 2), power)
		}
		if math.Abs(c.Cost-want) > 1e-9*want || c.Cost == c.SSE {
			t.Errorf("%s: cost %v and sse %v, want a cost of %v", spec, c.Cost, c.SSE, want)
		}
		if reflect.DeepEqual(c.Centers, c.Returned) != (spec == "distance") {
			t.Errorf("%s: centres %v, returned %v", spec, c.Centers, c.Returned)
		}
	}
}

// A classifier knows that iris comes in blocks of 50 rows. Some of their points
// are nearer to the mean of another block.
type classifier struct{}

func (classifier) Info() algorithms.Info { return algorithms.Info{Name: "classifier", Revision: 1} }

func (classifier) Run(p *algorithms.Problem) error {
	labels := make([]int, 150)
	for i := range labels {
		labels[i] = 2 - i/50
	}
	p.ProposeLabels(labels, nil, math.Inf(1))
	return nil
}

func TestLabelsAreKeptAsGiven(t *testing.T) {
	in := datasetstest.Load(t, "iris")
	result := run(t.Context(), t, in, "classifier", cluster.Options{}, classifier{})
	if !strings.Contains(result.Summary(), "As labelled") {
		t.Errorf("nothing explains the sum of squares above the cost:\n%s", result.Summary())
	}
	c := result.Clusterings[0]
	if c.Agreement.ARI != 1 || !slices.Equal(c.Labels, in.Classes) {
		t.Errorf("ARI %v, labels %v", c.Agreement.ARI, c.Labels)
	}
}

func TestBoundLeavesAPoorAnswerAsItIs(t *testing.T) {
	in := datasetstest.Load(t, "blobs:n=300:k=4")
	optimum := run(t.Context(), t, in, algorithms.Default, cluster.Options{}).Clusterings[0].Cost
	o := cluster.Options{Budget: algorithms.Budget{Passes: 2}}
	plain := run(t.Context(), t, in, "random-search", o).Clusterings[0]
	o.Bound = true
	c := run(t.Context(), t, in, "random-search", o).Clusterings[0]
	if plain.Lower != nil || c.Cost != plain.Cost || c.Gap <= 0 {
		t.Fatalf("cost %v with a gap of %v, and %v with no bound", c.Cost, c.Gap, plain.Cost)
	}
	if *c.Lower > optimum || *c.Lower < 0.9999*optimum || math.Abs(c.Best.Value/optimum-1) > 1e-9 {
		t.Errorf("the optimum %v is put between %v and %v", optimum, *c.Lower, c.Best.Value)
	}
}

// An interrupter proposes the same centre k times, and then ends the context.
type interrupter struct{ cancel func() }

func (interrupter) Info() algorithms.Info {
	return algorithms.Info{Name: "interrupter", Revision: 1, Objective: algorithms.SSE}
}

func (a interrupter) Run(p *algorithms.Problem) error {
	p.Propose(slices.Repeat(p.Point(nil, 0), p.K()), 0)
	a.cancel()
	return nil
}

func TestInterruptionGivesTheAnswerSoFar(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	r := run(ctx, t, datasetstest.Load(t, "iris"), "interrupter", cluster.Options{Ks: []int{2, 3}}, interrupter{cancel})
	if !r.Interrupted || len(r.Clusterings) != 1 || !slices.Equal(r.Clusterings[0].Sizes, []int{150, 0}) {
		t.Fatalf("%+v", r)
	}
	warnings := strings.Join(r.Warnings(), "\n")
	for _, want := range []string{"Interrupted", "only 1 of the clusters has", "claimed a cost of 0", "impossible"} {
		if !strings.Contains(warnings, want) {
			t.Errorf("no %q in\n%s", want, warnings)
		}
	}
	var out bytes.Buffer
	if err := r.WriteJSON(&out); err != nil || !json.Valid(out.Bytes()) || strings.Contains(r.Summary(), "NaN") {
		t.Errorf("%v: %s\n%s", err, &out, r.Summary())
	}
}

// These are inputs on which other tools have failed, read as a user's file is.
func TestAwkwardFilesWithEveryMethod(t *testing.T) {
	for name, c := range map[string]struct {
		text, spec string
		sse        float64
	}{
		"repeated points": {"0\n0\n10\n11\n", "-:k=2", 0.5},
		"zero optimum":    {"1\n1\n1\n5\n5\n", "-:k=2", 0},
		"one cluster":     {"0\n1\n10\n11\n", "-:k=1", 101},
		"large offset":    {"1000000000\n1000000001\n1000000010\n1000000011\n", "-:k=2", 1},
		"small units":     {"0\n1e-6\n10e-6\n11e-6\n", "-:k=2", 1e-12},
		"constant column": {"0,7\n1,7\n10,7\n11,7\n", "-:k=2", 1},
		"scaled constant": {"0,7\n1,7\n10,7\n11,7\n", "-:k=2:scale=zscore", 4.0 / 101},
	} {
		in, err := (&datasets.Loader{Stdin: strings.NewReader(c.text)}).Load(t.Context(), c.spec)
		if err != nil {
			t.Fatal(err)
		}
		for _, a := range algorithms.All() {
			o := cluster.Options{Budget: algorithms.Budget{Passes: 500}}
			got := run(t.Context(), t, in, a.Info().Name, o).Clusterings[0]
			if !(math.Abs(got.SSE-c.sse) <= 1e-9*c.sse) || got.Passes > 500 {
				t.Errorf("%s, %s: sse %v in %v passes, want %v", name, a.Info().Name, got.SSE, got.Passes, c.sse)
			}
		}
	}
}
