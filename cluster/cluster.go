// Package cluster clusters one data set with one method, for the sake of the
// clusters themselves: it is the command "swarmbench cluster" as a library.
//
// [Run] takes an instance and one or more values of k. Its [Result] gives a
// summary for people, JSON, labels that line up with the input's rows, centres
// in the input's units, and pictures.
package cluster

import (
	"context"
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/swarmbench/swarmbench/algorithms"
	"github.com/swarmbench/swarmbench/datasets"
	"github.com/swarmbench/swarmbench/internal/score"

	"github.com/swarmbench/swarmbench/bench/model"
)

// Options are the settings of [Run].
type Options struct {
	// Ks lists the numbers of clusters to try. If empty, it is the instance's K.
	Ks   []int
	Seed uint64
	// Budget is for each k. The zero value is the method's own stopping rule.
	Budget algorithms.Budget
	// Workers is the most goroutines that share a pass. It never changes a result.
	Workers int
	// Silhouette asks for that slow score at a single k. Several always get it.
	Silhouette bool
}

// A Result holds a clustering for each k, in rising order.
type Result struct {
	Instance    *datasets.Instance
	Method      string
	Seed        uint64
	Clusterings []*Clustering
	// Interrupted says that the context ended first. The last clustering may then
	// be only the best so far, and later values of k are lacking.
	Interrupted bool

	several bool // more than one k was asked for
}

// A Clustering is the answer for one k. Its clusters are numbered from 0 in the
// order of their first rows, so equal partitions get equal labels.
type Clustering struct {
	K int
	// Labels has the cluster of each row of the instance's matrix.
	Labels []int
	Sizes  []int
	// Centers are the clusters' means, in the input's units.
	Centers [][]float64
	// SSE is the sum of squares around them, in the units of the scaled matrix.
	// Explained is the share of the total sum of squares that is not in SSE.
	SSE, Explained float64
	// Best is the best-known value, if any, and Gap is SSE/Best − 1.
	Best *datasets.Best
	Gap  float64
	// Agreement is nil without classes. Other scores are NaN where undefined or
	// not asked for.
	Agreement *score.Agreement
	score.Shape
	Silhouette float64

	Passes, Seconds float64

	proposed []float64 // the method's own centres, which decide the labels
}

// Run checks every k, and then clusters the instance at each. If ctx ends after
// the method has any answer, that answer is returned and the error is nil.
func Run(ctx context.Context, in *datasets.Instance, m algorithms.Method, o Options) (*Result, error) {
	ks := slices.Compact(slices.Sorted(slices.Values(o.Ks)))
	if len(ks) == 0 {
		if err := in.NeedK(); err != nil {
			return nil, err
		}
		ks = []int{in.K}
	}
	if m.Info().Unmetered && o.Budget.Passes > 0 {
		return nil, fmt.Errorf("%s does not count its passes; give it a time, or its own stopping rule", m.Label())
	}
	data, err := algorithms.NewData(in.Data)
	for _, k := range slices.Backward(ks) {
		if err == nil {
			err = m.Check(data, k)
		}
	}
	if err != nil {
		return nil, fmt.Errorf("%s: %w", in.Label, err)
	}
	r := &Result{Instance: in, Method: m.Label(), Seed: o.Seed, several: len(ks) > 1}
	total := data.SSE(data.Point(nil, 0))
	for _, k := range ks {
		answer, err := algorithms.Solve(ctx, m, data, algorithms.Options{K: k, Seed: o.Seed, Budget: o.Budget, Workers: o.Workers})
		if r.Interrupted = err != nil && ctx.Err() != nil; err != nil && !r.Interrupted {
			return nil, fmt.Errorf("%s at k=%d: %w", m.Label(), k, err)
		}
		if answer.Centers != nil {
			r.Clusterings = append(r.Clusterings, r.describe(data.Partition(answer.Centers), answer, total, o.Silhouette || r.several))
		}
		if r.Interrupted {
			break
		}
	}
	if len(r.Clusterings) == 0 {
		return nil, errors.Join(errors.New("interrupted before there was any answer"), context.Cause(ctx))
	}
	return r, nil
}

func (r *Result) describe(part algorithms.Partition, answer algorithms.Result, total float64, silhouette bool) *Clustering {
	in, k := r.Instance, len(part.Sizes)
	c := &Clustering{K: k, SSE: part.SSE, Explained: 1, Silhouette: math.NaN(), Passes: answer.Passes, Seconds: answer.Seconds}
	if total > 0 {
		c.Explained = max(0, 1-c.SSE/total)
	}
	scored := score.NewPartition(in.Data, part.Labels, part.Means)
	if c.Shape = scored.Shape(); silhouette {
		c.Silhouette = scored.Silhouette(r.Seed)
	}
	if in.Classes != nil {
		c.Agreement = new(score.Agree(part.Labels, in.Classes))
	}
	if best, ok := in.Best(k); ok {
		reference := model.Instance{Reference: &model.Reference{Value: best.SSE}, Total: total}
		c.Best, c.Gap = &best, reference.Gap(c.SSE)
	}
	d := len(part.Means) / k
	for _, old := range renumber(part.Labels, k) {
		c.Sizes = append(c.Sizes, part.Sizes[old])
		c.Centers = append(c.Centers, in.Scaling.Restore(part.Means[old*d:][:d]))
		c.proposed = append(c.proposed, answer.Centers[old*d:][:d]...)
	}
	c.Labels = part.Labels
	return c
}

// renumber relabels clusters in the order of their first rows, with empty ones
// last, and returns the old label of each.
func renumber(labels []int, k int) (old []int) {
	renamed := slices.Repeat([]int{-1}, k)
	for i, label := range labels {
		if renamed[label] < 0 {
			renamed[label], old = len(old), append(old, label)
		}
		labels[i] = renamed[label]
	}
	for label, name := range renamed {
		if name < 0 {
			old = append(old, label)
		}
	}
	return old
}

// A Suggestion is the k that one criterion favours.
type Suggestion struct {
	Criterion string `json:"criterion"`
	K         int    `json:"k"`
}

// Suggestions returns the k that each criterion favours among those tried.
func (r *Result) Suggestions() []Suggestion {
	var all []Suggestion
	for _, criterion := range []struct {
		name  string
		merit func(*Clustering) float64
	}{
		{"silhouette", func(c *Clustering) float64 { return c.Silhouette }},
		{"Calinski-Harabasz", func(c *Clustering) float64 { return c.CalinskiHarabasz }},
		{"Davies-Bouldin", func(c *Clustering) float64 { return -c.DaviesBouldin }},
	} {
		best, k := math.Inf(-1), 0
		for _, c := range r.Clusterings {
			// A cluster for each row is perfect by Davies-Bouldin, and of no use.
			if merit := criterion.merit(c); merit > best && c.K < len(c.Labels) {
				best, k = merit, c.K
			}
		}
		if k > 0 {
			all = append(all, Suggestion{criterion.name, k})
		}
	}
	return all
}

// Warnings returns, as sentences, what a user of the result must be told.
func (r *Result) Warnings() []string {
	var warnings []string
	if r.Interrupted {
		warnings = append(warnings, "Interrupted: this is the best answer so far.")
	}
	for _, c := range r.Clusterings {
		if first := slices.Index(c.Sizes, 0); first >= 0 {
			warnings = append(warnings, fmt.Sprintf("At k=%d, only %d of the clusters have any points; try a larger budget, or %s.", c.K, first, algorithms.Default))
		}
	}
	return warnings
}
