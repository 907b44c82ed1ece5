package race

import (
	"slices"

	"github.com/swarmbench/swarmbench/compare"
)

// A Step is a setting on the way from the defaults to a winner.
type Step struct {
	// Changed is the index of the parameter that this step set.
	Changed int
	// Chance is that of a run beating one of the defaults, with ties as half.
	Chance float64
}

// AblationSettings returns the number of settings that [Ablate] tries.
func AblationSettings(p Problem, winner []string) int {
	changes := 0
	for i, value := range winner {
		if p.Defaults[i] != value {
			changes++
		}
	}
	return 1 + changes*(changes+1)/2
}

// Ablate goes from the defaults to the winner, one parameter at a time, and
// takes at each step the one that helps most (Fawcett and Hoos 2016). Every
// setting gets so many runs on each instance.
func Ablate(p Problem, winner []string, runs int) ([]Step, error) {
	t := newTrack(p)
	blocks := t.blocks(0, runs*p.Instances)
	current := t.newCandidate(p.Defaults)
	err := t.run([]*candidate{current}, blocks)
	if err != nil {
		return nil, err
	}
	defaults := current
	var steps []Step
	for !slices.Equal(current.setting, winner) {
		var options []*candidate
		changed := map[*candidate]int{}
		for i, value := range winner {
			if current.setting[i] != value {
				option := t.newCandidate(slices.Clone(current.setting))
				option.setting[i] = value
				options = append(options, option)
				changed[option] = i
			}
		}
		err = t.rank(options, blocks)
		if err != nil {
			return nil, err
		}
		current = options[0]
		steps = append(steps, Step{Changed: changed[current], Chance: chance(current, defaults)})
	}
	return steps, nil
}

// chance returns how often a run of one candidate beats one of another.
func chance(c, other *candidate) float64 {
	var strata []compare.Stratum
	for instance, results := range c.results {
		strata = append(strata, compare.Stratum{A: costsOf(other.results[instance]), B: costsOf(results)})
	}
	result, _ := compare.StratifiedRankSum(strata) // both have runs on every instance
	return result.A12
}
