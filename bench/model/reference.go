package model

import (
	"cmp"
	"math"
)

// A Reference is the value from which gaps are measured, on one instance in one
// objective.
type Reference struct {
	Value float64 `json:"value"`
	// Status says where the value comes from: "proved", "published" or "found"
	// for a best-known value of the catalogue, or else [Given], [Searched] or
	// [StudyBest]. It is empty in an instance's Known if no value is known.
	Status string `json:"status,omitempty"`
	// Lower, if above 0, is a proved lower bound: no answer can cost less.
	Lower float64 `json:"lower,omitempty"`
	// Total is the cost with every centre at the mean of the data. It is the
	// scale of gaps if Value is 0.
	Total float64 `json:"total,omitempty"`
	// Effort is the passes that a study allowed its search for Value and Lower, or 0.
	Effort float64 `json:"effort,omitempty"`
	// Fingerprint is that of the objective.
	Fingerprint string `json:"fingerprint,omitempty"`
}

// Learn adds to what is known of an instance in an objective. The higher bound
// counts, and the lower of two values that were searched for. Any other value stands.
func (in *Instance) Learn(objective string, news Reference) {
	known := in.Known[objective]
	improves := known.Status == Searched && (news.Status != Searched || news.Value < known.Value)
	if news.Status != "" && (known.Status == "" || improves) {
		known.Value, known.Status = news.Value, news.Status
	}
	known.Lower = max(known.Lower, news.Lower)
	known.Effort = max(known.Effort, news.Effort)
	known.Total = cmp.Or(known.Total, news.Total)
	known.Fingerprint = cmp.Or(known.Fingerprint, news.Fingerprint)
	if in.Known == nil {
		in.Known = map[string]Reference{}
	}
	in.Known[objective] = known
}

// The statuses of a reference that is not the catalogue's.
const (
	Given     = "given"    // by the user, with best=
	Searched  = "searched" // by a search that the study made for the purpose
	StudyBest = "study"    // the lowest cost among the study's trials
)

// GapTolerance is the size up to which a gap counts as 0.
const GapTolerance = 1e-9

// Gap returns cost/Value − 1, or 0 if that is within [GapTolerance]. If Value is
// 0, the gap is the cost's share of Total, and only rounding error counts as 0.
// The gap from a nil reference is NaN.
func (r *Reference) Gap(cost float64) float64 {
	if r == nil {
		return math.NaN()
	}
	// Against a Total, a far cluster makes any miss a small share.
	gap, tolerance := cost, GapTolerance*GapTolerance
	switch {
	case r.Value > 0:
		gap, tolerance = cost/r.Value-1, GapTolerance
	case r.Total > 0:
		gap = cost / r.Total
	}
	if math.Abs(gap) <= tolerance {
		return 0
	}
	return gap
}

// Impossible reports whether a value lies below the proved lower bound, by more
// than rounding.
func (r *Reference) Impossible(value float64) bool {
	return r != nil && r.Lower > 0 && value < r.Lower*(1-GapTolerance)
}

// Reference returns what the group measures gaps on an instance from, or nil.
func (g *Group) Reference(in *Instance) *Reference { return in.references[g.Objective.Spec] }

// Gap returns the [Reference.Gap] of a cost on an instance.
func (g *Group) Gap(in *Instance, cost float64) float64 { return g.Reference(in).Gap(cost) }

// Hit reports whether a cost on an instance is at least as good as the reference.
func (g *Group) Hit(in *Instance, cost float64) bool { return g.Gap(in, cost) <= 0 }

// Reached returns the first point of a record's trace with a gap of at most
// target. A target of 0 asks for a hit. A method that minimises something else
// may have left the target again by the end.
func (g *Group) Reached(in *Instance, r *Record, target float64) (Point, bool) {
	reference := g.Reference(in)
	for _, p := range r.Trace {
		if reference.Gap(p.Value) <= target {
			return p, true
		}
	}
	return Point{}, false
}

// SetReferences decides what gaps are measured from. A value that is known from
// outside the study stands, even if a trial beats it. Otherwise it is the lowest
// cost that the study has met. Call it yourself only on a study built by hand.
func (m *Manifest) SetReferences() {
	lows := m.lowestCosts()
	for _, in := range m.Instances {
		in.references = map[string]*Reference{}
	}
	for _, g := range m.Groups {
		spec := g.Objective.Spec
		for _, in := range g.Instances() {
			reference := in.Known[spec]
			known := reference.Status != ""
			low, met := lows[problem{instance: in, objective: spec}]
			beaten := reference.Status == Searched && reference.Gap(low.cost) < 0
			if met && (!known || beaten) {
				reference.Value, reference.Status = low.cost, StudyBest
			}
			if known || met {
				in.references[spec] = &reference
			}
		}
	}
}

// A problem is an instance under an objective.
type problem struct {
	instance  *Instance
	objective string
}

// A low is the lowest cost of a problem, and the method that found it.
type low struct {
	cost   float64
	method *Method
}

func (m *Manifest) lowestCosts() map[problem]low {
	lows := map[problem]low{}
	traced, ok := m.Task.Measure(m.Task.Traced)
	if !ok {
		return lows
	}
	for _, g := range m.Groups {
		for _, c := range g.Cells {
			key := problem{instance: c.Instance, objective: g.Objective.Spec}
			lowest := lows[key]
			for i := range c.Records {
				cost := traced.Of(&c.Records[i])
				if !math.IsNaN(cost) && (lowest.method == nil || cost < lowest.cost) {
					lowest = low{cost: cost, method: c.Method}
				}
			}
			if lowest.method != nil {
				lows[key] = lowest
			}
		}
	}
	return lows
}
