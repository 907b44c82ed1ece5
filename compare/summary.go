package compare

import (
	"math"
	"slices"

	"github.com/montanaflynn/stats"
	"golang.org/x/perf/benchmath"
)

// A Summary describes a sample of runs. A failed run has the worst possible
// value, which is infinite.
type Summary struct {
	// Runs includes the Failed ones.
	Runs, Failed int
	// These describe the runs that did not fail. If all did, SD is 0 and the
	// others are infinite. SD is the sample deviation, and 0 for a single run.
	Best, Mean, SD, Worst float64
	// Median is over all runs, so it is infinite if half of them failed.
	Median float64
	// Low and High are order statistics that enclose the true median with at
	// least [Confidence]. With fewer than 6 runs they are infinite.
	Low, High float64
}

// Summarize describes values of a measure. An infinite value is a failed run.
func Summarize(values []float64, m Measure) (Summary, error) {
	if err := checkSamples(values); err != nil {
		return Summary{}, err
	}
	costs := m.costs(SettleTies(values))
	slices.Sort(costs)
	return m.summarize(costs), nil
}

// costs turns values into costs, in place. A failure costs +Inf.
func (m Measure) costs(values []float64) []float64 {
	for i, v := range values {
		values[i] = m.sign() * v
		if math.IsInf(v, 0) {
			values[i] = math.Inf(1)
		}
	}
	return values
}

// value turns a cost back into a value, never −0.
func (m Measure) value(cost float64) float64 {
	if cost == 0 {
		return 0
	}
	return m.sign() * cost
}

// summarize describes sorted costs.
func (m Measure) summarize(costs []float64) Summary {
	finished, _ := slices.BinarySearch(costs, math.Inf(1))
	s := Summary{Runs: len(costs), Failed: len(costs) - finished, Median: m.value(median(costs))}
	s.Best = m.value(costs[0])
	s.Worst = m.value(costs[max(finished-1, 0)])
	s.Mean = s.Best
	if s.Best != s.Worst {
		mean, sd := meanAndSD(costs[:finished])
		s.Mean, s.SD = m.value(mean), sd
	}

	// Asking for positions in place of values keeps infinities out of benchmath.
	positions := make([]float64, len(costs))
	for i := range positions {
		positions[i] = float64(i)
	}
	interval := benchmath.AssumeNothing.Summary(&benchmath.Sample{Values: positions}, Confidence)
	s.Low, s.High = math.Inf(-1), math.Inf(1)
	if !math.IsInf(interval.Lo, 0) && !math.IsInf(interval.Hi, 0) {
		a, b := m.value(costs[int(interval.Lo)]), m.value(costs[int(interval.Hi)])
		s.Low, s.High = min(a, b), max(a, b)
	}
	return s
}

// meanAndSD describes two or more finite values. It scales them by a power of
// two first, so that their squares neither overflow nor vanish.
func meanAndSD(values []float64) (mean, sd float64) {
	_, exponent := math.Frexp(max(slices.Max(values), -slices.Min(values)))
	scaled := make([]float64, len(values))
	for i, v := range values {
		scaled[i] = math.Ldexp(v, -exponent)
	}
	// Both calls fail only on an empty sample.
	mean, _ = stats.Mean(scaled)
	sd, _ = stats.StandardDeviationSample(scaled)
	return math.Ldexp(mean, exponent), math.Ldexp(sd, exponent)
}

// Quantiles returns the value at each share, from 0 to 1, of the way through
// the sorted values (R's type 7). NaN counts as +Inf, so that a failed run
// ranks last where lower is better. Without values it returns nil.
func Quantiles(values []float64, shares ...float64) []float64 {
	if len(values) == 0 {
		return nil
	}
	sorted := slices.Clone(values)
	for i, v := range sorted {
		if math.IsNaN(v) {
			sorted[i] = math.Inf(1)
		}
	}
	slices.Sort(sorted)
	quantiles := make([]float64, len(shares))
	for i, share := range shares {
		quantiles[i] = quantile(sorted, share)
	}
	return quantiles
}

// quantile interpolates between sorted values, which may be infinite.
func quantile(sorted []float64, share float64) float64 {
	if !(share > 0) {
		return sorted[0]
	}
	index, fraction := math.Modf(min(share, 1) * float64(len(sorted)-1))
	low, high := sorted[int(index)], sorted[int(math.Ceil(index+fraction))]
	switch {
	case low == high:
		return low
	case math.IsInf(low, -1) && math.IsInf(high, 1):
		return 0
	}
	return float64(low*(1-fraction)) + float64(high*fraction)
}

func median(sorted []float64) float64 { return quantile(sorted, 0.5) }
