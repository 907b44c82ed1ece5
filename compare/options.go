package compare

import (
	"errors"
	"fmt"
	"math"
)

// DefaultLevel is the usual level of significance.
const DefaultLevel = 0.05

// Confidence is the coverage of every interval.
const Confidence = 0.95

// An Observation is the result of one run of an algorithm on an instance.
type Observation struct {
	Algorithm, Instance string
	// Run matters only under [Options.Paired], where it numbers the split.
	Run   int
	Value float64
	// Failed marks a run without a value. It ranks behind every other run.
	Failed bool
	// Hit marks a run that reached its target. It counts under [Options.Hits].
	Hit bool
}

// A Measure says how values are compared.
type Measure struct {
	Name string
	// Title is the name in prose, if it differs. Objective names the objective
	// that the methods were set, if the values are its costs.
	Title, Objective string
	HigherIsBetter   bool
	// Relative divides each difference between two algorithms by the mean size
	// of their values. It suits sums of squares and times, whose scale changes
	// from one instance to the next.
	Relative bool
}

// sign turns a value into a cost, of which less is better, and back.
func (m Measure) sign() float64 {
	if m.HigherIsBetter {
		return -1
	}
	return 1
}

// advantage says by how much cost a is below cost b.
func (m Measure) advantage(a, b float64) float64 {
	switch {
	case a == b:
		return 0
	case !m.Relative || math.IsInf(a, 0) || math.IsInf(b, 0):
		return b - a
	}
	return 2 * (b - a) / (math.Abs(a) + math.Abs(b))
}

// Options control an analysis. The zero value compares all pairs at
// [DefaultLevel], on plain differences, with lower values better.
type Options struct {
	Measure Measure
	// Level is the accepted chance of a false finding in each family of tests.
	Level float64
	// Control, if set, is the only algorithm that others are tested against.
	// It is the A of every pair.
	Control string
	// SkipPairs leaves out all pairwise tests, as suits a grid of settings.
	SkipPairs bool
	// Hits adds hit rates, and Fisher's exact test between them.
	Hits bool
	// Paired, if set, replaces the U test within an instance by [ResampledT],
	// on log ratios if the measure is relative and no value is 0.
	Paired *Splits
	// Equivalence, if set, adds [BayesianSignedRank] to each [Pair].
	Equivalence *Equivalence
	// Footnotes change no figure. They travel with the analysis to its readers.
	Footnotes []Footnote
}

// A Footnote says how some methods take part on other terms than the rest.
type Footnote struct {
	// Mark follows the names of the Methods in print, and Text explains it.
	Mark, Text string
	Methods    []string
}

// Splits describes runs that share random splits into training and test rows.
type Splits struct {
	// TestShare is the share of rows held out: 0.3 for a 70/30 split.
	TestShare float64
}

// Equivalence states which differences are too small to matter.
type Equivalence struct {
	// Rope is half the width of the region of practical equivalence. For a
	// relative measure, 0.01 is 1%.
	Rope float64
	Seed uint64
}

// checked returns the options with their level filled in.
func (o Options) checked() (Options, error) {
	if o.Level == 0 {
		o.Level = DefaultLevel
	}
	err := checkLevel(o.Level)
	if o.Paired != nil {
		err = errors.Join(err, o.Paired.check())
	}
	if o.Equivalence != nil {
		err = errors.Join(err, o.Equivalence.check())
	}
	return o, err
}

func checkLevel(level float64) error {
	if !(level > 0 && level < 1) {
		return fmt.Errorf("the level is %v; give a number between 0 and 1, such as 0.05", level)
	}
	return nil
}

func (s Splits) check() error {
	if !(s.TestShare > 0 && s.TestShare < 1) {
		return fmt.Errorf("the share of test rows is %v; give a number between 0 and 1, such as 0.3", s.TestShare)
	}
	return nil
}

func (e Equivalence) check() error {
	if !(e.Rope >= 0) || math.IsInf(e.Rope, 0) {
		return fmt.Errorf("the region of equivalence is %v; give a number from 0 up, such as 0.01", e.Rope)
	}
	return nil
}
