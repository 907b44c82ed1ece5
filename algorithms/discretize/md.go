package discretize

import (
	"context"

	"github.com/swarmbench/swarmbench/algorithms"
	"github.com/swarmbench/swarmbench/internal/repro"
)

// md is the maximal discernibility heuristic, in its standard form: add the cut
// that separates most of the pairs of rows that differ in class and still share
// a block. The pairs are counted, never listed.
type md struct{}

func (md) Info() algorithms.Info {
	return algorithms.Info{
		Name: "md", Revision: 1, Source: algorithms.Standard, Objective: objective,
		Summary: "adds the cut that separates most pairs of rows of different class",
		Citation: "H. S. Nguyen and A. Skowron (1995). Quantization of real value attributes. " +
			"Proceedings of the Second Joint Annual Conference on Information Sciences, 34-37.",
	}
}

func (m md) search(ctx context.Context, t *Table, _ *repro.Rand) (selection, error) {
	return t.addGreedily(ctx, m)
}

func (md) score(gains []int64, members []member, totals, left []int32) {
	var pairs int64
	for i, m := range members {
		// Crossing to the left, a row leaves the other labels on the right and
		// joins those on the left.
		othersLeft := int32(i) - left[m.label]
		others := int32(len(members)) - totals[m.label]
		pairs += int64(others-othersLeft) - int64(othersLeft)
		gains[i] = pairs
		left[m.label]++
	}
}
