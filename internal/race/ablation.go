package race

import "slices"

// A Step is a setting on the way from the defaults to a winner.
type Step struct {
	// Changed is the index of the parameter that this step set, or -1 at the defaults.
	Changed int
	// Costs has the setting's runs on each instance.
	Costs [][]float64
}

// Ablate goes from the defaults to the winner, one parameter at a time, and
// takes at each step the one that helps most (Fawcett and Hoos 2016). Every
// setting gets so many runs on each instance. The first step is the defaults.
func Ablate(p Problem, winner []string, runs int) ([]Step, error) {
	t := newTrack(p)
	blocks := t.blocks(0, runs*p.Instances)
	current := t.newCandidate(p.Defaults)
	err := t.run([]*candidate{current}, blocks)
	if err != nil {
		return nil, err
	}
	steps := []Step{{Changed: -1, Costs: current.costs}}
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
		steps = append(steps, Step{Changed: changed[current], Costs: current.costs})
	}
	return steps, nil
}
