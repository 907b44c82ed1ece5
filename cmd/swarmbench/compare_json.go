package main

import (
	"encoding/json"
	"io"
	"math"

	"github.com/swarmbench/swarmbench/compare"
)

// The JSON of the compare command. Scripts depend on these keys.

type comparisonJSON struct {
	Measure        string             `json:"measure"`
	HigherIsBetter bool               `json:"higher_is_better"`
	Relative       bool               `json:"relative"`
	Level          float64            `json:"level"`
	Control        string             `json:"control,omitempty"`
	Regressions    *int               `json:"regressions,omitempty"`
	Improvements   *int               `json:"improvements,omitempty"`
	Ranks          map[string]float64 `json:"ranks"`
	Friedman       *friedmanJSON      `json:"friedman"`
	Pairs          []pairJSON         `json:"pairs"`
	Cliques        [][]string         `json:"cliques,omitempty"`
	Needed         int                `json:"instances_needed,omitempty"`
	Warnings       []string           `json:"warnings"`
	Instances      []instanceJSON     `json:"instances,omitempty"`
}

type friedmanJSON struct {
	Statistic          float64  `json:"statistic"`
	P                  float64  `json:"p"`
	N                  int      `json:"n"`
	F                  *float64 `json:"iman_davenport"`
	FP                 float64  `json:"iman_davenport_p"`
	CriticalDifference float64  `json:"critical_difference"`
}

// A pairJSON is a test of any kind, with the fields that the kind has.
type pairJSON struct {
	Algorithm string  `json:"algorithm,omitempty"`
	Instance  string  `json:"instance,omitempty"`
	A         string  `json:"a"`
	B         string  `json:"b"`
	P         float64 `json:"p"`
	PAdjusted float64 `json:"p_adjusted"`
	Winner    *string `json:"winner"`
	Test      string  `json:"test"`

	N            *int         `json:"n,omitempty"`
	Advantage    *float64     `json:"advantage,omitempty"`
	RankBiserial *float64     `json:"rank_biserial,omitempty"`
	Tally        *[3]int      `json:"wins_ties_losses,omitempty"`
	Medians      *[3]int      `json:"medians_better_tied_worse,omitempty"`
	Posterior    *[3]float64  `json:"a_better_equivalent_b_better,omitempty"`
	A12          *float64     `json:"a12,omitempty"`
	Hits         *pairJSON    `json:"hits,omitempty"`
	Before       *summaryJSON `json:"before,omitempty"`
	After        *summaryJSON `json:"after,omitempty"`
}

type instanceJSON struct {
	Name    string                 `json:"name"`
	Missing []string               `json:"missing,omitempty"`
	Methods map[string]summaryJSON `json:"algorithms"`
	Pairs   []pairJSON             `json:"pairs"`
}

type summaryJSON struct {
	Runs     int         `json:"runs"`
	Failed   int         `json:"failed"`
	Best     *float64    `json:"best"`
	Mean     *float64    `json:"mean"`
	SD       *float64    `json:"sd"`
	Median   *float64    `json:"median"`
	Interval [2]*float64 `json:"median_interval"`
	Worst    *float64    `json:"worst"`
	Hits     *int        `json:"hits,omitempty"`
}

func printIndentedJSON(w io.Writer, v any) error {
	encoder := json.NewEncoder(w)
	encoder.SetIndent("", "  ")
	return encoder.Encode(v)
}

// finiteOrNull is needed because JSON has no infinity.
func finiteOrNull(v float64) *float64 {
	if math.IsInf(v, 0) {
		return nil
	}
	return &v
}

// rankingJSON fills in all but the pairs and the instances.
func rankingJSON(o compare.Options, r compare.Ranking, warnings []compare.Warning) comparisonJSON {
	out := comparisonJSON{
		Measure: o.Measure.Name, HigherIsBetter: o.Measure.HigherIsBetter, Relative: o.Measure.Relative, Level: o.Level,
		Ranks: map[string]float64{}, Pairs: []pairJSON{}, Warnings: []string{},
	}
	for _, rank := range r.Ranks {
		out.Ranks[rank.Algorithm] = rank.Mean
	}
	if f := r.Friedman; f != nil {
		out.Friedman = &friedmanJSON{
			Statistic: f.Statistic, P: f.P, N: f.N,
			F: finiteOrNull(f.F), FP: f.FP, CriticalDifference: r.CriticalDifference,
		}
	}
	for _, warning := range warnings {
		out.Warnings = append(out.Warnings, warning.Text)
	}
	return out
}

