package reports

import (
	"cmp"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/swarmbench/swarmbench/internal/distinct"
	"github.com/swarmbench/swarmbench/internal/param"
	"github.com/swarmbench/swarmbench/reports/internal/present"

	"github.com/swarmbench/swarmbench/bench/model"
)

// A sweep is the cells of one algorithm on one data set, where options of
// either vary.
type sweep struct {
	methods, instances *family
	axes               []string
	points             []sweepPoint
}

type sweepPoint struct {
	at   []string // the value on each axis
	cell *model.Cell
}

// A family is the members of a grid, or a lone method or instance.
type family struct {
	name   string
	axes   []string
	labels []string
}

func (g *group) findSweeps() []sweep {
	if len(g.Grids) == 0 {
		return nil
	}
	methods := g.families(present.Map(g.fair, func(c *model.Cell) string { return c.Method.Label }), func(grid model.Grid) string { return grid.Algorithm })
	instances := g.families(present.Map(g.fair, func(c *model.Cell) string { return c.Instance.Label }), func(grid model.Grid) string { return grid.Dataset })
	var sweeps []sweep
	for _, ms := range methods {
		for _, ins := range instances {
			s := sweep{methods: ms, instances: ins, axes: slices.Concat(ms.axes, ins.axes)}
			for _, method := range ms.labels {
				for _, instance := range ins.labels {
					if c := g.cell(method, instance); c != nil {
						s.points = append(s.points, sweepPoint{slices.Concat(methodSetting(c.Method, ms.axes), instanceSetting(c.Instance, ins.axes)), c})
					}
				}
			}
			if len(s.points) > 1 {
				sweeps = append(sweeps, s)
			}
		}
	}
	return sweeps
}

// families sorts labels into the grids that name gives a name, and the rest.
func (g *group) families(labels []string, name func(model.Grid) string) []*family {
	have, inGrid := setOf(labels), map[string]bool{}
	var families []*family
	for _, grid := range g.Grids {
		members := present.Filter(grid.Labels, func(label string) bool { return have[label] })
		if name(grid) == "" || len(members) < 2 || slices.ContainsFunc(families, func(f *family) bool { return slices.Equal(f.labels, members) }) {
			continue
		}
		// The family is named with the options that all its members keep fixed.
		bare, fixed := param.Split(members[0])
		fixed = present.Filter(fixed, func(o param.Option) bool { return !slices.Contains(grid.Axes, o.Key) })
		families = append(families, &family{param.Join(bare, fixed), grid.Axes, members})
		for _, label := range members {
			inGrid[label] = true
		}
	}
	for _, label := range distinct.Of(labels) {
		if !inGrid[label] {
			families = append(families, &family{name: label, labels: []string{label}})
		}
	}
	return families
}

func methodSetting(m *model.Method, axes []string) []string {
	return present.Map(axes, func(axis string) string {
		value, _ := m.Parameter(axis)
		return value
	})
}

func instanceSetting(in *model.Instance, axes []string) []string {
	_, options := param.Split(in.Spec)
	return present.Map(axes, func(axis string) string {
		if axis == "k" {
			return strconv.Itoa(in.K)
		}
		if i := slices.IndexFunc(options, func(o param.Option) bool { return o.Key == axis }); i >= 0 {
			return options[i].Value
		}
		return "default"
	})
}

func (s sweep) title() string { return s.methods.name + " on " + s.instances.name }

// values returns those on an axis: in rising order if they are numbers.
func (s sweep) values(axis int) []string {
	values := distinct.By(s.points, func(p sweepPoint) string { return p.at[axis] })
	slices.SortStableFunc(values, func(a, b string) int { return cmp.Compare(numeric(a), numeric(b)) })
	return values
}

// numeric returns the value of a setting, or NaN if it is a word.
func numeric(text string) float64 {
	v, err := strconv.ParseFloat(text, 64)
	if err != nil {
		return math.NaN()
	}
	return v
}

func setting(axes, values []string) string {
	parts := make([]string, len(axes))
	for i, axis := range axes {
		parts[i] = axis + " = " + values[i]
	}
	return strings.Join(parts, ", ")
}

// groupBy splits items by a key, in order of first appearance.
func groupBy[T any, K comparable](items []T, key func(T) K) [][]T {
	var groups [][]T
	at := map[K]int{}
	for _, item := range items {
		k := key(item)
		if _, seen := at[k]; !seen {
			at[k], groups = len(groups), append(groups, nil)
		}
		groups[at[k]] = append(groups[at[k]], item)
	}
	return groups
}
