package source

import (
	"regexp"
	"slices"

	"github.com/swarmbench/swarmbench/internal/plural"
	"github.com/swarmbench/swarmbench/internal/roles"
	"github.com/swarmbench/swarmbench/internal/table"
)

var foldHeading = regexp.MustCompile(`(?i)fold|split|resample`)

// mergeSharedSeeds makes one run of those that have one seed, since they are not
// independent. Folds of a cross-validation differ in their data, and so stay.
func (r *tableReader) mergeSharedSeeds(results []result) []result {
	isFold := func(c *table.Column) bool { return foldHeading.MatchString(c.Name) }
	if r.seed == nil || r.isExport || r.runs.origin == roles.Header || slices.ContainsFunc(r.runs.columns, isFold) {
		return results
	}
	type seeded struct {
		cell        runKey
		group, seed string
	}
	var sets [][]result
	places := map[seeded]int{}
	for _, res := range results {
		key := seeded{cell: cellOf(res.Observation), group: cell(r.details["group"], res.row), seed: r.seed.Text(res.row)}
		place, seen := places[key]
		if !seen || r.seed.Word(res.row) != nil && r.seed.Word(res.row).Kind == table.Missing {
			place = len(sets)
			places[key] = place
			sets = append(sets, nil)
		}
		sets[place] = append(sets[place], res)
	}
	if len(sets) == len(results) {
		return results
	}
	r.in.notef("Runs with one seed are not independent, so %s count as %d: of those with the same %s, the middle one. "+
		"If they are independent after all, add --map seed=@none.", plural.Count(len(results),
		"run"), len(sets), r.seed.Title())
	merged := make([]result, len(sets))
	for i, set := range sets {
		run := set[0].Run
		slices.SortStableFunc(set, byValue)
		merged[i] = set[len(set)/2]
		merged[i].Run = run
	}
	return merged
}

// byValue puts failures last.
func byValue(a, b result) int {
	switch {
	case a.Failed != b.Failed && a.Failed, a.Failed == b.Failed && a.Value > b.Value:
		return 1
	case a.Failed == b.Failed && a.Value == b.Value:
		return 0
	}
	return -1
}
