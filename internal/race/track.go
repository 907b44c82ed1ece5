package race

import (
	"cmp"
	"slices"
	"sort"

	"github.com/swarmbench/swarmbench/compare"
)

// A candidate is a setting with the trials that it has had.
type candidate struct {
	setting []string
	// point is the setting's place in the space.
	point []float64
	// results has the runs so far on each instance.
	results [][]Result
}

// A block is one instance with one seed.
type block struct{ instance, run int }

// A track runs candidates on blocks, and counts the trials.
type track struct {
	instances int
	results   func([]Trial) ([]Result, error)
	spent     int
}

func newTrack(p Problem) *track { return &track{instances: p.Instances, results: p.Results} }

func (t *track) newCandidate(setting []string) *candidate {
	return &candidate{setting: setting, results: make([][]Result, t.instances)}
}

// block returns the nth block of a sequence that takes the instances in turn.
func (t *track) block(firstInstance, n int) block {
	return block{instance: (firstInstance + n) % t.instances, run: n/t.instances + 1}
}

func (t *track) blocks(firstInstance, count int) []block {
	blocks := make([]block, count)
	for n := range blocks {
		blocks[n] = t.block(firstInstance, n)
	}
	return blocks
}

func (c *candidate) lacks(b block) bool { return len(c.results[b.instance]) < b.run }

// blocksWithin returns the most blocks that the candidates can all have, for
// so many more trials.
func (t *track) blocksWithin(candidates []*candidate, trials int) int {
	for n := 0; ; n++ {
		for _, c := range candidates {
			if c.lacks(t.block(0, n)) {
				trials--
			}
		}
		if trials < 0 {
			return n
		}
	}
}

// run has every candidate meet the blocks that it has not met yet.
func (t *track) run(candidates []*candidate, blocks []block) error {
	var trials []Trial
	var owners []*candidate
	for _, b := range blocks {
		for _, c := range candidates {
			if c.lacks(b) {
				trials = append(trials, Trial{Setting: c.setting, Instance: b.instance, Run: b.run})
				owners = append(owners, c)
			}
		}
	}
	results, err := t.results(trials)
	if err != nil {
		return err
	}
	for i, c := range owners {
		instance := trials[i].Instance
		c.results[instance] = append(c.results[instance], results[i])
	}
	t.spent += len(trials)
	return nil
}

// rank runs the candidates on the blocks, and sorts them by the sum of their
// ranks there, best first. Equals keep their order, so a tie unseats nobody.
func (t *track) rank(candidates []*candidate, blocks []block) error {
	err := t.run(candidates, blocks)
	if err != nil {
		return err
	}
	runs := make([]int, t.instances)
	for _, b := range blocks {
		runs[b.instance] = b.run
	}
	sums := map[*candidate]float64{}
	for instance, count := range runs {
		var results []Result
		for _, c := range candidates {
			results = append(results, c.results[instance][:count]...)
		}
		for i, share := range sharesBetter(results) {
			sums[candidates[i/count]] += share
		}
	}
	slices.SortStableFunc(candidates, func(a, b *candidate) int { return cmp.Compare(sums[a], sums[b]) })
	return nil
}

// sharesBetter gives for each result the share of the results that are better,
// with ties as half. Ranks make instances of any scale count alike.
func sharesBetter(results []Result) []float64 {
	settled := slices.Clone(results)
	for i, cost := range compare.SettleTies(costsOf(results)) {
		settled[i].Cost = cost
	}
	order := func(a, b Result) int { return cmp.Or(cmp.Compare(a.Cost, b.Cost), cmp.Compare(a.Work, b.Work)) }
	sorted := slices.SortedFunc(slices.Values(settled), order)
	shares := make([]float64, len(results))
	for i, r := range settled {
		better := sort.Search(len(sorted), func(j int) bool { return order(sorted[j], r) >= 0 })
		noWorse := sort.Search(len(sorted), func(j int) bool { return order(sorted[j], r) > 0 })
		shares[i] = float64(better+noWorse) / float64(2*len(results))
	}
	return shares
}

func costsOf(results []Result) []float64 {
	costs := make([]float64, len(results))
	for i, r := range results {
		costs[i] = r.Cost
	}
	return costs
}
