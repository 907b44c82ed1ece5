package reports_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/swarmbench/swarmbench/reports"

	"github.com/swarmbench/swarmbench/bench/model"
)

func mesh(sse func(method, instance, run int) float64) *model.Results {
	var labels []string
	for i := range 40 {
		labels = append(labels, fmt.Sprintf("pso:swarm=5:w=%d:c1=%d:c2=%d", i/20, i/4%5, i%4))
	}
	res := madeUp(append(labels, "kmeans"), 1, 10, sse)
	res.Groups[0].Grids = []model.Grid{{Algorithm: "pso", Axes: []string{"w", "c1", "c2"}, Labels: labels}}
	return res
}

func TestTheBestSettingIsNotFlattered(t *testing.T) {
	res := mesh(func(method, _, run int) float64 {
		switch method {
		case 7: // lucky on the odd runs alone
			return best + float64(50*(1-run%2))
		case 8:
			return best + 1
		}
		return best + 5
	})
	p := render(t, build(t, res, reports.Options{}))
	p.has("best of 40 settings of pso:swarm=5",
		"w = 0, c1 = 1, c2 = 3** (mean gap 50.0% on the even runs)", "| set1 | kmeans |").
		lacks("## Pairs", "c1=4:")
	if heat := string(
		p.files["figures/hit-rate-of-pso-swarm-5-on-set1.svg"],
	); !strings.Contains(heat, ">w = 1<") ||
		strings.Count(heat, ">50<") != 1 {
		t.Errorf("the heat maps lack a panel or the lucky setting: %.300s", heat)
	}
}

func TestOneParameterGivesACurve(t *testing.T) {
	labels := []string{"pso:swarm=20", "pso:swarm=5", "pso:swarm=10"}
	res := madeUp(labels, 2, 6, inOrder)
	res.Groups[0].Grids = []model.Grid{{Algorithm: "pso", Axes: []string{"swarm"}, Labels: labels}}
	render(
		t,
		build(t, res, reports.Options{}),
	).has("Mean gap in sum of squares of pso against swarm", "on set2, **swarm = 20**").
		lacks("Darker", "## Pairs")
	render(t, build(t, res, reports.Options{Methods: []string{"pso"}})).has("against swarm", "## Pairs")

	res.Groups[0].Cells = res.Groups[0].Cells[1:] // a plan may give each instance its own settings
	render(t, build(t, res, reports.Options{})).has("against swarm").lacks("missing")
}

func TestKGivesACurve(t *testing.T) {
	res := madeUp(abc, 3, 6, inOrder)
	grid := model.Grid{Dataset: "iris", Axes: []string{"k"}}
	for i, in := range res.Instances {
		in.K, in.Dataset, in.Hash, in.Label = i+2, "iris", "same", fmt.Sprint("iris:k=", i+2)
		grid.Labels = append(grid.Labels, in.Label)
	}
	res.Groups[0].Grids = []model.Grid{grid}
	render(
		t,
		build(t, res, reports.Options{}),
	).has("Mean sum of squares on iris against k", "Several instances come from iris").
		lacks("The best of")
}
