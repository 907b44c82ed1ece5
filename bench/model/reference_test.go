package model_test

import (
	"math"
	"testing"

	"github.com/swarmbench/swarmbench/bench/model"
)

func TestGap(t *testing.T) {
	for _, c := range []struct{ best, value, gap float64 }{
		{8, 10, 0.25}, {8, 8 + 1e-9, 0}, {8, 8 - 1e-9, 0}, {8, 6, -0.25}, {0, 0, 0}, {0, 1e-30, 0}, {0, 5, 0.05},
		{0, 100 * 0x1p-40, 0x1p-40}, // 0, 0, 1, 1 as one cluster, beside a pair a million away
	} {
		reference := &model.Reference{Value: c.best, Total: 100}
		if gap := reference.Gap(c.value); gap != c.gap {
			t.Errorf("gap of %v from %v = %v, want %v", c.value, c.best, gap, c.gap)
		}
	}
}

func TestEachObjectiveHasItsOwnReference(t *testing.T) {
	in := &model.Instance{Known: map[string]model.Reference{
		"known":    {Value: 7, Status: "found"},
		"searched": {Value: 7, Status: model.Searched, Lower: 2},
		"held":     {Value: 3, Status: model.Searched},
	}}
	m := model.Manifest{
		Task:      model.Task{Traced: model.Cost, Measures: []model.Measure{{Name: model.Cost}}},
		Instances: []*model.Instance{in},
	}
	want := map[string]model.Reference{
		"known":    {Value: 7, Status: "found"},
		"searched": {Value: 5, Status: model.StudyBest, Lower: 2},
		"held":     {Value: 3, Status: model.Searched},
		"unknown":  {Value: 5, Status: model.StudyBest},
	}
	for spec := range want {
		records := []model.Record{{Failure: new(model.Failure)}, {Scores: []float64{6}}, {Scores: []float64{5}}}
		cell := &model.Cell{Method: new(model.Method), Instance: in, Records: records}
		m.Groups = append(m.Groups, &model.Group{Objective: model.Objective{Spec: spec}, Cells: []*model.Cell{cell}})
	}
	m.SetReferences()
	for _, g := range m.Groups {
		if got := *g.Reference(in); got != want[g.Objective.Spec] {
			t.Errorf("%s: reference %+v, want %+v", g.Objective.Spec, got, want[g.Objective.Spec])
		}
		if g.Hit(in, math.NaN()) {
			t.Error("a failed trial is a hit")
		}
	}
}

func TestAMethodIsFoundByAnySpelling(t *testing.T) {
	described := func(label, swarm string) *model.Method {
		parameters := []model.Parameter{{Name: "swarm", Value: swarm}, {Name: "c1", Value: "1.5"}}
		return &model.Method{Label: label, Name: "pso", Parameters: parameters}
	}
	m := model.Manifest{Methods: []*model.Method{
		described("pso:swarm=10", "10"), described("pso", "30"), described("pso:budget=own", "30"),
	}}
	for spec, want := range map[string]string{
		"PSO": "pso", "pso:swarm=30": "pso", "pso:c1=1.50:swarm=10": "pso:swarm=10",
		"pso:budget=own:swarm=30": "pso:budget=own", "pso:swarm=20": "", "pso:c3=1": "", "abc": "",
	} {
		got := ""
		if found := m.FindMethod(spec); found != nil {
			got = found.Label
		}
		if got != want {
			t.Errorf("%s finds %q, want %q", spec, got, want)
		}
	}
}
