package discretize

import (
	"context"
	"math/bits"

	"github.com/swarmbench/swarmbench/algorithms"
	"github.com/swarmbench/swarmbench/internal/repro"
)

// entropy is reconstructed: add the cut that most lowers the entropy of the
// class given the blocks. Where no cut lowers it, as on a chessboard, take one
// that divides most impure blocks.
type entropy struct{}

func (entropy) Info() algorithms.Info {
	return algorithms.Info{
		Name: "entropy", Revision: 1, Source: algorithms.Reconstructed, Objective: objective,
		Summary: "adds the cut that most lowers the entropy of the class",
		Notes: "It stops when γ is reached. Where no cut lowers the entropy, " +
			"it takes one that divides most impure blocks.",
		Citation: "H. Xie, H. Cheng and D. Niu (2005). Discretization of continuous attributes " +
			"in rough set theory based on information entropy. Chinese Journal of Computers 28(9), 1570-1574.",
	}
}

func (entropy) search(ctx context.Context, t *Table, _ *repro.Rand) (selection, error) {
	return t.addGreedily(ctx, newInformation(len(t.labels)))
}

// information holds m ln m for each count m, in fixed point. The entropy of a
// block, times its size, is this of its size less this of each label's count.
type information []int64

func newInformation(n int) information {
	scale := float64(int64(1) << (52 - bits.Len(uint(n))))
	table := make(information, n+1)
	for m := 2; m <= n; m++ {
		table[m] = int64(float64(m) * repro.Log(float64(m)) * scale)
	}
	return table
}

func (info information) score(gains []int64, members []member, totals, left []int32) {
	size := len(members)
	var moved int64 // how the labels' terms have changed
	for i, m := range members {
		l := left[m.label]
		r := totals[m.label] - l
		moved += info[l+1] - info[l] + info[r-1] - info[r]
		gains[i] = max(1, info[size]-info[i+1]-info[size-i-1]+moved)
		left[m.label]++
	}
	gains[size-1] = 0
}
