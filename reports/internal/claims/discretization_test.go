package claims_test

import (
	"strings"
	"testing"

	"github.com/swarmbench/swarmbench/bench"
	"github.com/swarmbench/swarmbench/bench/study"
	"github.com/swarmbench/swarmbench/internal/repro"
	"github.com/swarmbench/swarmbench/reports/internal/claims"

	"github.com/swarmbench/swarmbench/bench/model"
)

// inventedDiscretization fills the study with runs in which Wang is right, or wrong.
func inventedDiscretization(t *testing.T, right bool, o study.Overrides) *model.Results {
	t.Helper()
	s, err := study.Load(study.Discretization)
	if err != nil {
		t.Fatal(err)
	}
	plan, err := bench.NewPlan(t.Context(), s.With(o), bench.Environment{})
	if err != nil {
		t.Fatal(err)
	}
	rng := repro.NewRand(1)
	for _, c := range plan.Cells() {
		pick := func(claimed bool, high, low float64) float64 {
			if claimed != right {
				high = low
			}
			return high * (1 + rng.Normal()/200)
		}
		swarm, greedy := c.Method.Name == "mpso", c.Method.Name == "entropy" || c.Method.Name == "importance"
		for run := 1; run <= c.Runs; run++ {
			accuracy := pick(swarm, 0.9, 0.8) - pick(c.Instance.Label == "glass", 0.2, 0)
			c.Records = append(c.Records, model.Record{
				Run: run, Seconds: pick(greedy, 1, 10),
				Scores: []float64{pick(swarm, 10, 20), 1, pick(swarm, 0, 0.1), accuracy, pick(swarm, 5, 8)},
			})
		}
	}
	return &model.Results{Manifest: plan.Manifest}
}

func TestDiscretizationVerdictsFollowTheRuns(t *testing.T) {
	// The last four claims need the paper's own data.
	for name, c := range map[string]struct {
		res  *model.Results
		want string
	}{
		"right":        {inventedDiscretization(t, true, study.Overrides{}), "rrrrrrnnnn"},
		"wrong":        {inventedDiscretization(t, false, study.Overrides{}), "wwwwwwnnnn"},
		"no swarm":     {inventedDiscretization(t, true, study.Overrides{Algorithms: []string{"md", "ga"}}), ""},
		"too few runs": {inventedDiscretization(t, true, study.Overrides{Runs: new(2), Data: []string{"iris"}}), "nnnnnnnnnn"},
	} {
		section, err := claims.Check(c.res, 0.05)
		if err != nil {
			t.Fatal(err)
		}
		var got strings.Builder
		for _, claim := range section.Claims {
			got.WriteByte(claim.Verdict[0])
		}
		if got.String() != c.want {
			t.Errorf("%s: the verdicts begin with %s, want %s", name, got.String(), c.want)
		}
	}
}
