package claims

import (
	"testing"

	"github.com/swarmbench/swarmbench/bench"
	"github.com/swarmbench/swarmbench/bench/model"
	"github.com/swarmbench/swarmbench/bench/study"
	"github.com/swarmbench/swarmbench/internal/repro"
)

// inventedDiscretization fills the study with runs in which Wang is right, or wrong.
func inventedDiscretization(t *testing.T, right bool, o study.Overrides) *model.Results {
	t.Helper()
	s, err := study.Load("discretization")
	if err != nil {
		t.Fatal(err)
	}
	plan, err := bench.NewPlan(t.Context(), s.With(o), bench.Environment{})
	if err != nil {
		t.Fatal(err)
	}
	res := &model.Results{Manifest: plan.Manifest}
	rng := repro.NewRand(1)
	pick := func(claimed bool, ifSo, otherwise float64) float64 {
		noise := 1 + rng.Normal()/200
		if claimed == right {
			return ifSo * noise
		}
		return otherwise * noise
	}
	for _, c := range res.Cells() {
		swarm := c.Method.Name == "mpso"
		greedy := c.Method.Name == "entropy" || c.Method.Name == "importance"
		for run := range c.Runs {
			r := recordWith(res, map[string]float64{
				"seconds":    pick(greedy, 1, 10),
				"cuts":       pick(swarm, 10, 20),
				"gamma_loss": pick(swarm, 0, 0.1),
				"accuracy":   pick(swarm, 0.9, 0.8) - pick(c.Instance.Label == "glass", 0.2, 0),
				"leaves":     pick(swarm, 5, 8),
			})
			r.Run = run + 1
			c.Records = append(c.Records, r)
		}
	}
	return res
}

// The last four claims need the paper's own data.
func TestDiscretizationVerdictsFollowTheRuns(t *testing.T) {
	expectVerdicts(t, inventedDiscretization(t, true, study.Overrides{}), "RRRR R R ----")
	expectVerdicts(t, inventedDiscretization(t, false, study.Overrides{}), "NNNN N N ----")
	expectVerdicts(t, inventedDiscretization(t, true, study.Overrides{Algorithms: []string{"md", "ga"}}), "")
	few := study.Overrides{Runs: new(2), Data: []string{"iris"}}
	expectVerdicts(t, inventedDiscretization(t, true, few), "---- U - ----")
}

func TestAFewFailuresAmongUndecidedComparisonsDenyNothing(t *testing.T) {
	holds := []Verdict{Reproduced, Reproduced, Reproduced}
	open := []Verdict{NotReproduced, NotTestable, NotTestable}
	fails := []Verdict{NotReproduced, NotReproduced, NotTestable}
	for want, byPair := range map[Verdict][][]Verdict{
		Reproduced:    {holds, holds, holds},
		Partly:        {holds, holds, fails},
		NotReproduced: {holds, open, fails},
		NotTestable:   {open, open, open},
	} {
		got := onBalance(byPair)
		if got != want {
			t.Errorf("%v: got %s, want %s", byPair, got, want)
		}
	}
}
