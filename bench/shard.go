package bench

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/swarmbench/swarmbench/bench/model"
	"github.com/swarmbench/swarmbench/bench/store"
)

// MaxShards is the most parts that a study can be split into.
const MaxShards = 100_000

// A Shard is part Index of Count, counting from 1. The zero Shard is the whole.
type Shard struct{ Index, Count int }

// ParseShard reads "I/N".
func ParseShard(text string) (Shard, error) {
	index, count, _ := strings.Cut(text, "/")
	i, errIndex := strconv.Atoi(strings.TrimSpace(index))
	n, errCount := strconv.Atoi(strings.TrimSpace(count))
	if errIndex != nil || errCount != nil || n == 0 {
		return Shard{}, fmt.Errorf("%q is not a shard; write I/N, as in 1/4", text)
	}
	s := Shard{Index: i, Count: n}
	return s, s.check()
}

func (s Shard) check() error {
	if s != (Shard{}) && (s.Index < 1 || s.Index > s.Count || s.Count > MaxShards) {
		return fmt.Errorf("there is no shard %d/%d; in I/N, I counts from 1 to N, and N is at most %d",
			s.Index, s.Count, MaxShards)
	}
	return nil
}

// String returns "I/N", or "" for the whole.
func (s Shard) String() string {
	if s.Count == 0 {
		return ""
	}
	return fmt.Sprintf("%d/%d", s.Index, s.Count)
}

// has reports whether the shard has the item with some index, of items dealt in turn.
func (s Shard) has(index int) bool { return s.Count == 0 || index%s.Count == s.Index-1 }

// A job is one run of a cell, and the shard, from 0, that it falls to.
type job struct {
	cell       *cell
	run, shard int32
}

// jobs deals the plan's trials to shards, and returns those that keep accepts.
// They come run by run, so that a study cut short has covered all cells alike.
//
// Every shard gets an equal share of each cell, which balances them whatever a
// method costs. The runs left over go, dearest first, to the lightest shards.
func (p *Plan) jobs(shards int, keep func(job) bool) []job {
	shards = max(1, shards)
	byWork := slices.Clone(p.cells)
	slices.SortStableFunc(byWork, func(a, b *cell) int { return cmp.Compare(b.work(), a.work()) })
	loads, lightest := make([]float64, shards), make([]int32, shards)
	for i := range lightest {
		lightest[i] = int32(i)
	}
	leftOver := map[*cell][]int32{}
	for _, c := range byWork {
		slices.SortStableFunc(lightest, func(a, b int32) int { return cmp.Compare(loads[a], loads[b]) })
		leftOver[c] = slices.Clone(lightest[:c.Runs%shards])
		for _, shard := range leftOver[c] {
			loads[shard] += c.work()
		}
	}

	var jobs []job
	for run, active := 1, slices.Clone(p.cells); len(active) > 0; run++ {
		for _, c := range active {
			j := job{cell: c, run: int32(run), shard: int32((run - 1) % shards)}
			if run > c.Runs-c.Runs%shards {
				j.shard = leftOver[c][j.shard]
			}
			if keep(j) {
				jobs = append(jobs, j)
			}
		}
		active = slices.DeleteFunc(active, func(c *cell) bool { return c.Runs == run })
	}
	return jobs
}

// A backlog is what a shard has left to do in a folder.
type backlog struct {
	done  *store.Index
	plans []*model.Manifest
	// jobs are the shard's trials that are not done, of share in all.
	jobs  []job
	share int
	// notices are those of [Plan.align].
	notices []string
}

// backlogIn compares the plan with a folder. It is an error if a trial that is
// left cannot be run here.
func (p *Plan) backlogIn(dir string, s Shard) (backlog, error) {
	return p.deal(dir, s.Count, func(j job) bool { return s.has(int(j.shard)) })
}

// deal is backlogIn for any choice among the jobs of some shards.
func (p *Plan) deal(dir string, shards int, mine func(job) bool) (b backlog, err error) {
	b.done, err = store.Finished(dir)
	if err != nil {
		return b, err
	}
	b.plans = store.Plans(dir)
	b.notices = p.align(b.plans)
	finished := map[*cell][]int{}
	for _, c := range p.cells {
		finished[c] = b.done.Runs(c.ID, c.layout.Traces)
	}
	b.jobs = p.jobs(shards, func(j job) bool {
		if !mine(j) {
			return false
		}
		b.share++
		_, isDone := slices.BinarySearch(finished[j.cell], int(j.run))
		return !isDone
	})
	for _, j := range b.jobs {
		if j.cell.obstacle != nil {
			return b, j.cell.obstacle
		}
	}
	return b, nil
}

// UnfinishedShards returns those of count shards that have trials left to run
// in a folder, counting from 1.
func (p *Plan) UnfinishedShards(dir string, count int) ([]int, error) {
	if err := (Shard{Index: 1, Count: count}).check(); err != nil {
		return nil, err
	}
	left, err := p.deal(dir, count, func(job) bool { return true })
	if err != nil {
		return nil, err
	}
	var shards []int
	for _, j := range left.jobs {
		shards = append(shards, int(j.shard)+1)
	}
	slices.Sort(shards)
	return slices.Compact(shards), nil
}
