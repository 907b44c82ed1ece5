package contest_test

import (
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/swarmbench/swarmbench/bench/model"
	"github.com/swarmbench/swarmbench/internal/contest"
)

// study has three methods with five runs each, which cost 1 to 5, 6 to 10 and 11 to 15.
func study() *model.Results {
	in := &model.Instance{Label: "set", Known: map[string]model.Reference{"distance": {Value: 1}}}
	g := &model.Group{Objective: model.Objective{Spec: "distance", Name: "distance", Title: "sum of distances"}}
	res := &model.Results{}
	res.Task = model.Task{Traced: model.Cost, Measures: []model.Measure{{Name: model.Cost}, {Name: model.OwnObjective}}}
	res.Instances = []*model.Instance{in}
	res.Groups = []*model.Group{g}
	for i, label := range []string{"a", "b", "c"} {
		cell := &model.Cell{Method: &model.Method{Label: label}, Instance: in}
		for run := 1; run <= 5; run++ {
			cost := float64(5*i + run)
			cell.Records = append(cell.Records, model.Record{Run: run, Passes: 1, Scores: []float64{cost, cost}})
		}
		res.Methods = append(res.Methods, cell.Method)
		g.Cells = append(g.Cells, cell)
	}
	res.SetReferences()
	return res
}

func TestTheStudyDecidesTheFamilyOfTests(t *testing.T) {
	const separated = 2.0 / 252 // R: wilcox.test(1:5, 6:10)
	for control, pairs := range map[string]float64{"": 3, "a": 2, "one of another group": 3} {
		res := study()
		res.Control = control
		c := contest.New(res, res.Groups[0])
		m, ok := c.Measure("Distance")
		if !ok || m.Name != model.Cost || m.Title != "sum of distances" {
			t.Fatalf("the objective's name gives %+v", m)
		}
		analysis, err := c.Table(m).Analyze(0)
		if err != nil {
			t.Fatal(err)
		}
		in := analysis.Instance("set")
		if p := in.Pair("a", "b").PAdjusted; math.Abs(p-pairs*separated) > 1e-15 {
			t.Errorf("control %q: p = %v", control, p)
		}
		if hits := in.Cell("a").Hits.Hits; hits != 1 {
			t.Errorf("a has %d hits", hits)
		}
	}
}

func TestOwnObjectivesAreComparedOnlyIfComputedAndAlike(t *testing.T) {
	for want, own := range map[string][]*model.Objective{
		"different objectives": {nil, nil, {Spec: "sse"}},
		"the methods' word":    slices.Repeat([]*model.Objective{{Spec: "theirs", Unchecked: true}}, 3),
	} {
		res := study()
		for i, m := range res.Methods {
			m.Own = own[i]
		}
		c := contest.New(res, res.Groups[0])
		m, _ := c.Measure(model.OwnObjective)
		if err := c.Obstacle(m); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want a word of %s", err, want)
		}
	}
}

func TestUncountedPassesAreLeftOut(t *testing.T) {
	res := study()
	res.Methods[1].Unmetered = true
	c := contest.New(res, res.Groups[0])
	passes, _ := c.Measure("passes")
	table := c.Table(passes)
	if len(table.Runs) != 10 || !slices.Equal(table.Uncounted, []string{"b"}) {
		t.Errorf("%d runs, without %v", len(table.Runs), table.Uncounted)
	}
}
