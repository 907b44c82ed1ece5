package finding

import (
	"cmp"
	"math"
	"slices"

	"github.com/montanaflynn/stats"

	"github.com/swarmbench/swarmbench/compare"
)

// A Score is a method with one number.
type Score struct {
	Method string
	Value  float64
}

func byValue(a, b Score) int { return cmp.Compare(a.Value, b.Value) }

// Hits holds the hit rate of the method that ranks first (the highest, if
// several do), and the highest of the others. Rival is zero if there is no other.
type Hits struct{ Leader, Rival Score }

// HitsOf decides the hits of an analysis that has ranks.
func HitsOf(a *compare.Analysis) Hits {
	var rates []Score
	for _, rank := range a.Ranks {
		rates = append(rates, Score{Method: rank.Algorithm, Value: HitShare(a, rank.Algorithm)})
	}
	leaders := rates[:len(Leaders(a.Ranks))]
	slices.SortStableFunc(leaders, func(x, y Score) int { return byValue(y, x) })
	hits := Hits{Leader: rates[0]}
	if len(rates) > 1 {
		hits.Rival = slices.MaxFunc(rates[1:], byValue)
	}
	return hits
}

// Times holds the typical time of a leading method, and the extremes.
type Times struct{ Leader, Fastest, Slowest Score }

// TimesOf decides the times from an analysis of seconds, if the leader has one.
func TimesOf(seconds *compare.Analysis, leader string) (Times, bool) {
	own := Score{Method: leader, Value: Typical(seconds, leader)}
	if math.IsNaN(own.Value) {
		return Times{}, false
	}
	times := []Score{own} // first, so that it wins a tie
	for _, method := range seconds.Algorithms {
		time := Typical(seconds, method)
		if !math.IsNaN(time) {
			times = append(times, Score{Method: method, Value: time})
		}
	}
	return Times{Leader: own, Fastest: slices.MinFunc(times, byValue), Slowest: slices.MaxFunc(times, byValue)}, true
}

// HitShare returns the share of a method's runs that hit, on the shared instances.
func HitShare(a *compare.Analysis, method string) float64 {
	hits, runs := 0, 0
	for _, c := range sharedCells(a, method) {
		hits += c.Hits.Hits
		runs += c.Hits.Runs
	}
	return float64(hits) / float64(runs)
}

// Typical returns the geometric mean of a method's medians on the shared
// instances, or NaN if it has none or mostly failed somewhere.
func Typical(a *compare.Analysis, method string) float64 {
	var logs []float64
	for _, c := range sharedCells(a, method) {
		if math.IsInf(c.Median, 0) {
			return math.NaN()
		}
		logs = append(logs, math.Log(c.Median))
	}
	mean, err := stats.Mean(logs)
	if err != nil {
		return math.NaN()
	}
	return math.Exp(mean)
}

func sharedCells(a *compare.Analysis, method string) []*compare.Cell {
	var cells []*compare.Cell
	for i := range a.Instances {
		in := &a.Instances[i]
		cell := in.Cell(method)
		if cell != nil && len(in.Missing) == 0 {
			cells = append(cells, cell)
		}
	}
	return cells
}
