package race

import (
	"cmp"
	"slices"

	"github.com/swarmbench/swarmbench/compare"
)

// A candidate is a setting with the trials that it has had.
type candidate struct {
	setting []string
	// point is the setting's place in the space.
	point []float64
	// costs has the runs so far on each instance.
	costs [][]float64
}

// A block is one instance with one seed.
type block struct{ instance, run int }

// A track runs candidates on blocks, and counts the trials.
type track struct {
	instances int
	costs     func([]Trial) ([]float64, error)
	spent     int
}

func newTrack(p Problem) *track { return &track{instances: p.Instances, costs: p.Costs} }

func (t *track) newCandidate(setting []string) *candidate {
	return &candidate{setting: setting, costs: make([][]float64, t.instances)}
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

func (c *candidate) lacks(b block) bool { return len(c.costs[b.instance]) < b.run }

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
	costs, err := t.costs(trials)
	if err != nil {
		return err
	}
	for i, c := range owners {
		instance := trials[i].Instance
		c.costs[instance] = append(c.costs[instance], costs[i])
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
		var costs []float64
		for _, c := range candidates {
			costs = append(costs, c.costs[instance][:count]...)
		}
		for i, share := range sharesBelow(costs) {
			sums[candidates[i/count]] += share
		}
	}
	slices.SortStableFunc(candidates, func(a, b *candidate) int { return cmp.Compare(sums[a], sums[b]) })
	return nil
}

// sharesBelow gives for each cost the share of the costs that are lower, with
// ties as half. Ranks make instances of any scale count alike.
func sharesBelow(costs []float64) []float64 {
	settled := compare.SettleTies(costs)
	sorted := slices.Sorted(slices.Values(settled))
	shares := make([]float64, len(costs))
	for i, cost := range settled {
		first, _ := slices.BinarySearch(sorted, cost)
		end, _ := slices.BinarySearchFunc(sorted, cost, func(other, cost float64) int {
			if other <= cost {
				return -1
			}
			return 1
		})
		shares[i] = float64(first+end) / float64(2*len(costs))
	}
	return shares
}
