package finding

import (
	"cmp"
	"math"
	"slices"

	"github.com/swarmbench/swarmbench/bench/model"
	"github.com/swarmbench/swarmbench/compare"
	"github.com/swarmbench/swarmbench/internal/contest"
)

// A Half is the odd or the even runs. A setting is chosen on the one and estimated
// on the other, since the runs that pick a winner flatter it.
type Half int

// The halves, by the remainder of a run's number.
const (
	EvenRuns Half = 0
	OddRuns  Half = 1
)

// Values returns a measure of the runs in this half of a cell.
func (h Half) Values(c *model.Cell, m model.Measure) []float64 {
	var values []float64
	for i := range c.Records {
		if r := &c.Records[i]; h.holds(r) {
			values = append(values, m.Of(r))
		}
	}
	return values
}

func (h Half) holds(r *model.Record) bool { return Half(r.Run%2) == h }

// A Choice is the best of some settings on one instance, by the odd runs.
type Choice struct {
	// Cell is nil if no setting has an odd run that ended well.
	Cell *model.Cell
	// Ties counts the settings that did as well, this one included.
	Ties int
}

type candidate struct {
	cell *model.Cell
	// failed is a share of the runs. loss is the mean, turned so that less is better.
	failed, loss, passes float64
}

// Choose prefers fewer failures, then the better mean, then fewer passes.
func Choose(cells []*model.Cell, m model.Measure) Choice {
	var candidates []candidate
	var losses []float64
	for _, c := range cells {
		s := Summarize(OddRuns.Values(c, m), m)
		if s.Runs == s.Failed {
			continue
		}
		loss := s.Mean
		if m.HigherIsBetter {
			loss = -s.Mean
		}
		entry := candidate{cell: c, failed: float64(s.Failed) / float64(s.Runs)}
		for i := range c.Records {
			if r := &c.Records[i]; OddRuns.holds(r) {
				entry.passes += r.Passes / float64(s.Runs)
			}
		}
		candidates = append(candidates, entry)
		losses = append(losses, loss)
	}
	if len(candidates) == 0 {
		return Choice{}
	}
	for i, loss := range compare.SettleTies(losses) {
		candidates[i].loss = loss
	}
	best := slices.MinFunc(candidates, func(a, b candidate) int {
		return cmp.Or(cmp.Compare(a.failed, b.failed), cmp.Compare(a.loss, b.loss), cmp.Compare(a.passes, b.passes))
	})
	choice := Choice{Cell: best.cell}
	for _, c := range candidates {
		if c.failed == best.failed && c.loss == best.loss {
			choice.Ties++
		}
	}
	return choice
}

// Summarize describes values of which NaN stands for a failed run. Without any,
// the mean and the median are NaN.
func Summarize(values []float64, m model.Measure) compare.Summary {
	values = slices.Clone(values)
	for i, value := range values {
		if math.IsNaN(value) {
			values[i] = math.Inf(1)
		}
	}
	s, err := compare.Summarize(values, contest.Compared(m))
	if err != nil {
		return compare.Summary{Mean: math.NaN(), Median: math.NaN()}
	}
	return s
}
