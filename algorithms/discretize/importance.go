package discretize

import (
	"cmp"
	"context"
	"slices"

	"github.com/swarmbench/swarmbench/algorithms"
	"github.com/swarmbench/swarmbench/internal/repro"
)

// importance is reconstructed: start with every cut, and drop each that γ can
// do without, from the least important attribute to the most. An attribute's
// importance is the loss in γ without it; of two equals, the one with more cuts
// goes first.
type importance struct{}

func (importance) Info() algorithms.Info {
	return algorithms.Info{
		Name: "importance", Revision: 1, Source: algorithms.Reconstructed, Objective: objective,
		Summary: "drops every cut that it can, starting with the least important attribute",
		Notes: "Importance is the loss in γ without the attribute. " +
			"The order of equals, and dropping from the lowest threshold up, are our choices.",
		Citation: "L. Hou, G. Wang, N. Nie et al. (2000). Discretization in rough set theory. " +
			"Computer Science 27(12), 89-94.",
	}
}

func (importance) search(ctx context.Context, t *Table, _ *repro.Rand) (selection, error) {
	kept := t.allCuts()
	loss := make([]int, len(t.columns))
	t.newBlocks().leaveOneOut(t.columns, kept, func(c *column, others *blocks) {
		loss[c.index] = t.certain - others.pureRows(t.classes)
	})
	order := slices.Clone(t.columns)
	slices.SortStableFunc(order, func(a, b column) int {
		return cmp.Or(cmp.Compare(loss[a.index], loss[b.index]), cmp.Compare(len(b.values), len(a.values)))
	})
	t.prune(order, kept)
	return kept, ctx.Err()
}
