package compare

import (
	"errors"
	"fmt"
	"math"
	"slices"
)

// A table holds observations by instance and algorithm.
type table struct {
	algorithms, instances names
	// samples has a list for each instance, in the order of the algorithms.
	samples [][]*sample
	cells   map[[2]int]*sample // by algorithm and instance
}

// A sample is the runs of one algorithm on one instance.
type sample struct {
	algorithm int
	runs      []int
	// values follow runs, with +Inf for a failure, until settle makes them costs.
	values []float64
	sorted []float64
	hits   int
}

// names numbers strings in their order of first appearance.
type names struct {
	list  []string
	index map[string]int
}

func (n *names) number(name string) int {
	i, ok := n.index[name]
	if !ok {
		if n.index == nil {
			n.index = map[string]int{}
		}
		i = len(n.list)
		n.index[name] = i
		n.list = append(n.list, name)
	}
	return i
}

func newTable(observations []Observation, options Options) (*table, error) {
	if len(observations) == 0 {
		return nil, errors.New("there are no results to compare")
	}
	t := &table{cells: map[[2]int]*sample{}}
	var s *sample
	for i, o := range observations {
		err := o.check()
		if err != nil {
			return nil, fmt.Errorf("observation %d: %w", i+1, err)
		}
		// The runs of a sample usually come together, which saves looking it up.
		if i == 0 || o.Algorithm != observations[i-1].Algorithm || o.Instance != observations[i-1].Instance {
			s = t.sampleFor(o)
		}
		s.add(o)
	}
	for _, samples := range t.samples {
		slices.SortFunc(samples, func(a, b *sample) int { return a.algorithm - b.algorithm })
	}
	if options.Paired != nil {
		return t, t.checkSplits()
	}
	return t, nil
}

// sampleFor returns the sample that an observation belongs to, and makes it if need be.
func (t *table) sampleFor(o Observation) *sample {
	algorithm, instance := t.algorithms.number(o.Algorithm), t.instances.number(o.Instance)
	if instance == len(t.samples) {
		t.samples = append(t.samples, nil)
	}
	s := t.cells[[2]int{algorithm, instance}]
	if s == nil {
		s = &sample{algorithm: algorithm}
		t.cells[[2]int{algorithm, instance}] = s
		t.samples[instance] = append(t.samples[instance], s)
	}
	return s
}

// sample returns the runs of an algorithm on an instance, or nil.
func (t *table) sample(algorithm, instance string) *sample {
	a, knownAlgorithm := t.algorithms.index[algorithm]
	i, knownInstance := t.instances.index[instance]
	if !knownAlgorithm || !knownInstance {
		return nil
	}
	return t.cells[[2]int{a, i}]
}

func (o Observation) check() error {
	switch {
	case o.Algorithm == "":
		return errors.New("the method has no name; give it one")
	case !o.Failed && (math.IsNaN(o.Value) || math.IsInf(o.Value, 0)):
		return fmt.Errorf("%s has the value %v on %s; mark the run as failed instead", o.Algorithm, o.Value, o.Instance)
	}
	return nil
}

func (s *sample) add(o Observation) {
	if o.Failed {
		o.Value = math.Inf(1)
	} else if o.Hit {
		s.hits++
	}
	s.runs = append(s.runs, o.Run)
	s.values = append(s.values, o.Value)
}

// settle settles the ties among all the samples of an instance at once, so that
// every test sees the same ones, and turns their values into costs.
func settle(samples []*sample, m Measure) {
	var parts [][]float64
	for _, s := range samples {
		parts = append(parts, s.values)
	}
	pooled := m.costs(SettleTies(slices.Concat(parts...)))
	for _, s := range samples {
		s.values = pooled[:len(s.values)]
		pooled = pooled[len(s.values):]
		s.sorted = slices.Clone(s.values)
		slices.Sort(s.sorted)
	}
}

// checkSplits makes sure that runs can be paired by their numbers.
func (t *table) checkSplits() error {
	for i, samples := range t.samples {
		for _, s := range samples {
			seen := make(map[int]bool, len(s.runs))
			for _, run := range s.runs {
				if seen[run] {
					return fmt.Errorf("%s has run %d twice on %s; paired runs need one number for each split",
						t.algorithms.list[s.algorithm], run, t.instances.list[i])
				}
				seen[run] = true
			}
		}
	}
	return nil
}
