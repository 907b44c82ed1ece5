package external_test

import (
	"slices"
	"testing"

	"github.com/swarmbench/swarmbench/algorithms"
)

func contest(spec string) algorithms.Options {
	objective, err := algorithms.ParseObjective(spec)
	check(err)
	return algorithms.Options{Objective: objective}
}

// On 0, 1, 10 and 11, the centres 2 and 10 have a sum of squares of 6 and a sum of distances of 4.
func TestRequestsAreInTheMethodsObjective(t *testing.T) {
	for _, c := range []struct{ firstLines, told, cost string }{
		{"swarmbench 2\nobjective contest", "told inf inf distance", "[4]"},
		{"swarmbench 2", "told inf inf sse", "[6]"},
		{"swarmbench 2\nobjective quantization", "told inf inf quantization", "[1]"},
		{"swarmbench 2\nobjective likelihood", "told inf inf likelihood", "[6]"},
		{"swarmbench 1", "told inf inf", "[6]"},
		{"swarmbench 1\nobjective quantization", "told inf inf", "[6]"},
	} {
		t.Setenv("FIRST_LINES", c.firstLines)
		p := open(t, "text")
		_, err := play(t.Context(), p, "told BUDGET", pairs(), contest("distance"))
		wantError(t, err, `"`+c.told+`"`)
		_, err = play(t.Context(), p, "evaluate 1 2|2 10|?|crash", pairs(), contest("distance"))
		wantError(t, err, c.cost)
	}
}

func TestFitnessKeepsTheBestWithinTheBudget(t *testing.T) {
	t.Setenv("FIRST_LINES", "swarmbench 2\nobjective contest")
	o := contest("distance")
	o.Budget.Passes = 3
	got, err := play(t.Context(), open(t, "text"), "fitness 4 2|5 5 2 10 3 10 0 10|?|done", pairs(), o)
	if err != nil || !slices.Equal(got.Centers, []float64{2, 10}) || got.Objective != 4 {
		t.Errorf("got %+v, %v", got, err)
	}
}

func TestLabelsAndClaimsArriveAsGiven(t *testing.T) {
	p := open(t, "text")
	for script, centers := range map[string][]float64{
		"labels 4 1 -7|5 2 5 2|?|done":       {5, 6},
		"clusters 1 6 -7|0 1 0 1 3 4|?|done": {3, 4},
	} {
		got, err := play(t.Context(), p, script, pairs(), algorithms.Options{})
		check(err)
		if !slices.Equal(got.Labels, []int{0, 1, 0, 1}) || !slices.Equal(got.Centers, centers) || got.Objective != -7 {
			t.Errorf("%s: got %+v", script, got)
		}
	}
}
