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

	"github.com/swarmbench/swarmbench/algorithms"
	"github.com/swarmbench/swarmbench/cluster"
	"github.com/swarmbench/swarmbench/datasets"
	"github.com/swarmbench/swarmbench/internal/datasetstest"
)

func run(ctx context.Context, t *testing.T, in *datasets.Instance, spec string, o cluster.Options, extra ...algorithms.Algorithm) *cluster.Result {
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

// An interrupter proposes the same centre k times, and then ends the context.
type interrupter struct{ cancel func() }

func (interrupter) Info() algorithms.Info { return algorithms.Info{Name: "interrupter", Revision: 1} }

func (a interrupter) Run(p *algorithms.Problem) error {
	p.Propose(slices.Repeat(p.Point(nil, 0), p.K()), 0)
	a.cancel()
	return nil
}

func TestInterruptionGivesTheAnswerSoFar(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	r := run(ctx, t, datasetstest.Load(t, "iris"), "interrupter", cluster.Options{Ks: []int{2, 3}}, interrupter{cancel})
	if !r.Interrupted || len(r.Clusterings) != 1 || !slices.Equal(r.Clusterings[0].Sizes, []int{150, 0}) || len(r.Warnings()) != 2 {
		t.Fatalf("%+v, warnings %q", r, r.Warnings())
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
			got := run(t.Context(), t, in, a.Info().Name, cluster.Options{Budget: algorithms.Budget{Passes: 500}}).Clusterings[0]
			if !(math.Abs(got.SSE-c.sse) <= 1e-9*c.sse) || got.Passes > 500 {
				t.Errorf("%s, %s: sse %v in %v passes, want %v", name, a.Info().Name, got.SSE, got.Passes, c.sse)
			}
		}
	}
}
