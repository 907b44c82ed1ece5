package compare

import (
	"errors"
	"fmt"
	"slices"

	"github.com/swarmbench/swarmbench/internal/plural"
)

// The winners of a [Change].
const (
	Before = "before"
	After  = "after"
)

// Changes holds all that [BeforeAfter] found. All its tests form one family, so
// if nothing changed, the chance of any finding is at most the level.
type Changes struct {
	Options
	// Cells has a change for each algorithm and instance in both tables.
	Cells []Change
	// Overall has each algorithm's signed-rank test across its instances, if it
	// has two or more. It finds a slight change that recurs on many.
	Overall []Trend
	// Ranking ranks [Before] and [After] by their medians, with each cell as an
	// instance. It only describes: no verdict rests on it.
	Ranking
	// Blind says that there are too few runs for any test to be significant.
	Blind    bool
	Warnings []Warning
}

// A Change compares the runs of one algorithm on one instance.
type Change struct {
	Algorithm, Instance string
	Before, After       Summary
	// Advantage is how much better the median became, and A12 the chance that
	// a later run beats an earlier one.
	Advantage, A12 float64
	// The Winner is [Before] for a regression, and [After] for an improvement.
	Decision
}

// A Trend is one algorithm's change across instances. A is [After].
type Trend struct {
	Algorithm string
	Pair
}

// Count returns the number of tests that [Before] or [After] won.
func (c *Changes) Count(winner string) int {
	n := 0
	for _, d := range c.decisions() {
		if d.Winner == winner {
			n++
		}
	}
	return n
}

func (c *Changes) decisions() []*Decision {
	var all []*Decision
	for i := range c.Cells {
		all = append(all, &c.Cells[i].Decision)
	}
	for i := range c.Overall {
		all = append(all, &c.Overall[i].Decision)
	}
	return all
}

// BeforeAfter tests each algorithm on each instance against its earlier self.
// Of the options it uses Measure, Level and Paired.
func BeforeAfter(before, after []Observation, options Options) (*Changes, error) {
	options, err := options.checked()
	if err != nil {
		return nil, err
	}
	old, errOld := newTable(before, options)
	current, errCurrent := newTable(after, options)
	if err := errors.Join(errOld, errCurrent); err != nil {
		return nil, err
	}

	c := &Changes{Options: options}
	medians := make([][][]float64, len(old.algorithms.list))
	var u uTester
	for i, instance := range old.instances.list {
		for _, was := range old.samples[i] {
			algorithm := old.algorithms.list[was.algorithm]
			is := current.sample(algorithm, instance)
			if is == nil {
				continue
			}
			settle([]*sample{was, is}, c.Measure)
			row := SettleTies([]float64{median(is.sorted), median(was.sorted)})
			medians[was.algorithm] = append(medians[was.algorithm], row)
			change := Change{
				Algorithm: algorithm,
				Instance:  instance,
				Before:    c.Measure.summarize(was.sorted),
				After:     c.Measure.summarize(is.sorted),
				Advantage: c.Measure.advantage(row[0], row[1]),
			}
			change.Decision, change.A12 = c.testRuns(is, was, After, Before, &u)
			c.Cells = append(c.Cells, change)
		}
	}
	if len(c.Cells) == 0 {
		return nil, errors.New("no method has results on the same instance both before and after; run the same study twice")
	}
	for i, rows := range medians {
		if len(rows) >= 2 {
			pair := c.testAcross(rows, 0, 1, After, Before)
			c.Overall = append(c.Overall, Trend{Algorithm: old.algorithms.list[i], Pair: pair})
		}
	}
	decide(c.decisions(), c.Level)
	c.tally()
	c.Ranking = newRanking([]string{After, Before}, slices.Concat(medians...), c.Level)
	c.warnOfGaps(old, current, Before)
	c.warnOfGaps(current, old, After)
	c.warnOfFewRuns()
	return c, nil
}

// tally counts each algorithm's significant changes within instances.
func (c *Changes) tally() {
	tallies := map[string]Tally{}
	for _, cell := range c.Cells {
		t := tallies[cell.Algorithm]
		t.count(cell.Winner == After, cell.Winner == Before)
		tallies[cell.Algorithm] = t
	}
	for i := range c.Overall {
		c.Overall[i].Tally = tallies[c.Overall[i].Algorithm]
	}
}

// warnOfGaps lists the cells that only one side has.
func (c *Changes) warnOfGaps(t, other *table, side string) {
	var alone []string
	for i, instance := range t.instances.list {
		for _, s := range t.samples[i] {
			algorithm := t.algorithms.list[s.algorithm]
			if other.sample(algorithm, instance) == nil {
				alone = append(alone, algorithm+" on "+instance)
			}
		}
	}
	if len(alone) > 0 {
		text := fmt.Sprintf("Left out, as they have results only %s: %s.", side, enumerate(alone))
		c.Warnings = append(c.Warnings, Warning{Kind: MissingCells, Text: text})
	}
}

func (c *Changes) warnOfFewRuns() {
	family := len(c.Cells) + len(c.Overall)
	short, needed := 0, 0
	for _, cell := range c.Cells {
		need := c.runsLacking(cell.Before.Runs, cell.After.Runs, family)
		if need > 0 && !cell.Significant() {
			short++
			needed = max(needed, need)
		}
	}
	if short == 0 {
		return
	}
	instances := instancesNeeded(family, c.Level)
	c.Blind = short == len(c.Cells) && !slices.ContainsFunc(c.Overall, func(t Trend) bool {
		return t.Medians.Wins+t.Medians.Ties+t.Medians.Losses >= instances
	})
	c.Warnings = append(c.Warnings, Warning{Kind: FewRuns, Text: fmt.Sprintf(
		"In %d of %s there are too few runs for a change to be significant. That takes at least %d runs before and after.",
		short, plural.Count(len(c.Cells), "cell"), needed)})
}
