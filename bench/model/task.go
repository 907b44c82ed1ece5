package model

import (
	"fmt"
	"math"
	"strings"

	"github.com/swarmbench/swarmbench/internal/param"
)

// A Task says what kind of problem a study poses and how answers are measured.
type Task struct {
	// Name is "clustering" or "discretization".
	Name string `json:"name"`
	// Measures describes each record's Scores, in order.
	Measures []Measure `json:"measures"`
	// Rankings names the measures by which a report ranks the methods.
	Rankings []string `json:"rankings"`
	// Traced names the measure that traces, gaps and hits refer to: [Cost], or
	// "sse" in results of stored format 1, which have no cost. It is empty for
	// a task that has none of these.
	Traced string `json:"traced,omitempty"`
	// Solution is what an export calls a record's Solution, such as "centers".
	Solution string `json:"solution"`
	// Paired is set if runs with the same number share a split of the data.
	// TestShare is then the share of the rows that a split holds out.
	Paired    bool    `json:"paired,omitempty"`
	TestShare float64 `json:"test_share,omitempty"`
}

// A Measure is one way to judge a trial.
type Measure struct {
	// Name is the key in exports and flags, such as "sse".
	Name string `json:"name"`
	// Title is the name in prose, such as "sum of squares".
	Title          string `json:"title"`
	HigherIsBetter bool   `json:"higher_is_better,omitempty"`
	// Relative marks a measure whose scale depends on the instance, so that
	// only relative differences can be compared across instances.
	Relative bool `json:"relative,omitempty"`
	// NeedsClasses marks a measure of agreement with the known classes.
	NeedsClasses bool `json:"needs_classes,omitempty"`
	// Benchmark marks a measure that the go test benchmarks report.
	Benchmark bool `json:"benchmark,omitempty"`
	// OnRequest marks a measure that is too slow to score unless a study asks for it.
	OnRequest bool `json:"on_request,omitempty"`
	// Fingerprint identifies the code of a user's measure.
	Fingerprint string `json:"fingerprint,omitempty"`

	index int // in Record.Scores
}

// The names of the measures that have a role of their own in clustering.
const (
	// Cost is the objective of the group, at the centres returned.
	Cost = "cost"
	// Clusters is the number of clusters that are not empty.
	Clusters = "clusters"
	// OwnObjective is the objective that the method itself minimises: as the
	// harness computes it, or if that is Unchecked, as the method claims.
	OwnObjective = "objective"
)

// The measures that every task has.
const (
	passesMeasure  = "passes"
	secondsMeasure = "seconds"
)

// All returns the task's measures followed by "passes" and "seconds", each
// ready for [Measure.Of].
func (t *Task) All() []Measure {
	all := make([]Measure, 0, len(t.Measures)+2)
	for i, m := range t.Measures {
		m.index = i
		all = append(all, m)
	}
	return append(all,
		Measure{Name: passesMeasure, Title: "passes", Relative: true},
		Measure{Name: secondsMeasure, Title: "seconds", Relative: true})
}

// Measure finds one of [Task.All] by its name, in any letter case.
func (t *Task) Measure(name string) (Measure, bool) {
	for _, m := range t.All() {
		if strings.EqualFold(m.Name, name) {
			return m, true
		}
	}
	return Measure{}, false
}

// Find is [Task.Measure] with an error that lists the choices.
func (t *Task) Find(name string) (Measure, error) {
	m, ok := t.Measure(name)
	if ok {
		return m, nil
	}
	var names []string
	for _, m := range t.All() {
		names = append(names, m.Name)
	}
	return m, fmt.Errorf("unknown measure %q; %s", name, param.Remedy(name, names))
}

// Set gives a record of a trial that ended well its value of one of the task's Measures.
func (m Measure) Set(r *Record, value float64) {
	for len(r.Scores) <= m.index {
		r.Scores = append(r.Scores, math.NaN())
	}
	r.Scores[m.index] = value
}

// Of returns the measure of a record: NaN for a failed trial, and where the
// measure does not apply. m must come from [Task.Measure] or [Task.All].
func (m Measure) Of(r *Record) float64 {
	switch {
	case !r.OK():
		return math.NaN()
	case m.Name == passesMeasure:
		return r.Passes
	case m.Name == secondsMeasure:
		return r.Seconds
	case m.index < len(r.Scores):
		return r.Scores[m.index]
	}
	return math.NaN()
}