func analysisJSON(a *compare.Analysis) comparisonJSON {
	out := rankingJSON(a.Options, a.Ranking, a.Warnings)
	out.Control, out.Cliques, out.Needed = a.Control, a.Cliques, a.InstancesNeeded
	for _, p := range a.Pairs {
		out.Pairs = append(out.Pairs, acrossJSON(p))
	}
	for _, in := range a.Instances {
		instance := instanceJSON{Name: in.Name, Missing: in.Missing, Methods: map[string]summaryJSON{}, Pairs: []pairJSON{}}
		repeated := false
		for _, c := range in.Cells {
			s := newSummaryJSON(c.Summary)
			if a.Hits {
				s.Hits = &c.Hits.Hits
			}
			instance.Methods[c.Algorithm] = s
			repeated = repeated || c.Runs > 1
		}
		for _, p := range in.Pairs {
			// One run against one tests nothing.
			if !repeated {
				break
			}
			pair := decisionJSON(p.A, p.B, p.Decision)
			pair.A12 = &p.A12
			if a.Hits {
				pair.Hits = new(decisionJSON(p.A, p.B, p.Hits))
			}
			instance.Pairs = append(instance.Pairs, pair)
		}
		out.Instances = append(out.Instances, instance)
	}
	return out
}

// changesJSON lists every test as a pair. Its ranks are those of before and
// after, with each cell as an instance.
func changesJSON(c *compare.Changes) comparisonJSON {
	out := rankingJSON(c.Options, c.Ranking, c.Warnings)
	out.Regressions, out.Improvements = new(c.Count(compare.Before)), new(c.Count(compare.After))
	for _, change := range c.Cells {
		pair := decisionJSON(compare.After, compare.Before, change.Decision)
		pair.Algorithm = change.Algorithm
		pair.Instance = change.Instance
		pair.A12 = &change.A12
		pair.Advantage = finiteOrNull(change.Advantage)
		pair.Before = new(newSummaryJSON(change.Before))
		pair.After = new(newSummaryJSON(change.After))
		out.Pairs = append(out.Pairs, pair)
	}
	for _, trend := range c.Overall {
		pair := acrossJSON(trend.Pair)
		pair.Algorithm = trend.Algorithm
		out.Pairs = append(out.Pairs, pair)
	}
	return out
}

func decisionJSON(a, b string, d compare.Decision) pairJSON {
	pair := pairJSON{A: a, B: b, P: d.P, PAdjusted: d.PAdjusted, Test: d.Test}
	if d.Significant() {
		pair.Winner = &d.Winner
	}
	return pair
}

func acrossJSON(p compare.Pair) pairJSON {
	tally := func(t compare.Tally) *[3]int { return &[3]int{t.Wins, t.Ties, t.Losses} }
	pair := decisionJSON(p.A, p.B, p.Decision)
	pair.N = &p.N
	pair.Advantage = finiteOrNull(p.Advantage)
	pair.RankBiserial = &p.RankBiserial
	pair.Tally = tally(p.Tally)
	pair.Medians = tally(p.Medians)
	if p.Posterior != nil {
		pair.Posterior = &[3]float64{p.Posterior.Above, p.Posterior.Within, p.Posterior.Below}
	}
	return pair
}

func newSummaryJSON(s compare.Summary) summaryJSON {
	return summaryJSON{
		Runs:     s.Runs,
		Failed:   s.Failed,
		Best:     finiteOrNull(s.Best),
		Mean:     finiteOrNull(s.Mean),
		SD:       finiteOrNull(s.SD),
		Median:   finiteOrNull(s.Median),
		Interval: [2]*float64{finiteOrNull(s.Low), finiteOrNull(s.High)},
		Worst:    finiteOrNull(s.Worst),
	}
}
