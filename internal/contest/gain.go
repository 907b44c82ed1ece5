package contest

import (
	"cmp"
	"math"
	"slices"

	"github.com/swarmbench/swarmbench/bench/model"
	"github.com/swarmbench/swarmbench/compare"
)

// A Verdict says what tuning did for a method, on trials that it never saw.
type Verdict string

// The verdicts.
const (
	Better    Verdict = "better"
	Worse     Verdict = "worse"
	NoneShown Verdict = "no gain shown"
	Unchanged Verdict = "defaults kept"
	Untested  Verdict = "not tested"
)

// A Gain sets a method's tuned setting against its defaults.
type Gain struct {
	*model.Tuning
	// Group is the one that the tuned setting ran in.
	Group     *model.Group
	Instances []InstanceGain
	// Chance is that of a tuned run beating a default one, with ties as half.
	Chance float64
	// Test names the test, and P is corrected for the other methods that were tuned.
	Test    string
	P       float64
	Verdict Verdict
}

// Best returns the label of the setting to use: the race's winner, unless the test shows it to be worse.
func (g Gain) Best() string {
	if g.Verdict == Worse {
		return g.Default
	}
	return g.Tuned
}

// An InstanceGain holds the median costs on one instance, +Inf if most runs failed.
type InstanceGain struct {
	Instance       *model.Instance
	Default, Tuned float64
	Chance         float64
}

// Gains tests each tuning of a study, as one family at the level, or at the
// usual one if that is 0. It leaves out those whose groups the results lack.
func Gains(res *model.Results, level float64) []Gain {
	var gains []Gain
	for _, t := range res.Tunings {
		before, after := groupNamed(res, t.DefaultGroup), groupNamed(res, t.TunedGroup)
		if before != nil && after != nil {
			gains = append(gains, measureGain(res, t, before, after))
		}
	}
	var tested []*Gain
	var p []float64
	for i := range gains {
		if gains[i].Test != "" {
			tested = append(tested, &gains[i])
			p = append(p, gains[i].P)
		}
	}
	for i, adjusted := range compare.Holm(p) {
		tested[i].P = adjusted
		tested[i].decide(cmp.Or(level, compare.DefaultLevel))
	}
	return gains
}

func groupNamed(res *model.Results, name string) *model.Group {
	i := slices.IndexFunc(res.Groups, func(g *model.Group) bool { return g.Name == name })
	if i < 0 {
		return nil
	}
	return res.Groups[i]
}

func measureGain(res *model.Results, t *model.Tuning, before, after *model.Group) Gain {
	gain := Gain{Tuning: t, Group: after, Chance: 0.5, P: 1, Verdict: Untested}
	var strata []compare.Stratum
	for _, in := range after.Instances() {
		stratum := compare.Stratum{A: costsOf(res, before, t.Default, in), B: costsOf(res, after, t.Tuned, in)}
		alone, err := compare.StratifiedRankSum([]compare.Stratum{stratum})
		if err != nil { // one of the two has no runs here
			continue
		}
		strata = append(strata, stratum)
		gain.Instances = append(gain.Instances, InstanceGain{
			Instance: in, Default: median(stratum.A), Tuned: median(stratum.B), Chance: alone.A12,
		})
	}
	result, err := compare.StratifiedRankSum(strata)
	switch {
	case err != nil:
	case t.Tuned == t.Default:
		gain.Verdict = Unchanged
	default:
		gain.Chance, gain.Test, gain.P = result.A12, result.Test, result.P
	}
	return gain
}

func (g *Gain) decide(level float64) {
	switch {
	case g.P > level:
		g.Verdict = NoneShown
	case g.Chance > 0.5:
		g.Verdict = Better
	default:
		g.Verdict = Worse
	}
}

// costsOf returns the costs of a method's runs on an instance, +Inf for a failure.
func costsOf(res *model.Results, g *model.Group, method string, in *model.Instance) []float64 {
	cost, _ := res.Task.Measure(model.Cost)
	for _, c := range g.Cells {
		if c.Method.Label != method || c.Instance != in {
			continue
		}
		costs := c.Values(cost)
		for i, value := range costs {
			if math.IsNaN(value) {
				costs[i] = math.Inf(1)
			}
		}
		return costs
	}
	return nil
}

func median(values []float64) float64 { return compare.Quantiles(values, 0.5)[0] }

// controlIn returns the study's control as a group has it: tuned among the tuned
// methods, and with its defaults among the defaults.
func controlIn(res *model.Results, g *model.Group) string {
	for _, t := range res.Tunings {
		isControl := res.Control == t.Default || res.Control == t.Tuned
		switch {
		case !isControl || t.TunedGroup == t.DefaultGroup:
		case g.Name == t.TunedGroup:
			return t.Tuned
		case g.Name == t.DefaultGroup:
			return t.Default
		}
	}
	return res.Control
}
