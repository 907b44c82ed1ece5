package contest

import (
	"math"
	"slices"

	"github.com/swarmbench/swarmbench/bench/model"
)

// An Incident is something that happened in some runs of a method, and that a
// reader must know to read its results.
type Incident struct {
	Method *model.Method
	// Runs counts the runs in which it happened, out of Of on all instances.
	Runs, Of  int
	Instances []*model.Instance
	// Example is the run in which it was gravest, and Where its instance.
	Example *model.Record
	Where   *model.Instance

	gravity float64
}

// A Test tells how grave an incident was in a run that ended well. It gives 0,
// or NaN, if there was none.
type Test func(*model.Cell, *model.Record) float64

// Incidents returns one incident for each method that has any.
func Incidents(cells []*model.Cell, test Test) []*Incident {
	var incidents []*Incident
	byMethod := map[*model.Method]*Incident{}
	for _, c := range cells {
		if byMethod[c.Method] == nil {
			byMethod[c.Method] = &Incident{Method: c.Method}
			incidents = append(incidents, byMethod[c.Method])
		}
		byMethod[c.Method].add(c, test)
	}
	return slices.DeleteFunc(incidents, func(incident *Incident) bool { return incident.Runs == 0 })
}

func (incident *Incident) add(c *model.Cell, test Test) {
	incident.Of += len(c.Records)
	before := incident.Runs
	for i := range c.Records {
		r := &c.Records[i]
		if !r.OK() {
			continue
		}
		gravity := test(c, r)
		if gravity > 0 {
			incident.Runs++
		}
		if gravity > incident.gravity {
			incident.gravity = gravity
			incident.Example = r
			incident.Where = c.Instance
		}
	}
	if incident.Runs > before {
		incident.Instances = append(incident.Instances, c.Instance)
	}
}

// EmptyClusters finds answers that fill fewer than k clusters.
func EmptyClusters(clusters model.Measure) Test {
	return func(c *model.Cell, r *model.Record) float64 { return float64(c.Instance.K) - clusters.Of(r) }
}

// CutShort finds runs that the budget ended before the method had finished once.
func CutShort(_ *model.Cell, r *model.Record) float64 {
	if r.CutShort {
		return 1
	}
	return 0
}

// FalseClaims finds runs whose method misstated its own objective. A claim below
// a proved bound is the gravest.
func FalseClaims(g *model.Group) Test {
	return func(c *model.Cell, r *model.Record) float64 {
		switch {
		case r.FalseClaim == nil:
			return 0
		case ImpossibleClaim(g, c.Method, c.Instance, r):
			return math.Inf(1)
		}
		return 1
	}
}

// ImpossibleClaim reports whether a run claims a cost below the proved lower bound.
func ImpossibleClaim(g *model.Group, m *model.Method, in *model.Instance, r *model.Record) bool {
	return r.FalseClaim != nil && !g.Outsider(m) && g.Reference(in).Impossible(*r.FalseClaim)
}

// ImpossibleCosts finds stored costs below the proved lower bound.
func ImpossibleCosts(g *model.Group, cost model.Measure) Test {
	return func(c *model.Cell, r *model.Record) float64 {
		reference := g.Reference(c.Instance)
		if !reference.Impossible(cost.Of(r)) {
			return 0
		}
		return 1 - cost.Of(r)/reference.Lower
	}
}
