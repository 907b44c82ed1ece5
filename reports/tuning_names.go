package reports

import (
	"cmp"
	"slices"
	"strings"

	"github.com/swarmbench/swarmbench/bench/model"
	"github.com/swarmbench/swarmbench/internal/filter"
	"github.com/swarmbench/swarmbench/reports/internal/present"
)

// withTuned lets each tuned setting follow its method: to a new name for print,
// unless it was given one of its own, and to its place in the order.
func (p Print) withTuned(plan *model.Manifest) Print {
	const mark = " (tuned"
	for _, t := range plan.Tunings {
		planned := cmp.Or(plan.Print.Rename[t.Default], t.Default)
		rest, follows := strings.CutPrefix(p.Rename[t.Tuned], planned+mark)
		if follows {
			p.Rename[t.Tuned] = p.name(t.Default) + mark + rest
		}
	}
	p.Order = besideDefaults(p.Order, plan.Tunings)
	return p
}

// besideDefaults adds to an order each tuned setting that it lacks, after its defaults.
func besideDefaults(order []string, tunings []*model.Tuning) []string {
	order = slices.Clone(order)
	for _, t := range tunings {
		place := slices.Index(order, t.Default)
		if place >= 0 && !slices.Contains(order, t.Tuned) {
			order = slices.Insert(order, place+1, t.Tuned)
		}
	}
	return order
}

// methodOrder returns the labels in the study's order, with each tuned setting after its defaults.
func (s *study) methodOrder() []string {
	labels := present.Map(s.Methods, methodLabel)
	isPlanned := func(label string) bool {
		return !slices.ContainsFunc(s.Tunings, func(t *model.Tuning) bool {
			return t.Tuned == label && t.Default != label && slices.Contains(labels, t.Default)
		})
	}
	return besideDefaults(filter.Keep(labels, isPlanned), s.Tunings)
}

// twinNames returns the title and prefix of a group that holds a contest's tuned
// settings, or its defaults. The first tuned contest is the study's main result,
// and has the IDs that it would have by itself.
func (s *study) twinNames(g *model.Group) (title, prefix string, isTwin bool) {
	for i, t := range s.Tunings {
		switch {
		case t.TunedGroup == t.DefaultGroup:
		case g.Name == t.TunedGroup && i == 0:
			return twinTitle(g), "", true
		case g.Name == t.TunedGroup || g.Name == t.DefaultGroup:
			return twinTitle(g), g.Name, true
		}
	}
	return "", "", false
}

// twinTitle spells out the objective, where a contest is named after it.
func twinTitle(g *model.Group) string {
	for _, name := range []string{g.Objective.Spec, g.Objective.Name} {
		rest, isNamedSo := strings.CutPrefix(g.Name+", ", name+", ")
		if isNamedSo {
			return present.Capital(strings.TrimSuffix(g.Objective.Title+", "+rest, ", "))
		}
	}
	return present.Capital(g.Name)
}
