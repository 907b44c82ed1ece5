package reports

import (
	"testing"

	"github.com/swarmbench/swarmbench/compare"
	"github.com/swarmbench/swarmbench/reports/internal/finding"
)

func TestAChangeOfOrderIsWordedTruly(t *testing.T) {
	methods := []string{"a", "b", "c", "d"}
	scores := func(s [4]float64) map[string]float64 {
		return map[string]float64{"a": s[0], "b": s[1], "c": s[2], "d": s[3]}
	}
	for after, want := range map[[4]float64]string{
		{1, 2, 4, 3}: "changes, but keeps its leader: d overtakes c",
		{1, 2, 3, 1}: "changes: d moves furthest, from place 4 to 1",
		{2, 3, 4, 1}: "changes: d moves furthest, from place 4 to 1, and leads",
		{2, 1, 3, 4}: "changes: b overtakes a and leads",
	} {
		got := wordReorder(finding.Reordered(methods, scores([4]float64{1, 2, 3, 4}), scores(after)))
		if got != want {
			t.Errorf("%v: %q, want %q", after, got, want)
		}
	}
}

func TestOfTiedLeadersTheOneWithMostHitsIsNamed(t *testing.T) {
	var runs []compare.Observation
	for run := range 5 {
		runs = append(runs,
			compare.Observation{Algorithm: "a", Instance: "x", Value: 1, Hit: run > 0},
			compare.Observation{Algorithm: "b", Instance: "x", Value: 1, Hit: true})
	}
	a, err := compare.Analyze(runs, compare.Options{Hits: true})
	if err != nil {
		t.Fatal(err)
	}
	hits := finding.HitsOf(a)
	if hits.Leader != (finding.Score{Method: "b", Value: 1}) || hits.Rival != (finding.Score{Method: "a", Value: 0.8}) {
		t.Errorf("got %+v", hits)
	}
}
