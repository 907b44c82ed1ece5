package bound

import (
	"slices"

	"github.com/swarmbench/swarmbench/bound/certificate"
)

// certificate writes out the evidence for the stage's bound.
func (s *stage) certificate() *certificate.Certificate {
	v := s.view
	c := &certificate.Certificate{
		Objective:   s.best.objective.Name(),
		K:           s.best.k,
		Lower:       s.lower(),
		Multipliers: s.inRowOrder(s.root.proof),
		Frame:       &certificate.Frame{Origin: v.origin},
	}
	for j := range v.count() {
		if v.kept[j] > 0 || v.rest[j] > 0 {
			c.Frame.Axes = append(c.Frame.Axes, v.axes.RawRowView(j))
			c.Frame.Kept = append(c.Frame.Kept, v.kept[j])
			c.Frame.Rest = append(c.Frame.Rest, v.rest[j])
		}
	}
	split := s.certifyCase(s.root, s.root.lower()).Split
	if split != nil {
		c.Branching = &certificate.Branching{RootLower: v.lower(s.root.proof.lower), Split: *split}
	}
	return c
}

// certifyCase follows a node's splits only as far as the bound needs them.
func (s *stage) certifyCase(n *node, lower float64) certificate.Case {
	if n.proof.lower >= lower {
		// An ancestor's proof puts no price on the later conditions.
		prices := slices.Concat(n.proof.prices, make([]float64, len(n.conditions)-len(n.proof.prices)))
		return certificate.Case{Multipliers: s.inRowOrder(n.proof), Prices: prices}
	}
	added := n.atLeast.conditions[len(n.conditions)]
	return certificate.Case{Split: &certificate.Split{
		Low:     added.low,
		High:    added.high,
		Count:   int(added.count),
		AtLeast: s.certifyCase(n.atLeast, lower),
		Fewer:   s.certifyCase(n.fewer, lower),
	}}
}

// inRowOrder returns a proof's multipliers for the whole of the data, not only its kept part.
func (s *stage) inRowOrder(p proof) []float64 {
	multipliers := slices.Clone(s.view.restCosts)
	if p.multipliers == nil {
		return multipliers
	}
	for slot, row := range s.problem.rows {
		multipliers[row] += p.multipliers[slot]
	}
	return multipliers
}
