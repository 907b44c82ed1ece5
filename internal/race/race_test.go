package race

import (
	"errors"
	"fmt"
	"math"
	"reflect"
	"slices"
	"strconv"
	"testing"

	"pgregory.net/rapid"

	"github.com/swarmbench/swarmbench/internal/param"
	"github.com/swarmbench/swarmbench/internal/repro"
)

func number(text string) float64 {
	value, _ := strconv.ParseFloat(text, 64)
	return value
}

// bowl is lowest at rate=0.7, size=50 and kind=b, whatever idle is. Each
// instance has a scale of its own, and each trial some noise.
func bowl(instances int) Problem {
	return Problem{
		Domains: []param.Domain{
			{Low: 0, High: 1},
			{Low: 2, High: 2000, Whole: true, Log: true},
			{Choices: []string{"a", "b", "c"}},
			{Low: -5, High: 5},
		},
		Defaults:  []string{"0.1234567", "4", "a", "0"},
		Instances: instances,
		Results: func(trials []Trial) ([]Result, error) {
			costs := make([]Result, len(trials))
			for i, t := range trials {
				noise := repro.NewRand(repro.Seed(fmt.Sprint(t))).Normal()
				costs[i].Cost = math.Pow(10, float64(t.Instance)) * (10 + regret(t.Setting) + 0.1*noise)
			}
			return costs, nil
		},
	}
}

func regret(setting []string) float64 {
	rate := number(setting[0]) - 0.7
	size := math.Log10(number(setting[1])/50) / 3
	total := 4*rate*rate + 4*size*size
	if setting[2] != "b" {
		total += 0.3
	}
	return total
}

func TestFindsTheBottomOfABowl(t *testing.T) {
	for seed := range uint64(10) {
		outcome, err := Run(bowl(3), 600, seed)
		if err != nil {
			t.Fatal(err)
		}
		// The defaults' regret is 2.2, and one trial's noise 0.1.
		if regret(outcome.Winner) > 0.1 {
			t.Errorf("seed %d: the winner %v is %.3f above the best", seed, outcome.Winner, regret(outcome.Winner))
		}
	}
}

func TestKeepsItsRules(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		p := bowl(rapid.IntRange(1, 40).Draw(t, "instances"))
		trials := rapid.IntRange(FewestTrials, 500).Draw(t, "trials")
		seed := rapid.Uint64().Draw(t, "seed")
		spent, runs := 0, map[string]int{}
		costs := p.Results
		p.Results = func(batch []Trial) ([]Result, error) {
			for _, trial := range batch {
				spent++
				cell := fmt.Sprint(trial.Setting, trial.Instance)
				runs[cell]++
				if trial.Run != runs[cell] {
					t.Fatalf("%v comes as run %d", trial, runs[cell])
				}
				rate, size := number(trial.Setting[0]), number(trial.Setting[1])
				if rate < 0 || rate > 1 || size < 2 || size > 2000 || size != math.Trunc(size) {
					t.Fatalf("%v is outside the domains", trial.Setting)
				}
			}
			return costs(batch)
		}
		outcome, err := Run(p, trials, seed)
		if err != nil || outcome.Trials != spent || spent > trials || spent <= trials-elites-finalists {
			t.Fatalf("spent %d of %d trials: %+v, %v", spent, trials, outcome, err)
		}
		p.Results = costs
		again, _ := Run(p, trials, seed)
		if !reflect.DeepEqual(outcome, again) {
			t.Fatalf("the same seed gave %+v and %+v", outcome, again)
		}
	})
}

func TestTiesAndFailuresKeepTheDefaults(t *testing.T) {
	for _, others := range []float64{1, math.Inf(1)} {
		p := bowl(2)
		p.Results = func(trials []Trial) ([]Result, error) {
			costs := slices.Repeat([]Result{{Cost: others}}, len(trials))
			for i, trial := range trials {
				if slices.Equal(trial.Setting, p.Defaults) {
					costs[i].Cost = 1
				}
			}
			return costs, nil
		}
		outcome, err := Run(p, 300, 1)
		if err != nil || !slices.Equal(outcome.Winner, p.Defaults) {
			t.Errorf("with other costs of %v: got %+v, %v", others, outcome, err)
		}
	}
}

func TestEqualCostsAreRankedByWork(t *testing.T) {
	p := bowl(3)
	noisy := p.Results
	p.Results = func(trials []Trial) ([]Result, error) {
		results, err := noisy(trials)
		for i, r := range results {
			results[i] = Result{Cost: 1 + 1e-14*float64(i%7), Work: r.Cost}
		}
		return results, err
	}
	outcome, err := Run(p, 600, 1)
	if err != nil || regret(outcome.Winner) > 0.1 {
		t.Errorf("got %+v, %v", outcome, err)
	}
}

func TestASpaceOfTwoSettings(t *testing.T) {
	p := Problem{Domains: []param.Domain{{Choices: []string{"2", "1"}}}, Defaults: []string{"2"}, Instances: 2}
	p.Results = func(trials []Trial) ([]Result, error) {
		var costs []Result
		for _, trial := range trials {
			costs = append(costs, Result{Cost: number(trial.Setting[0])})
		}
		return costs, nil
	}
	outcome, err := Run(p, 400, 1)
	if err != nil || outcome.Winner[0] != "1" || outcome.Candidates != 2 {
		t.Errorf("got %+v, %v", outcome, err)
	}
}

func TestStopsAtAnError(t *testing.T) {
	p := bowl(1)
	broken := errors.New("broken")
	p.Results = func([]Trial) ([]Result, error) { return nil, broken }
	_, err := Run(p, 100, 1)
	if !errors.Is(err, broken) {
		t.Errorf("got %v", err)
	}
}

func TestAblationOrdersParametersByTheirGain(t *testing.T) {
	// The gains are 1.33 for rate, 0.53 for size, 0.3 for kind and 0 for idle.
	steps, err := Ablate(bowl(3), []string{"0.7", "50", "b", "3"}, 5)
	var order []int
	for _, step := range steps {
		order = append(order, step.Changed)
	}
	if err != nil || !slices.Equal(order, []int{0, 1, 2, 3}) || steps[0].Chance != 1 {
		t.Errorf("got %v, %v", order, err)
	}
}

func BenchmarkRace(b *testing.B) {
	for _, trials := range []int{1000, 10_000, 100_000} {
		b.Run(fmt.Sprint("trials=", trials), func(b *testing.B) {
			for b.Loop() {
				_, _ = Run(bowl(5), trials, 1)
			}
		})
	}
}
