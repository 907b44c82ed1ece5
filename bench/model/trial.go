package model

import (
	"math"
	"slices"
)

// A Trial is a run as it is made and stored: once, with the scores and traces of
// every group that it serves. A [View] makes one group's record of it.
type Trial struct {
	// Record has its Scores in the order of a [Layout], and no Trace.
	Record
	// Traces follows the layout too.
	Traces [][]Point
}

// A Layout names the numbers in a [Trial].
type Layout struct {
	// Scores holds the [Group.ScoreKey] of each score.
	Scores []string `json:"measures"`
	// Traces holds the [Objective.Key] of each trace.
	Traces []string `json:"traces,omitempty"`
	// Recentred is as in [Record].
	Recentred bool `json:"recentred,omitempty"`
}

// Add extends the layout by a group's trace, and by the given measures as they
// are in that group.
func (l *Layout) Add(g *Group, measures []Measure) {
	for _, m := range measures {
		l.Scores = appendNew(l.Scores, g.ScoreKey(m))
	}
	if g.Objective.Spec != "" {
		l.Traces = appendNew(l.Traces, g.Objective.Key())
	}
}

func appendNew(keys []string, key string) []string {
	if slices.Contains(keys, key) {
		return keys
	}
	return append(keys, key)
}

// Key tells objectives apart, also two versions of a user's.
func (o Objective) Key() string { return withFingerprint(o.Spec, o.Fingerprint) }

// CostKey is the key of the score that is the objective's value.
func (o Objective) CostKey() string { return Cost + ":" + o.Key() }

// ScoreKey returns the name under which a trial keeps a measure of this group.
// Measures with the same key have the same value in every group.
func (g *Group) ScoreKey(m Measure) string {
	objective, ok := g.ObjectiveOf(m)
	if ok {
		return objective.CostKey()
	}
	return withFingerprint(m.Name, m.Fingerprint)
}

func withFingerprint(name, fingerprint string) string {
	if fingerprint == "" {
		return name
	}
	return name + "@" + fingerprint
}

// A View turns the trials of one layout into the records of one group.
type View struct {
	// These are places in the layout, or -1 for what it lacks.
	scores []int
	trace  int
}

// View returns the group's view of a layout.
func (g *Group) View(task *Task, l Layout) View {
	v := View{trace: slices.Index(l.Traces, g.Objective.Key())}
	for _, m := range task.Measures {
		v.scores = append(v.scores, slices.Index(l.Scores, g.ScoreKey(m)))
	}
	return v
}

// Record returns a trial's record, with NaN for each score that it lacks.
func (v View) Record(t *Trial) Record {
	r := t.Record
	if !r.OK() {
		return r
	}
	r.Scores = slices.Repeat([]float64{math.NaN()}, len(v.scores))
	v.Fill(&r, t.Scores)
	if v.trace >= 0 {
		r.Trace = t.Traces[v.trace]
	}
	return r
}

// Fill gives a record those of a trial's scores that it lacks.
func (v View) Fill(r *Record, scores []float64) {
	for i, place := range v.scores {
		if place >= 0 && math.IsNaN(r.Scores[i]) {
			r.Scores[i] = scores[place]
		}
	}
}

// SameTrials reports whether two cells, each in its group, ask for the same
// trials: the same method, minimising the same objective, on the same data, from
// the same seeds and within the same limits. How they are scored is no part of that.
func SameTrials(g *Group, c *Cell, otherGroup *Group, other *Cell) bool {
	settings, otherSettings := g.Settings.For(c.Method), otherGroup.Settings.For(other.Method)
	if settings != otherSettings || !c.Instance.SameData(other.Instance) || !c.Method.SameSearch(other.Method) {
		return false
	}
	dependent := c.Method.DependsOnGroup() || other.Method.DependsOnGroup()
	if dependent && g.Objective.Key() != otherGroup.Objective.Key() {
		return false
	}
	return g.Target(c.Instance) == otherGroup.Target(other.Instance)
}

// A Target is the cost at which a trial is stopped.
type Target struct {
	// Objective is a [Objective.Key].
	Objective string
	Value     float64
}

// Target returns where the group stops its trials on an instance. It is zero
// unless they run until a hit.
func (g *Group) Target(in *Instance) Target {
	if !g.Settings.UntilHit {
		return Target{}
	}
	return Target{Objective: g.Objective.Key(), Value: in.Known[g.Objective.Spec].Value}
}
