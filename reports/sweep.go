package reports

import (
	"cmp"
	"math"
	"slices"
	"strconv"

	"github.com/swarmbench/swarmbench/bench/model"
	"github.com/swarmbench/swarmbench/internal/distinct"
	"github.com/swarmbench/swarmbench/internal/filter"
	"github.com/swarmbench/swarmbench/internal/param"
	"github.com/swarmbench/swarmbench/reports/internal/present"
)

// A sweep is the cells of one method on one data set, where options of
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
	cells := map[[2]string]*model.Cell{}
	for _, c := range g.contest.Cells {
		cells[[2]string{c.Method.Label, c.Instance.Label}] = c
	}
	instanceFamilies := g.instanceFamilies()
	var sweeps []sweep
	for _, methods := range g.methodFamilies() {
		for _, instances := range instanceFamilies {
			s := newSweep(methods, instances, cells)
			if len(s.points) > 1 {
				sweeps = append(sweeps, s)
			}
		}
	}
	return sweeps
}

// newSweep takes the cells by the labels of their method and instance.
func newSweep(methods, instances *family, cells map[[2]string]*model.Cell) sweep {
	s := sweep{methods: methods, instances: instances, axes: slices.Concat(methods.axes, instances.axes)}
	for _, method := range methods.labels {
		for _, instance := range instances.labels {
			c := cells[[2]string{method, instance}]
			if c == nil {
				continue
			}
			at := slices.Concat(methodSetting(c.Method, methods.axes), instanceSetting(c.Instance, instances.axes))
			s.points = append(s.points, sweepPoint{at: at, cell: c})
		}
	}
	return s
}

func (g *group) methodFamilies() []*family {
	labels := distinct.By(g.contest.Cells, func(c *model.Cell) string { return c.Method.Label })
	grids := filter.Keep(g.Grids, func(grid model.Grid) bool { return grid.Algorithm != "" })
	found := families(g.study.print.ordered(labels), grids)
	for _, f := range found {
		f.name = g.study.print.name(f.name) + marksOf(f.labels[0], g.footnotes)
	}
	return found
}

func (g *group) instanceFamilies() []*family {
	labels := distinct.By(g.contest.Cells, func(c *model.Cell) string { return c.Instance.Label })
	found := families(labels, filter.Keep(g.Grids, func(grid model.Grid) bool { return grid.Dataset != "" }))
	for _, f := range found {
		f.name = g.study.print.name(f.name)
	}
	return found
}

// families sorts labels into the grids, and makes a family of each of the rest.
func families(labels []string, grids []model.Grid) []*family {
	have, inGrid := setOf(labels), map[string]bool{}
	var found []*family
	for _, grid := range grids {
		members := filter.Keep(grid.Labels, func(label string) bool { return have[label] })
		repeated := slices.ContainsFunc(found, func(f *family) bool { return slices.Equal(f.labels, members) })
		if len(members) < 2 || repeated {
			continue
		}
		// The family is named with the options that all its members keep fixed.
		bare, options := param.Split(members[0])
		fixed := filter.Keep(options, func(o param.Option) bool { return !slices.Contains(grid.Axes, o.Key) })
		found = append(found, &family{name: param.Join(bare, fixed), axes: grid.Axes, labels: members})
		for _, label := range members {
			inGrid[label] = true
		}
	}
	for _, label := range labels {
		if !inGrid[label] {
			found = append(found, &family{name: label, labels: []string{label}})
		}
	}
	return found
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
		for _, o := range options {
			if o.Key == axis {
				return o.Value
			}
		}
		return "default"
	})
}

// variesData reports whether the option that varies is the data set's, as k is.
func (s sweep) variesData() bool { return s.instances.axes != nil }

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

// groupBy splits items by a key, in order of first appearance.
func groupBy[T any, K comparable](items []T, key func(T) K) [][]T {
	var groups [][]T
	at := map[K]int{}
	for _, item := range items {
		k := key(item)
		if _, seen := at[k]; !seen {
			at[k] = len(groups)
			groups = append(groups, nil)
		}
		groups[at[k]] = append(groups[at[k]], item)
	}
	return groups
}
